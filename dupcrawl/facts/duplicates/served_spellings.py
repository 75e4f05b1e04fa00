"""What the probes for other spellings of a few pages have shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from dupcrawl.config.options import Options
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.history import RunRecord
from dupcrawl.model.page import Page, Purpose
from dupcrawl.model.parts import may_rotate, outside, unpack_parts
from dupcrawl.model.response import Outcome
from dupcrawl.similarity.scoring import Text, similarity
from dupcrawl.store.store import Store
from dupcrawl.urls.spellings import Spelling, respellings

_REFUSALS = (400, 403)
"""Of a spelling, these are answers. Of a page they would be failures."""


class Variant(NamedTuple):
    kind: Spelling
    url: str
    page: str
    canonical: str | None
    stray_canonical: str | None

    @property
    def has_no_canonical(self) -> bool:
        return not (self.canonical or self.stray_canonical)


@dataclass(frozen=True)
class ServedVariants(Fact):
    one_of_each_kind: Sequence[Variant]
    saw_the_earlier_ones: bool

    @classmethod
    def compute(cls, site: Site) -> Self:
        probes, earlier = site.store.pages.probes(Purpose.VARIANT), earlier_variants(site.store, site.record)
        probes.sort(key=lambda probe: (probe.url not in earlier, len(probe.url), probe.url))
        served: dict[Spelling, Variant] = {}
        with site.tools.texts:
            for probe in probes:
                for kind, url in respellings(probe.url):
                    page = site.pages.find(url)
                    if page and kind not in served and _is_a_rival(probe, page, site):
                        served[kind] = Variant(
                            kind, probe.url, url, probe.signals.canonical, probe.signals.stray_canonical
                        )
        answered = {probe.url for probe in probes if _has_an_answer(probe)}
        return cls(list(served.values()), all(url in answered or url in site.pages for url in earlier))

    @classmethod
    def applies(cls, options: Options) -> bool:
        return options.probe and not options.fetch_from

    def covers(self, page: Page | None) -> bool:
        return self.saw_the_earlier_ones


def earlier_variants(store: Store, record: RunRecord) -> list[str]:
    return [] if record.previous is None else list(store.history.related_urls(record.previous, "variant_served"))


def _has_an_answer(probe: Page) -> bool:
    return (
        probe.was_read or probe.status in _REFUSALS or (probe.outcome is Outcome.BLOCKED and probe.blocked_for_google)
    )


def _is_a_rival(probe: Page, page: Page, site: Site) -> bool:
    if not (page.is_real and page.indexable and probe.is_real and probe.status == 200):
        return False
    if probe.signals.noindex or probe.blocked_for_google or probe.signals.canonical == page.url:
        return False
    if probe.html_hash == page.html_hash and not page.rendered:
        return True
    # With the template still in, as a probe takes no part in learning it.
    ours, theirs = (site.tools.texts.blocks(one.id).words for one in (probe, page))
    if not (ours and page.words) or probe.signals.title != page.signals.title:
        return False
    steady = _without_what_may_rotate(ours, probe), _without_what_may_rotate(theirs, page)
    pairs = {(ours, theirs), steady} if all(steady) else {(ours, theirs)}
    return any(similarity(Text(one), Text(other), site.options.threshold) > 0 for one, other in pairs)


def _without_what_may_rotate(words: str, page: Page) -> str:
    return "\n".join(outside(words.split("\n"), may_rotate(unpack_parts(page.signals.parts))))
