"""What the report shows, apart from the pages' texts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from dupcrawl import __version__
from dupcrawl.model.facts import Facts
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.result import Result
from dupcrawl.model.tables import FindingRow
from dupcrawl.model.work import batches
from dupcrawl.report.columns import Column, UrlNumbers, repetitive
from dupcrawl.report.neighbours import Neighbours

_PAGE_VALUES = (
    *("title", "words", "text_ratio", "size_kb"),
    *("keeper_similarity", "similarity", "jaccard", "meaning_similarity"),
)
_PAGE_CHOICES = ("status", "in_sitemap", "found_by", "rendered", "canonical_state", "indexable", "match", "topic")
_PAGE_URLS = ("final_url", "canonical", "closest_url", "meaning_url")
_SHOWN_OPTIONS = {"threshold", "jaccard_threshold", "min_words", "fail_on"}
_ROWS_AT_ONCE = 256
_RELATED_URL, _CLOSEST_URL = "\x01", "\x02"


def audit_parts(result: Result, numbers: UrlNumbers) -> Iterator[tuple[str, object]]:
    """One after the other, so that they need not all be in memory at once."""
    facts = result.facts
    neighbours = Neighbours(result)
    near_by_text, read_all = neighbours.near_by_text, neighbours.read_all
    yield "neighbours", neighbours.columns(numbers)
    del neighbours
    yield "pages", _pages(result, near_by_text, numbers)
    yield "clusters", _clusters(result, numbers)
    yield "findings", _findings(result.findings, facts, numbers)
    yield "fixed", _findings(result.fixed, facts, numbers)
    groups = {group.id: group for group in facts.meaning.group_of.values()}.values()
    yield "groups", [{"id": group.id, "members": [numbers[url] for url in group.urls]} for group in groups]
    yield "urls", list(numbers)
    has_meaning = facts.options.meaning or bool(facts.meaning.pairs)
    options = facts.options.model_dump(include=_SHOWN_OPTIONS)
    run = {
        "version": __version__,
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "summary": asdict(result.summary),
        "options": options | {"baseline": bool(facts.options.baseline), "meaning": has_meaning},
        "all_pairs_read": read_all,
    }
    yield "run", run


def _indexability(page: Page) -> str:
    """The first reason why a page is not indexable."""
    if page.indexable:
        return "indexable"
    if page.outcome not in (Outcome.PAGE, Outcome.NOT_HTML, Outcome.NEEDS_JAVASCRIPT):
        return page.outcome.value
    if page.blocked_for_google:
        return Outcome.BLOCKED.value
    if page.signals.noindex:
        return "noindex"
    return "canonicalised" if page.canonicalised_to else "not_200"


def _pages(result: Result, near_by_text: Collection[str], numbers: UrlNumbers) -> dict[str, Column]:
    facts, pages = result.facts, result.pages.values()
    if facts.options.include_text:
        # The rows would read every text from the store.
        result = replace(result, facts=replace(facts, options=facts.options.model_copy(update={"include_text": False})))
    names = (*_PAGE_VALUES, *_PAGE_CHOICES, *_PAGE_URLS)
    values: dict[str, list[Any]] = {name: [] for name in names}
    for rows in batches(map(attrgetter(*names), result.page_rows()), _ROWS_AT_ONCE):
        for column, more in zip(values.values(), zip(*rows, strict=True), strict=True):
            column += more
    text_numbers: dict[str, int] = {}
    return {
        **{name: values[name] for name in _PAGE_VALUES},
        **{name: repetitive(values[name]) for name in _PAGE_CHOICES},
        **{name: numbers.column(values[name]) for name in _PAGE_URLS},
        "indexability": repetitive(map(_indexability, pages)),
        "evidence": repetitive(page.signals.detail for page in pages),
        "noindex_by": repetitive(page.signals.noindex for page in pages),
        "is_near": repetitive(page.url in near_by_text for page in pages),
        "has_bad_target": repetitive(_names_non_indexable(page, facts) for page in pages),
        # Equal for pages with one text: the row of the first of them.
        "text": [
            text_numbers.setdefault(page.content_hash, row) if page.content_hash and page.is_real else None
            for row, page in enumerate(pages)
        ],
        "served": repetitive(page.signals.served for page in pages),
    }


def _names_non_indexable(page: Page, facts: Facts) -> bool:
    """Like the checks, this says nothing about a target that was not read."""
    target = facts.pages.get(page.canonicalised_to or "")
    if target is None or target.indexable:
        return False
    is_error = target.outcome is Outcome.HTTP_ERROR and target.status != 429
    return target.was_read or is_error or target.blocked_for_google or bool(target.signals.noindex)


def _clusters(result: Result, numbers: UrlNumbers) -> dict[str, Column]:
    clusters = result.facts.clusters
    return {
        "id": [cluster.id for cluster in clusters],
        "members": [[numbers[page.url] for page in cluster.members] for cluster in clusters],
        "state": repetitive(cluster.state for cluster in clusters),
        "match": repetitive(cluster.weakest for cluster in clusters),
        "keeper_reason": repetitive(cluster.keeper_reason for cluster in clusters),
        "cause": repetitive(result.cause_of[cluster.id] for cluster in clusters),
    }


def _findings(findings: Sequence[FindingRow], facts: Facts, numbers: UrlNumbers) -> dict[str, Column]:
    def wording(finding: FindingRow) -> str:
        """Without the URLs that the report knows anyway, most of the evidence is the same few sentences."""
        detail = finding.detail.replace(_RELATED_URL, " ").replace(_CLOSEST_URL, " ")
        closest = match.other_url if (match := facts.strongest.get(finding.url)) else ""
        marks = (finding.related_url or "", _RELATED_URL), (closest, _CLOSEST_URL)
        # One URL may be the beginning of the other.
        for url, mark in marks if len(marks[0][0]) >= len(closest) else reversed(marks):
            detail = detail.replace(url, mark) if url else detail
        return detail

    return {
        **{name: repetitive(map(attrgetter(name), findings)) for name in ("code", "severity", "fix", "change")},
        **{name: numbers.column(map(attrgetter(name), findings)) for name in ("url", "related_url")},
        "wording": repetitive(map(wording, findings)),
    }
