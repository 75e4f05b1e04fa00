"""Data as elements of an HTML page. Workers import this module, so it must not bring in the rest of the report."""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable

_PLAIN_UP_TO = 200_000
"""Characters. A smaller part is not compressed, so a small report can be searched with any tool."""


def embedded(name: str, data: object, *, may_compress: bool = True) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    if len(text) <= _PLAIN_UP_TO or not may_compress:
        # Without a "<", nothing that a site wrote can end the element.
        kind, text = "application/json", text.replace("<", "\\u003c")
    else:
        kind, text = "application/zlib", base64.b64encode(zlib.compress(text.encode(errors="replace"), 3)).decode()
    return f'<script id="{name}-data" type="{kind}">{text}</script>\n'


def embedded_result(name: str, function: Callable[..., object], *arguments: object) -> str:
    """A task for a worker, which so sends back only the packed data."""
    return embedded(name, function(*arguments))


def policy_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
