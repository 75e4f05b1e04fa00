"""Causes, and the redirects that are suggested."""

import pytest

from sites import prose, swapped
from stored import Audited, hreflang, page, short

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
        ("/{}", "http://shop.example/{}", "scheme"),
        ("/{}", "https://www.shop.example/{}", "www"),
        ("/{}", "/print/{}", "prefix `/print/`"),
        ("/{}", "/{}/amp/", "ending `/amp/`"),
        ("/{}", "/{}.html", "`.html`"),
        ("/docs/v1/{}", "/docs/latest/{}", "folders of `/docs/`"),
        ("/de/{}", "/fr/{}", "language folders"),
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
    assert Audited(cities).rows["clusters"][0].cause == "one template with a few words swapped (bath, hull, york)"


def test_swapped_numbers_are_one_cause():
    notes = {f"/{name}{n}": page([*prose(name), str(n * len(name))]) for name in ("ab", "cde") for n in (1, 2)}
    assert [cause["pages"] for cause in Audited(notes).result.summary.causes] == [2]


def test_causes_are_ranked_and_leave_out_what_is_handled():
    pages = {f"/a{tail}": page(T) for tail in ("", "/", "?ref=1", "?ref=2")}
    pages |= {f"/b?sort={n}": page(prose("b"), "/b") for n in range(5)} | {"/b": page(prose("b"), "/b")}
    causes = Audited(pages).result.summary.causes
    assert [(cause["cause"], cause["pages"]) for cause in causes] == [("`?ref=`", 2), ("a trailing slash", 1)]


def test_only_safe_redirects_are_suggested():
    regions = hreflang(en_US="/a", en_GB="/uk/a")
    audit = Audited(
        {
            "/a": page(T, "/a", regions),
            "/old": page(T),
            "/a/": page(T, "/a"),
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
    assert [tuple(map(short, pair)) for pair in audit.result.redirects] == [("/a/", "/a"), ("/old", "/a")]
