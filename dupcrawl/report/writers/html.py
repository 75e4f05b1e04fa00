"""Writes report.html: the assets and the audit's data in one file that needs no network."""

from collections.abc import Callable
from concurrent.futures import Future
from html import escape
from string import Template

from dupcrawl.checks import Checks
from dupcrawl.messages import summary as say
from dupcrawl.messages.phrases import counted
from dupcrawl.report import quoted_parts
from dupcrawl.report.assets import asset
from dupcrawl.report.content import audit_parts, run_part
from dupcrawl.report.embedding import embedded, embedded_result, policy_hash
from dupcrawl.report.excerpts import MOST_TEXT_BYTES, choose_texts, matching_passages
from dupcrawl.report.neighbours import Neighbours
from dupcrawl.report.overlaps import held_pages
from dupcrawl.report.repeats import listed_passages, pages_to_mark
from dupcrawl.report.result import Result
from dupcrawl.report.shown import Shown
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import Rest, Writer

_FILE = "report.html"
_STYLES = (
    "base.css",
    "parts.css",
    "views.css",
    "rules.css",
    "google.css",
    "narrow.css",
    "queue.css",
    "review.css",
    "print.css",
)
_SCRIPTS = (
    *("dom.js", "words.js", "data.js", "address.js", "navigation.js", "theme.js", "csv.js", "search.js"),
    *("terms.js", "severities.js", "folders.js"),
    *("filters.js", "listing.js", "diff.js", "compare.js", "canonicals.js", "pages.js", "details.js", "rules.js"),
    *("findings.js", "clusters.js", "causes.js", "plan.js", "repeats.js", "charts.js", "overview.js", "print.js"),
    *("answers.js", "queue.js", "sides.js", "handover.js"),
    *("plan_lists.js", "tickets.js", "review_rules.js", "review_questions.js", "review.js"),
    *("parameters.js", "file_columns.js", "passage.js", "overlap.js", "google.js", "googlebot.js", "app.js"),
)
"""They share one scope, in this order."""
_AIMED_SIZE = 22_000_000


def _write(result: Result, staging: Staging) -> Rest:
    """Workers make the parts that quote pages, while this process makes the others and then writes the other files."""
    site, shown = result.site, Shown.of(result)
    opening, close = _frame(result)

    def start(name: str, part: Callable[..., object], *chosen: object) -> Future[str]:
        return site.tools.executor.submit(embedded_result, name, part, site.tools.texts, *chosen)

    quoting = [
        start("marked", quoted_parts.marked_texts, pages_to_mark(site, shown)),
        start("overlaps", quoted_parts.overlaps, held_pages(site, shown)),
        start("passage-contents", quoted_parts.passage_contents, listed_passages(site, shown)),
    ]
    neighbours = Neighbours.of(site, shown)
    with staging.open(_FILE) as file:
        size = file.write(opening)
        for name, data in audit_parts(result, shown, neighbours):
            size += file.write(embedded(name, data))
        size += file.write(embedded("rules", _rule_texts(result), may_compress=False))
        size += sum(file.write(part.result()) for part in quoting)
    texts = choose_texts(site, shown, room=min(MOST_TEXT_BYTES, _AIMED_SIZE - size))
    excerpts = start("excerpts", quoted_parts.excerpts, texts, matching_passages(site, shown))

    def finish(final: Result) -> None:
        with staging.open(_FILE, "a") as file:
            file.write(embedded("run", run_part(final, shown, neighbours)) + excerpts.result() + close)

    return finish


def _frame(result: Result) -> list[str]:
    """What stands before the data, and what after."""
    style, script = ("\n".join(map(asset, names)) for names in (_STYLES, _SCRIPTS))
    values = {
        "site": escape(", ".join(result.summary.site[:3])),
        "style": style,
        "style_hash": policy_hash(style),
        "script": script,
        "script_hash": policy_hash(script),
        "without_scripts": _in_plain_words(result),
    }
    return [Template(half).substitute(values) for half in asset(_FILE).split("$data")]


def _rule_texts(result: Result) -> dict[str, object]:
    """Explains only the codes and kinds that occur."""
    kinds = {row.code for rows in (result.findings, result.fixed) for row in rows}
    kinds.update(cause.kind for cause in result.causes)
    checks = result.site.get(Checks)
    return {kind: text._asdict() for kind in sorted(kinds) if (text := checks.text_of(kind))}


def _in_plain_words(result: Result) -> str:
    """This text is for the preview of a mail program, which runs no scripts."""
    summary = result.summary
    findings = ", ".join(counted(count, severity) for severity, count in summary.findings.items())
    lines = [say.totals(summary.pages, summary.clusters, findings)]
    if summary.problem:
        lines.insert(0, say.incomplete(summary.problem))
    for cause in result.causes[:10]:
        lines.append(say.cause_and_fix(cause.pages, cause.cause.rstrip("."), cause.fix.rstrip(".")))
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


WRITER = Writer((_FILE,), _write)
