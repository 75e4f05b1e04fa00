import gzip
import re
from html import escape

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from dupcrawl.extract.sitemap.reader import NotASitemap, read_sitemap
from sites import XMLNS, index, urlset

URLS = ["https://x.example/a", "https://x.example/b?c=1&copy=2", "https://x.example/süß"]
BODY = urlset(URLS)
PROLOG = '<?xml version="1.0" encoding="UTF-8"?>\n'
ESCAPED = list(map(escape, URLS))

SOUND = {
    "declared": (PROLOG + BODY).encode(),
    "utf-16": (PROLOG.replace("UTF-8", "UTF-16") + BODY).encode("utf-16"),
    "latin-1": (PROLOG.replace("UTF-8", "ISO-8859-1") + BODY).encode("latin-1"),
    "stylesheet": f'{PROLOG}<?xml-stylesheet href="s.xsl"?><!-- a <urlset> -->{BODY}<!-- cached -->\n'.encode(),
    "prefixed": BODY.replace("<", "<s:").replace("<s:/", "</s:").replace("xmlns", "xmlns:s").encode(),
    "image": BODY.replace(
        "</url>", '<image:image xmlns:image="i"><image:loc>x</image:loc></image:image></url>'
    ).encode(),
    "video": BODY.replace(
        "</url>",
        f'<v:video xmlns:v="https://v.example/"><v:player_loc><![CDATA[{URLS[0]}.mp4]]></v:player_loc></v:video></url>',
    ).encode(),
    "field of its own": BODY.replace("</url>", f"<photo>{URLS[0]}.jpg</photo></url><!-- {URLS[0]}/old -->").encode(),
    "gzip": gzip.compress(BODY.encode()),
    "gzip members": gzip.compress(BODY[:70].encode()) + gzip.compress(BODY[70:].encode()),
    "text": "\r\n\r\n".join(URLS).encode("utf-8-sig"),
    "text utf-16": "\r".join(URLS).encode("utf-16"),
    "rss": (
        "<rss><channel><image><url>https://x.example/logo</url><link>https://x.example/</link></image>"
        f"{''.join(f'<item><link>{url}</link></item>' for url in ESCAPED)}</channel></rss>"
    ).encode(),
    "atom": "".join(
        ["<feed>", *(f'<entry><link rel="edit" href="e"/><link href="{url}"/></entry>' for url in ESCAPED), "</feed>"]
    ).encode(),
}
FAULTY = {
    "blank before": f"\n{PROLOG}{BODY}".encode(),
    "junk before": f"<br><b>Notice</b>{PROLOG}{BODY}".encode(),
    "junk after": f"{BODY}<script>track()</script>".encode(),
    "two documents": (urlset(URLS[:1]) + PROLOG + urlset(URLS[1:])).encode(),
    "no namespace": BODY.replace(XMLNS, "").encode(),
    "old namespace": BODY.replace("0.9", "0.84").encode(),
    "undeclared prefix": BODY.replace("</url>", "<image:image><image:loc>x</image:loc></image:image></url>").encode(),
    "bare ampersand": BODY.replace("&amp;", "&").encode(),
    "html entity": BODY.replace("ü", "&uuml;").encode(),
    "no loc": BODY.replace("<url>", "<url><lastmod>2020</lastmod></url><url>", 1).encode(),
    "several locs": BODY.replace("</url><url>", "", 1).encode(),
    "loc without url": BODY.replace("<url>", "").replace("</url>", "").encode(),
    "unclosed loc": BODY.replace("</loc>", "", 1).encode(),
    "bare url": BODY.replace("<loc>", "\n").replace("</loc>", "\n").encode(),
    "bare url in cdata": BODY.replace(f"<loc>{URLS[2]}</loc>", f"<![CDATA[{URLS[2]}]]>").encode(),
    "bare url after a loc": BODY.replace(f"</url><url><loc>{URLS[2]}</loc>", URLS[2]).encode(),
    "only urls": f"<urlset {XMLNS}>{' '.join(ESCAPED)}</urlset>".encode(),
    "another name": BODY.replace("loc>", "location>").encode(),
    "another record": BODY.replace("url>", "page>").encode(),
    "attribute": BODY.replace("><loc>", ' loc="').replace("</loc>", '">').encode(),
    "link in loc": BODY.replace("<loc>", "<loc><a>").replace("</loc>", "</a></loc>").encode(),
    "escaped markup": BODY.replace("<loc>", "&lt;loc&gt;").replace("</loc>", "&lt;/loc&gt;").encode(),
    "escaped cdata": BODY.replace("<loc>", "<loc>&lt;![CDATA[").replace("</loc>", "]]&gt;</loc>").encode(),
    "two urls in a loc": BODY.replace("</loc></url><url><loc>", "\n", 1).encode(),
    "unclosed comment": BODY.replace("</url>", "</url><!-- old ", 1).encode(),
    "unclosed cdata": BODY.replace("<loc>", "<loc><![CDATA[", 1).encode(),
    "no root": BODY.partition(">")[2].encode(),
    "warning with a url": BODY.replace("</url>", "</url><b>Warning</b>: https://x.example/api failed<br>").encode(),
    "cut short": BODY.replace("</urlset>", "<url><loc>https://x.example/ha").encode(),
    "cut gzip": gzip.compress(BODY.encode())[:-6],
    "wrong encoding": (PROLOG + BODY).encode("cp1252"),
    "gzipped twice": gzip.compress(gzip.compress(BODY.encode())),
}


def read(body):
    return read_sitemap(body, 10**6)


def locs(sitemap):
    return [entry.loc for entry in sitemap.pages]


@pytest.mark.parametrize("name", SOUND)
def test_sound(name):
    sitemap = read(SOUND[name])
    assert (locs(sitemap), sitemap.faults) == (URLS, [])


@pytest.mark.parametrize("name", FAULTY)
def test_faulty_is_read_and_reported(name):
    sitemap = read(FAULTY[name])
    assert locs(sitemap) == URLS
    assert sitemap.faults


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b" \n", "empty"),
        (b"<!DOCTYPE html><p>https://x.example/", "HTML"),
        (b'{"urls": []}', "not a sitemap"),
        (urlset([]).encode(), "lists no URL"),
        (b"\x1f\x8bnonsense, not gzip", "gzip"),
        (gzip.compress(b" " * 2 * 10**6), "limit"),
    ],
)
def test_not_a_sitemap(body, reason):
    with pytest.raises(NotASitemap) as refusal:
        read(body)
    assert reason in refusal.value.reason


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    sitemap = read((doctype + BODY.replace("/a<", "/a&e;<")).encode())
    assert (locs(sitemap)[0], bool(sitemap.faults)) == ("https://x.example/a&e;", True)


def test_hreflang_and_children():
    link = '<x:link xmlns:x="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="de" href="https://x.example/de"/>'
    assert read(BODY.replace("</url>", f"{link}</url>").encode()).pages[0].alternates == (
        ("de", "https://x.example/de"),
    )
    index = read(BODY.replace("urlset", "sitemapindex").replace("url>", "sitemap>").encode())
    assert ([child.loc for child in index.children], index.pages) == (URLS, [])


_URLS = st.lists(st.text("ab/?=&'é北%;", max_size=12).map("https://x.example/{}z".format), min_size=1, max_size=8)


@seed(4)
@given(_URLS, st.sampled_from(["", "\n", "Warning: x<br>"]), st.sampled_from(["", "junk"]), st.booleans())
def test_urls_survive_any_wrapping(urls, before, after, zipped):
    body = (before + PROLOG + urlset(urls) + after).encode()
    sitemap = read(gzip.compress(body) if zipped else body)
    assert (locs(sitemap), bool(sitemap.faults)) == (urls, bool(before or after))


@seed(5)
@given(_URLS, st.data())
def test_a_cut_never_invents_a_url_and_is_always_reported(urls, data):
    body = urlset(urls).encode()
    cut = body[: data.draw(st.integers(0, len(body) - 1))]
    whole_entries = len(re.findall(b"<loc>[^<]+<", cut))
    try:
        sitemap = read(cut)
    except NotASitemap:
        assert whole_entries == 0
    else:
        assert (locs(sitemap), sitemap.is_whole) == (urls[:whole_entries], False)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("end", "kept"),
    [("<", 1), ("</", 1), ("</lo", 1), ("</loc", 1), ("</loc\n", 1), ("", 0), ("&am", 0), ("<![CD", 0), ("<!-", 0)],
)
def test_a_url_is_whole_once_its_closing_tag_begins(end, kept, zipped):
    body = f"<urlset {XMLNS}><url><loc>{URLS[0]}</loc></url><url><loc>{ESCAPED[1]}{end}".encode()
    if zipped and not end.startswith("<!"):
        body = gzip.compress(body)[:-8]
    sitemap = read(body)
    assert (locs(sitemap), sitemap.is_whole) == (URLS[: 1 + kept], False)


@seed(6)
@given(_URLS, st.booleans(), st.data())
def test_damage_to_a_tag_loses_no_url_and_invents_none(urls, is_index, data):
    body = index(urls) if is_index else urlset(urls)
    tags = list(re.finditer("<[^>]*>", body))[1:-1]
    tag = data.draw(st.sampled_from(tags))
    damaged = data.draw(st.sampled_from(["", tag[0][:-1], tag[0][1:], tag[0] * 2, "<br>", tag[0].replace("/", "")]))
    sitemap = read((body[: tag.start()] + damaged + body[tag.end() :]).encode())
    assert {entry.loc for entry in (sitemap.children if is_index else sitemap.pages)} == set(urls)
    assert bool(sitemap.faults) == (damaged != tag[0])


_SCRAPS = [
    "<urlset>",
    "</urlset>",
    "<sitemapindex>",
    "<url>",
    "</url>",
    "<loc>",
    "</loc>",
    "<rss>",
    "<!--",
    "<![CDATA[",
]


@seed(7)
@given(st.lists(st.binary(max_size=3) | st.sampled_from([*_SCRAPS, *URLS, "&#0;", "\n"]).map(str.encode)))
def test_any_bytes_give_entries_or_a_reason(parts):
    try:
        sitemap = read(b"".join(parts))
    except NotASitemap as refusal:
        assert refusal.reason.startswith("it")
    else:
        assert sitemap.pages or sitemap.children


def test_one_entry_in_another_encoding_garbles_no_other():
    urls = ["https://x.example/чай", "https://x.example/café"]
    sitemap = read(urlset(urls).encode().replace("é".encode(), b"\xe9"))
    assert (locs(sitemap), len(sitemap.faults)) == (urls, 1)
