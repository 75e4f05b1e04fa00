"""Outputs are replaced whole or not at all, and the terminal gets what it can use."""

import os
import pty
import subprocess
import sys

import psutil
import pytest

from dupcrawl.report.cells import cell, excel_column
from full_disk import run_with_little_room
from sites import PROJECT, Answer, html_page, prose, run_forked


def outputs(site):
    files = [*site.out.iterdir(), *site.folder.glob("*.jsonl"), *site.folder.glob(".*")]
    return {file.name: file.read_bytes() for file in files if file.is_file() and "store.sqlite" not in file.name}


@pytest.fixture
def audited(site):
    site.add_unique(3)
    site.audit("-O", site.folder / "rows.jsonl", exits=0)
    site.add("/later", prose("later"))
    return site


def test_a_full_disk_under_the_feed(audited):
    before = outputs(audited)
    audit = audited.audit("-O", "/dev/full:jsonl", exits=2)
    assert outputs(audited) == before
    assert "No space left" in audit.said and "Traceback" not in audit.said


def test_a_full_disk_under_the_store(audited):
    before = outputs(audited)
    for number in range(200):
        audited.add(f"/more-{number}", prose(number, 1500))
    done = run_with_little_room(audited.command("-O", audited.folder / "rows.jsonl"), 400_000)
    assert (done.returncode, outputs(audited)) == (2, before)
    assert "store.sqlite" in done.stderr and "Traceback" not in done.stderr
    assert len(audited.audit(resume="true").pages) == 204


def test_one_unwritable_file_replaces_none(audited):
    (audited.out / "pairs.csv").unlink()
    (audited.out / "pairs.csv").mkdir()
    before = outputs(audited)
    audit = audited.audit("-O", audited.folder / "rows.jsonl", exits=2)
    assert outputs(audited) == before
    assert "pairs.csv" in audit.said


def test_appending_and_standard_output(audited):
    audited.audit("-o", audited.folder / "rows.jsonl")
    assert len((audited.folder / "rows.jsonl").read_text().splitlines()) == 3 + 4
    done = run_forked(audited.command("-o", "-:jsonl"))
    assert [line[0] for line in done.stdout.splitlines()] == ["{"] * 4


def test_scrapys_log_comes_back_on_request(audited):
    # A fork would not repeat the warnings that imports give.
    said = audited.audit("-L", "INFO", forked=False).said
    assert "'dupcrawl/exit_code': 0" in said and "'item_scraped_count': 4" in said
    assert "WARNING:" not in said and "ERROR:" not in said


def test_scrapy_shell_works_in_the_project(site):
    site.add("/a", ["hello"])
    done = run_forked(
        [sys.executable, "-m", "scrapy", "shell", site.url("/a"), "-c", "response.css('main p::text').get()"]
    )
    assert done.stdout.strip() == "hello"


def test_a_terminal_gets_a_bar_and_no_port_is_opened(site):
    site.add_unique(1)
    listening = []

    def look(_):
        listening.extend(one for one in psutil.Process(crawl.pid).net_connections() if one.status == "LISTEN")
        return Answer("<title>\x1b]0;title\x07</title>seen")

    site.serve("/look", look)
    # The summary names the parameter behind a duplicate, and so shows text that the site chose.
    site.answers["/unique-0?\x1b]0;owned\x1b\\=1"] = site.answers["/unique-0"] = Answer(html_page(prose("copied")))
    site.listed.append("/unique-0?%1B%5D0%3Bowned%1B%5C=1")
    ours, theirs = pty.openpty()
    crawl = subprocess.Popen(
        site.command(), cwd=PROJECT, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    )
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while True:
            shown += terminal.read(4096)
    assert (crawl.wait(), listening, bool(site.asked("/look"))) == (1, [], True)
    assert "━".encode() in shown and b"The audit fails" in shown
    assert b"]0;owned" in shown and b"\x1b]" not in shown and b"]0;title" not in shown


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@x", "\t=A1", " =A1", "＝A1"])
def test_formulas_are_defused(text):
    assert cell(text) == f"'{text}"
    assert list(excel_column(["plain", None, text, ""])) == ["plain", "", f"'{text}", ""]


def test_a_long_text_fits_a_cell():
    (fitted,) = excel_column(["𠀀" * 20_000])
    assert len(fitted.encode("utf-16-le")) < 2 * 32_767


def test_an_async_handler_of_the_users_gets_every_row(site):
    site.add_unique(2)
    (site.folder / "listener.py").write_text(
        "import asyncio, scrapy.signals\n"
        "async def heard(item):\n    await asyncio.sleep(0)\n    print('heard', item.url)\n"
        "class Listener:\n    @classmethod\n    def from_crawler(cls, crawler):\n"
        "        crawler.signals.connect(heard, scrapy.signals.item_scraped)\n        return cls()\n"
    )
    audit = site.audit('-sEXTENSIONS={"listener.Listener": 0}', env={"PYTHONPATH": str(site.folder)})
    assert audit.said.count("heard http") == 2


def test_a_feed_among_the_audits_own_files(site):
    site.add_unique(2)
    refused = site.audit("-O", site.out / "findings.csv", exits=2)
    assert ("another file of that name" in refused.said, site.requests) == (True, [])
    audit = site.audit("-O", site.out / "pages.csv")
    assert (len(audit.pages), audit.summary["pages"]) == (2, 2)


def test_trouble_with_the_log_is_not_taken_for_findings(site):
    site.add_unique(1)
    site.audit("-L", "info", "--logfile", site.folder / "new/x.log", exits=0)
    assert "INFO" in (site.folder / "new/x.log").read_text()
    for options in (("-L", "loud"), ("--logfile", site.folder)):
        audit = site.audit(*options, exits=2)
        assert len(audit.said.splitlines()) == 1


def test_trouble_with_standard_output_is_not_taken_for_findings(site):
    site.add_unique(1)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as closed_pipe, open("/dev/full", "w") as full_disk:
        codes = [subprocess.run(site.command(), cwd=PROJECT, stdout=one).returncode for one in (closed_pipe, full_disk)]
    assert codes == [0, 2]


def test_a_feed_in_batches_has_every_row_once(site):
    site.add_unique(60)
    site.audit("-O", site.folder / "rows-%(batch_id)d.jsonl", "-s", "FEED_EXPORT_BATCH_ITEM_COUNT=25")
    batches = [file.read_text().splitlines() for file in sorted(site.folder.glob("rows-*.jsonl"))]
    assert list(map(len, batches)) == [25, 25, 10] and len(set().union(*batches)) == 60


def test_an_exporter_that_fails_ends_the_run_and_replaces_nothing(audited):
    (audited.folder / "failing.py").write_text(
        "from scrapy.exporters import JsonLinesItemExporter\n"
        "class Exporter(JsonLinesItemExporter):\n    def export_item(self, item):\n        raise ValueError('no ink')\n"
    )
    before, settings = outputs(audited), '-sFEED_EXPORTERS={"jsonl": "failing.Exporter"}'
    env = {"PYTHONPATH": str(audited.folder)}
    audit = audited.audit("-O", audited.folder / "rows.jsonl", settings, env=env, exits=2)
    assert "no ink" in audit.said and outputs(audited) == before


def test_rows_that_nothing_receives_are_still_counted(site):
    site.add_unique(2)
    said = site.dupcrawl("crawl", "audit", "-a", f"url={site.origin}", "-a", f"out={site.out}", "-L", "INFO").said
    assert "'item_scraped_count': 2" in said and "Exporting" not in said
