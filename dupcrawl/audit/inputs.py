"""Loads the files that arguments name."""

import http.client
import os
import urllib.request
from pathlib import Path

from dupcrawl import __version__
from dupcrawl.extract.baseline import read_baseline
from dupcrawl.extract.url_list import UrlList, read_url_list
from dupcrawl.model.errors import AuditError

_TIMEOUT = 60


def load_url_list(location: str) -> UrlList:
    return read_url_list(*_load("url_file", location))


def load_baseline(location: str | None) -> frozenset[str]:
    return read_baseline(*_load("baseline", location)) if location else frozenset()


def _load(argument: str, location: str) -> tuple[bytes, str]:
    is_url = location.lower().startswith(("http://", "https://"))
    # The query of a signed URL is a secret.
    name = f"The {argument} {location.partition('?')[0] if is_url else location}"
    try:
        if not is_url:
            return Path(os.path.expanduser(location)).read_bytes(), name
        request = urllib.request.Request(location, headers={"User-Agent": f"dupcrawl/{__version__}"})
        with urllib.request.urlopen(request, timeout=_TIMEOUT) as answer:
            return answer.read(), name
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise AuditError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
