"""Names the cause behind each duplicate, so that thousands of findings become a short to-do list."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dupcrawl.checks.variants import differing_parameters, spelling_differences
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.matches import Cluster
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import shortened, some_of

_MOST_EXTRA_FOLDERS = 2
_LOCALE = re.compile(r"[a-z]{2}(?:[-_][a-zA-Z]{2})?")


class Cause(NamedTuple):
    text: str
    fix: str


class Causes(NamedTuple):
    of_cluster: dict[str, str]
    ranked: list[tuple[Cause, int]]
    """With the number of duplicates that each explains, in clusters that are not handled."""


_UNTRANSLATED = Cause(
    "text that was never translated", "translate the pages, or take them out of hreflang and the index"
)
_REGIONAL = Cause("regional copies", "let all regional pages name each other with hreflang")
_PAGINATION = Cause("a list that repeats its items on other page numbers", "answer 404 or redirect for those numbers")
_SAME = Cause("the same text at unrelated URLs", "redirect each copy to its keeper, or name the keeper as canonical")
_NEAR = Cause("nearly the same text at unrelated URLs", "merge the pages, or give each its own text")


def find_causes(facts: Facts) -> Causes:
    of_cluster = {}
    affected: Counter[Cause] = Counter()
    for cluster in facts.clusters:
        causes = _of_members(facts, cluster)
        of_cluster[cluster.id] = _ranked(Counter(causes))[0][0].text
        if not cluster.is_handled:
            open_causes = [cause for page, cause in zip(cluster.members[1:], causes, strict=True) if page.indexable]
            affected.update(open_causes or causes)
    return Causes(of_cluster, _ranked(affected))


def _ranked(counts: Counter[Cause]) -> list[tuple[Cause, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _of_members(facts: Facts, cluster: Cluster) -> list[Cause]:
    """Each member but the keeper is explained by a better member: its other spelling, its copy, or the keeper."""
    template = _by_swapped_words(facts.swapped_words.get(cluster.id, ()))
    spellings: dict[str, Page] = {}
    copies: dict[str | None, Page] = {}
    causes = []
    for page in cluster.members:
        spelling = spellings.setdefault(urls.variant_key(page.url), page)
        copy = copies.setdefault(page.content_hash, page)
        if page is cluster.keeper:
            continue
        cause = _by_spelling(facts, page, spelling) if spelling is not page else None
        original = cluster.keeper if copy is page else copy
        cause = cause or _by_declaration(facts, page, original) or _by_path(page, original, is_copy=copy is not page)
        causes.append(cause or (template if copy is page else _SAME))
    return causes


def _by_swapped_words(swapped: Sequence[str]) -> Cause:
    if not swapped:
        return _NEAR
    fix = "give each page text of its own, or merge them into one page"
    # Versions and dates differ from cluster to cluster, and naming them would split one cause into many.
    if not any(character.isalpha() for words in swapped for character in words):
        return Cause("one template with a few numbers swapped, such as versions or dates", fix)
    return Cause(f"one template with a few words swapped ({', '.join(shortened(w, 30) for w in swapped[:4])})", fix)


def _by_spelling(facts: Facts, page: Page, other: Page) -> Cause | None:
    if (cause := _by_declaration(facts, page, other)) and urls.without_tracking(page.url) != other.url:
        return cause
    shared = {name for name, _ in urls.parameters(other.url)}.intersection(differing_parameters(page.url, other.url))
    if names := sorted(name for name in shared if not urls.is_tracking(name)):
        # Even the best spelling has the parameter, so it picks the page: ?id=1 and ?id=2.
        if page.content_hash != other.content_hash:
            return None
        return Cause(
            f"the same text for several values of `?{some_of(names)}=`", "name one URL as the canonical of all"
        )
    differences = spelling_differences(page.url, other.url)
    return Cause(
        " with ".join(one.name for one in differences), "; ".join(dict.fromkeys(one.fix for one in differences))
    )


def _by_declaration(facts: Facts, page: Page, other: Page) -> Cause | None:
    if facts.relations.in_one_list(page.url, other.url):
        return None if facts.relations.positions[page.url].is_first else _PAGINATION
    if facts.relations.differ_in_language(page.url, other.url):
        return _UNTRANSLATED
    return _REGIONAL if facts.relations.are_alternates(page.url, other.url) else None


def _by_path(page: Page, other: Page, is_copy: bool) -> Cause | None:
    if urls.host_key(page.url) != urls.host_key(other.url):
        first, second = sorted(map(urls.host_key, (page.url, other.url)))
        return Cause(f"the same pages on {first} and {second}", "redirect or canonicalise one host to the other")
    ours, theirs = (urls.without_index_file(urls.split(one.url).path).strip("/").split("/") for one in (page, other))
    before = _common_length(ours, theirs)
    after = _common_length(ours[before:][::-1], theirs[before:][::-1])
    only_ours, only_theirs = ours[before : len(ours) - after], theirs[before : len(theirs) - after]
    if bool(only_ours) != bool(only_theirs) and len(only_ours + only_theirs) <= _MOST_EXTRA_FOLDERS:
        place = "prefix" if before == 0 else "part" if after else "ending"
        fix = "point their canonical at the URL without it" if only_ours else "redirect the URLs without it"
        return Cause(f"the path {place} `/{'/'.join(only_ours + only_theirs)}/`", fix)
    if after and only_ours and only_theirs:
        parent = "/".join(["", *ours[:before], ""])
        fix = "choose one folder for each page, and point the other canonicals at it"
        if _are_locales(only_ours + only_theirs):
            return Cause(
                f"the same text in several language folders of `{parent}`",
                "translate the pages and link them with hreflang; canonicalise those that stay untranslated",
            )
        return Cause(f"the same page in several folders of `{parent}`", fix)
    if is_copy and len(only_ours) == len(only_theirs) == 1:
        short, long = sorted(only_ours + only_theirs, key=len)
        if long.startswith(short) and long[len(short) :][:1] in ".-_":
            return Cause(f"the URL ending `{long[len(short) :]}`", "redirect one form to the other")
    return None


def _common_length(ours: list[str], theirs: list[str]) -> int:
    pairs = zip(ours, theirs, strict=False)
    return next((place for place, (one, other) in enumerate(pairs) if one != other), min(len(ours), len(theirs)))


def _are_locales(folders: list[str]) -> bool:
    return all(_LOCALE.fullmatch(folder) for folder in folders)
