"""Passages, against brute force and in the cases that a site has."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from dupcrawl.facts.text.passages import EarlierPassages, Passages
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.words import WordSpans, normalised_words
from dupcrawl.similarity.passages import buckets, search
from sites import markup, prose, swapped
from stored import Audited, absolute, hreflang, page, short

OTHERS = {f"/other-{number}": page(prose(f"other {number}")) for number in range(10)}


def audited(pages, **arguments):
    return Audited(OTHERS | pages, **arguments)


def shares(audit, *paths):
    return [audit.pages[path].repeated_share for path in paths]


def table(audit):
    return [(row.words, row.pages) for row in audit.rows["passages"]]


def marked(audit, path):
    page_id = audit.site.pages.id_of(absolute(path))
    marks = audit.site.get(Passages).marks(page_id)
    with audit.site.tools.texts as texts:
        text = texts.text(page_id)
    return [(text[mark.start : mark.end], mark.other_pages) for mark in marks]


def patchwork(chance):
    """Texts cut from a few sources at random places, some with a part that repeats within the text."""
    sources = [prose(chance.random(), 150) for _ in range(3)] + [["ho", "hum"] * 40]
    texts = {}
    for number in range(chance.randint(2, 14)):
        words = []
        for _ in range(chance.randint(1, 4)):
            source, start = chance.choice(sources), chance.randrange(100)
            words += source[start : start + chance.choice([19, 20, 21, 45, 90])]
            words += prose(chance.random(), chance.choice([0, 1, 30]))
        texts[f"/p{number}"] = words or ["empty"]
    return texts


def brute_force(texts, group_of):
    """For each page, and each page outside its group, the places of its words that lie in a run of 20 there."""
    holders = defaultdict(set)
    for path, words in texts.items():
        for start in range(len(words) - 19):
            holders[tuple(words[start : start + 20])].add(path)
    held = {path: defaultdict(set) for path in texts}
    for path, words in texts.items():
        for start in range(len(words) - 19):
            for other in holders[tuple(words[start : start + 20])]:
                if group_of(other) != group_of(path):
                    held[path][other].update(range(start, start + 20))
    return held


@pytest.mark.parametrize("seed", range(25))
def test_all_figures_equal_brute_force(seed, monkeypatch):
    monkeypatch.setattr(search, "WORDS_A_TASK", 150)
    monkeypatch.setattr(search, "WORDS_A_PART", 400)
    monkeypatch.setattr(search, "WINDOWS_A_BUCKET", 100)
    monkeypatch.setattr(buckets, "_IN_MEMORY", 1)
    chance = random.Random(seed)
    texts = patchwork(chance)
    audit = Audited({path: page(markup(words, chance.randint(3, 200))) for path, words in texts.items()})
    texts = {path: (row.text or "").split() for path, row in audit.pages.items()}

    def group_of(path):
        return audit.pages[path].cluster or path

    for path, held in brute_force(texts, group_of).items():
        row, words, repeated = audit.pages[path], texts[path], set().union(*held.values())
        most = max(map(len, held.values()), default=0) / max(1, len(words))
        assert row.repeated_share == round(len(repeated) / max(1, len(words)), 4)
        assert row.containment == (round(most, 4) if most >= 0.5 else None)
        assert not row.contained_in or len(held[short(row.contained_in)]) / len(words) == most
        assert " ".join(text for text, _ in marked(audit, path)).split() == [words[at] for at in sorted(repeated)]
    for row in audit.rows["passages"]:
        quoted = row.excerpt.split()[: -1 if row.excerpt.endswith("…") else None]
        windows = [f" {' '.join(quoted[start : start + 20])} " for start in range(len(quoted) - 19)]
        holding = {path for path, words in texts.items() if all(one in f" {' '.join(words)} " for one in windows)}
        assert windows
        assert short(row.example_url) in holding and 2 <= row.pages <= len(set(map(group_of, holding)))
    assert bool(audit.rows["passages"]) == (audit.result.summary.repeated_share > 0)


@pytest.mark.parametrize(("length", "share"), [(19, 0), (20, 0.2)])
def test_twenty_words_make_a_passage(length, share):
    shared = prose("shared", length)
    audit = audited({"/a": page(shared + prose("a", 100 - length)), "/b": page(prose("b") + shared)})
    assert (shares(audit, "/a"), len(table(audit))) == ([share], bool(share))


def with_noindex(site, hidden):
    """The site with noindex on just these paths."""

    def change(one):
        return replace(one, signals=one.signals._replace(noindex="a tag" if short(one.url) in hidden else None))

    return site.with_changes(change, site.pages.everywhere)


def found_in(site):
    stretches = site.get(Passages).stretches
    return [column.tolist() for column in (stretches.text, stretches.start, stretches.windows, stretches.company)]


@pytest.mark.parametrize("seed", range(12))
def test_what_was_found_before_a_change_spares_work_and_loses_nothing(seed):
    chance = random.Random(seed)
    texts = patchwork(chance)
    audit = audited({path: page(words) for path, words in texts.items()})
    site = audit.site
    before = with_noindex(site, chance.sample(list(texts), seed % 2)).get(Passages)
    hidden, earlier = chance.sample(list(texts), 1), EarlierPassages(before)
    assert found_in(with_noindex(site, hidden).knowing(earlier)) == found_in(with_noindex(site, hidden))


def test_pages_that_no_longer_count_as_one_are_searched_again():
    ends = {"/a": swapped(prose("chain"), range(15)), "/c": swapped(prose("chain"), range(185, 200))}
    audit = audited({path: page(words) for path, words in (ends | {"/b": prose("chain")}).items()})
    assert (audit.clusters, table(audit)) == ([["/a", "/b", "/c"]], [])
    site, earlier = audit.site, EarlierPassages(audit.site.get(Passages))

    def without_text(one):
        return replace(one, signals=Signals(Outcome.REDIRECT, "HTTP 301", absolute("/a")), status=301)

    later = site.with_changes(without_text, site.pages.mask_of([site.pages.id_of(absolute("/b"))]))
    passages = later.knowing(earlier).get(Passages)
    assert passages.repeated_words_of_site == 2 * 170
    assert earlier.texts_to_search(passages.stretches.corpus).sum() == 2


def test_a_script_without_spaces():
    def hanzi(seed, count):
        return "".join(map(chr, random.Random(seed).choices(range(0x4E00, 0x5E00), k=count)))

    shared = f"{hanzi(0, 15)}，{hanzi(1, 15)}"
    audit = audited({f"/{seed}": page(f"<p>{hanzi(seed, 45)}{shared}{hanzi(seed + 9, 45)}。</p>") for seed in (2, 3)})
    assert (shares(audit, "/2"), audit.rows["passages"][0].excerpt) == ([0.25], shared)


def test_a_passage_inside_a_longer_one_has_its_own_row():
    long = prose("long", 100)
    pages = {"/a": long + prose("a", 300), "/b": prose("b", 300) + long, "/c": prose("c", 99) + long[30:60]}
    audit = audited({path: page(words) for path, words in pages.items()})
    assert table(audit) == [(100, 2), (30, 3)]
    assert marked(audit, "/a") == [("\n".join(" ".join(long[at : at + 40]) for at in (0, 40, 80)), 1)]
    assert audit.result.summary.repeated_share == round(230 / (2000 + 800 + 129), 4)


def test_a_common_passage_is_one_row_whatever_its_holders_have_before_it():
    shared = prose("shared", 40)
    audit = Audited(
        {f"/{n}": page(markup([*prose(n, 99), f"word{n % 7}", *shared, f"own{n}"], 200)) for n in range(80)}
    )
    assert table(audit) == [(40, 80)]


def test_a_container_is_found_among_more_holders_than_are_tried():
    stock, own = prose("stock", 60), prose("own", 30)
    pages = {f"/long-{number}": page(markup(prose(number, 400) + stock, 500)) for number in range(50)}
    audit = Audited(
        pages | {"/part": page(markup(stock + own, 500)), "/whole": page(prose("whole", 110) + stock + own)}
    )
    assert (short(audit.pages["/part"].contained_in), audit.pages["/part"].containment) == ("/whole", 1)


@pytest.mark.parametrize(
    ("paths", "more"),
    [
        (("/news", "/news?page=2"), {}),
        (("/docs/1.0/intro", "/docs/2.0/intro"), {}),
        (("/one", "/eins"), {"head": hreflang(en="/one", de="/eins")}),
    ],
    ids=["list", "versions", "alternates"],
)
def test_pages_that_count_as_one_repeat_nothing(paths, more):
    audit = audited({path: page(prose("shared") + prose(path, 60), title="One", **more) for path in paths})
    assert (shares(audit, *paths), table(audit)) == ([0, 0], [])
    assert not audit.raised("little_own_text") and not audit.raised("duplicate_title")


def test_hreflang_that_is_not_returned_joins_nothing():
    audit = audited({path: page(prose("shared", 50) + prose(path, 50), head=hreflang(en="/")) for path in ("/a", "/b")})
    assert shares(audit, "/a", "/b") == [0.5, 0.5]


def test_a_cluster_counts_once_and_a_page_that_is_not_indexable_never():
    text = prose("text")
    pages = {"/a": page(text), "/a-copy": page(text), "/a-near": page(swapped(text, {199}))}
    hidden = page(text[:150] + prose("hidden"), head='<meta name="robots" content="noindex">')
    audit = audited(pages | {"/hidden": hidden, "/b": page(text[:50] + prose("b", 50))})
    assert (shares(audit, *pages, "/hidden", "/b"), table(audit)) == ([0.25, 0.25, 0.25, None, 0.5], [(50, 2)])
    assert short(audit.pages["/b"].contained_in) == "/a"


def listing(posts, length):
    return "".join(f'<h2><a href="{path}">Post</a></h2>{markup(words[:length])}' for path, words in posts.items())


def test_a_teaser_is_no_repeated_text_but_a_full_text_archive_is_one_finding():
    posts = {f"/post-{number}": prose(f"post {number}", 80) for number in range(6)}
    pages = {path: page(words) for path, words in posts.items()}
    teased = audited(pages | {"/tag/tea": page(listing(posts, 55))})
    assert (shares(teased, *posts), table(teased), teased.rows["findings"]) == ([0] * 6, [], [])
    assert (teased.pages["/post-1"].contained_in, teased.pages["/tag/tea"].repeated_share > 0.9) == (None, True)
    whole = audited(pages | {"/tag/tea": page(listing(posts, 80))})
    (finding,) = whole.rows["findings"]
    assert (finding.code, short(finding.url), "excerpts" in finding.fix) == ("repeats_other_pages", "/tag/tea", True)
    assert (shares(whole, "/post-1"), short(whole.pages["/post-1"].contained_in)) == ([1], "/tag/tea")


@pytest.mark.parametrize(
    ("chapter", "held", "rest", "is_raised"),
    [(100, 80, 120, True), (100, 79, 121, False), (100, 80, 119, False), (49, 49, 200, False)],
)
def test_what_makes_a_container(chapter, held, rest, is_raised):
    words = prose("chapter", chapter)
    audit = audited({"/chapter": page(words), "/all": page(words[:held] + prose("rest", rest))})
    assert set(audit.raised("repeats_other_pages")) == ({"/all"} if is_raised else set())
    assert set(audit.raised("little_own_text")) == ({"/chapter"} if chapter >= 50 and not is_raised else set())


def family(pitch, names, own=45):
    return {f"/{pitch}-{name}": page(markup(prose(pitch, 160) + prose(pitch + name, own), 500)) for name in names}


def test_each_family_with_little_own_text_is_one_cause():
    audit = audited(family("plumber", "abc") | family("roofer", "ab") | family("baker", "ab", own=69))
    causes = [(row.kind, row.pages, short(row.pattern)) for row in audit.rows["causes"]]
    assert causes == [("little_own_text", 3, "/plumber-*"), ("little_own_text", 2, "/roofer-*")]


def test_a_container_does_not_excuse_what_its_pages_share_with_each_other():
    everything = [word for name in "abc" for word in prose("plumber", 160) + prose(f"plumber{name}", 45)]
    audit = audited(family("plumber", "abc") | {"/all": page(everything)})
    assert (len(audit.raised("little_own_text")), set(audit.raised("repeats_other_pages"))) == (3, {"/all"})


def test_a_page_that_is_half_translated_is_not_told_to_merge():
    body = [f"We pick the leaves in week {week}, and then we leave them to dry in the sun." for week in range(10)]
    audit = audited({f"/{folder}/a": page(body + prose(folder, 25)) for folder in ("en", "de")})
    assert {path: row.fix[:9] for path, row in audit.raised("little_own_text").items()} == {"/de/a": "Translate"}


@pytest.mark.parametrize("text", ["Tea, and/or “café” – ﬁne ½ cup", "茶と。コーヒー abc漢", "co\xadop ㍿ -- x"])
def test_each_word_has_a_span(text):
    words = normalised_words(text).split()
    assert len(WordSpans(text)) == len(words)
    assert all(word in normalised_words(text[slice(*span)]) for word, span in zip(words, WordSpans(text), strict=True))


def test_tables_of_contents_and_categories_may_overlap():
    entries = [f'<li><a href="/{number}">Part {number}</a> {" ".join(prose(number, 9))}</li>' for number in range(30)]
    contents = {"/all": entries, "/most": entries[:20], "/some": entries[22:]}
    posts = {f"/post-{number}": prose(f"post {number}", 30) for number in range(9)}
    lists = {"/category/all": listing(posts, 30), "/category/few": listing(dict(list(posts.items())[:3]), 30)}
    audit = audited({path: page("".join(parts)) for path, parts in (contents | lists).items()})
    assert (shares(audit, "/most", "/some", "/category/few"), audit.rows["findings"]) == ([1, 1, 1], [])
    assert {short(row.example_url) for row in audit.rows["passages"]} == {"/most", "/some"}


def test_pages_that_belong_to_no_family_share_a_cause():
    pages = {f"/{name}": page(prose(name, 75) + prose(f"own {name}", 25)) for name in "ab"}
    pages |= {f"/source-{name}": page(prose(name, 75) + prose(f"source {name}", 75)) for name in "ab"}
    assert [(row.kind, row.pages) for row in audited(pages).rows["causes"]] == [("little_own_text", 2)]


def test_keys_that_differ_only_in_their_last_bits_are_sorted_apart():
    keys = np.array([2**40 + 1, 2**40, 7, 2**40 + 1, 2**40, 6], np.uint64)
    order, ordered = search._stably_sorted(keys)
    assert (order.tolist(), ordered.tolist()) == ([5, 2, 1, 4, 0, 3], sorted(keys.tolist()))


@pytest.mark.parametrize("count", [1, 255, 256, 300])
def test_each_bucket_gives_its_windows_back_in_the_order_of_their_arrival(count, tmp_path):
    places = np.arange(1000)
    keys, wanted = (places * 7919).astype(np.uint64), places * 7 % count
    with buckets.Buckets(count, 1000, tmp_path) as stored:
        for part in (slice(400), slice(0), slice(400, None)):
            stored.add(buckets.Windows(keys[part], places[part]), wanted[part])
        found = [(one.keys.tolist(), one.places.tolist()) for one in stored]
    assert found == [(keys[wanted == one].tolist(), places[wanted == one].tolist()) for one in range(count)]
