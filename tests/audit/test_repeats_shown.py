"""Repeated text in the report and in `explain`."""

import re

import pytest

from browser import chromium, downloaded, first_column, opened, visit
from dupcrawl.explain.explanation import explain
from dupcrawl.facts.text.split import TextSplit
from dupcrawl.report import repeats
from dupcrawl.report.quoted_parts import marked_texts
from dupcrawl.report.shown import Shown
from sites import Site, markup, prose
from stored import Audited, page

# A character that the browser counts as two stands before the passage.
PITCH = ["tea&lt;b&gt;bold", *prose("pitch", 97)]
CITIES = ("bath", "derby", "hull", "leeds", "york")


@pytest.fixture(scope="module")
def plumber(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("plumber"))
    site.add_unique(2)
    for city in CITIES:
        site.add(f"/{city}", markup(["🔧", *prose(city, 19), city, *PITCH, f"{city}-end", *prose(city * 2, 19)], 500))
    site.audit()
    site.close()
    return site


def test_the_report_shows_the_split_the_passages_and_a_pages_marks(plumber):
    with chromium() as browser, opened(browser, plumber.out / "report.html") as tab:
        split = [" ".join(line.split()) for line in tab.locator(".parted li").all_inner_texts()]
        assert split == ["Own text 600 words 54%", "Repeated text 500 words 45%", "Template 21 words 2%"]
        assert "100 words on 5 pages" in tab.inner_text(".quoted")
        visit(tab, "passages")
        assert [(row["words"], row["pages"]) for row in downloaded(tab)] == [("100", "5")]
        visit(tab, "pages?content=repeated")
        assert first_column(tab) == [f"/{city}" for city in CITIES]
        tab.click("td.main a:text-is('/york')")
        assert tab.inner_text(".marked mark").split() == ["tea<b>bold", *PITCH[1:]]
        assert tab.inner_text(".marked .elsewhere") == "Also on /bath, /derby, /hull and 1 more"
        assert tab.inner_text(".marked").split()[-1] == prose("yorkyork", 19)[-1]


def test_explain_marks_each_passage_and_says_where_else_it_stands(plumber):
    def said(path):
        return "\n".join(line.plain for line in explain({"out": str(plumber.out)}, [path])).replace(plumber.origin, "")

    text = said("/york")
    assert re.search(r"york \[\[1: (.*)\]\] york-end", text)[1].split() == ["tea<b>bold", *PITCH[1:]]
    assert (
        "Repeated text: 71% of its words; 71% of its text is also on /bath\n"
        "  [[1]] also on /bath, /derby, /hull and 1 more" in text
    )
    assert "[[" not in said("/unique-0")


def test_a_large_sites_template_is_counted_on_a_sample():
    audit = Audited({f"/{number}": page(prose(number, 30)) for number in range(70)})
    assert audit.site.get(TextSplit) == TextSplit(own=2100, repeated=0, template=210, is_estimate=True)


def test_marked_texts_are_bounded_and_findings_come_first(monkeypatch):
    monkeypatch.setattr(repeats, "_PAGES_MARKED", 1)
    monkeypatch.setattr(repeats, "_MARKS_A_PAGE", 1)
    chapters = {f"/{name}": prose(name, 400) for name in "ab"}
    whole = [*chapters["/a"], *prose("between"), *chapters["/b"]]
    audit = Audited({path: page(words) for path, words in (chapters | {"/whole": whole}).items()})
    chosen = repeats.pages_to_mark(audit.site, Shown.whole(audit.site))
    ((place, (marked, rest)),) = marked_texts(audit.site.tools.texts, chosen).items()
    assert (audit.site.pages.urls[place][-6:], "[…]" in marked.text, "1 more" in rest.text) == ("/whole", True, True)
