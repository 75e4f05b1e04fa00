"""The report's bounds, its diff, and the data that optional features add to it."""

import base64
import json
import random
import re
import subprocess
import sys
import zipfile
import zlib
from dataclasses import replace
from importlib import resources

import pytest
from rapidfuzz.distance import LCSseq

from browser import chromium, follow, opened
from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.opening import open_analysis
from dupcrawl.config.limits import Limits
from dupcrawl.facts.duplicates.meaning import Meaning, MeaningGroup
from dupcrawl.facts.duplicates.pairs import Pairs
from dupcrawl.migration import page as comparison_page
from dupcrawl.model.signals import Served
from dupcrawl.model.words import normalised_words
from dupcrawl.report import embedding, excerpts, neighbours, shown
from dupcrawl.report.overview import writing as overview_page
from dupcrawl.report.staging import Staging, draft_of
from dupcrawl.report.writer import Writer, write_all
from dupcrawl.report.writers import html
from dupcrawl.similarity.meaning.agreement import PassagePair
from dupcrawl.similarity.meaning.comparison import MeaningPair
from sites import PROJECT, Site, prose, swapped


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("towns"))
    site.add_unique()
    for number in range(60):
        site.add(f"/town-{number:02}", swapped(prose("town"), {number}))
    site.add("/pair-a", prose("pair"))
    site.add("/pair-b", swapped(prose("pair"), {3}))
    site.audit()
    site.close()
    run = open_analysis({"out": str(site.out)}, Limits())
    site.result = analyse(run).result
    yield site
    run.close()


def written(result, folder):
    staging = Staging(folder)
    write_all([html.WRITER], result, staging, lambda: 0)
    staging.publish()
    return folder / "report.html"


def comparing(site, path, other_path):
    return f"compare?a={site.url(path)}&b={site.url(other_path)}"


def test_a_large_report_is_compressed_and_paged(browser, towns, tmp_path, monkeypatch):
    monkeypatch.setattr(embedding, "_PLAIN_UP_TO", 0)
    report = written(towns.result, tmp_path)
    assert "/town-59" not in report.read_text("utf-8")
    with opened(browser, report, "pages?content=text") as tab:
        assert tab.locator("tbody tr").count() == 50
        tab.click("text=Next")
        assert tab.inner_text(".pager span") == "51–62 of 62"
        assert tab.inner_text("tbody tr:last-child td.main .url") == "/town-59"
    with opened(browser, report, comparing(towns, "/town-00", "/town-59")) as tab:
        assert tab.inner_text(".sides del") == "new0"


def test_a_very_large_audit_shows_some_of_each_cause_and_says_so(browser, towns, tmp_path, monkeypatch):
    with opened(browser, written(towns.result, tmp_path)) as tab:
        whole = [tab.inner_text(part) for part in (".verdict", "#tabs", ".causes", ".card:has-text('Worst findings')")]
    monkeypatch.setattr(shown, "WHOLE_UP_TO", (20, 20))
    monkeypatch.setattr(shown, "PART", (16, 16))
    part = shown.Shown.of(towns.result)
    assert {row.cause_id for row in part.findings} == {cause.id for cause in towns.result.causes}
    with opened(browser, written(towns.result, tmp_path)) as tab:
        assert whole == [
            tab.inner_text(part) for part in (".verdict", "#tabs", ".causes", ".card:has-text('Worst findings')")
        ]
        assert f"{len(part.places)} of {len(towns.result.site.pages)} pages" in tab.inner_text("#alerts")
        follow(tab, "#tabs a[href='#pages']")
        assert tab.locator("tbody tr").count() == len(part.places) < 30
        tab.click("tbody tr:last-child td.main a")
        assert "/town-" in tab.inner_text("dialog li")
        tab.keyboard.press("Escape")
        tab.wait_for_url(lambda url: "page=" not in url)
        follow(tab, "#tabs a[href='#findings']")
        assert "/town-" in tab.inner_text("tbody")
        follow(tab, "#tabs a[href='#clusters']")
        follow(tab, "tbody a")
        assert "60 pages" in tab.inner_text(".lead")
        assert tab.inner_text(".sides del").startswith("new0")


def test_every_cluster_gets_a_diff_first_and_one_that_is_left_out_says_so(browser, towns, tmp_path, monkeypatch):
    monkeypatch.setattr(excerpts, "_TEXT_BYTES", 5 * towns.result.site.pages.find(towns.url("/pair-a")).text_bytes)
    monkeypatch.setattr(excerpts, "_TEXT_BYTES_PER_PAGE", 0)
    monkeypatch.setattr(html, "_AIMED_SIZE", 0)
    report = written(towns.result, tmp_path)
    with opened(browser, report, comparing(towns, "/pair-a", "/pair-b")) as tab:
        assert tab.inner_text(".sides ins") == "new3"
    with opened(browser, report, comparing(towns, "/town-00", "/town-59")) as tab:
        note = tab.inner_text(".comparison .empty:has(code)")
        assert "left out" in note
        assert f"dupcrawl explain --out {towns.out} '{towns.url('/town-00')}' '{towns.url('/town-59')}'" in note


def test_only_so_many_pairs_are_read(towns, monkeypatch):
    monkeypatch.setattr(neighbours, "_PAIRS_READ", 10)
    monkeypatch.setattr(neighbours, "_PAIRS_READ_PER_PAGE", 0)
    site = towns.result.site
    pairs = iter(site.get(Pairs))
    monkeypatch.setattr(Pairs, "__iter__", lambda _: pairs)
    found = neighbours.Neighbours.of(site, shown.Shown.whole(site))
    assert not found.read_all
    assert len(list(pairs)) == 60 * 59 // 2 + 1 - 11
    assert found.near_by_text == {page.id for page in site.pages if "unique" not in page.url}


def test_meaning_and_rendering_are_shown(browser, towns, tmp_path, monkeypatch):
    site = towns.result.site
    one, other = (site.pages.id_of(towns.url(path)) for path in ("/unique-0", "/unique-1"))
    group = MeaningGroup("m1", (other, one))
    meaning = Meaning(
        pairs=[MeaningPair(one, other, 0.96, 0.3, 0)],
        group_of={one: group, other: group},
        closest={one: (other, 0.96), other: (one, 0.96)},
        topics={one: "brewing", other: "brewing"},
    )
    passages = [PassagePair("Boil the <b>water</b>.", "Heat it.", 0.9)]
    monkeypatch.setattr(excerpts, "stored_comparison", lambda *_: (0.96, passages))

    def rendered(page):
        return replace(
            page, rendered=True, signals=page.signals._replace(served=Served("Loading", None, False, 0, True))
        )

    site = site.with_changes(rendered, site.pages.mask_of([one]))
    site = replace(site, options=site.options.model_copy(update={"meaning": True})).knowing(meaning)
    report = written(replace(towns.result, site=site, served=site), tmp_path)
    with opened(browser, report, "pages") as tab:
        tab.click(".chip:has-text('by meaning')")
        assert tab.locator("tbody tr").count() == 2
        assert {"96%", "Yes", "brewing"} <= set(tab.locator("tbody tr:first-child td").all_inner_texts())
        tab.click("tbody a")
        assert tab.inner_text(".versions tbody tr").split("\t") == ["Title", "Loading", site.pages[one].signals.title]
        tab.click("dialog a[href^='#group']")
        tab.wait_for_selector(".sides p")
        assert tab.locator(".sides p").all_inner_texts() == ["Heat it.", "Boil the <b>water</b>."]


def test_the_diff_keeps_both_texts_whole_and_agrees_with_the_similarity(browser):
    chance = random.Random(1)
    pieces = [
        "tea",
        "Tea,",
        "l’eau",
        "re-use",
        "Straße",
        "STRASSE",
        "ﬁn",
        "fin",
        "茶を飲む",
        "น้ำชา",
        "co\xadop",
        "coop",
    ]
    pieces += ["(a)", "1.5", "—", "\n", "b\nc", "l'eau", "re‑use", "𝒜"]
    pairs = [[" ".join(chance.choices(pieces, k=chance.randrange(30))) for _ in "ab"] for _ in range(400)]
    tab = browser.new_page()
    tab.add_script_tag(content=resources.files("dupcrawl.report.assets").joinpath("diff.js").read_text("utf-8"))
    diffs = tab.evaluate("pairs => JSON.parse(JSON.stringify(pairs.map(pair => diffRows(...pair))))", pairs)
    for texts, diff in zip(pairs, diffs, strict=True):
        words = [normalised_words(text).split() for text in texts]
        assert diff["onlyIn"] == [len(side) - LCSseq.similarity(*words) for side in words], texts
        for side, text in enumerate(texts):
            parts = [part for row in diff["rows"] for part in row[side]]
            assert "".join(part["text"] for part in parts) == text
            marked = " ".join(part["text"] for part in parts if part["changed"])
            assert len(normalised_words(marked).split()) == diff["onlyIn"][side]


def test_the_assets_load_from_a_zipped_egg(tmp_path):
    with zipfile.ZipFile(tmp_path / "dupcrawl.egg", "w") as egg:
        for pattern in ("*.py", "*.html", "*.css", "*.js"):
            for path in (PROJECT / "dupcrawl").rglob(pattern):
                egg.write(path, path.relative_to(PROJECT))
    code = "import sys; sys.path.insert(0, 'dupcrawl.egg'); from dupcrawl.report.writers import html as h; "
    code += "print(h.__file__, all(map(h.asset, h._SCRIPTS + h._STYLES)))"
    said = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "dupcrawl.egg" in said
    assert said.endswith(" True\n")


def test_every_script_and_style_is_included():
    names = {path.name for path in resources.files("dupcrawl.report.assets").iterdir()}
    used = {*html._SCRIPTS, *html._STYLES, *comparison_page._SCRIPTS, *comparison_page._STYLES}
    used.update(overview_page._STYLES)
    assert {name for name in names if name.endswith((".js", ".css"))} == used


def test_the_report_starts_first_and_still_shows_the_time_and_notes_of_later_files(towns, tmp_path):
    def write_slowly(_, staging):
        steps.append(draft_of(tmp_path / "report.html").exists())
        with staging.open("late.txt") as file:
            file.write("New.")

    steps, writers = [], [html.WRITER, Writer(("late.txt",), write_slowly)]
    for _ in range(2):
        staging = Staging(tmp_path, replacing=["late.txt", "report.html"])
        write_all(writers, towns.result, staging, lambda: 60 * len(steps))
        staging.publish()
        (tmp_path / "late.txt").write_text("Edited by hand.")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert steps == [True, True]
    assert '"seconds":120' in report and "late.edited-1.txt" in report


@pytest.mark.parametrize("plain_up_to", [0, 30, 1000])
def test_embedded_data_reads_back_the_same_wherever_compression_sets_in(plain_up_to, monkeypatch):
    monkeypatch.setattr(embedding, "_PLAIN_UP_TO", plain_up_to)
    data = {"texts": {3: "</script> 茶", 7: ""}, 'a "key"': {}, "rows": [{"none": None}], "deep": {"er": {"x": 1.5}}}
    kind, text = re.fullmatch(
        r'<script id="a-data" type="(.*?)">([^<]*)</script>\n', embedding.embedded("a", data)
    ).groups()
    assert kind == ("application/json" if plain_up_to == 1000 else "application/zlib")
    unpacked = text if plain_up_to == 1000 else zlib.decompress(base64.b64decode(text))
    assert json.loads(unpacked) == json.loads(json.dumps(data))
