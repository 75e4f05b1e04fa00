"""A reader's ways through report.html in a real browser: from a cause to its URLs, back again, and onto paper."""

import re
from urllib.parse import quote

import pytest

from browser import chromium, downloaded, first_column, follow, following, opened, visit
from sites import Answer, Site, prose, swapped

FORMULA = '=HYPERLINK("http://x","y")'
MARKUP = '<b id="planted">'
LONG = "/" + "averylongwordwithnoplacetobreak" * 5
PHONE = {"width": 390, "height": 800}
A4_INSIDE_MARGINS = {"width": 688, "height": 1000}

# From the table and its pager, and not from the figure beside the search box.
ROWS_IN_LIST = """() => Number(document.querySelector(".pager span")?.textContent.split(" of ")[1]
  ?? document.querySelectorAll("#view tbody tr").length)"""
CUT_OR_SCROLLING = """root => [...root.querySelectorAll("*")].filter(element => {
  const box = element.getBoundingClientRect(), style = getComputedStyle(element);
  if (!box.width || element.closest("svg, .skip")) return false;
  const wider = element.scrollWidth > element.clientWidth + 1 && style.overflowX !== "visible";
  const taller = element.scrollHeight > element.clientHeight + 1 && style.overflowY !== "visible";
  return box.right > innerWidth + 1 || wider || (taller && element.tagName !== "DIALOG");
}).map(element => element.outerHTML.slice(0, 150))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("shop"))
    site.add_unique(2)
    for number in range(55):
        path, words = f"/tea/{number:02}", prose(f"tea {number}")
        site.add(path, words, path, title=f"Tea number {number}")
        site.add(f"{path}?colour=red", words, f"{path}?colour=red", title=FORMULA if number == 7 else "Red tea")
    dated = '<meta property="og:type" content="article"><meta property="article:published_time" content="2021-03-04">'
    site.add("/york", prose("city"), "/york", head=dated, title=MARKUP.replace("<", "&lt;"))
    site.add(LONG, swapped(prose("city"), {10, 150}), title="Long title " * 20)
    site.add("/чай", swapped(prose("city"), {70}), "/чай")
    site.add("/about", f'<p>{" ".join(prose("about"))}</p><a href="/york">York</a>', "/about")
    site.add("/guide", prose("guide"), "/guide")
    site.add("/guide/print", prose("guide"), "/guide")
    site.add("/hidden", prose("hidden"), head='<meta name="robots" content="noindex">')
    site.add("/to-gone", prose("to gone"), "/gone")
    site.add("/script", prose("script"), "javascript:alert(1)")
    site.add("/torn", prose("torn"), "/york", head='<link rel="canonical" href="https://elsewhere.example/">')
    site.serve("/moved", Answer(status=301, headers={"Location": "/york"}))
    site.listed += ["javascript:alert(2)", "/mended"]
    site.audit(exits=1)
    site.add("/mended", prose("mended"), "/mended")
    site.serve("/broken", Answer(status=410))
    site.done = site.audit(exits=1)
    site.close()
    return site


@pytest.fixture
def view(browser, shop):
    return lambda address="", **context: opened(browser, shop.out / "report.html", address, **context)


def cause_of(shop, code, path):
    return shop.done.findings[code, path]["cause_id"]


def cluster_address(shop, path):
    return f"cluster?id={shop.done.pages[path]['cluster']}"


def widest_cause(shop):
    return f"cause?id={cause_of(shop, 'unresolved_duplicate', '/tea/07?colour=red')}"


def rows_in_list(tab):
    return tab.evaluate(ROWS_IN_LIST)


def focused(tab):
    return tab.evaluate("document.activeElement.id || document.activeElement.textContent")


def test_every_cause_opens_and_exports_exactly_its_pages(view, shop):
    causes = shop.done.tables["causes"]
    keepers = {row["keeper"] for row in shop.done.tables["clusters"]}
    assert len(causes) > 8
    with view("causes") as tab:
        assert [row["id"] for row in downloaded(tab)] == [cause["id"] for cause in causes]
        for place, cause in enumerate(causes):
            found = [row for row in shop.done.tables["findings"] if row["cause_id"] == cause["id"]]
            urls = {row["url"] for row in found if row["url"] not in keepers} or {row["url"] for row in found}
            follow(tab, f"tbody a >> nth={place}")
            assert rows_in_list(tab) == len(urls) == int(cause["pages"])
            assert sorted(row["url"].replace(shop.origin, "") for row in downloaded(tab)) == sorted(urls)
            following(tab, tab.go_back)


def test_a_cause_on_the_overview_leads_to_the_copies_and_exports_no_formula(view, shop):
    with view() as tab:
        follow(tab, ".causes li:has-text('colour') h3 a")
        assert "/tea/07?colour=red" in first_column(tab)
        row = next(row for row in downloaded(tab) if row["url"] == shop.url("/tea/07?colour=red"))
        assert (row["title"], row["keeper"]) == (f"'{FORMULA}", shop.url("/tea/07"))
        assert "unresolved_duplicate" in row["code"].split()


def test_a_finding_leads_to_its_cluster_and_its_cause(view, shop):
    with view("findings?code=unresolved_duplicate&q=чай") as tab:
        follow(tab, "tr:has(td.main:has-text('/чай')) a:has-text('Cluster of 3 pages')")
        assert tab.inner_text("h1") == MARKUP
        assert tab.inner_text("tr.picked td.main .url") == "/чай"
        follow(tab, "a:has-text('2 pages with this fix')")
        assert rows_in_list(tab) == 2
        follow(tab, "a.back")
        follow(tab, "a.back")
        follow(tab, "tr:has(td.main:has-text('/чай')) a:has-text('Cause:')")
        assert tab.url.endswith(cause_of(shop, "unresolved_duplicate", "/чай"))
        assert tab.locator("#planted").count() == 0


def test_a_page_shows_the_evidence_for_its_keeper(view, shop):
    with view(f"pages?page={shop.url('/york')}") as tab:
        facts = dict(zip(*(tab.locator(f"dialog {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))
        assert (facts["Kind"], facts["Published"], facts["Linked from"]) == ("Article", "2021-03-04", "1 page")
        follow(tab, "dialog a[href^='#cluster']")
        (cluster,) = (row for row in shop.done.tables["clusters"] if row["keeper"] == "/york")
        assert cluster["keeper_reason"].lower() in tab.inner_text("#view .facts").lower()
        assert {"Article", "2021-03-04"} <= set(tab.locator("tbody tr:first-child td").all_inner_texts())


@pytest.mark.parametrize("by_link", [True, False])
def test_back_gives_the_list_as_it_was_left(view, by_link):
    with view("clusters") as tab:
        tab.click(".chip:has-text('Conflicting')")
        tab.fill("input", "tea")
        tab.click("th button:text-is('Keeper')")
        tab.click("th button:text-is('Keeper')")
        link = tab.locator("td.main a").nth(40)
        link.focus()
        left = tab.url, first_column(tab), tab.evaluate("scrollY"), link.inner_text()
        assert left[2] > 0
        following(tab, lambda: link.press("Enter"))
        assert (focused(tab), tab.evaluate("scrollY")) == ("view", 0)
        if by_link:
            tab.click("button:text-is('Compare')")
            follow(tab, "a.back")
        else:
            following(tab, tab.go_back)
        assert (tab.url, first_column(tab), tab.evaluate("scrollY"), focused(tab)) == left
        assert tab.input_value("input") == "tea"


def test_the_way_back_outlasts_a_reload_and_a_direct_link_has_one_too(view, shop):
    with view("causes?severity=error") as tab:
        follow(tab, "tbody a")
        tab.reload()
        follow(tab, "a.back")
        assert tab.url.endswith("#causes?severity=error")
    with view(cluster_address(shop, "/york")) as tab:
        follow(tab, "a.back")
        assert tab.inner_text("h1") == "Clusters"


def test_the_focus_is_never_lost(view, shop):
    with view(f"findings?page={shop.url('/to-gone')}") as tab:
        following(tab, lambda: tab.press("dialog a:has-text('Canonical not indexable')", "Enter"))
        assert focused(tab) == "view"
        tab.press(".chip:has-text('Error')", "Enter")
        assert focused(tab).startswith("Error")
        tab.press("td.main a", "Enter")
        following(tab, lambda: tab.press("dialog a:has-text('Cause:')", "Enter"))
        following(tab, tab.go_back)
        tab.keyboard.press("Escape")
        tab.wait_for_url(lambda url: "page=" not in url)
        assert focused(tab) == "/to-gone"


def test_the_theme_outlasts_navigation_and_a_reload(view):
    with view(color_scheme="light") as tab:
        tab.click("#theme")
        follow(tab, "#tabs a[href='#pages']")
        tab.reload()
        tab.wait_for_selector("tbody")
        assert tab.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_search_finds_each_row_by_all_that_it_shows(view, shop):
    lists = ["causes", "clusters", "pages", "pages?canonical=problems", "findings", "findings?from=200"]
    lists += ["findings?change=fixed", "findings?change=new", widest_cause(shop), cluster_address(shop, "/york")]
    search_for_each_row = """() => {
      const shown = row => [...row.cells].filter(cell => !cell.querySelector("button") && cell.innerText !== "–")
        .map(cell => cell.innerText).join(" ");
      const rows = () => [...document.querySelectorAll("#view tbody tr")].map(shown);
      const search = document.querySelector("input");
      return rows().map(text => {
        search.value = text.replace(/\\s/g, " ");
        search.dispatchEvent(new Event("input"));
        return [text, rows().includes(text)];
      });
    }"""
    with view() as tab:
        for address in lists:
            visit(tab, address)
            results = tab.evaluate(search_for_each_row)
            assert results, address
            assert [text for text, is_found in results if not is_found] == [], address
        # No digits, which the site's port may have too.
        visit(tab, "pages?q=error+brok")
        assert first_column(tab) == ["/broken"]


def test_pages_filter_by_status_and_indexability(view):
    with view("pages") as tab:
        tab.click("[aria-label=Indexability] .chip:has-text('HTTP error')")
        assert first_column(tab) == ["/broken", "/gone"]
        tab.click("[aria-label=Status] .chip:has-text('410')")
        assert first_column(tab) == ["/broken"]
        visit(tab, "pages?status=200&indexability=noindex")
        assert first_column(tab) == ["/hidden"]


def test_each_count_on_a_link_is_the_length_of_its_list(view, shop):
    counted_links = "#tabs a:has(small), a.figure, .bars a, .amount a, #view .facts a[href*='cause=']"
    with view() as tab:
        for address in ("overview", widest_cause(shop)):
            visit(tab, address)
            links = tab.eval_on_selector_all(
                counted_links, "links => links.map(a => [a.hash, (a.querySelector('b, strong, small') ?? a).innerText])"
            )
            assert len(links) > 5
            for target, words in links:
                visit(tab, target[1:])
                assert rows_in_list(tab) == int(words.split()[0]), target


@pytest.mark.parametrize(
    "address",
    [
        "pages?content=exact&q=red",
        "pages?canonical=problems&status=200",
        "findings?code=unresolved_duplicate&q=red",
        "findings?change=fixed",
        "clusters?q=york",
        "causes?q=sitemap",
    ],
)
def test_each_count_on_a_filter_is_the_length_of_its_list(view, address):
    press_each = f"""async () => {{
      const buttons = () => document.querySelectorAll("#view button[aria-pressed=false]:has(b)"), results = [];
      for (let place = 0; place < buttons().length; place++) {{
        const button = buttons()[place];
        button.click();
        results.push([button.dataset.key, Number(button.querySelector("b").textContent), ({ROWS_IN_LIST})()]);
        await new Promise(done => {{ addEventListener("hashchange", done, {{once: true}}); history.back() }});
      }}
      return results;
    }}"""
    with view(address) as tab:
        results = tab.evaluate(press_each)
        assert len(results) >= 3
        assert [(key, count, rows) for key, count, rows in results if count != rows] == []


def test_the_counts_follow_the_search_as_it_is_typed(view):
    with view("pages") as tab:
        tab.fill("input", "/tea/07")
        assert tab.inner_text(".chip:has-text('Exact duplicates') b") == "2"


def test_the_canonical_list_names_each_problem(view, shop):
    with view("pages?canonical=problems") as tab:
        problems = {row["url"].replace(shop.origin, ""): row["canonical_problems"] for row in downloaded(tab)}
        assert all(problems.values())
        assert problems["/torn"] == "canonical_conflict"
        assert "canonical_not_indexable" in problems["/to-gone"]
        assert "" not in tab.locator("td[data-label=Problem]").all_inner_texts()
        tab.click("[aria-label=Problem] .chip:has-text('Canonical invalid')")
        assert first_column(tab) == ["/script"]
        assert tab.inner_text("td[data-label=Problem]") == "Canonical invalid"


def test_a_site_that_names_another_host_has_canonical_problems_and_no_indexable_page(browser, site):
    for number in range(12):
        site.add(f"/{number}", prose(min(number, 10)), f"https://elsewhere.example/{number}")
    done = site.audit(exits=1)
    assert "site_canonicalised" in done.codes
    with opened(browser, site.out / "report.html", "pages?canonical=problems") as tab:
        problems = tab.locator("td[data-label=Problem]").all_inner_texts()
        assert sum("Canonicals point to another host" in text for text in problems) == 12
        cluster = f"cluster?id={done.pages['/10']['cluster']}"
        for address in ("pages", cluster, f"pages?page={site.url('/11')}"):
            visit(tab, address)
            text = tab.inner_text("dialog" if "page=" in address else "#view")
            assert "Canonicalised" in text
            assert not re.search(r"(?<!non-)(?<!would be )\bindexable", text, re.IGNORECASE), address


def test_on_a_phone_nothing_is_cut_or_scrolls_unseen(view, shop):
    long_url = quote(shop.url(LONG), safe="")
    addresses = ["overview", "causes", widest_cause(shop), "clusters", cluster_address(shop, "/york"), "pages"]
    addresses += ["pages?canonical=problems", "findings", "findings?q=averylong", f"pages?page={long_url}"]
    addresses += [f"cause?id={cause_of(shop, 'unresolved_duplicate', LONG)}"]
    with view(viewport=PHONE) as tab:
        for address in addresses:
            visit(tab, address)
            assert tab.eval_on_selector("body", CUT_OR_SCROLLING) == [], address
        visit(tab, "pages?q=/york")
        assert tab.is_visible("td[data-label=Size]")


def test_printing_any_view_gives_every_section_and_says_what_it_leaves_out(view, shop):
    with view(f"pages?status=410&page={shop.url('/broken')}", viewport=A4_INSIDE_MARGINS, color_scheme="dark") as tab:
        tab.emulate_media(media="print")
        tab.wait_for_selector("#printed h1")
        assert not tab.is_visible("#view")
        assert not tab.is_visible("dialog")
        assert tab.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
        summary, causes = shop.done.summary, shop.done.tables["causes"]
        assert tab.locator(".chapter > h2").all_inner_texts() == [
            f"What to fix first {len(causes)}",
            f"Findings {len(shop.done.findings)}",
            "Clusters 57",
            f"Pages {summary['pages']}",
            "What this document leaves out",
        ]
        codes = {(row["code"], row["severity"]) for row in shop.done.tables["findings"]}
        assert tab.locator("#printed article").count() == len(causes) + len(codes) + 50
        omissions = tab.inner_text(".omissions")
        assert "7 of 57 clusters" in omissions
        assert f"{summary['pages'] - tab.locator('#printed tbody tr').count()} of {summary['pages']} pages" in omissions
        (widest,) = (int(cause["pages"]) for cause in causes if "colour" in cause["cause"])
        assert f"and {widest - 10} more pages" in tab.inner_text("#printed article:has(h3:has-text('colour'))")
        assert tab.locator("#planted, #printed a[href^='#']").count() == 0


def test_in_print_nothing_is_cut_and_nothing_overlaps(view):
    overlapping = """parts => parts.flatMap((part, place) => parts.slice(place + 1).filter(other => {
      const [ours, theirs] = [part, other].map(element => element.getBoundingClientRect());
      const shared = (from, to) => Math.min(ours[to], theirs[to]) - Math.max(ours[from], theirs[from]);
      return shared("left", "right") > 1 && shared("top", "bottom") > 1;
    })).map(element => element.innerText)"""
    with view(viewport=A4_INSIDE_MARGINS) as tab:
        tab.emulate_media(media="print")
        tab.wait_for_selector("#printed h1")
        assert tab.eval_on_selector("body", CUT_OR_SCROLLING) == []
        assert tab.eval_on_selector_all("#printed :is(.card, article, table)", overlapping) == []
        spilling = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
        assert tab.eval_on_selector_all("#printed :is(th, td)", spilling) == 0


def test_the_browser_prints_the_document_and_then_shows_the_view_again(view):
    with view("causes?q=nothing-matches-this") as tab:
        sheets = len(re.findall(rb"/Type /Page\b", tab.pdf(format="A4")))
        assert sheets > 8
        tab.wait_for_selector("#printed:empty", state="attached")
        assert tab.is_visible("#view h1")
