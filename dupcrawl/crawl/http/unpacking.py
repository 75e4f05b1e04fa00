"""Undoes a Content-Encoding. Scrapy returns whatever precedes a cut, which would pass for the whole page."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator

import brotli

from dupcrawl.crawl.compat import TooLargeToUnpack

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_CHUNK = 2**16
_END_OF_DOCUMENT = re.compile(rb"</(?:html|urlset|sitemapindex)>\s*\Z", re.IGNORECASE)
_ENOUGH_TO_TELL = 200


class CutShort(Exception):
    """The compressed data stops before its end."""


def unpack(body: bytes, encoding: bytes, size_limit: int) -> bytes:
    if not body:
        return body
    unpacked = bytearray()
    try:
        for chunk in _READERS[encoding](body):
            unpacked += chunk
            if 0 < size_limit < len(unpacked):
                raise TooLargeToUnpack(len(unpacked), size_limit)
    except EOFError:
        # Some servers send every byte of a page and never close the stream.
        if not _END_OF_DOCUMENT.search(unpacked[-_ENOUGH_TO_TELL:]):
            raise CutShort from None
    return bytes(unpacked)


def _gzip(body: bytes) -> Iterator[bytes]:
    file = gzip.GzipFile(fileobj=io.BytesIO(body))
    try:
        yield from iter(lambda: file.read1(_CHUNK), b"")
    except gzip.BadGzipFile:
        # Like browsers, this passes over a wrong checksum and whatever follows the data.
        if not file.tell():
            raise


def _zstd(body: bytes) -> Iterator[bytes]:
    file = zstd.ZstdFile(io.BytesIO(body))
    return iter(lambda: file.read1(_CHUNK), b"")


def _deflate(body: bytes) -> Iterator[bytes]:
    # Some servers leave out zlib's header, whose two bytes name method 8 and are a multiple of 31.
    has_header = body[0] & 0x0F == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
    stream = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    while not stream.eof:
        chunk = stream.decompress(body, _CHUNK)
        body = stream.unconsumed_tail
        if not chunk and not stream.eof:
            raise EOFError
        yield chunk


def _brotli(body: bytes) -> Iterator[bytes]:
    stream = brotli.Decompressor()
    while not stream.is_finished():
        chunk = stream.process(body, output_buffer_limit=_CHUNK)
        body = b""
        if not chunk and not stream.is_finished():
            raise EOFError
        yield chunk


_READERS: dict[bytes, Callable[[bytes], Iterator[bytes]]] = {
    b"gzip": _gzip,
    b"x-gzip": _gzip,
    b"deflate": _deflate,
    b"br": _brotli,
    b"zstd": _zstd,
}
