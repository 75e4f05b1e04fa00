"""The pace of a host, without waiting for any of it."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.http import Response

from dupcrawl.audit.run import Run
from dupcrawl.config.limits import Limits
from dupcrawl.extensions import throttle
from dupcrawl.extensions.crawl_delay import CrawlDelay
from dupcrawl.extract.robots import Robots
from dupcrawl.model.history import RunRecord
from dupcrawl.model.stop import Stop


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(throttle, "create_looping_call", Mock())
    crawler, slot = Mock(), SimpleNamespace(delay=0.0, lastseen=0.0)
    crawler.engine.downloader.slots = {"host": slot}
    crawler.spider.run = Mock(Run, limits=Limits(), stop=Stop())
    extension = throttle.Throttle(crawler)

    def answer(status, path="/"):
        request = Request(f"http://host{path}", meta={"download_slot": "host"})
        slot.lastseen = 0.0
        extension._on_response(Response(request.url, status), request)
        slot.lastseen = 0.0
        return slot.delay

    return SimpleNamespace(answer=answer, stop=crawler.spider.run.stop)


def test_it_slows_down_and_speeds_up_again(host):
    assert [host.answer(status) for status in (200, 429, 503, 429)] == [0, 0.2, 0.4, 0.8]
    delays = [host.answer(200) for _ in range(25)]
    assert delays == sorted(delays, reverse=True) and delays[0] > 0.5 and delays[-1] == 0


def test_a_host_that_only_refuses_ends_the_run(host):
    for _ in range(20):
        host.answer(429, "/always-the-same")
    assert host.stop.cut_by is None
    for number in range(3):
        host.answer(429, f"/{number}")
    assert host.stop.cut_by == "host keeps answering HTTP 429"


@pytest.mark.parametrize(
    ("asked", "own", "sharers", "delay"),
    [("2", 0, 1, 2), ("2", 3, 1, 3), ("3600", 0, 1, 10), ("soon", 0, 1, 0), ("2", 0, 3, 6)],
)
def test_crawl_delay_is_kept_up_to_its_bound(asked, own, sharers, delay):
    crawler, slot = Mock(settings={"ROBOTSTXT_USER_AGENT": "dupcrawl"}), SimpleNamespace(delay=own, jitter=0.5)
    crawler.engine.downloader.slots = {"host": slot}
    crawler.spider.run = Mock(Run, limits=Limits(), record=RunRecord({}), sharers=sharers)
    crawler.spider.fetcher.known_robots.return_value = Robots(200, f"User-agent: *\nCrawl-delay: {asked}".encode())
    CrawlDelay(crawler)._keep_pace(Request("http://host/", meta={"download_slot": "host"}))
    assert (slot.delay, slot.jitter) == (delay, 0 if delay else 0.5)


@pytest.mark.parametrize("setting", [None, "ROBOTSTXT_OBEY=0", "DUPCRAWL_MAX_CRAWL_DELAY=0"])
def test_a_crawl_says_that_it_kept_a_crawl_delay(site, setting):
    site.add_unique(2)
    site.serve_file("/robots.txt", "User-agent: *\nCrawl-delay: 0.05\n")
    audit = site.audit(*["-s", setting] * bool(setting))
    assert ("got a request every 0.05 s" in audit.said) is (setting is None)
