"""What is read from one response."""

import pytest

from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.model.response import Outcome, Response
from sites import markup, prose

URL = "https://x.example/dir/page"
STORY = " ".join(prose("story", 80))


def read(body, status=200, content_type="text/html", recipe=Recipe(), **headers):  # noqa: B008
    headers = {name.replace("_", "-"): values for name, values in headers.items()} | {"content-type": [content_type]}
    return read_page(Response(URL, status, headers, body.encode() if isinstance(body, str) else body), recipe)


def text(body, **more):
    return read(body, **more).blocks.text.split("\n")


@pytest.mark.parametrize(
    "body",
    [
        f"<header>Logo</header><nav>Menu</nav><div>{STORY}</div><aside>Ad</aside><footer>Legal</footer>",
        f"<div>Outside</div><div role=main>{STORY}<form>Search</form><script>x()</script></div>",
        f"<div>Teaser</div><article>{STORY}</article><article>Other post</article>",
        f"<form id=aspnet><nav>Menu</nav>{STORY}</form>",
        f"<div class='sidebar-layout'>{STORY}<div class=share-buttons>Share</div></div>",
        f"<p>{STORY}</p><div id=cookieBanner>We use cookies. {STORY} {STORY}</div>",
        f"<p>{STORY}</p><div role=dialog>{STORY} {STORY}!</div>",
        f"<main></main><div hidden id='S:1'>{STORY}</div><div hidden>Thanks for subscribing</div>",
        f"<div><p>{STORY}</p></div><div class=mobile><p>{STORY}</p></div>",
        f"<div id=root></div><noscript>{STORY}</noscript>",
        f"<html><body></body></html><p>{STORY}",
        f"<title>x</title><main>{STORY}",
        "<div>" * 5000 + STORY,
    ],
    ids=range(13),
)
def test_main_text(body):
    assert text(body) == [STORY]


@pytest.mark.parametrize(
    "part",
    [
        "<section id=cookies><h2>Cookies</h2><p>Kept</p></section>",
        "<div class=menu-item><p>Kept</p></div>",
        "<div class='cookie'><p>Kept</p></div>",
        "<div role=tabpanel hidden><p>Kept</p></div>",
        "<header><h1>Kept</h1></header>",
        "<div class='post tag-social has-sidebar'>Kept</div>",
    ],
)
def test_text_that_only_looks_like_boilerplate(part):
    assert "Kept" in text(f"<main>{part}<p>{STORY}</p></main>")


def test_cards_that_together_are_the_page():
    assert len(text("<main>" + "".join(f"<div class=author>Writer {n}</div>" for n in range(9)) + "</main>")) == 9


def test_nothing_is_lost_in_deep_nesting():
    assert read("<b>deep " * 3000 + "</b>" * 3000 + "<p>end").blocks.words.split() == ["deep"] * 3000 + ["end"]


def test_inline_tags_join_and_block_tags_part():
    assert read("<p><b>Un</b>bold<br>one</p><ul><li>two<li>three</ul><table><td>4<td>5").blocks.words.split() == [
        *("unbold", "one", "two", "three", "4", "5")
    ]


def test_selectors():
    body = "<main>Main</main><aside class=real>Real <span class=price>9</span></aside>"
    assert text(body, recipe=Recipe(".real", ".price")) == ["Real"]
    missed = read(body, recipe=Recipe(".absent"))
    assert (missed.blocks.text, missed.signals.content_css_missed) == ("Main", True)


RUSSIAN = "Съешь же ещё этих мягких французских булок, да выпей чаю"


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (RUSSIAN.encode("koi8-r"), "text/html; charset=koi8-r"),
        (b"<meta charset=windows-1251>" + RUSSIAN.encode("cp1251"), "text/html"),
        (RUSSIAN.encode("cp1251"), "text/html"),
        (b"<meta charset=utf-8>" + RUSSIAN.encode("cp1251"), "text/html; charset=utf-8"),
        (RUSSIAN.encode(), "text/html; charset=iso-8859-1"),
        (RUSSIAN.encode("utf-16"), "text/html"),
        (b'<?xml version="1.0" encoding="utf-8"?><html><body>' + RUSSIAN.encode(), "application/xhtml+xml"),
    ],
)
def test_charsets(body, content_type):
    assert text(body, content_type=content_type) == [RUSSIAN]


@pytest.mark.parametrize(
    ("head", "state", "canonical"),
    [
        ('<link rel="CANONICAL" href=" page ">', "self", URL),
        ('<base href="/other/"><link rel=canonical href=page>', "other", "https://x.example/other/page"),
        ("<noscript><img src=p></noscript><link rel=canonical href=page>", "self", URL),
        ("</head><link rel=canonical href=page>", "self", URL),
        (f"<link rel=canonical href=page><link rel=canonical href={URL}>", "self", URL),
        ("<my-widget></my-widget><link rel=canonical href=page>", "missing", None),
        ("stray text<link rel=canonical href=page>", "missing", None),
        ("<template><link rel=canonical href=page></template>", "missing", None),
        ("<link rel=canonical href=a><link rel=canonical href=b>", "conflicting", None),
        ("<link rel=canonical href=page media=print>", "invalid", None),
        ("<link rel=canonical href='javascript:x'>", "invalid", None),
    ],
)
def test_canonical(head, state, canonical):
    signals = read(f"<html><head>{head}</head><body>{STORY}").signals
    assert (signals.canonical_state, signals.canonical) == (state, canonical)


def test_link_header():
    signals = read(
        STORY, link=['</a,b>; rel=preload; title="x, <y>", </c>; rel="canonical"', "</de>; rel=alternate; hreflang=de"]
    ).signals
    assert (signals.canonical, signals.alternates) == ("https://x.example/c", (("de", "https://x.example/de"),))


@pytest.mark.parametrize(
    ("meta", "header", "noindex"),
    [
        ("name=robots content='follow, NOINDEX'", [], True),
        ("name=Googlebot content=none", [], True),
        ("name=bingbot content=noindex", [], False),
        ("name=robots content='max-image-preview: none'", [], False),
        ("", ["nofollow", "googlebot: nosnippet, noindex"], True),
        ("", ["bingbot: nofollow, noindex"], False),
        ("", ["max-snippet: 20, noindex"], True),
        ("", ["unavailable_after: Friday, 25 Jun 2010 15:00:00 PST, none"], True),
    ],
)
def test_noindex(meta, header, noindex):
    assert bool(read(f"<body>{STORY}<meta {meta}>", x_robots_tag=header).signals.noindex) is noindex


@pytest.mark.parametrize(
    ("body", "status", "outcome"),
    [
        ("<meta http-equiv=Refresh content=\"0; URL='/new'\">", 200, Outcome.REDIRECT),
        (f"<meta http-equiv=refresh content='5; url=/new'>{STORY}", 200, Outcome.PAGE),
        (f"<noscript><meta http-equiv=refresh content='0; url=/new'></noscript>{STORY}", 200, Outcome.PAGE),
        ("", 301, Outcome.HTTP_ERROR),
        ("%PDF-1.7", 200, Outcome.NOT_HTML),
        ("<title>Just a moment...</title><script>window._cf_chl_opt={}</script>", 403, Outcome.BOT_CHALLENGE),
        (f"<title>Captcha</title><p>Verify you are human, they say.</p>{markup(prose('essay'))}", 200, Outcome.PAGE),
        ("<title>Contact</title><form><textarea></textarea>Prove you are human</form>", 200, Outcome.PAGE),
        ("<title>Forbidden</title>Access denied", 403, Outcome.HTTP_ERROR),
        ("<nav>Shop</nav><div id=app>Loading…</div><script src=a.js></script>", 200, Outcome.NEEDS_JAVASCRIPT),
        ("<main><img src=photo.jpg></main><script src=stats.js></script>", 200, Outcome.PAGE),
        (f"<div id=app></div>{STORY}<script src=chat.js></script>", 200, Outcome.PAGE),
        ("<title>Page not found | Shop</title>Sorry", 200, Outcome.SOFT_404),
        (f"<title>404 Not Found</title>{markup(prose('essay'))}", 200, Outcome.PAGE),
        ("", 200, Outcome.PAGE),
        ("<a href=/>Shop</a>" * 9 + "Call us<script src=//ct.captcha-delivery.com/c.js></script>", 200, Outcome.PAGE),
    ],
    ids=range(16),
)
def test_outcome(body, status, outcome):
    assert read(body, status).signals.outcome is outcome
