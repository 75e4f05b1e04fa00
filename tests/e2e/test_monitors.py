"""The verdict in the crawl stats, as Spidermon's close monitors see it."""

import json
import os

import pytest

from sites import PROJECT, prose

MONITORS = """
import asyncio
from pathlib import Path

from spidermon import Monitor, MonitorSuite


class Verdict(Monitor):
    def test_exit_code(self):
        Path(__file__).with_name("seen").write_text(str(self.data.stats.get("dupcrawl/exit_code")))


class Suite(MonitorSuite):
    monitors = [Verdict]


class FailingUpload:
    def __init__(self, uri, *, feed_options=None):
        pass

    def open(self, spider):
        return Path(__file__).with_name("upload").open("wb")

    async def store(self, file):
        file.close()
        await asyncio.sleep(0.05)
        raise OSError("The bucket is gone.")
"""


@pytest.mark.parametrize(("feed", "exit_code"), [(None, 1), ("{folder}/rows.jl", 1), ("failing://bucket/rows.jl", 2)])
def test_a_close_monitor_sees_the_final_exit_code(site, feed, exit_code):
    site.add("/a", prose("a"))
    site.add("/b", prose("a"))
    (site.folder / "ours.py").write_text(MONITORS)
    settings = {
        "EXTENSIONS": json.dumps({"spidermon.contrib.scrapy.extensions.Spidermon": 0}),
        "SPIDERMON_ENABLED": "1",
        "SPIDERMON_SPIDER_CLOSE_MONITORS": "ours.Suite",
        "FEED_STORAGES": json.dumps({"failing": "ours.FailingUpload"}),
        "FEEDS": json.dumps({feed.format(folder=site.folder): {"format": "jsonlines"}} if feed else {}),
    }
    env = {"PYTHONPATH": os.pathsep.join(map(str, (site.folder, PROJECT)))}
    site.audit(*(f"-s{name}={value}" for name, value in settings.items()), env=env, exits=exit_code)
    assert (site.folder / "seen").read_text() == str(exit_code)
    assert (site.out / "findings.csv").exists() == (exit_code == 1)
