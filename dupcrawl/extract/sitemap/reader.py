"""Reads a sitemap in any format that search engines take. The format is decided from the bytes."""

import codecs
import re
import zlib

from dupcrawl.extract.html.parsing import starts_like_html
from dupcrawl.extract.sitemap.xml import Entry, NotASitemap, Sitemap, read_xml
from dupcrawl.extract.tabular.decoding import decode_text
from dupcrawl.messages import sitemaps as say
from dupcrawl.messages.phrases import shortened

USUAL_LOCATIONS = (
    "sitemap.xml",
    "sitemap_index.xml",
    "sitemap-index.xml",
    "wp-sitemap.xml",
    "sitemap.xml.gz",
    "sitemap.txt",
)

_GZIP = b"\x1f\x8b"
_MOST_LAYERS = 3
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?(?:urlset|sitemapindex|rss|feed|RDF)(?=[\s>/])", re.IGNORECASE)
_FIRST_ENTRY = re.compile(r"<(url|sitemap)>\s*<loc>")
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.:-]+)""")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_WITH_STRAY_BYTES = re.compile(r"(?<![^<>\n])[^<>\n\udc80-\udcff]*+[\udc80-\udcff][^<>\n]*+")
_URL_LINE = re.compile(r"^[ \t\"]*https?://", re.IGNORECASE | re.MULTILINE)

__all__ = ["USUAL_LOCATIONS", "Entry", "NotASitemap", "Sitemap", "read_sitemap"]


def read_sitemap(body: bytes, size_limit: int) -> Sitemap:
    """Raises NotASitemap, with the reason, when nothing can be read."""
    sitemap = Sitemap()
    body = _unzipped(body, size_limit, sitemap)
    sitemap.size = len(body)
    text = _decoded(body, sitemap)
    if not text.strip():
        raise NotASitemap(say.EMPTY)
    root = _find_root(text)
    if root is not None:
        read_xml(text, root, sitemap)
    elif starts_like_html(text[:1024].encode(errors="replace")):
        raise NotASitemap(say.IS_HTML, is_html=True)
    elif first := _FIRST_ENTRY.search(text):
        sitemap.faults.append(say.NO_ROOT)
        name = "sitemapindex" if first[1] == "sitemap" else "urlset"
        read_xml(f"<{name}>{text[first.start() :]}", 0, sitemap)
    elif _URL_LINE.search(text.replace("\r", "\n")) and not text.lstrip().startswith("<?xml"):
        lines = (line.strip().strip('"') for line in re.split(r"[\r\n]+", text.rstrip("\x1a\0")))
        sitemap.pages = [Entry(line) for line in lines if line and not line.startswith("#")]
    else:
        opening = shortened(text[:200], 60) if text[:60].replace("\n", "").isprintable() else "binary data"
        raise NotASitemap(say.not_a_sitemap(opening))
    if not sitemap.pages and not sitemap.children:
        raise NotASitemap(" ".join([f"{say.LISTS_NO_URL}.", *sitemap.faults]).rstrip("."), empty=sitemap)
    return sitemap


def _find_root(text: str) -> int | None:
    position = 0
    while found := _XML_ROOT.search(text, position):
        opened = text.rfind("<!--", position, found.start())
        comment = opened >= 0 and _COMMENT.match(text, opened)
        if not comment or comment.end() <= found.start():
            return found.start()
        position = comment.end()
    return None


def _unzipped(body: bytes, size_limit: int, sitemap: Sitemap) -> bytes:
    for layer in range(_MOST_LAYERS):
        if not body.startswith(_GZIP):
            break
        if layer == 1:
            sitemap.faults.append(say.GZIPPED_TWICE)
        rest, parts, size = body, [], 0
        while rest.startswith(_GZIP):
            stream = zlib.decompressobj(wbits=31)
            try:
                parts.append(stream.decompress(rest, size_limit - size + 1))
            except zlib.error as error:
                raise NotASitemap(say.damaged_gzip(error)) from None
            size += len(parts[-1])
            if size > size_limit:
                raise NotASitemap(say.unzips_too_large(size_limit))
            if not stream.eof:
                sitemap.cut_short(say.GZIP_CUT_SHORT)
                # The last line of a text sitemap may be half a URL.
                parts[-1] = parts[-1][: max(map(parts[-1].rfind, (b"\n", b">", b"<"))) + 1]
            rest = stream.unused_data
        body = b"".join(parts)
    return body


def _decoded(body: bytes, sitemap: Sitemap) -> str:
    if body.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in body[:4]:
        return decode_text(body)
    declaration = _DECLARED_ENCODING.search(body[:2000])
    declared = declaration[1].decode().lower() if declaration else "utf-8"
    is_unicode = declared.startswith(("utf", "ucs"))
    try:
        # Incrementally, so that a file cut in the middle of a character is still UTF-8.
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(
            body, final=not body.lstrip(codecs.BOM_UTF8).startswith(b"<")
        )
    except UnicodeDecodeError:
        try:
            return body.decode("utf-8" if is_unicode else declared)
        except (UnicodeError, LookupError):
            sitemap.faults.append(say.wrong_encoding(declared.upper()))
            return _with_strays_guessed(body)
    if declared.replace("-", "") != "utf8" and (is_unicode or not body.isascii()):
        sitemap.faults.append(say.really_utf8(declared.upper()))
    return text


def _with_strays_guessed(body: bytes) -> str:
    """One entry in another encoding must not garble those that are in UTF-8."""
    text = body.decode("utf-8-sig", "surrogateescape")
    strays = "\n".join(_WITH_STRAY_BYTES.findall(text)).encode(errors="surrogateescape")
    guessed = iter(decode_text(strays).split("\n"))
    return _WITH_STRAY_BYTES.sub(lambda _: next(guessed, ""), text)
