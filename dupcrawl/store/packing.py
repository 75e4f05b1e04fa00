"""Compression of what is stored. Each blob is one Zstandard frame.

On a large site, or one with large pages, a page's body and links are packed with the site's dictionary,
its text after its body, and its words after its text. So what a page shares with its site, and each of
the three with the one before, takes next to no room.
"""

import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from dupcrawl.messages import store as say

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PackingError = zstd.ZstdError
SOURCE = """CASE WHEN dictionary AND length(coalesce(rendered, body)) < 262144
    THEN coalesce(rendered, body) ELSE x'' END"""
"""SQL for what a response's text is packed after. For a small site or a large file, the time is not worth the room."""
BEFORE_WORDS = f"{SOURCE}, CASE WHEN dictionary THEN text ELSE x'' END"
"""SQL for the two blobs that its words are packed after."""

LARGE_SITE = 5000
"""URLs. Training takes half a second, which a smaller store would not repay."""
HEAVY_SITE = 50_000_000
"""Packed bytes. A site that is heading for so many gets a dictionary however few its URLs are."""
_HEAVY_PAGE = 10_000
_HEAVY_SAMPLES = 20
_HEAVY_SAMPLE_BYTES = 400_000
_SAMPLES = 200
_SAMPLE_BYTES = 2**16
_DICTIONARY_BYTES = 110_000
_SHORTEST_PREFIX = 8
# One context for all calls: making it costs more than compressing a page. Its methods take a lock.
_COMPRESSOR = zstd.ZstdCompressor(level=1)


def pack(data: bytes, after: bytes = b"") -> bytes:
    """`unpack` needs the same `after`."""
    if not data:
        return b""
    if len(after) < _SHORTEST_PREFIX:
        return _COMPRESSOR.compress(data, zstd.ZstdCompressor.FLUSH_FRAME)
    return zstd.compress(data, 1, zstd_dict=zstd.ZstdDict(after, is_raw=True).as_prefix)


def unpack(data: bytes, after: bytes = b"") -> bytes:
    """A frame that was packed after nothing opens with any `after`."""
    if not data:
        return b""
    prefix = zstd.ZstdDict(after, is_raw=True).as_prefix if len(after) >= _SHORTEST_PREFIX else None
    return _one_frame(data, prefix)


def _one_frame(frame: bytes, dictionary: Any) -> bytes:
    """`zstd.decompress` looks for further frames, which takes as long as a small frame does."""
    decompressor = zstd.ZstdDecompressor(dictionary)
    data = decompressor.decompress(frame)
    if not decompressor.eof or decompressor.unused_data:
        raise PackingError(say.NOT_ONE_FRAME)
    return data


def unpacked_size(data: bytes) -> int:
    """From the frame's header, where `pack` records it."""
    if not data:
        return 0
    return zstd.get_frame_info(data).decompressed_size or len(unpack(data))


class _Packer(NamedTuple):
    dictionary: int | None
    compressor: zstd.ZstdCompressor


class Bodies:
    """Packs and unpacks the bodies of one store. A frame names its dictionary, so it can move to another store."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._dictionaries: dict[int, zstd.ZstdDict] = {}
        self._packer: _Packer | None = None
        self._samples: deque[bytes] | None = deque(maxlen=_SAMPLES)
        self._seen = self._packed_bytes = 0
        self._last_links = b""
        self._just_packed = (b"", b"")
        """A page's text is packed after its body, which so need not be unpacked again."""

    @property
    def dictionary(self) -> int | None:
        """The one that `pack` uses now."""
        return self._current().dictionary

    def pack(self, body: bytes) -> bytes:
        packed = self._current().compressor.compress(body, zstd.ZstdCompressor.FLUSH_FRAME) if body else b""
        self._packed_bytes += len(packed)
        self._just_packed = (packed, body)
        return packed

    def pack_links(self, links: bytes, dictionary: int | None) -> bytes:
        """`dictionary` is that of the page's response, which is kept for as long as the response is."""
        self._last_links = links or self._last_links
        return self.pack(links) if dictionary == self.dictionary else pack(links)

    def unpack(self, packed: bytes) -> bytes:
        if packed == self._just_packed[0]:
            return self._just_packed[1]
        number = zstd.get_frame_info(packed).dictionary_id if packed else 0
        return _one_frame(packed, self._dictionary(number)) if number else unpack(packed)

    def text(self, source: bytes, text: bytes) -> bytes:
        """From the columns SOURCE and `text`."""
        return unpack(text, self.unpack(source))

    def words(self, source: bytes, text: bytes, words: bytes) -> bytes:
        """From the columns BEFORE_WORDS and `words`."""
        return unpack(words, self.text(source, text))

    def learn_from(self, body: bytes) -> None:
        """A large site gets a dictionary at once, and a new one in a run that finds many of its pages changed."""
        if self._samples is None or not body:
            return
        self._samples.append(body[:_SAMPLE_BYTES])
        self._seen += 1
        if self._seen % _HEAVY_SAMPLES == 0 and self._is_heavy() and len(body) > _HEAVY_PAGE:
            # Training looks for short phrases. A menu of a thousand links is best taken whole, from one page.
            whole = body[:_HEAVY_SAMPLE_BYTES] + self._last_links[:_HEAVY_SAMPLE_BYTES]
            raw = zstd.ZstdDict(whole, is_raw=True)
            self._adopt(lambda samples: zstd.finalize_dict(raw, samples, len(whole) + _DICTIONARY_BYTES, 3))
            return
        if self._seen % _SAMPLES or (self.dictionary and self._seen < LARGE_SITE):
            return
        if self._urls() >= LARGE_SITE:
            self._adopt(lambda samples: zstd.train_dict(samples, _DICTIONARY_BYTES))

    def _urls(self) -> int:
        return int(self._connection.execute("SELECT max(id) FROM urls").fetchone()[0])

    def _is_heavy(self) -> bool:
        """A dictionary that is there is replaced only once it has proved not to help."""
        pages = self._seen if self.dictionary else self._urls()
        per_page = self._packed_bytes / self._seen
        return per_page >= _HEAVY_PAGE and per_page * pages >= HEAVY_SITE

    def _adopt(self, make: Callable[[Sequence[bytes]], zstd.ZstdDict]) -> None:
        samples, self._samples = list(self._samples or ()), None
        try:
            trained = make(samples)
        except PackingError:
            # The pages are too short, or too much alike, to learn from.
            return
        self._connection.execute("REPLACE INTO dictionaries VALUES (?, ?)", (trained.dict_id, trained.dict_content))
        self._packer = None

    def _current(self) -> _Packer:
        if self._packer is None:
            newest = self._connection.execute("SELECT id FROM dictionaries ORDER BY rowid DESC").fetchone()
            self._packer = _Packer(None, _COMPRESSOR)
            if newest:
                digested = self._dictionary(newest[0]).as_digested_dict
                self._packer = _Packer(newest[0], zstd.ZstdCompressor(3, zstd_dict=digested))
        return self._packer

    def _dictionary(self, number: int) -> zstd.ZstdDict:
        if number not in self._dictionaries:
            row = self._connection.execute("SELECT content FROM dictionaries WHERE id = ?", (number,)).fetchone()
            if row is None:
                raise PackingError(say.DICTIONARY_MISSING)
            self._dictionaries[number] = zstd.ZstdDict(row[0])
        return self._dictionaries[number]
