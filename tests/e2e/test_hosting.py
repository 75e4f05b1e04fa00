"""The project as it is deployed and installed."""

import asyncio
import os
import signal
import threading
from pathlib import Path

import pytest
from scrapy import signals
from test_shards import fill

from hosts import ZyteJob, server_with_the_egg, servers_with_forked_jobs, until
from manual import blocks, commands, scheduled
from s3 import Bucket
from sites import PROJECT, Answer, html_page, prose, tables_in


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with servers_with_forked_jobs(tmp_path_factory.mktemp("scrapyd"), "items_dir = items") as servers:
        yield servers


@pytest.fixture(scope="module")
def egg_node(tmp_path_factory):
    with server_with_the_egg(tmp_path_factory.mktemp("scrapyd")) as server:
        yield server


def test_scrapyd_runs_cancels_and_resumes(egg_node, nodes, site):
    node, gate = nodes[0], threading.Event()
    site.add("/a", prose("a"))
    site.add("/b", prose("a"))
    arguments = {"url": site.url("/sitemap.xml"), "out": site.out}
    items, log = egg_node.finished(egg_node.schedule(**arguments, tables="pages,findings"))
    assert [item["table"] for item in items] == ["pages"] * 2 + ["findings"] * 3
    assert "'dupcrawl/exit_code': 0" in log and "'dupcrawl/findings/error': 1" in log

    for number in range(100):
        site.serve(f"/slow-{number}", lambda request: gate.wait(60) and Answer(html_page(prose(request.path))))
    job = node.schedule(**arguments)
    until(lambda: site.asked("/slow-0"))
    node.post("cancel", job=job)
    threading.Timer(1, gate.set).start()
    items, log = node.finished(job)
    assert 2 <= len(items) < 102 and "'dupcrawl/exit_code': 2" in log and "resume=true" in log
    assert len(node.finished(node.schedule(**arguments, resume="true"))[0]) == 102


def test_shards_on_two_scrapyd_nodes_as_the_docs_schedule_them(nodes, site):
    fill(site)
    whole, *shares = scheduled(site)
    jobs = [node.post("schedule", **share)["jobid"] for node, share in zip(nodes, shares, strict=True)]
    for node, job, share in zip(nodes, jobs, shares, strict=True):
        assert node.finished(job)[0]
        (node.folder / share["out"]).rename(site.folder / share["out"])
    ((merge, _),) = commands(*blocks("deployment.md")[-1])
    site.dupcrawl(*merge[1:], "-afail_on=never", out=site.folder / "audits/example.com")
    nodes[0].finished(nodes[0].post("schedule", **whole)["jobid"])
    assert tables_in(site.folder / "audits/example.com") == tables_in(Path(whole["out"])) != {}


def test_the_docs_curl_lines_have_the_login_that_the_docs_set():
    (config,) = (code for language, code in blocks("deployment.md") if language == "ini")
    values = dict(line.split(" = ") for line in config.splitlines()[1:])
    lines = [words for block in blocks("deployment.md") for words, _ in commands(*block) if words[0] == "curl"]
    assert {words[words.index("-u") + 1] for words in lines} == {f"{values['username']}:{values['password']}"}


def test_a_scheduled_audit_takes_its_login_from_a_file_on_the_server(nodes, site):
    site.add_unique(2)
    (site.folder / "site.toml").write_text(f'url = "{site.origin}"\nauth = "user:secret"\n')
    nodes[0].finished(nodes[0].schedule(config=site.folder / "site.toml", out=site.out))
    assert [headers["Authorization"] for headers in site.asked("/unique-0")] == ["Basic dXNlcjpzZWNyZXQ="]


def test_distribute_runs_its_jobs_from_the_egg(egg_node, nodes, site):
    site.add_unique(4)
    addresses, earlier_jobs = f"{egg_node.url} {nodes[0].url}", egg_node.jobs("finished")
    spread = site.audit(site.url("/sitemap.xml"), verb="distribute", scrapyd=addresses, probe=False)
    assert egg_node.jobs("finished") > earlier_jobs
    assert set(spread.pages) == set(site.listed)
    assert spread.tables == site.audit(probe=False, out=site.folder / "one").tables
    site.audit(site.url("/sitemap.xml"), verb="distribute", scrapyd=egg_node.url, probe=False, auth="a:b")
    assert site.asked("/unique-0")[-1]["Authorization"] == "Basic YTpi"


def test_zytes_entrypoint(site):
    site.add("/a", prose("a"))
    site.add("/b", prose("a"))
    job = ZyteJob(site.folder, {"url": site.url("/sitemap.xml")})
    assert (job.exit_code, job.sent("FIN")) == (0, [{"outcome": "finished"}])
    assert [item["match"] for item in job.sent("ITM")] == ["exact_html"] * 2
    assert job.stats("findings/error") == [1]


@pytest.fixture
def bucket(tmp_path):
    served = Bucket(tmp_path / "home")
    yield served
    served.close()


def job_with_persistence(site, bucket, **settings):
    add_on = {
        "path": "hworker.bot.ext.persistence.DotScrapyPersistence",
        "type": "EXTENSIONS",
        "order": 0,
        "default_settings": {"DOTSCRAPY_ENABLED": True, "ADDONS_S3_BUCKET": bucket.NAME},
    }
    keys = {"ADDONS_AWS_ACCESS_KEY_ID": "made-up", "ADDONS_AWS_SECRET_ACCESS_KEY": "made-up"}
    arguments = {"url": site.url("/sitemap.xml"), "out": ".scrapy/site", "resume": "true"}
    env = bucket.environment | {
        "PYTHONPATH": os.pathsep.join(str(PROJECT / folder) for folder in ("", "tests/e2e", "tests/support"))
    }
    return ZyteJob(
        site.folder, arguments, {"enabled_addons": [add_on], "job_settings": keys | settings}, env, forked=True
    )


class CancelWhileClosing:
    """Takes rows, and so runs when the crawl is over and the store is still open."""

    is_cancelled = False

    async def process_item(self, item):
        if not self.is_cancelled:
            self.is_cancelled = True
            self.crawler.signals.connect(self.stopped.set, signals.engine_stopped)
            os.kill(os.getpid(), signal.SIGTERM)
            await self.stopped.wait()
        return item

    @classmethod
    def from_crawler(cls, crawler):
        pipeline = cls()
        pipeline.crawler, pipeline.stopped = crawler, asyncio.Event()
        return pipeline


def test_zytes_add_on_keeps_the_history_from_job_to_job(site, bucket):
    site.add_unique(5)
    site.add("/copy", prose("unique 0"), "/copy")
    first = job_with_persistence(site, bucket, ITEM_PIPELINES={"test_hosting.CancelWhileClosing": 900})
    saved = {key.rpartition("/")[2] for key in bucket.objects}
    assert {name for name in saved if "store" in name or ".part" in name} == {"store.sqlite"}
    assert "report.html" in saved and "SIGTERM" in first.log
    complete, errors = first.stats("complete", "findings/error")
    assert complete and errors

    before, bucket.refused_reads = dict(bucket.objects), 1
    site.requests.clear()
    refused = job_with_persistence(site, bucket)
    assert (refused.exit_code, "could not restore" in refused.log) == (2, True)
    assert (site.requests, bucket.objects == before) == ([], True)

    site.serve("/copy", Answer("", 301, {"Location": "/unique-0"}), listed=False)
    site.listed.remove("/copy")
    second = job_with_persistence(site, bucket)
    assert second.stats("complete", "new", "fixed") == [True, 0, errors]
    assert (second.log.count("Syncing .scrapy directory from"), second.log.count("directory to")) == (1, 1)
    site.out.mkdir()
    (site.out / "store.sqlite").write_bytes(bucket.objects["1/dot-scrapy/audit/site/store.sqlite"])
    assert site.audit(verb="analyze").summary["fixed"] == errors
