"""Answers for a URL from a static build, as static hosts do."""

import mimetypes
from pathlib import Path

from scrapy.http import Response

from dupcrawl import urls
from dupcrawl.extract.static_host import Moved, StaticHost


def answer_from_build(host: StaticHost, url: str, size_limit: int) -> Response:
    _, _, path, query = urls.split(url)
    found = host.locate(path)
    if isinstance(found, Moved):
        location = urls.origin_of(url) + found.path + (f"?{query}" if query else "")
        return Response(url, found.status, {"Location": location})
    if found:
        return _serve(url, 200, found, size_limit)
    not_found = host.file("404.html")
    return _serve(url, 404, not_found, size_limit) if not_found else Response(url, 404)


def _serve(url: str, status: int, file: Path, size_limit: int) -> Response:
    content_type, packing = mimetypes.guess_type(file.name)
    if content_type and packing:
        content_type = "application/gzip"
    headers = {"Content-Type": content_type} if content_type else {}
    try:
        with file.open("rb") as content:
            return Response(url, status, headers, content.read(size_limit + 1 if size_limit else -1))
    except PermissionError:
        return Response(url, 403)
