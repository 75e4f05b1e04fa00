"""Data as elements of an HTML page. Workers import this module, so it must not bring in the rest of the report."""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

_PLAIN_UP_TO = 200_000
"""Characters. A smaller part is not compressed, so a small report can be searched with any tool."""
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_ELEMENT = '<script id="{}-data" type="application/{}">{}</script>\n'


def embedded(name: str, data: object, *, may_compress: bool = True) -> str:
    pieces, first, length = _json_pieces(data), [], 0
    for piece in pieces:
        first.append(piece)
        length += len(piece)
        if may_compress and length > _PLAIN_UP_TO:
            return _ELEMENT.format(name, "zlib", _compressed(chain(first, pieces)))
    # Without a "<", nothing that a site wrote can end the element.
    return _ELEMENT.format(name, "json", "".join(first).replace("<", "\\u003c"))


def embedded_result(name: str, function: Callable[..., object], *arguments: object) -> str:
    """A task for a worker, which so sends back only the packed data."""
    return embedded(name, function(*arguments))


def _json_pieces(data: object) -> Iterator[str]:
    """A column or a text at a time. One string would take far more memory, and `iterencode` far more time."""
    if not (isinstance(data, dict) and data):
        yield _JSON.encode(data)
        return
    for place, (key, value) in enumerate(data.items()):
        yield f"{',' if place else '{'}{_JSON.encode(str(key))}:"
        yield from _json_pieces(value)
    yield "}"


def _compressed(pieces: Iterable[str]) -> str:
    packer = zlib.compressobj(3)
    packed = b"".join(packer.compress(piece.encode(errors="replace")) for piece in pieces) + packer.flush()
    return base64.b64encode(packed).decode()


def policy_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
