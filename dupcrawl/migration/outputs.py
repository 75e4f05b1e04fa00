"""The files of a comparison, and its summary."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from rich.text import Text

from dupcrawl.messages import migration as say
from dupcrawl.messages.phrases import counted
from dupcrawl.messages.summary import START_WITH_THE_REPORT
from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.page import report_page
from dupcrawl.model.moves import COLUMNS, REVIEW, Fate, Verified
from dupcrawl.model.plan import Question
from dupcrawl.report.csv_files import write_csv
from dupcrawl.report.staging import Staging, cannot_write
from dupcrawl.report.terminal import printable
from dupcrawl.servers.files import SERVER_FILES, server_files

_FAULTS_SHOWN = 10
_FILES = ("moves.csv", "redirects.csv", "report.html", *(f"plan/{name}" for name in ("review.csv", *SERVER_FILES)))


def write_outputs(comparison: Comparison) -> None:
    redirects = comparison.redirects
    sources = {comparison.on_the_new_site(url): target for url, target in redirects.items()}
    staying = ((url, None) for url in comparison.new_pages if not comparison.changes_domain)
    files = server_files(comparison.options.server, sources, staying, start_url=comparison.old.site.record.start_url)
    comparison.notes.extend(files.notes)
    try:
        comparison.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(comparison.out, error) from error
    staging = Staging(comparison.out, replacing=_FILES)
    try:
        write_csv(staging, "moves.csv", COLUMNS, map(attrgetter(*COLUMNS), comparison.rows))
        write_csv(staging, "redirects.csv", ("from", "to"), redirects.items())
        if comparison.options.server:
            write_csv(staging, "plan/review.csv", Question._fields, files.left_out)
        texts = {f"plan/{name}": text for name, text in files.texts.items()} | {"report.html": report_page(comparison)}
        for name, text in texts.items():
            with staging.open(name) as file:
                file.write(text)
        comparison.notes.extend(staging.notes())
        staging.publish()
    finally:
        staging.discard()


def summary_of(comparison: Comparison) -> Iterator[Text]:
    rows = comparison.rows
    fates = Counter(row.outcome for row in rows)
    yield Text.assemble(
        (counted(len(rows), "old page"), "bold"), ": ", ", ".join(f"{fates[one]:,} {one}" for one in Fate)
    )
    to_review = sum(row.confidence == REVIEW for row in rows)
    yield Text(say.redirects_and_reviews(len(comparison.redirects), to_review))
    if comparison.own.verify:
        verified = Counter(row.redirect for row in rows)
        yield Text(
            "Redirects: "
            + ", ".join(f"{verified[one]:,} {one}" for one in Verified if verified[one] or one is Verified.RIGHT)
        )
        for row in comparison.faults[:_FAULTS_SHOWN]:
            yield Text.assemble("  ", (f"{row.redirect:<10}", "red"), row.old_url)
    yield from (Text(printable(note), "dim") for note in comparison.notes)
    yield Text.assemble("Files: ", (str(comparison.out), "bold"), START_WITH_THE_REPORT)
