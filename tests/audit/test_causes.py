"""Causes, and the redirects that are suggested."""

from itertools import combinations

import pytest

from sites import markup, prose, swapped
from stored import Audited, hreflang, page, raw

T = prose("t")


@pytest.mark.parametrize(
    ("original", "copy", "named"),
    [
        ("/{}", "/{}?sort=price", "`?sort=`"),
        ("/{}", "/{}?utm_source={}", "`?utm_source=`"),
        ("/{}?id=1", "/{}?id=2", "values of `?id=`"),
        ("/{}?a=1&b=2", "/{}?b=2&a=1", "order"),
        ("/{}", "/{}/", "trailing slash"),
        ("/{}/", "/{}/index.html", "index"),
        ("/X{}", "/x{}", "case"),
        ("/{}", "http://shop.example/{}", "http and https"),
        ("/{}", "https://www.shop.example/{}", "www"),
        ("/{}", "/print/{}", "prefix `/print/`"),
        ("/{}", "/{}/amp/", "ending `/amp/`"),
        ("/{}", "/{}.html", "`.html`"),
        ("/docs/v1/{}", "/docs/latest/{}", "folders of `/docs/`"),
        ("/de/{}", "/fr/{}", "language versions"),
        ("/old-{}", "/{}-new", "unrelated"),
    ],
)
def test_one_cause_for_many_clusters(original, copy, named):
    audit = Audited({path.format(n, n): page(prose(n)) for n in ("red", "tan", "sky") for path in (original, copy)})
    (cause,) = audit.result.summary.causes
    assert named in cause["cause"] and cause["pages"] == 3 and cause["fix"]
    assert {row.cause for row in audit.rows["clusters"]} == {cause["cause"]}


def test_swapped_words_are_named():
    cities = {f"/{city}": page([*T[:50], city, *T[50:], city]) for city in ("bath", "hull", "york")}
    assert Audited(cities).rows["clusters"][0].cause.endswith("only a few words swapped (bath, hull, york)")


def test_swapped_numbers_are_one_cause():
    notes = {f"/{name}{n}": page([*prose(name), str(n * len(name))]) for name in ("ab", "cde") for n in (1, 2)}
    assert [cause["pages"] for cause in Audited(notes).result.summary.causes] == [2]


def test_causes_are_ranked_and_leave_out_what_is_handled():
    pages = {f"/a{tail}": page(T, f"/a{tail}") for tail in ("", "/", "?ref=1", "?ref=2")}
    pages |= {f"/b?sort={n}": page(prose("b"), "/b") for n in range(5)} | {"/b": page(prose("b"), "/b")}
    causes = Audited(pages).result.summary.causes
    assert [(cause["cause"], cause["pages"]) for cause in causes] == [
        ("duplicate URLs with `?ref=`", 2),
        ("URLs that answer with and without a trailing slash", 1),
    ]


def test_only_safe_redirects_are_suggested():
    regions = hreflang(en_US="/a", en_GB="/uk/a")
    audit = Audited(
        {
            "/a": page(T, "/a", regions),
            "/old": page(T),
            "/a/": page(T),
            "/uk/a": page(T, head=regions),
            "/near": page(swapped(T, {1})),
            "/near-copy": page(swapped(T, {1})),
            "/a?sort=price": page(T),
            "/print/a": page(T),
            "/draft": page(T, head="<meta name=robots content=noindex>"),
            "/photo-1": page("<img src=1.jpg>Sunset"),
            "/photo-2": page("<img src=2.jpg>Sunset"),
        }
    )
    assert audit.redirects == [("/a/", "/a"), ("/near-copy", "/near"), ("/old", "/a")]


def causes_of(pages):
    return [(cause["cause"], cause["pages"]) for cause in Audited(pages).result.summary.causes]


def test_facets_get_a_cause_each_and_not_one_for_each_combination():
    facets = ["colour=red", "size=9", "sort=new", "brand=x"]
    queries = ["&".join(some) for count in range(1, 5) for some in combinations(facets, count)]
    causes = causes_of({path: page(T, path) for path in ("/shoes", *(f"/shoes?{query}" for query in queries))})
    counts = {"brand": 8, "colour": 4, "size": 2, "sort": 1}
    assert causes == [(f"duplicate URLs with `?{name}=`", count) for name, count in counts.items()]


def test_parameters_that_always_come_together_are_named_together():
    assert causes_of({"/a": page(T), "/a?utm_source=x&utm_medium=y": page(T)}) == [
        ("duplicate URLs with `?utm_medium=&utm_source=`", 1)
    ]


@pytest.mark.parametrize(
    ("original", "copy", "named"),
    [
        ("/products/{0}", "/collections/c{1}/products/{0}", "the path prefix `/collections/*/`"),
        ("/news/{0}", "/news/{0}/story-{0}", "the path ending `/*/`"),
    ],
)
def test_a_folder_that_differs_from_page_to_page_becomes_a_wildcard(original, copy, named):
    pages = {path.format(n, n // 2): page(prose(n)) for n in range(8) for path in (original, copy)}
    printed = {f"/print{original.format(n)}": page(prose(n)) for n in range(2)}
    assert causes_of(pages | printed) == [
        (f"duplicate URLs with {named}", 8),
        ("duplicate URLs with the path prefix `/print/`", 2),
    ]


@pytest.mark.parametrize("places", [("bath", "hull", "york"), ("ca", "in", "tx")])
def test_city_folders_are_a_template_and_not_one_page_in_several_folders(places):
    causes = causes_of({f"/{place}/plumber/": page([place, *T]) for place in places})
    assert causes == [(f"pages from one template with only a few words swapped ({', '.join(places)})", 2)]


def test_pages_that_share_only_a_caption_are_not_told_to_redirect():
    audit = Audited({f"/photo-{n}": page(f"<img src={n}.jpg>Sunset") for n in (1, 2)})
    assert (audit.clusters, audit.redirects, audit.pages["/photo-2"].kind) == ([], [], "media")


def test_language_folders_are_told_to_use_hreflang():
    assert "hreflang" in Audited({"/de/a": page(T), "/fr/a": page(T)}).raised("unresolved_duplicate")["/fr/a"].fix


def test_declared_regional_copies_are_not_blamed_for_a_stray_copy():
    regions = hreflang(en_US="/us/a", en_GB="/uk/a")
    audit = Audited({path: page(T, path, regions) for path in ("/us/a", "/uk/a")} | {"/uk/a?ref=1": page(T)})
    assert [cause["cause"] for cause in audit.result.summary.causes] == ["duplicate URLs with `?ref=`"]
    assert set(audit.raised("unresolved_duplicate")) == {"/uk/a?ref=1"}


def test_a_variant_that_names_its_page_is_not_that_pages_trouble():
    shirts = {"/red": ["red", *T], "/blue": ["blue", *T]}
    pages = {path: page(text, path) for path, text in shirts.items()}
    audit = Audited(pages | {f"{path}?variant=1": page(text, path, listings=0) for path, text in shirts.items()})
    finding = audit.raised("unresolved_duplicate")["/blue"]
    assert "variant" not in finding.detail and "text of its own" in finding.fix
    assert (audit.raised("url_variant"), finding.severity) == ({}, "warning")
    assert "swapped" in audit.rows["clusters"][0].cause


@pytest.mark.parametrize(
    "pages",
    [
        {"/guides/coffee": page(T), "/print/12": page(T)},
        {"/ar-MA/use": page(T), "/ca-ES/use": page(T)},
        {"/docs/latest/use": page(T), "/docs/1.0/use": page(T)},
        {f"/e{n}": raw(f"<title>Part {n}</title><h1>Part {n}</h1><main>{markup(T)}</main>") for n in (1, 22)},
    ],
)
def test_no_redirect_from_a_page_that_says_more_than_its_keeper(pages):
    audit = Audited(pages)
    assert (len(audit.clusters), audit.redirects) == (1, [])
