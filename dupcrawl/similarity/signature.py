"""A text's hash and MinHash signature.

The signature has two parts, because the two rules for a near duplicate compare different sets. It does not
depend on the thresholds, so a stored crawl can be analysed at any. One byte of each minimum is kept: unequal
minima then agree once in 256, which can only add candidates.
"""

import hashlib
import importlib.util
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from xxhash import xxh3_128_digest

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import SIGNATURE_BYTES, Blocks, Content, TextSource, without_blocks
from dupcrawl.model.words import count_words
from dupcrawl.similarity.body_language import body_language
from dupcrawl.similarity.tokens import Hashes, occurrences, shingle_set, word_hashes
from dupcrawl.similarity.written_language import PutOff

T = TypeVar("T")

WORD_MINIMA = 256
SHINGLE_MINIMA = SIGNATURE_BYTES - WORD_MINIMA
_RECENT_TEXTS = 3000
_TOKENS_AT_ONCE = 8192
_CELLS_AT_ONCE = 2**18
"""So that they stay in the cache."""
_SHORT_BUFFER = 128
_MIXING = np.array([(16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)], np.uint32)
"""The last step of MurmurHash3, which datasketch applies before its permutations."""


def hashed_content(blocks: Blocks, left_out: bytes) -> tuple[Content, str]:
    """The content without its signature, and the words to sign, a block a line."""
    lines = without_blocks(blocks.words, blocks.keys, left_out)
    words = lines.replace("\n", " ")
    text = without_blocks(blocks.text, blocks.keys, left_out)
    digest = hashlib.sha256(words.encode()).hexdigest() if words else None
    return Content(digest, count_words(words), len(text.encode()), left_out), lines


def sign(words: str) -> bytes:
    hashes = word_hashes(words)
    return _minima(occurrences(hashes), WORD_MINIMA) + _minima(shingle_set(hashes), SHINGLE_MINIMA)


def _once_for_copies(function: Callable[..., T]) -> Callable[..., T]:
    return cached(LRUCache(_RECENT_TEXTS), lambda words, **_: xxh3_128_digest(words.encode()))(function)


_signature_of, _language_of = _once_for_copies(sign), _once_for_copies(body_language)


def with_signature(content: Content, words: str) -> Content:
    return content._replace(signature=_signature_of(words)) if words else content


def with_language(content: Content, words: str, *, may_put_off: bool = False) -> Content:
    """A content that is put off stays without a language."""
    try:
        return content._replace(language=_language_of(words, may_put_off=may_put_off) or "") if words else content
    except PutOff:
        return content


def signed(content: Content, words: str) -> Content:
    return with_language(with_signature(content, words), words)


def signed_content(blocks: Blocks, left_out: bytes) -> Content:
    return signed(*hashed_content(blocks, left_out))


def signed_contents(source: TextSource, pages: Sequence[tuple[PageId, bytes]]) -> list[Content]:
    """Each page comes with the blocks to leave out."""
    with source:
        return [signed_content(source.blocks(page), left_out) for page, left_out in pages]


def import_minhash_alone() -> None:
    """For a worker. datasketch's own `__init__` would bring in SciPy: half a second and 40 MB, for nothing."""
    package = importlib.util.find_spec("datasketch")
    assert package
    sys.modules.setdefault("datasketch", importlib.util.module_from_spec(package))
    _permutations(WORD_MINIMA)


@cache
def _permutations(size: int) -> NDArray[np.uint32]:
    """A factor and a term for each, as two columns."""
    # Imported here, so that only a process that signs pays for it.
    from datasketch.minhash import MinHash

    return np.array(MinHash(size, seed=size, scheme="affine32").permutations)[:, :, None]


def _minima(tokens: Hashes, size: int) -> bytes:
    """The values of datasketch's `update_batch`. With the tokens along the rows, NumPy takes half the time."""
    hashed = (tokens >> np.uint64(32)).astype(np.uint32)
    for shift, factor in _MIXING:
        hashed ^= hashed >> shift
        hashed *= factor
    factors, terms = _permutations(size)
    minima = np.full(size, 2**32 - 1, np.uint32)
    # With a buffer longer than a row, NumPy would copy each factor once for every token.
    usual = np.setbufsize(_SHORT_BUFFER)
    for start in range(0, len(hashed), _TOKENS_AT_ONCE):
        some = hashed[start : start + _TOKENS_AT_ONCE]
        rows = max(1, _CELLS_AT_ONCE // len(some))
        for first in range(0, size, rows):
            part = slice(first, first + rows)
            permuted = factors[part] * some
            permuted += terms[part]
            np.minimum(minima[part], permuted.min(axis=1), out=minima[part])
    np.setbufsize(usual)
    return bytes((minima ^ (minima >> 8)).astype(np.uint8))
