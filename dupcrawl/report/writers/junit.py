"""junit.xml: a test for each finding, which fails if the finding does, and one that passes for each quiet check."""

from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from dupcrawl.checks import Checks
from dupcrawl.messages import summary as say
from dupcrawl.model.tables import FindingRow
from dupcrawl.report.cells import fit_for_xml
from dupcrawl.report.locations import message_of
from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import Writer


def _write(result: Result, staging: Staging) -> None:
    summary = result.summary
    applied = [code for code, check in result.site.get(Checks).of_code.items() if check.applies(result.site.options)]
    quiet = [code for code in applied if code not in summary.codes] if summary.complete else []
    errors = int(not summary.complete)
    counts = {
        "tests": len(result.findings) + len(quiet) + errors,
        "failures": summary.failing,
        "errors": errors,
        "skipped": len(result.findings) - summary.failing,
    }
    attributes = 'name="dupcrawl"' + "".join(f' {name}="{count}"' for name, count in counts.items())
    with staging.open("junit.xml") as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {attributes}><testsuite {attributes}>\n')
        file.writelines(map(fit_for_xml, _cases(result, quiet)))
        file.write("</testsuite></testsuites>\n")


def _cases(result: Result, quiet: list[str]) -> Iterator[str]:
    if result.summary.problem:
        yield _case("audit", say.HAS_A_VERDICT, f"<error message={quoteattr(result.summary.problem)}/>")
    for finding in result.findings:
        yield _case(finding.code, f"{finding.code} {finding.url}", _outcome(finding))
    yield from (_case(code, f"no {code}", "") for code in quiet)


def _case(code: str, name: str, outcome: str) -> str:
    return f'<testcase classname="dupcrawl.{code}" name={quoteattr(name)}>{outcome}</testcase>\n'


def _outcome(finding: FindingRow) -> str:
    text = message_of(finding)
    if finding.failing:
        return f'<failure type="{finding.severity}" message={quoteattr(finding.detail)}>{escape(text)}</failure>'
    return f"<skipped message={quoteattr(say.does_not_count(finding.severity, text))}/>"


WRITER = Writer(("junit.xml",), _write, format="junit")
