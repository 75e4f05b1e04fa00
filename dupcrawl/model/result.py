"""A finished audit: what the outputs are made from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from dupcrawl.model.facts import Facts
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.run import PastFinding
from dupcrawl.model.tables import ClusterRow, FindingRow, PageRow, PairRow, Row
from dupcrawl.model.text import TextSource

_DECIMALS = 4


@dataclass(kw_only=True)
class Summary:
    """summary.json."""

    complete: bool
    truncated: bool
    exit_code: int
    problem: str | None
    """Why there is no verdict."""
    site: list[str]
    pages: int
    clusters: int
    findings: dict[str, int]
    failing: int
    """The findings that count for `fail_on`."""
    codes: dict[str, int]
    causes: list[dict[str, str | int]]
    first_run: bool
    new: int
    fixed: int
    not_rechecked: int
    notes: list[str]
    seconds: float = 0


@dataclass(kw_only=True)
class Result:
    facts: Facts
    pages: Mapping[str, Page]
    """As they were served, with the site-wide signals that `facts.pages` leaves out."""
    findings: Sequence[FindingRow]
    fixed: Sequence[FindingRow]
    open_findings: Callable[[], Iterator[PastFinding]]
    """What the next run is compared with."""
    cause_of: Mapping[str, str]
    redirects: Sequence[tuple[str, str]]
    matches: Callable[[], Iterator[Match]]
    texts: TextSource
    summary: Summary
    _codes_of: dict[str, list[str]] = field(init=False)

    def __post_init__(self) -> None:
        self._codes_of = defaultdict(list)
        for finding in self.findings:
            self._codes_of[finding.url].append(finding.code)

    def rows(self, table: str) -> Iterator[Row]:
        tables: dict[str, Callable[[], Iterator[Row]]] = {
            "pages": self.page_rows,
            "findings": self.findings.__iter__,
            "clusters": self.cluster_rows,
            "pairs": self.pair_rows,
        }
        return tables[table]()

    def page_rows(self) -> Iterator[PageRow]:
        with self.texts:
            for page in self.pages.values():
                row = self._page_row(page)
                if self.facts.options.include_text and page.is_real:
                    row.text = self.texts.text(page.url) or None
                yield row

    def cluster_rows(self) -> Iterator[ClusterRow]:
        for cluster in self.facts.clusters:
            least = min(self.facts.keeper_similarity[page.url] for page in cluster.members)
            yield ClusterRow(
                cluster=cluster.id,
                cluster_size=len(cluster.members),
                cluster_state=cluster.state.value,
                match=cluster.weakest.value,
                keeper=cluster.keeper.url,
                keeper_reason=cluster.keeper_reason,
                min_keeper_similarity=round(least, _DECIMALS),
                cause=self.cause_of[cluster.id],
            )

    def pair_rows(self) -> Iterator[PairRow]:
        for url, other_url, kind, similarity, jaccard in self.matches():
            expected = self.facts.relations.expected(url, other_url)
            yield PairRow(
                url=url,
                other_url=other_url,
                match=kind.value,
                similarity=round(similarity, _DECIMALS),
                jaccard=round(jaccard, _DECIMALS),
                expected=expected.value if expected else None,
            )
        for pair in self.facts.meaning.pairs:
            expected = self.facts.relations.expected(pair.url, pair.other_url)
            yield PairRow(
                url=pair.url,
                other_url=pair.other_url,
                match=MatchKind.SAME_MEANING.value,
                similarity=round(pair.similarity, _DECIMALS),
                jaccard=round(pair.jaccard, _DECIMALS),
                meaning_similarity=round(pair.meaning_similarity, _DECIMALS),
                expected=expected.value if expected else None,
            )

    def _page_row(self, page: Page) -> PageRow:
        signals, is_real = page.signals, page.is_real
        row = PageRow(
            url=page.url,
            status=page.status,
            final_url=self._final_url(page),
            in_sitemap=page.in_sitemap,
            found_by=page.found_by.name.lower(),
            title=signals.title,
            words=page.words if is_real else None,
            text_ratio=round(min(100, 100 * page.text_bytes / max(1, signals.rendered_size or page.size)), 1)
            if is_real
            else None,
            size_kb=round(page.size / 1024, 1) if page.size or is_real else None,
            rendered=page.rendered,
            canonical=signals.canonical,
            canonical_state=signals.canonical_state.value if signals.canonical_state else None,
            noindex=bool(signals.noindex) if page.status else None,
            indexable=page.indexable,
            html_hash=page.html_hash,
            content_hash=page.content_hash if is_real else None,
            issues=self._codes_of.get(page.url) or [],
        )
        if match := self.facts.strongest.get(page.url):
            row.match, row.closest_url = match.kind.value, match.other_url
            row.similarity, row.jaccard = round(match.similarity, _DECIMALS), round(match.jaccard, _DECIMALS)
        if cluster := self.facts.cluster_of.get(page.url):
            row.cluster, row.cluster_size, row.cluster_state = cluster.id, len(cluster.members), cluster.state.value
            row.keeper = cluster.keeper.url
            row.keeper_similarity = round(self.facts.keeper_similarity[page.url], _DECIMALS)
        meaning = self.facts.meaning
        row.topic = meaning.topics.get(page.url)
        if group := meaning.group_of.get(page.url):
            row.meaning_group = group.id
        if closest := meaning.closest.get(page.url):
            row.meaning_url, row.meaning_similarity = closest[0], round(closest[1], _DECIMALS)
        return row

    def _final_url(self, page: Page) -> str | None:
        if page.outcome is Outcome.REDIRECT:
            hops, ends = self.facts.redirects[page.url]
            return hops[-1] if ends else None
        return page.url if page.status else None
