"""report.html in a real browser, for a site that was crawled twice."""

import csv
import io
from importlib import resources

import pytest

from browser import chromium, downloaded, first_column, opened
from dupcrawl.report.cells import excel_cell
from sites import Answer, Site, prose, swapped

MARKUP = '</script><img src=x onerror=alert(1)><b id="planted">$data'
FORMULA = '=HYPERLINK("http://x","é,y")'


def escaped(text):
    return text.replace("<", "&lt;")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("shop"))
    site.add_unique()
    site.add("/tea", prose("tea"), "/tea", title=escaped(MARKUP))
    site.add("/tea/copy", prose("tea"), "/tea/copy", title=FORMULA)
    site.add("/york", [*prose("city"), escaped(MARKUP)], "/york")
    site.add("/leeds", [*swapped(prose("city"), {10, 150}), escaped(MARKUP)], "/leeds")
    site.add("/bristol", [*swapped(prose("city"), {70}, "other"), escaped(MARKUP)])
    site.add("/list", prose("list"), "/list")
    site.add("/list?page=2", swapped(prose("list"), {5}), "/list?page=2")
    site.add("/guide", prose("guide"), "/guide")
    site.add("/guide/print", swapped(prose("guide"), {5}), "/guide")
    site.add("/to-gone", prose("to gone", 70), "/gone")
    site.add("/script", prose("script"), "javascript:alert(1)")
    site.add("/чай", prose("russian", 900), "/чай")
    site.listed.append("javascript:alert(2)")
    site.serve("/mended", Answer(status=404))
    site.audit(exits=1)
    site.add("/mended", prose("mended"), "/mended")
    site.serve("/broken", Answer(status=410))
    site.done = site.audit(exits=1)
    site.close()
    return site


@pytest.fixture
def view(browser, shop):
    return lambda address="", **context: opened(browser, shop.out / "report.html", address, **context)


def test_the_overview_gives_verdict_causes_and_changes(view, shop):
    with view() as tab:
        assert tab.inner_text(".verdict .badge") == "Failed"
        assert tab.inner_text("h1") == f"5 of {shop.done.summary['pages']} pages are in 2 unresolved clusters"
        assert tab.locator(".causes li").count() == min(8, len(shop.done.tables["causes"])) > 0
        assert tab.inner_text("#alerts") == ""
        tab.click("a.figure:has-text('Fixed')")
        tab.wait_for_selector(".menu")
        assert first_column(tab) == ["/mended"]
        tab.click(".chip:has-text('New')")
        assert first_column(tab) == ["/broken"]


@pytest.mark.parametrize(
    ("label", "paths"),
    [
        ("Exact duplicates", ["/tea", "/tea/copy"]),
        ("Near duplicates by text", ["/bristol", "/leeds", "/york"]),
        ("Canonicalised to another URL", ["/guide/print", "/to-gone"]),
        ("Missing", ["/bristol"]),
        ("Points to a non-indexable URL", ["/to-gone"]),
        ("Conflicting or invalid", ["/script"]),
        (
            "Canonical problems",
            ["/bristol", "/guide/print", "/leeds", "/script", "/tea", "/tea/copy", "/to-gone", "/york"],
        ),
    ],
)
def test_a_filter_shows_its_pages_with_count_and_share(view, shop, label, paths):
    with view("pages") as tab:
        chip = tab.locator(f".chip:has(span:text-is('{label}'))")
        chip.click()
        assert first_column(tab) == paths
        assert chip.locator("b").inner_text() == str(len(paths))
        assert chip.locator("small").inner_text() == f"{int(100 * len(paths) / len(shop.done.pages) + 0.5)}%"


def test_filters_search_and_sorting_combine_and_survive_a_reload(view):
    with view("pages") as tab:
        tab.click(".chip:has-text('Near duplicates by text')")
        tab.click(".chip:has-text('Self-referencing')")
        tab.click("th button:text-is('Page')")
        tab.click("th button:text-is('Page')")
        assert first_column(tab) == ["/york", "/leeds"]
        tab.fill("input", "LEE")
        tab.reload()
        tab.wait_for_selector("tbody")
        assert first_column(tab) == ["/leeds"]
        assert tab.get_attribute("th[aria-sort]", "aria-sort") == "descending"


def test_numbers_sort_as_numbers_with_empty_cells_last(view):
    with view("pages") as tab:
        tab.click("th button:text-is('Words')")
        assert first_column(tab)[0] == "/чай"
        tab.click("th button:text-is('Words')")
        assert first_column(tab)[0] == "/to-gone"
        assert "/broken" in first_column(tab)[-3:]


def test_a_cluster_shows_its_keeper_canonicals_and_diff(view):
    with view("clusters?q=leeds") as tab:
        tab.click("tbody a")
        tab.click("tr:has-text('/leeds') button")
        tab.wait_for_selector(".sides ins:text('new10')")
        assert first_column(tab) == ["/york", "/leeds", "/bristol"]
        assert "this one has the shortest URL." in tab.inner_text(".facts")
        assert [" ".join(line.split()) for line in tab.locator(".targets li").all_inner_texts()] == [
            "1 page the keeper, /york",
            "1 page itself, though not the keeper",
            "1 page no canonical",
        ]
        assert tab.locator(".sides ins").all_inner_texts() == ["new10", "new150"]
        assert tab.locator(".sides del").all_inner_texts() == [prose("city")[10], prose("city")[150]]


def test_a_row_opens_details_findings_and_similar_pages_by_keyboard(view):
    with view("pages") as tab:
        tab.keyboard.press("/")
        tab.keyboard.type("/list?page")
        tab.locator("td.main a").last.press("Enter")
        assert "expected: pagination" in tab.inner_text("dialog li:has(.meter)")
        tab.keyboard.press("Escape")
        tab.wait_for_url(lambda url: "page=http" not in url)
        assert tab.evaluate("document.activeElement.textContent") == "/list?page=2"
        tab.fill("input", "bristol")
        tab.click("tbody td.number >> nth=0")
        assert "No canonical" in tab.inner_text("dialog")
        tab.click("dialog li:has(.meter):has-text('/york') >> text=Compare")
        assert tab.inner_text(".sides del") == "other70"
        tab.go_back()
        tab.wait_for_selector("dialog[open]")


def test_a_download_holds_the_view_and_agrees_with_the_csv_files(view, shop):
    def agrees(rows, expected):
        assert len(rows) == len(expected) > 0
        for row, other in zip(rows, expected, strict=True):
            for name in row.keys() & other.keys():
                ours = row[name].replace(shop.origin, "")
                assert ours == other[name] or float(ours) == float(other[name]), name

    with view("pages") as tab:
        agrees(downloaded(tab), shop.done.tables["pages"])
        tab.click(".chip:has-text('Exact duplicates')")
        assert [row["title"] for row in downloaded(tab)] == [MARKUP, f"'{FORMULA}"]
    with view("findings") as tab:
        agrees(downloaded(tab), shop.done.tables["findings"])
    with view("causes") as tab:
        agrees(downloaded(tab), shop.done.tables["causes"])
    with view("clusters?sort=-size") as tab:
        agrees(
            *(sorted(rows, key=lambda row: row["cluster"]) for rows in (downloaded(tab), shop.done.tables["clusters"]))
        )


def test_the_browser_guards_cells_as_the_csv_files_do(browser):
    values = ["=1", "+1", "-1", "@a", "\tx", "\rx", "  =1", "\u3000＝1", "a=1", "", "x" * 40_000, 'a"b,\n']
    tab = browser.new_page()
    tab.add_script_tag(content=resources.files("dupcrawl.report.assets").joinpath("csv.js").read_text("utf-8"))
    line = tab.evaluate("values => values.map(csvCell).join()", values)
    assert next(csv.reader(io.StringIO(line, newline=""))) == list(map(excel_cell, values))


def test_findings_are_listed_by_code_with_evidence_and_fix(view, shop):
    finding = shop.done.findings["canonical_not_indexable", "/to-gone"]
    with view("findings") as tab:
        tab.click(".menu button:has-text('Canonical not indexable')")
        assert first_column(tab) == ["/to-gone"]
        assert finding["detail"] in tab.inner_text("tbody")
        assert finding["fix"] in tab.inner_text(".split .prose:not(.rule)")


def test_a_sites_text_stays_text_and_only_web_addresses_are_links(view, shop):
    addresses = ["pages", f"pages?page={shop.url('/tea')}", "clusters"]
    addresses += [f"cluster?id={shop.done.pages[path]['cluster']}" for path in ("/tea", "/york")]
    for address, text in [*((one, MARKUP) for one in addresses), ("findings", "javascript:alert(2)")]:
        with view(address) as tab:
            if address.startswith("cluster?"):
                tab.wait_for_selector(".sides p")
                while tab.locator("button.fold").count():
                    tab.click("button.fold")
            assert text in tab.inner_text("body")
            assert tab.locator("#planted, img").count() == 0
            hrefs = tab.eval_on_selector_all("a[href]", "links => links.map(link => link.getAttribute('href'))")
            assert all(href.startswith(("#", "http://", "https://")) for href in hrefs)


@pytest.mark.parametrize(
    ("address", "heading"),
    [
        ("cluster?id=none", "Not found"),
        ("cause?id=constructor", "Not found"),
        ("findings?code=constructor&cause=x&change=y", "Findings"),
        ("pages?indexability=constructor&problem=x&kind=y&status=z&topic=t", "Pages"),
        ("compare?a=x", "Not found"),
        ("pages?content=constructor&from=-9e99&sort=x&page=%", "Pages"),
    ],
)
def test_a_link_to_nothing_still_shows_a_view(view, address, heading):
    with view(address) as tab:
        assert tab.inner_text("h1") == heading


def test_it_fits_a_narrow_screen_and_follows_the_colour_scheme(view, shop):
    def is_dark(tab):
        return int(tab.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

    for address in ("overview", "clusters", f"cluster?id={shop.done.pages['/york']['cluster']}", "pages", "findings"):
        with view(address, viewport={"width": 360, "height": 700}, color_scheme="dark") as tab:
            assert tab.evaluate("document.documentElement.scrollWidth") == 360
            assert is_dark(tab)
            tab.click("#theme")
            assert not is_dark(tab)


def test_an_incomplete_run_says_so_at_the_top(browser, site):
    site.serve("/gone", Answer(status=404))
    site.audit(exits=2)
    with opened(browser, site.out / "report.html") as tab:
        assert tab.inner_text("#alerts").startswith("This audit is incomplete. No real page could be read.")
        assert tab.inner_text(".verdict .badge") == "No verdict"
    context = browser.new_context(java_script_enabled=False)
    tab = context.new_page()
    tab.goto((site.out / "report.html").as_uri())
    assert "Incomplete: No real page could be read." in tab.inner_text("main")
