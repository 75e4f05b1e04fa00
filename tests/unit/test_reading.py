"""What is read from one response."""

import pytest

from dupcrawl.extract.html.main_text import find_main_text
from dupcrawl.extract.html.parsing import parse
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


@pytest.mark.parametrize("box", ["<form>{}</form>", "<div class=product-sidebar>{}</div>"])
def test_a_box_with_the_pages_heading_stays(box):
    assert text(f"<main>{box.format('<h1>Red mug</h1><p>£9</p>')}<p>{STORY}</p></main>") == ["Red mug", "£9", STORY]
    assert text(f"{box.format('<h1><a href=/>Shop</a></h1>')}<p>{STORY}</p>") == [STORY]


def test_a_main_element_that_holds_only_boxes_is_not_the_page():
    assert text(f"<h1>Title</h1><p>{STORY}</p><main><div class=related>{'Read on. ' * 20}</div><nav>{'Up ' * 50}") == [
        *("Title", STORY)
    ]


def test_what_react_streams_stands_at_its_placeholder():
    main = '<main><h1>Mug</h1><template id="B:0"></template><p>End</p></main>'
    parts = f'<div hidden id="S:0"><p>{STORY}</p><template id="P:1"></template></div><div hidden id="S:1">Price</div>'
    assert text(main + parts) == ["Mug", STORY, "Price", "End"]


ARTICLE = f"<div>{markup(prose('article', 400))}The last words</div>"


@pytest.mark.parametrize(
    ("after", "is_kept"),
    [
        ("<h3>Lesen Sie auch</h3><p><a href=/b>Other story</a></p>", False),
        ("<table><tr><td>Weight<td>2 kg</table>", True),
        ("<p><a href=/b>Red mug</a> £9</p>", True),
        ("<p><a href=/b>Other story</a></p><nav>1 <a href=?page=2>2</a></nav>", True),
        ("".join(f"<p><a href=/b>The title of story number {n}</a></p>" for n in range(40)), True),
    ],
    ids=["teasers", "data", "products", "a paginated list", "a long list"],
)
def test_what_follows_an_article(after, is_kept):
    blocks = text(f"<main>{ARTICLE}<div>{after}</div></main>")
    assert "The last words" in blocks and (blocks[-1] != "The last words") is is_kept


@pytest.mark.parametrize("around", ["{}", "<a href=/>{}</a>", "<template>{}</template>x", "<main>Stub</main>{}"])
@pytest.mark.parametrize("main", [f"<main>{ARTICLE}</main>tail", f"<p role=' Main'>{STORY}</p>", "<main role=menu>x"])
def test_the_text_is_the_same_with_and_without_the_blocks_outside(around, main):
    document = parse(f"<h1>Shop</h1>{around.format(main)}<p>Legal</p>".encode())
    quick, whole = find_main_text(document), find_main_text(document, with_outside=True)
    assert (list(quick.kept()), quick.layout) == (list(whole.kept()), whole.layout) and "Shop" in whole.blocks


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
        (f"<meta http-equiv=refresh content='1800; url=/logout'>{STORY}", 200, Outcome.PAGE),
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
        ("<title>Shop | Page not found</title>Sorry", 200, Outcome.SOFT_404),
        ("<title>404: This page could not be found.</title>", 200, Outcome.SOFT_404),
        ("<title>Shop</title><h1>Product not found</h1>", 200, Outcome.SOFT_404),
        ("<title>ページが見つかりません</title>", 200, Outcome.SOFT_404),
        ("<title>Peugeot - 404</title><h1>404</h1>A saloon", 200, Outcome.PAGE),
        ("<title>Treasure not found</title>A poem", 200, Outcome.PAGE),
        ("<div id=root><img src=/spinner.gif></div><script src=a.js></script>", 200, Outcome.NEEDS_JAVASCRIPT),
        ("<div id=app>Wird geladen…</div><script src=a.js></script>", 200, Outcome.NEEDS_JAVASCRIPT),
        ("<h1>Loading bays</h1><script src=a.js></script>", 200, Outcome.PAGE),
        ("<nav>Shop</nav><main>Loading product...</main><script src=a.js></script>", 200, Outcome.NEEDS_JAVASCRIPT),
        ("<main><svg><text>Sales</text></svg></main><script src=a.js></script>", 200, Outcome.PAGE),
        ("<svg><text>Logo</text></svg><script src=a.js></script>", 200, Outcome.NEEDS_JAVASCRIPT),
        ("<title>Request Rejected</title>The requested URL was rejected.", 200, Outcome.BOT_CHALLENGE),
        ("We need to make sure you're not a robot.<form><input></form>", 200, Outcome.BOT_CHALLENGE),
    ],
    ids=range(30),
)
def test_outcome(body, status, outcome):
    assert read(body, status).signals.outcome is outcome


@pytest.mark.parametrize(
    ("declared", "saved_as", "written", "query"),
    [
        ("iso-8859-1", "cp1252", "ä€", "%E4%80"),
        ("iso-8859-1", "ascii", "&auml;&#21271;", "%E4%26%2321271%3B"),
        ("shift_jis", "cp932", "ァア", "%83@%83A"),
        ("iso-8859-1", "utf-8", "ä", "%C3%A4"),
        ("utf-16", "utf-16", "ä", "%C3%A4"),
        ("hex", "ascii", "&auml;", "%C3%A4"),
    ],
)
def test_a_query_is_in_the_charset_of_its_page_and_a_path_in_utf_8(declared, saved_as, written, query):
    href = f"\\&uuml;?q={written}"
    body = f'<meta charset={declared}><link rel=canonical href="{href}">{STORY}<a href="{href}#top">x</a>'
    reading, url = read(body.encode(saved_as)), f"https://x.example/%C3%BC?q={query}"
    assert (reading.signals.canonical, reading.links.followed) == (url, (url,))


@pytest.mark.parametrize(
    ("anchor", "counts"), [('"/other"', False), ('"#part"', False), ('""', True), ("page", True), (f'"{URL}"', True)]
)
def test_a_link_header_with_an_anchor_may_be_about_something_else(anchor, counts):
    signals = read(STORY, link=[f"</a>; rel=canonical; anchor={anchor}, </de>; rel=alternate; hreflang=de"]).signals
    assert (signals.canonical, len(signals.alternates)) == ("https://x.example/a" if counts else None, 1)


@pytest.mark.parametrize(
    ("content", "delay"),
    [
        ("0.5,/new", 0),
        ("0 url='/new' ", 0),
        ("5; URL = /new", 5),
        ("30;/new", 30),
        ("31;/new", None),
        ("5", None),
        ("5 ; ", None),
        ("5; url=?t=2", None),
        ("soon; url=/new", None),
    ],
)
def test_a_refresh_is_a_redirect_unless_it_is_late_or_a_reload(content, delay):
    expected = (None, 0) if delay is None else ("https://x.example/new", delay)
    for reading in (read(f'<meta http-equiv=refresh content="{content}">{STORY}'), read(STORY, refresh=[content])):
        assert (reading.signals.redirect, reading.signals.delay) == expected


@pytest.mark.parametrize(
    ("date", "expires"),
    [
        ("2020-09-21", "2020-09-21T23:59:59+00:00"),
        ("2020-09-21T10:00:00Z", "2020-09-21T10:00:00+00:00"),
        ("25 Jun 2010 15:00:00 PST", "2010-06-25T23:00:00+00:00"),
        ("Friday, 25-Jun-10 15:00:00 GMT", "2010-06-25T15:00:00+00:00"),
        ("25 June 2010", "2010-06-25T23:59:59+00:00"),
        ("June 25, 2010", "2010-06-25T23:59:59+00:00"),
        ("2020-13-45", None),
        ("soon", None),
    ],
)
def test_unavailable_after(date, expires):
    rules = f"noarchive, unavailable_after: {date}, nosnippet"
    assert read(f'<meta name=googlebot content="{rules}">{STORY}').signals.expires == expires
    assert read(STORY, x_robots_tag=[rules]).signals.expires == expires
    assert read(STORY, x_robots_tag=[f"otherbot: {rules}"]).signals.expires is None
