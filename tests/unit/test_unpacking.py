"""A compressed body is read whole, or not at all."""

import gzip
import random
import zlib

import brotli
import pytest

from dupcrawl.crawl.compat import TooLargeToUnpack
from dupcrawl.crawl.http.unpacking import CutShort, unpack, zstd
from sites import Answer, html_page, prose

PAGE = html_page(prose("long", 40_000)).encode()
PACKERS = [
    (b"gzip", gzip.compress),
    (b"deflate", zlib.compress),
    (b"deflate", lambda data: zlib.compress(data, wbits=-15)),
    (b"br", lambda data: brotli.compress(data, quality=4)),
    (b"zstd", zstd.compress),
]


@pytest.mark.parametrize(("encoding", "pack"), PACKERS)
def test_no_cut_passes_for_the_page(encoding, pack):
    packed = pack(PAGE)
    assert [unpack(body, encoding, len(PAGE)) for body in (packed, pack(b""), b"")] == [PAGE, b"", b""]
    for length in (2, 9, len(packed) - 20, *random.Random(0).sample(range(2, len(packed) - 20), 40)):
        with pytest.raises(CutShort):
            unpack(packed[:length], encoding, 0)
    with pytest.raises(TooLargeToUnpack):
        unpack(packed, encoding, len(PAGE) - 1)


def test_a_whole_page_in_a_faulty_gzip_stream_is_read():
    packed, stream = gzip.compress(PAGE), zlib.compressobj(wbits=31)
    faulty = {
        "no trailer": packed[:-8],
        "wrong checksum": packed[:-8] + bytes(8),
        "text after it": packed + b"\n<!-- cached -->",
        "a line break after it": packed + b"\n",
        "two members": gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:]),
        "never closed": stream.compress(PAGE) + stream.flush(zlib.Z_SYNC_FLUSH),
    }
    assert [name for name, body in faulty.items() if unpack(body, b"gzip", 0) != PAGE] == []


def test_a_cut_body_is_asked_for_again(site):
    packed, packing = gzip.compress(html_page(prose("a")).encode()), {"Content-Encoding": "gzip"}
    half = Answer(packed[: len(packed) // 2], headers=packing)
    site.add_unique(2)
    site.serve("/always", half)
    site.serve("/once", lambda _: half if len(site.asked("/once")) == 1 else Answer(packed, headers=packing))
    site.serve("/moved", Answer(half.body, 301, packing | {"Location": "/once"}))
    audit = site.audit(include_text=True, exits=1)
    assert "breaks off" in audit.findings["fetch_failed", "/always"]["detail"]
    assert len([asked for asked in site.asked("/always") if "X-Dupcrawl-Purpose" not in asked]) >= 3
    assert (audit.pages["/once"]["words"], audit.pages["/moved"]["status"]) == ("200", "301")
