"""What the report shows, apart from the parts that quote pages."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from dupcrawl import __version__
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.parameters.table import ParameterTable
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import SiteWide
from dupcrawl.messages.plan import contents
from dupcrawl.model.findings import Finding
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import ROW_CLASSES, CauseRow, FindingRow, FixedRow, PageRow, Row, Severity, columns
from dupcrawl.model.work import batches, tracked
from dupcrawl.report.columns import Column, UrlNumbers, repetitive
from dupcrawl.report.commands import command_for
from dupcrawl.report.file_columns import SpareColumns, spare_of_findings, spare_of_pages
from dupcrawl.report.google import google_part
from dupcrawl.report.hints import without_hints
from dupcrawl.report.neighbours import Neighbours
from dupcrawl.report.plan_lists import plan_lists
from dupcrawl.report.repeats import repeats_of_site
from dupcrawl.report.result import Result
from dupcrawl.report.review import review_outline, review_part
from dupcrawl.report.rows import cluster_row, page_row
from dupcrawl.report.shown import Shown
from dupcrawl.report.tickets.embedding import report_tickets
from dupcrawl.urls.syntax import host_key

_PAGE_VALUES = (
    *("title", "words", "text_ratio", "size_kb", "inlinks", "clicks", "impressions", "bot_hits"),
    *("keeper_similarity", "similarity", "jaccard", "meaning_similarity", "repeated_share", "containment"),
)
_PAGE_CHOICES = (
    *("status", "in_sitemap", "found_by", "rendered", "canonical_state", "indexable"),
    *("match", "topic", "kind", "published", "language", "text_change"),
    *("relation", "action", "action_reason"),
)
_PAGE_URLS = ("final_url", "canonical", "closest_url", "meaning_url", "contained_in", "action_target")
_PAGE_EXTRAS = ("indexability", "evidence", "noindex_by", "is_near", "has_bad_target", "names_site_wide_host", "served")
_OF_OPEN_FINDINGS = ("failing", "first_seen", "accepted")
_SHOWN_OPTIONS = {"threshold", "jaccard_threshold", "min_words", "fail_on", "meaning"}
_RUNS_SHOWN = 52
_PARAMETERS_SHOWN = 1000
_ROWS_AT_ONCE = 256
_RELATED_URL, _CLOSEST_URL = "\x01", "\x02"


def audit_parts(result: Result, shown: Shown, neighbours: Neighbours) -> Iterator[tuple[str, object]]:
    """One after the other, so that they need not all be in memory at once."""
    site, numbers = result.site, UrlNumbers(shown.urls)
    yield "neighbours", neighbours.take_columns()
    spare = spare_of_pages((*_PAGE_VALUES, *_PAGE_CHOICES, *_PAGE_URLS))
    yield "pages", _pages(result, shown, neighbours.near_by_text, numbers, spare)
    yield "file-columns", _file_columns(shown, spare)
    del spare
    yield "causes", _causes(result, numbers)
    yield "clusters", _clusters(result, shown)
    of_open = {name: repetitive(map(attrgetter(name), shown.findings)) for name in _OF_OPEN_FINDINGS}
    of_open["is_kept"] = repetitive(row.id in result.on_kept_pages for row in shown.findings)
    of_open["cause"] = _places_of_causes(result.causes, shown.findings)
    yield "findings", _findings(shown.findings, site, shown, numbers) | of_open
    resolutions = repetitive(row.resolution for row in shown.fixed)
    yield "fixed", _findings(shown.fixed, site, shown, numbers) | {"resolution": resolutions}
    groups = {group.id: group for group in site.get(Meaning).group_of.values() if group.pages[0] in shown}.values()
    yield "groups", [{"id": one.id, "size": len(one.pages), "members": shown.rows(one.pages)} for one in groups]
    yield "repeats", repeats_of_site(site, numbers)
    yield "parameters", list(map(asdict, site.get(ParameterTable).rows[:_PARAMETERS_SHOWN]))
    if google := google_part(site, shown):
        yield "google", google
    yield "urls", list(numbers)
    if not result.summary.problem:
        yield "plan", plan_lists(result, shown)
        yield "review", review_part(result, shown)
    yield "tickets", report_tickets(result)


def run_part(result: Result, shown: Shown, neighbours: Neighbours) -> dict[str, object]:
    site = result.site
    options = site.options.model_dump(include=_SHOWN_OPTIONS)
    promise = result.summary.after_plan
    problem, hints = without_hints(result.summary.problem)
    began = site.record.began
    return {
        "problem": problem,
        "hints": hints,
        "explain": command_for("explain", site),
        "is_for_windows": os.name == "nt",
        "crawled": began and datetime.fromtimestamp(began, UTC).isoformat(timespec="seconds"),
        "version": __version__,
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "summary": asdict(result.summary),
        "options": options | {"baseline": bool(site.options.baseline)},
        "plan": promise and {"holds": contents(result.plan), "promise": promise.in_words},
        "review": review_outline(result),
        "history": [figures._asdict() for figures in result.history[-_RUNS_SHOWN:]],
        "all_pairs_read": neighbours.read_all,
        "parameter_count": len(site.get(ParameterTable).rows),
        "is_whole": shown.is_whole,
        "totals": _totals(result),
    }


def _file_columns(shown: Shown, of_pages: SpareColumns) -> dict[str, object]:
    spare = {
        "pages": of_pages.columns(),
        "findings": spare_of_findings(FindingRow, shown.findings, (*_OF_OPEN_FINDINGS, "cause_id")),
        "fixed": spare_of_findings(FixedRow, shown.fixed, ("resolution",)),
    }
    tables: dict[str, type[Row | FixedRow]] = {**ROW_CLASSES, "fixed": FixedRow}
    return {table: {"names": columns(row), "spare": spare.get(table, {})} for table, row in tables.items()}


def _totals(result: Result) -> dict[str, object]:
    """Of all rows, shown or not."""
    unresolved = [len(cluster.pages) for cluster in result.site.get(Clusters) if not cluster.is_handled]
    counts = Counter((row.code, row.severity) for row in result.findings if not row.accepted)
    return {
        "unresolved_clusters": len(unresolved),
        "unresolved_pages": sum(unresolved),
        "not_accepted": [{"code": code, "severity": severity, "count": n} for (code, severity), n in counts.items()],
    }


def _indexability(page: Page) -> str:
    """The first reason why a page is not indexable."""
    if page.indexable:
        return "indexable"
    if page.outcome not in (Outcome.PAGE, Outcome.NOT_HTML, Outcome.NEEDS_JAVASCRIPT, Outcome.NO_CONTENT):
        return page.outcome.value
    if page.blocked_for_google:
        return Outcome.BLOCKED.value
    if page.signals.noindex:
        return "noindex"
    return "canonicalised" if page.canonicalised_to else "not_200"


def _pages(
    result: Result, shown: Shown, near_by_text: Collection[PageId], numbers: UrlNumbers, spare: SpareColumns
) -> dict[str, Column]:
    site, in_row = result.site, (*_PAGE_VALUES, *_PAGE_CHOICES, *_PAGE_URLS)
    from_row = attrgetter(*in_row)
    site_wide_host = site.get(SiteWide).canonical_host
    first_with_text: dict[str, int] = {}

    def cells(place: int, page: Page, row: PageRow) -> tuple[object, ...]:
        signals, text = page.signals, None
        if page.content_hash and page.is_real:
            text = first_with_text.setdefault(page.content_hash, place)
        is_near, has_bad_target = page.id in near_by_text, _names_non_indexable(page, site)
        names_host = bool(site_wide_host and signals.canonical and host_key(signals.canonical) == site_wide_host)
        extras = (_indexability(page), signals.detail, signals.noindex, is_near, has_bad_target, names_host)
        return *from_row(row), *extras, signals.served, text

    values: dict[str, list[Any]] = {name: [] for name in (*in_row, *_PAGE_EXTRAS, "text")}
    pages = result.served.pages if shown.is_whole else map(result.served.pages.at, shown.places.tolist())
    listed = enumerate(tracked(site.tools.progress, "Writing the report", pages, len(shown.places)))
    for batch in batches(listed, _ROWS_AT_ONCE):
        rows = [page_row(site, page) for _, page in batch]
        if site.options.include_text and "text" in spare:
            with site.tools.texts:
                for (_, page), row in zip(batch, rows, strict=True):
                    row.text = (site.tools.texts.text(page.id) or None) if page.is_real else None
        spare.add(rows)
        lines = (cells(*numbered, row) for numbered, row in zip(batch, rows, strict=True))
        for column, more in zip(values.values(), zip(*lines, strict=True), strict=True):
            column += more
    return {
        **{name: values[name] for name in (*_PAGE_VALUES, "text")},
        **{name: repetitive(values[name]) for name in (*_PAGE_CHOICES, *_PAGE_EXTRAS)},
        **{name: numbers.column(values[name]) for name in _PAGE_URLS},
    }


def _names_non_indexable(page: Page, site: Site) -> bool:
    """Like the checks, this says nothing about a target that was not read."""
    target = site.pages.find(page.canonicalised_to)
    if target is None or target.indexable:
        return False
    is_error = target.outcome is Outcome.HTTP_ERROR and target.status != 429
    return target.was_read or is_error or target.blocked_for_google or bool(target.signals.noindex)


def _causes(result: Result, numbers: UrlNumbers) -> dict[str, Column]:
    causes = result.causes
    repeated = ("kind", "severity", "pattern", "cause", "fix", "how", "owner", "docs_url", "change_key")
    found = Counter((finding.cause_id, finding.severity) for finding in result.findings)
    by_severity = (tuple(found[cause.id, severity.value] for severity in Severity) for cause in causes)
    return {
        "bot_hits": [cause.bot_hits for cause in causes],
        "by_severity": repetitive(counts if max(counts) < sum(counts) else None for counts in by_severity),
        **{name: list(map(attrgetter(name), causes)) for name in ("id", "pages", "findings", "clicks", "accepted")},
        **{name: repetitive(map(attrgetter(name), causes)) for name in repeated},
        "example_url": numbers.column(cause.example_url for cause in causes),
    }


def _places_of_causes(causes: Sequence[CauseRow], findings: Sequence[Finding]) -> Column:
    """For each finding, the row of its cause."""
    places: dict[str | None, int] = {cause.id: place for place, cause in enumerate(causes)}
    return [places[finding.cause_id] for finding in findings]


def _clusters(result: Result, shown: Shown) -> dict[str, Column]:
    clusters = [cluster for cluster in result.site.get(Clusters) if cluster.keeper in shown]
    rows = [cluster_row(result, cluster) for cluster in clusters]
    repeated = ("match", "keeper_reason", "keeper_basis", "cause", "cause_id")
    return {
        "id": [row.cluster for row in rows],
        "members": [shown.rows(cluster.pages) for cluster in clusters],
        "size": [row.cluster_size for row in rows],
        "bot_hits": repetitive(row.bot_hits for row in rows),
        "least": [row.min_keeper_similarity for row in rows],
        "state": repetitive(row.cluster_state for row in rows),
        **{name: repetitive(map(attrgetter(name), rows)) for name in repeated},
    }


def _findings(
    findings: Sequence[Finding | FixedRow], site: Site, shown: Shown, numbers: UrlNumbers
) -> dict[str, Column]:
    matches = site.get(Matches)

    def closest_url(url: str) -> str:
        page = site.pages.id_of(url)
        match = matches.strongest(page) if page and page in shown else None
        return site.pages.url(match.other) if match else ""

    def wording(finding: Finding | FixedRow) -> str:
        """Without the URLs that the report knows anyway, most of the evidence is the same few sentences."""
        detail = finding.detail.replace(_RELATED_URL, " ").replace(_CLOSEST_URL, " ")
        related, closest = finding.related_url or "", closest_url(finding.url)
        marks = [(related, _RELATED_URL), (closest, _CLOSEST_URL)]
        # One URL may be the beginning of the other.
        if len(related) < len(closest):
            marks.reverse()
        for url, mark in marks:
            if url:
                detail = detail.replace(url, mark)
        return detail

    return {
        **{name: repetitive(map(attrgetter(name), findings)) for name in ("code", "severity", "fix", "change")},
        **{name: numbers.column(map(attrgetter(name), findings)) for name in ("url", "related_url")},
        "wording": repetitive(map(wording, findings)),
    }
