"""report.html as a client meets it in a real browser: each count, word and step has to mean one thing."""

import csv
import re
import shlex
from collections import Counter
from datetime import datetime
from urllib.parse import quote

import pypdfium2
import pytest

from browser import chromium, downloaded, first_column, follow, following, opened, visit
from dupcrawl.report.file_columns import SpareColumns
from sites import Answer, Site, markup, prose, swapped

PHONE = {"width": 390, "height": 800}
NOTICE = [*prose("notice", 69), "lastword"]
WITH_THE_NOTICE = [f"/{folder}/{number:02}" for folder in ("cs", "en") for number in range(3)]


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("a shop"))
    site.add_unique(16)
    for path in WITH_THE_NOTICE:
        site.add(path, markup(prose(path)) + markup(NOTICE, 70), path)
    site.add("/cs/00?ref=mail", markup(prose("/cs/00")) + markup(NOTICE, 70), "/cs/00?ref=mail")
    site.add("/en/deep/copy", swapped(prose("guide"), {5}), "/en/deep/copy")
    site.add("/cs/guide", prose("guide"), "/cs/guide")
    for number, path in enumerate(f"/{letter * 120}" for letter in "xyz"):
        site.add(path, prose("long")[: 200 - 6 * number], path)
    site.add("/chapter", swapped(prose("chapter"), {100}), "/chapter")
    site.add("/manual", [*prose("before", 4000), *prose("chapter"), *prose("after", 4000)], "/manual")
    regions = (("en-GB", "/delivery"), ("en-US", "/us/delivery"))
    links = "".join(f'<link rel="alternate" hreflang="{code}" href="{site.url(path)}">' for code, path in regions)
    for _, path in regions:
        site.add(path, prose("delivery"), path, head=links)
    site.add("/offer", prose("offer"), "/offer")
    site.add("/offer/listed", prose("offer"), "/offer")
    site.serve("/mended", Answer(status=404))
    site.serve("/gone", Answer(status=404))
    site.audit(exits=1)
    site.add("/mended", prose("mended"), "/mended")
    site.done = site.audit(exits=1, include_text="true", content_css="main, .absent", baseline=baseline(site))
    site.close()
    return site


def baseline(site):
    file = site.folder / "baseline.csv"
    file.write_text(f"code,url\nno_canonical,{site.url('/never')}\n")
    return file


@pytest.fixture(scope="module")
def tab(browser, shop):
    with opened(browser, shop.out / "report.html") as wide:
        yield wide


def in_file(shop, name):
    with (shop.out / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def words_of(tab, selector):
    return [" ".join(text.split()) for text in tab.locator(selector).all_inner_texts()]


def test_the_pdf_has_all_its_sheets_each_severity_and_no_note_on_settings(tab, shop):
    visit(tab, "overview")
    assert "baseline has 1 row" in tab.text_content(".for-operator")
    for _ in range(2):
        sheets = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tab.pdf(format="A4"))]
        assert "What this document leaves out" in sheets[-1]
        assert all(
            "".join(text.split()).startswith(f"{number}of{len(sheets)}") for number, text in enumerate(sheets, 1)
        )
    printed = " ".join(" ".join(sheets).split())
    assert "baseline has" not in printed
    assert all(words in printed[:2500] for words in ("A cause is", "The keeper is", "The plan is", "A cluster is"))
    counts = Counter(row["severity"] for row in shop.done.tables["findings"] if row["code"] == "unresolved_duplicate")
    assert len(counts) > 1
    for severity, count in counts.items():
        assert f"Unresolved duplicate {severity.title()} {count} {severity}" in printed
        assert f"Unresolved duplicate: {severity}s {count}" in words_of(tab, "#view .bars a")
    visit(tab, "findings")
    assert tab.locator(".menu button:has-text('Unresolved duplicate') .dot").count() == len(counts)


def test_the_overview_has_a_date_a_scale_and_its_terms(tab, shop):
    visit(tab, "overview")
    day = datetime.fromisoformat(shop.done.summary["finished"]).astimezone()
    assert tab.inner_text(".top time") == f"{day.day} {day:%B %Y}"
    assert {"cluster", "unresolved", "keeper", "cause", "finding", "plan"} <= set(words_of(tab, "#view dfn"))
    top, middle, bottom = map(int, words_of(tab, ".scale li"))
    assert (top, bottom) == (2 * middle, 0)
    height = "selector => [...document.querySelectorAll(selector)].reduce((sum, one) => sum + one.offsetHeight, 0)"
    drawn = tab.evaluate(height, ".trend [role=img]:last-child i") / tab.evaluate(height, ".trend > div")
    assert drawn == pytest.approx(len(shop.done.tables["findings"]) / top, abs=0.05)


def test_a_passage_lists_and_exports_its_pages_and_is_found_by_all_its_words(tab, shop):
    visit(tab, f"passages?q={NOTICE[-1]}")
    tab.wait_for_selector("tbody")
    assert NOTICE[-1] not in tab.inner_text("tbody")
    (passage,) = downloaded(tab)
    follow(tab, "tbody td.number >> nth=0")
    assert tab.inner_text("h1") == "A passage of 70 words on 6 pages"
    assert words_of(tab, ".marked") == [" ".join(NOTICE)]
    assert first_column(tab) == sorted([*WITH_THE_NOTICE, "/cs/00?ref=mail"])
    rows = downloaded(tab)
    assert rows == [row for row in in_file(shop, "passage_pages.csv") if row["passage"] == passage["passage"]]
    assert [(row["url"], row["counted_with"]) for row in rows if row["counted_with"]] == [
        (shop.url("/cs/00?ref=mail"), shop.url("/cs/00"))
    ]
    counted = Counter(row["passage"] for row in in_file(shop, "passage_pages.csv") if not row["counted_with"])
    assert counted == {row["passage"]: int(row["pages"]) for row in in_file(shop, "passages.csv")}
    visit(tab, "passages?q=/en/01")
    assert downloaded(tab) == [passage]


def test_a_path_or_a_folder_gives_the_rows_that_are_in_it(tab, shop):
    czech = sorted(path for path in shop.done.pages if path.startswith("/cs/"))
    visit(tab, "pages")
    tab.fill("input", "/CS/")
    assert first_column(tab) == czech
    tab.click(".reach button")
    assert first_column(tab) == [*czech, "/en/deep/copy"]
    visit(tab, "pages")
    tab.click("[aria-label=Folder] .chip:has-text('/en/')")
    assert len(first_column(tab)) == 4
    tab.click("[aria-label=Folder] .chip:has-text('/en/deep/')")
    assert first_column(tab) == ["/en/deep/copy"]
    for address in ("findings?q=/cs/", "findings?folder=/cs/"):
        visit(tab, address)
        assert sorted(first_column(tab)) == sorted(url for _, url in shop.done.findings if url.startswith("/cs/"))
    visit(tab, "clusters?q=/en/deep/")
    assert first_column(tab) == ["/cs/guide"]


def test_a_repeated_page_is_compared_with_its_far_longer_container(tab, shop):
    for path, other in (("/chapter", "/manual"), ("/manual", "/chapter")):
        visit(tab, f"pages?page={shop.url(path)}")
        follow(tab, f"dialog li:has(.meter):has-text('{other}') >> text=Compare")
        tab.wait_for_selector(".sides del")
        assert (words_of(tab, ".sides del"), words_of(tab, ".sides ins")) == (["new100"], [prose("chapter")[100]])
    visit(tab, f"pages?page={shop.url('/en/01')}")
    tab.wait_for_selector("dialog li:has-text('No single page has most')")


def test_the_command_for_a_missing_diff_runs_as_it_is_shown(tab, shop):
    visit(tab, f"compare?a={quote(shop.url('/cs/00?ref=mail'))}&b={shop.url('/manual')}")
    program, *words = shlex.split(tab.inner_text(".comparison code"))
    assert (program, words[:3]) == ("dupcrawl", ["explain", "--out", str(shop.out)])
    assert "similarity" in shop.dupcrawl(*words).said


def test_a_fix_stands_above_the_findings_only_if_it_is_the_fix_of_them_all(tab):
    visit(tab, "findings?code=unresolved_duplicate")
    assert words_of(tab, "#rows .prose:not(.rule)") == ["Each row gives its own fix."]
    assert tab.locator("tbody .fix").count() == len(first_column(tab))
    for query in ("/cs/00?ref", "/en/deep/"):
        tab.fill("input", query)
        (fix,) = {row["fix"] for row in downloaded(tab)}
        assert (words_of(tab, "#rows .prose:not(.rule)"), words_of(tab, "tbody .fix")) == ([fix.replace("`", "")], [])


def test_a_cluster_has_one_message(tab, shop):
    assert {shop.done.pages[path]["cluster_state"] for path in ("/delivery", "/offer")} == {"handled"}
    visit(tab, f"cluster?id={shop.done.pages['/delivery']['cluster']}")
    assert tab.inner_text(".lead .badge") == "Resolved"
    assert tab.locator("#view :is(.bad, .warn), #view dt:text-is('Fix')").count() == 0
    visit(tab, f"cluster?id={shop.done.pages['/offer']['cluster']}")
    assert tab.inner_text(".lead .badge") == "Needs a smaller fix"
    assert tab.is_visible("#view dt:text-is('Fix')")
    visit(tab, "clusters")
    assert not re.search("handled", tab.inner_text("#view"), re.IGNORECASE)
    unresolved = sum(state.startswith("Unresolved") for state in words_of(tab, "tbody .badge"))
    visit(tab, "overview")
    assert tab.inner_text("h1").endswith(f"in {unresolved} unresolved clusters")


def test_back_does_not_open_closed_panels_again(tab, shop):
    def close(act):
        act()
        tab.wait_for_function("() => !location.hash.includes('page=') && !document.querySelector('dialog[open]')")

    visit(tab, "clusters")
    visit(tab, "pages?folder=/cs/")
    for place, act in enumerate((lambda: tab.keyboard.press("Escape"), lambda: tab.click("dialog .icon"))):
        tab.click(f"td.main a >> nth={place}")
        close(act)
    tab.click("td.main a:text-is('/cs/guide')")
    tab.click("dialog li:has(.meter) a.url")
    close(lambda: tab.mouse.click(5, 400))
    assert tab.url.endswith("#pages?folder=/cs/")
    following(tab, tab.go_back)
    assert (tab.inner_text("h1"), tab.is_visible("dialog")) == ("Clusters", False)
    visit(tab, f"pages?page={shop.url('/offer')}")
    close(lambda: tab.keyboard.press("Escape"))
    following(tab, tab.go_back)
    assert (tab.inner_text("h1"), tab.is_visible("dialog")) == ("Clusters", False)


def test_each_download_has_the_columns_and_the_values_of_its_file(tab, shop):
    def plain(rows):
        return sorted([(name, value.removesuffix(".0")) for name, value in row.items()] for row in rows)

    files = {name: name for name in ("pages", "findings", "causes", "clusters", "passages")}
    for address, name in (files | {"findings?change=fixed": "fixed", "overview": "causes"}).items():
        visit(tab, address)
        assert plain(downloaded(tab)) == plain(in_file(shop, f"{name}.csv")) != [], address


def test_a_column_that_is_too_long_for_the_report_is_dropped_alone():
    class Row:
        table = "pages"

        def __init__(self, number):
            self.text = f"{number:1000}"

    spare = SpareColumns(["text", "table"])
    spare.add(list(map(Row, range(2000))))
    assert spare.columns() == {"table": {"values": ["pages"], "picks": [0] * 2000}}


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1200, "height": 420}], ids=["phone", "low window"])
def test_the_rows_of_the_last_code_in_the_menu_come_into_view(browser, shop, viewport):
    with opened(browser, shop.out / "report.html", viewport=viewport) as small:
        assert re.search("[xyz]{120}", small.text_content(".card:has(h2:text-is('The plan'))"))
        cut = "cards => cards.filter(card => card.scrollWidth > card.clientWidth).map(card => card.innerText)"
        assert small.eval_on_selector_all("#view .card", cut) == []
        visit(small, "findings")
        assert small.is_visible(".menu") == (viewport is not PHONE)
        if viewport is PHONE:
            small.press(".opener", "Enter")
        small.press(".menu button >> nth=-1", "Enter")
        assert 0 <= small.locator("#rows").bounding_box()["y"] < small.locator("tbody").bounding_box()["y"]
        assert small.locator("tbody").bounding_box()["y"] < viewport["height"]
        assert small.evaluate("Boolean(document.activeElement.closest('#rows, .menu'))")


def test_a_hint_about_a_setting_stands_apart_from_the_problem(browser, site):
    site.serve("/private", Answer(status=401, headers={"WWW-Authenticate": "Basic"}))
    assert "auth=" in site.audit(exits=2).summary["problem"]
    with opened(browser, site.out / "report.html") as failed:
        assert "No real page could be read." in failed.inner_text("#alerts")
        assert "auth=" in failed.inner_text(".for-operator")
        failed.emulate_media(media="print")
        failed.wait_for_selector("#printed h1")
        assert "auth=" not in failed.inner_text("body")
