"""Which findings fail a run, how they are shown, and that a run's files are replaced all together or not at all."""

import os

import pytest

from dupcrawl.audit.gate import mark_failing
from dupcrawl.extract.tabular.baseline import read_baseline
from dupcrawl.model.errors import AuditError
from dupcrawl.report.staging import Staging
from dupcrawl.report.terminal import summary_lines
from sites import prose
from stored import Audited, absolute, page, raw, short


@pytest.mark.parametrize(
    ("severities", "fails"),
    [(["error"], False), (["Warning"], True), ([""], False), (["to do"], False), (["notice", "error"], False)],
)
def test_a_baseline_row_accepts_a_finding_up_to_its_severity(severities, fails):
    audit = Audited({"/": page(prose(1)), "/gone": raw(status=404)})
    rows = "".join(f"http_error,{absolute('/gone')},{severity}\n" for severity in severities)
    baseline = read_baseline(f"code,url,severity\n{rows}".encode(), "baseline")
    unmatched = mark_failing(audit.site, audit.result.findings, baseline)
    assert (unmatched, [row.failing for row in audit.result.findings]) == (0, [fails])


def test_the_console_lists_some_failing_findings_of_every_code():
    pages = {f"/gone-{number}": raw(status=404) for number in range(15)}
    audit = Audited({**pages, "/a": page(prose(1)), "/b": page(prose(1))})
    said = "\n".join(line.plain for line in summary_lines(audit.result))
    listed = said.partition("Failing (10 of 16;")[2]
    assert f"unresolved_duplicate {absolute('/b')}" in listed and listed.count("http_error") == 9
    assert "no_canonical" not in listed


def test_baseline_rows_that_match_nothing_are_counted_aloud(site):
    site.add_unique(1)
    site.listed.append("/gone")
    rows = "".join(f"http_error,{site.url(path)}\n" for path in ("/gone", "/mended", "/mended-too"))
    (site.folder / "accepted.csv").write_text(f"code,url\n{rows}")
    audit = site.audit(baseline=site.folder / "accepted.csv")
    assert "The baseline has 3 rows, and no finding matches 2." in audit.said
    assert (audit.summary["baseline_unmatched"], audit.findings["http_error", "/gone"]["failing"]) == (2, "false")


def test_a_file_that_is_open_in_excel_leaves_all_the_others_as_they_were(tmp_path, monkeypatch):
    def replace_as_windows_does(source, target, replace=os.replace):
        if tmp_path / "open.csv" in (source, target):
            raise PermissionError(13, "The file is being used by another process")
        replace(source, target)

    before = {"first.csv": "old", "open.csv": "old", "last.csv": "old"}
    staging = Staging(tmp_path)
    for name in ("new.csv", *before):
        with staging.open(name) as file:
            file.write("new")
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(os, "replace", replace_as_windows_does)
    with pytest.raises(AuditError, match=r"open\.csv: The file is being used.*close it"):
        staging.publish()
    staging.discard()
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == before


def failing_with_baseline(before, after, columns=("id", "code", "severity", "url", "related_url"), **arguments):
    """Each site maps a path to the topic of its text, or to its answer."""
    first, second = (
        Audited({path: page(prose(it), path) if isinstance(it, int) else it for path, it in pages.items()}, **more)
        for pages, more in ((before, {}), (after, arguments))
    )
    rows = [columns, *([getattr(row, name) or "" for name in columns] for row in first.result.findings)]
    baseline = read_baseline("\n".join(map(",".join, rows)).encode(), "baseline")
    mark_failing(second.site, second.result.findings, baseline)
    return {short(row.url) for row in second.result.findings if row.failing}


CLUSTERS = {"/a": 1, "/a-copy": 1, "/a-third": 1, "/b": 2, "/b-copy": 2, "/c": 3}


@pytest.mark.parametrize(
    ("changes", "arguments", "failing"),
    [
        ({}, {}, set()),
        ({}, {"prefer": "third"}, set()),
        ({"/a-copy": 2}, {}, {"/a-copy"}),
        ({"/a-copy": 3}, {}, {"/a-copy", "/c"}),
        ({"/a-copy": 2, "/b-copy": 1}, {}, {"/a-copy", "/b-copy", "/b"}),
        ({"/b": 4, "/a-third": 2}, {}, {"/a-third", "/b-copy"}),
    ],
)
def test_a_baseline_row_holds_while_the_page_is_a_duplicate_of_the_same_pages(changes, arguments, failing):
    assert failing_with_baseline(CLUSTERS, CLUSTERS | changes, **arguments) == failing


def test_a_baseline_row_outlives_the_keeper_of_its_cluster():
    assert "/a-third" not in failing_with_baseline(CLUSTERS, CLUSTERS | {"/a": 4})


@pytest.mark.parametrize(
    ("columns", "failing"), [(("id",), set()), (("code", "url"), set()), (("id", "related_url"), {"/a-copy"})]
)
def test_a_baseline_is_as_strict_as_its_columns_allow(columns, failing):
    assert failing_with_baseline(CLUSTERS, CLUSTERS | {"/a-copy": 2}, columns) == failing
