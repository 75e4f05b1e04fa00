"""How the identities of two duplicates differ. Only pairs that a decision rests on are read again for this."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import dropwhile
from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.extract.html.identity import ComparedText, without_echoes
from dupcrawl.extract.page import Recipe, identity_of
from dupcrawl.facts.duplicates.families import Families
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.model.identity import Aspect, Differences, Identity, Trait
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import TextSource, unpack_keys
from dupcrawl.model.words import normalised_words
from dupcrawl.model.work import tracked
from dupcrawl.urls.paths import compare_paths
from dupcrawl.urls.spellings import is_respelling

_PAIRS_PER_TASK = 25
_BYTES_PER_TASK = 2 * 2**20
_PAGES_SAMPLED = 100
_BYTES_SAMPLED = 16 * 2**20
_SEVERAL = 3
_NEARLY_ALL = 0.8
_TRAITS_KEPT = 2
"""Of each aspect and name. The first ones serve as evidence, and the rest would only take memory."""
_LONGEST_VALUE = 100
_NUMBER = re.compile(r"\S*\d\S*")
_MAY_BE_TEMPLATE = (Aspect.SIDE_TEXT, Aspect.PLAYER, Aspect.PICTURE, Aspect.LINK, Aspect.FORM, Aspect.DATA)
_TEXTS = (Aspect.MAIN_TEXT, Aspect.SIDE_TEXT, Aspect.ITEMS)
_ORDER = list(Aspect)
_ALIKE = Differences()

Pair = tuple[PageId, PageId]


class _Stored(NamedTuple):
    response: Response
    signals: Signals
    left_out: bytes


@dataclass(frozen=True)
class Identities(Fact):
    """A cache, which `read` fills."""

    _of_pair: dict[Pair, Differences] = field(default_factory=dict)
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls()

    def __getitem__(self, pair: Pair) -> Differences:
        return self._of_pair[pair]

    def __contains__(self, pair: Pair) -> bool:
        return pair in self._of_pair

    def read(self, site: Site, pairs: Iterable[Pair]) -> None:
        wanted = []
        for pair in pairs:
            if pair not in self._of_pair:
                self._of_pair[pair] = _ALIKE
                if _may_differ(*map(site.pages.__getitem__, pair)):
                    wanted.append(pair)
        if not wanted:
            return
        calls = ((site.tools.texts, _recipe(site), *task) for task in _tasks(site, wanted))
        compared = (one for task in site.tools.executor.map(_compare, calls) for one in task)
        shown = tracked(site.tools.progress, "Comparing what duplicates are about", compared, len(wanted))
        for pair, (found, quotes) in zip(wanted, shown, strict=True):
            page, other = map(site.pages.__getitem__, pair)
            ours, theirs = _own(site, found.ours, page, other), _own(site, found.theirs, other, page)
            found = found._replace(ours=_as_evidence(ours, quotes), theirs=_as_evidence(theirs, quotes))
            self._of_pair[pair] = _ALIKE if found == _ALIKE else found


@dataclass(frozen=True)
class _SharedTraits(Fact):
    """The traits of a sample of the site's pages. They tell the template from what is one page's own."""

    sample: Sequence[Page]
    holders: Mapping[Trait, Sequence[Page]]

    @classmethod
    def compute(cls, site: Site) -> Self:
        sample, room = [], _BYTES_SAMPLED
        for page in site.pages.sample(site.pages.is_html, _PAGES_SAMPLED):
            if room > 0:
                sample.append(page)
                room -= page.size
        calls = ((site.tools.texts, _recipe(site), page.id, _stored(site, page.id), page.url) for page in sample)
        holders = defaultdict(list)
        for page, identity in zip(sample, site.tools.executor.map(_identity, calls), strict=True):
            traits = {trait for trait in identity.traits if trait.aspect in _MAY_BE_TEMPLATE}
            for trait in traits | set(map(_in_general, traits)):
                holders[trait].append(page)
        return cls(sample, holders)


def _own(site: Site, traits: Sequence[Trait], page: Page, other: Page) -> Sequence[Trait]:
    """The traits that are not the template's."""
    if any(trait.aspect in _MAY_BE_TEMPLATE for trait in traits):
        shared, families, section = site.get(_SharedTraits), site.get(Families), _section(site, page, other)
        strangers = {
            one.id
            for one in shared.sample
            if families[one.id] != families[page.id] and not (section and one.url.startswith(section))
        }

        def held(trait: Trait) -> int:
            return sum(one.id in strangers for one in shared.holders.get(trait, ()))

        traits = [
            trait for trait in traits if not _is_template(trait, held(trait), held(_in_general(trait)), len(strangers))
        ]
    return traits


def _as_evidence(traits: Sequence[Trait], quotes: Mapping[Trait, str]) -> tuple[Trait, ...]:
    """The most telling first, short, and worded as on the page."""
    kept: defaultdict[tuple[Aspect, str], list[Trait]] = defaultdict(list)
    for trait in sorted(traits, key=lambda trait: (_ORDER.index(trait.aspect), trait)):
        value = quotes.get(trait, trait.value)
        is_a_file = "/" in value and " " not in value
        kept[trait.aspect, trait.name].append(
            trait._replace(value=value[-_LONGEST_VALUE:] if is_a_file else value[:_LONGEST_VALUE])
        )
    return tuple(trait for alike in kept.values() for trait in alike[:_TRAITS_KEPT])


def _is_template(trait: Trait, holders: int, holders_of_its_like: int, strangers: int) -> bool:
    """The counts are among the sampled pages outside the page's cluster."""
    if trait.aspect not in _MAY_BE_TEMPLATE:
        return False
    # A time stamp or a request's number has another value on every page, in the same words or the same field.
    if _in_general(trait) != trait and holders_of_its_like >= max(2, _NEARLY_ALL * strangers):
        return True
    # An episode's player or an event's date may well stand on one more page, such as the home page.
    is_prose = trait.aspect is Aspect.SIDE_TEXT and _in_general(trait) == trait
    return holders >= (1 if is_prose else _SEVERAL)


def _in_general(trait: Trait) -> Trait:
    if trait.aspect is Aspect.SIDE_TEXT:
        return trait._replace(value=_NUMBER.sub("#", trait.value))
    return trait._replace(value="#") if trait.aspect is Aspect.FORM and trait.name != "action" else trait


def _section(site: Site, page: Page, other: Page) -> str | None:
    """For /york/about beside /leeds/about, the folder /york/. What only its pages share belongs to that branch."""
    paths = compare_paths(page.url, other.url)
    if not (paths.ours and paths.after) or site.get(Kinds)[page.id] is PageKind.PRODUCT:
        return None
    return "/".join([urls.origin_of(page.url), *paths.before, paths.ours[0], ""])


def _may_differ(page: Page, other: Page) -> bool:
    """The same HTML at another address may still show other files, by relative URLs."""
    if page.is_pdf or other.is_pdf:
        return False
    is_same_html = page.html_hash == other.html_hash and not (page.rendered or other.rendered)
    return not (is_same_html and urls.address_of(page.url) == urls.address_of(other.url))


def _recipe(site: Site) -> Recipe:
    return Recipe(site.options.content_css, site.options.drop_css, site.record.preview)


def _stored(site: Site, page: PageId) -> _Stored:
    response = site.store.pages.response(page)
    assert response, "a page that was read has one"
    return _Stored(response, site.pages[page].signals, site.store.pages.content(page).left_out)


def _tasks(site: Site, pairs: Sequence[Pair]) -> Iterator[tuple[dict[PageId, _Stored], list[Pair]]]:
    stored: dict[PageId, _Stored] = {}
    batch: list[Pair] = []
    for pair in pairs:
        batch.append(pair)
        stored.update({page: _stored(site, page) for page in pair if page not in stored})
        is_full = len(batch) == _PAIRS_PER_TASK or sum(one.response.size for one in stored.values()) > _BYTES_PER_TASK
        if is_full or pair is pairs[-1]:
            yield stored, batch
            stored, batch = {}, []


def _identity(texts: TextSource, recipe: Recipe, page: PageId, stored: _Stored, read_as: str) -> Identity:
    with texts:
        compared = ComparedText(set(texts.words(page).split("\n")), set(unpack_keys(stored.left_out)))
        return identity_of(stored.response, recipe, stored.signals, compared, read_as)


def _compare(
    texts: TextSource, recipe: Recipe, stored: Mapping[PageId, _Stored], pairs: Sequence[Pair]
) -> list[tuple[Differences, dict[Trait, str]]]:
    """With the wording of the texts among them."""
    identity = cache(lambda page, read_as: _identity(texts, recipe, page, stored[page], read_as))
    found = []
    with texts:
        for page, other in pairs:
            url, other_url = stored[page].response.url, stored[other].response.url
            # A slash at the end moves every relative URL, and that is no difference between the pages.
            ours = identity(page, other_url if is_respelling(url, other_url) else url)
            theirs = identity(other, other_url)
            our_traits, their_traits = without_echoes(ours.traits, other_url), without_echoes(theirs.traits, url)
            our_own = _own_words(our_traits - their_traits, ours, theirs, texts, other)
            their_own = _own_words(their_traits - our_traits, theirs, ours, texts, page)
            differences = Differences(
                tuple(our_own),
                tuple(their_own),
                is_one_item=bool(ours.ids) and ours.ids == theirs.ids,
                is_gated=ours.is_gated or theirs.is_gated,
                is_mostly_links=ours.is_mostly_links or theirs.is_mostly_links,
            )
            found.append((differences, our_own | their_own))
    return found


def _own_words(
    traits: Collection[Trait], ours: Identity, theirs: Identity, texts: TextSource, other: PageId
) -> dict[Trait, str]:
    """Each trait with its wording, less the blocks that the other page has too or only divides otherwise."""
    words = texts.words(other).split() if any(trait.aspect is Aspect.MAIN_TEXT for trait in traits) else []
    text, known, their_blocks = f" {' '.join(words)} ", set(words), set(theirs.as_written.values())
    own = {}
    for trait in traits:
        block = ours.as_written.get(trait.value) if trait.aspect in _TEXTS else None
        if block is None:
            own[trait] = trait.value
        elif block not in their_blocks and (trait.aspect is not Aspect.MAIN_TEXT or f" {trait.value} " not in text):
            # A long block is quoted from its first new word.
            new = dropwhile(lambda word: known.issuperset(normalised_words(word).split()), block.split())
            own[trait] = (len(block) > _LONGEST_VALUE // 2 and " ".join(new)) or block
    return own
