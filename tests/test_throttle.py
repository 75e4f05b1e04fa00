"""The pace of a host, without waiting for any of it."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.http import Response

from dupcrawl.crawl.session import Session
from dupcrawl.extensions import throttle
from dupcrawl.model.limits import Limits


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(throttle, "create_looping_call", Mock())
    crawler, slot = Mock(), SimpleNamespace(delay=0.0, lastseen=0.0)
    crawler.engine.downloader.slots = {"host": slot}
    crawler.spider.session = Mock(Session, job=SimpleNamespace(limits=Limits()))
    extension = throttle.Throttle(crawler)

    def answer(status, path="/"):
        request = Request(f"http://host{path}", meta={"download_slot": "host"})
        slot.lastseen = 0.0
        extension._on_response(Response(request.url, status), request)
        slot.lastseen = 0.0
        return slot.delay

    return SimpleNamespace(answer=answer, session=crawler.spider.session)


def test_it_slows_down_and_speeds_up_again(host):
    assert [host.answer(status) for status in (200, 429, 503, 429)] == [0, 0.2, 0.4, 0.8]
    delays = [host.answer(200) for _ in range(25)]
    assert delays == sorted(delays, reverse=True) and delays[0] > 0.5 and delays[-1] == 0


def test_a_host_that_only_refuses_ends_the_run(host):
    for _ in range(20):
        host.answer(429, "/always-the-same")
    host.session.cut.assert_not_called()
    for number in range(3):
        host.answer(429, f"/{number}")
    host.session.cut.assert_called()
