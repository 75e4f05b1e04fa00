"""A large site's store is small, and gives back every byte."""

import contextlib
import random
import sqlite3
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dupcrawl.model.errors import AuditError
from dupcrawl.model.history import RunFigures, RunRecord
from dupcrawl.model.page import Purpose, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import SIGNATURE_BYTES, Blocks, Content, PageLinks, Reading
from dupcrawl.similarity.signature import hashed_content
from dupcrawl.store import packing
from dupcrawl.store.frontier import Planned
from dupcrawl.store.store import Store
from sites import prose

PAGES = 400


@pytest.fixture(autouse=True)
def every_site_is_large(monkeypatch):
    monkeypatch.setattr(packing, "LARGE_SITE", PAGES)


@cache
def text_of(seed, words=100):
    return " ".join(prose(seed, words))


def body_of(number, design):
    return f"<nav>{text_of(design, 1500)}</nav><p>{text_of(number)}</p>".encode()


def crawled(folder, design, first=0):
    store, record = Store(folder, create=True), RunRecord({}, hosts=["shop.example"])
    store.begin_run(record)
    numbers = range(first, first + PAGES)
    store.frontier.queue([Planned(f"https://shop.example/{number}", Purpose.PAGE) for number in numbers])
    for number, pending in zip(numbers, store.frontier.queued(0, PAGES), strict=True):
        blocks = Blocks.of([text_of(number)], [text_of(number).lower()])
        store.pages.put_response(
            pending.page, record.number, Response(pending.url, 200, {}, body_of(number, design)), "h"
        )
        store.pages.put_reading(pending.page, "recipe", Reading(Signals(Outcome.PAGE), blocks))
        store.pages.put_content(pending.page, hashed_content(blocks, b"")[0])
        store.frontier.mark_done(pending.page, ShutOut.NOBODY)
    store.finish_with_verdict(record, RunFigures("", *[0] * 7), [], [])
    return contextlib.closing(store)


def assert_whole(store, design):
    with store.texts:
        for page in store.pages.starting_at(""):
            number = int(page.url.rpartition("/")[2])
            assert store.pages.response(page.id).body == body_of(number, design)
            assert store.texts.text(page.id) == text_of(number)
            assert store.texts.words(page.id) == text_of(number).lower()


def query(folder, sql):
    with contextlib.closing(sqlite3.connect(folder / "store.sqlite")) as connection:
        return connection.execute(sql).fetchall()


def test_neither_the_template_nor_the_text_is_stored_again(tmp_path):
    with crawled(tmp_path, "first design") as store:
        assert_whole(store, "first design")
    sizes = "SELECT length(body), length(text) + length(words) FROM responses JOIN readings ON response = id"
    (alone, _), *_, (body, texts) = query(tmp_path, sizes)
    assert body < alone / 3
    assert texts < len(packing.pack(text_of(0).encode())) / 2


def test_a_small_site_with_a_huge_menu_stores_the_menu_once(tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "HEAVY_SITE", 1_000_000)
    chance = random.Random(1)
    menu = tuple(f"https://shop.example/{chance.randbytes(12).hex()}" for _ in range(1500))
    links = "".join(f'<li><a href="{url}">{url[-9:]}</a>' for url in menu)
    with contextlib.closing(Store(tmp_path, create=True)) as store:
        store.frontier.queue([Planned(url, Purpose.PAGE) for url in menu[:40]])
        for pending in store.frontier.queued(0, 40):
            body = f"{links}<p>{text_of(pending.url)}".encode()
            store.pages.put_response(pending.page, 1, Response(pending.url, 200, {}, body), "h")
            store.pages.put_reading(pending.page, "recipe", Reading(Signals(Outcome.PAGE), links=PageLinks(menu)))
            store.frontier.mark_done(pending.page, ShutOut.NOBODY)
        store.commit()
        assert (store.pages.response(pending.page).body, store.pages.links_of(pending.page)) == (body, list(menu))
    first, *_, last = query(
        tmp_path, "SELECT length(body), length(links) FROM responses JOIN readings ON response = id"
    )
    assert last[0] < first[0] / 20 and last[1] < first[1] / 20


def test_a_new_design_gets_a_new_dictionary_and_the_old_one_goes(tmp_path):
    seen = []
    for design in ("first", "second", "second"):
        with crawled(tmp_path, design) as store:
            assert_whole(store, design)
        seen.append({number for (number,) in query(tmp_path, "SELECT id FROM dictionaries")})
    assert len(seen[1]) == 2
    assert seen[0].isdisjoint(seen[2])


def test_shards_bring_their_dictionaries(tmp_path):
    with contextlib.closing(Store(tmp_path / "whole", create=True)) as whole:
        whole.begin_run(record := RunRecord({}))
        for share in range(2):
            with crawled(tmp_path / str(share), "design", share * PAGES) as shard:
                whole.absorb(record, shard)
        whole.commit()
        assert len(list(whole.pages.urls())) == 2 * PAGES
        assert_whole(whole, "design")


def test_a_missing_dictionary_is_damage(tmp_path):
    with crawled(tmp_path, "design"):
        pass
    with contextlib.closing(sqlite3.connect(tmp_path / "store.sqlite")) as connection, connection:
        connection.execute("DELETE FROM dictionaries")
    with contextlib.closing(Store(tmp_path)) as store, pytest.raises(AuditError, match="damaged"), store.plain_errors():
        store.pages.response(PAGES)


@given(st.binary(), st.binary(max_size=20) | st.just(b"\x37\xa4\x30\xec" + bytes(30)))
def test_any_bytes_come_back_after_any_others(data, after):
    assert packing.unpack(packing.pack(data, after), after) == data
    assert packing.unpack(packing.pack(data), after) == data


@pytest.mark.parametrize("language", ["de", "ceb", "", None])
def test_a_language_is_stored_with_its_signature_and_neither_changes_the_other(tmp_path, language):
    content = Content("hash", 100, 600, b"", (b" en" * SIGNATURE_BYTES)[:SIGNATURE_BYTES], language)
    with crawled(tmp_path, "first design") as store:
        page = next(store.pages.starting_at("")).id
        store.pages.put_content(page, content)
        store.commit()
        assert (store.pages.content(page), store.pages.get(page).text_language) == (content, language)
        with store.texts:
            assert store.texts.signature(page) == content.signature


@pytest.mark.parametrize("damaged", [lambda frame: frame[:-3], lambda frame: frame + b"more"])
def test_a_blob_that_is_not_one_whole_frame_is_refused(damaged):
    with pytest.raises(packing.PackingError, match="cut short"):
        packing.unpack(damaged(packing.pack(text_of(1).encode())))
