"""Answers for a URL from a static build, as static hosts do."""

import mimetypes
from pathlib import Path

from scrapy.http import Response

from dupcrawl import urls
from dupcrawl.extract.host_rules import HostRules
from dupcrawl.extract.static_host import Moved, StaticHost

_NOT_IN_THE_BUILD = 501


def answer_from_build(host: StaticHost, rules: HostRules, url: str, size_limit: int) -> Response:
    _, _, path, query = urls.split(url)
    found, rule = host.locate(path), rules.rule_for(path)
    if rule and (rule.is_forced or found is None):
        if 300 <= rule.status < 400:
            keeps_the_query = query and "?" not in rule.target
            return Response(
                url, rule.status, {"Location": f"{rule.target}?{query}" if keeps_the_query else rule.target}
            )
        shown = host.file_behind(rule.target.partition("?")[0])
        # What a rule fetches from another server is not in the build, and may well be there.
        status = _NOT_IN_THE_BUILD if rule.status == 200 and "://" in rule.target else rule.status
        if shown or status != 200:
            return _serve(url, status, shown, size_limit) if shown else Response(url, status)
    if isinstance(found, Moved):
        location = urls.origin_of(url) + found.path + (f"?{query}" if query else "")
        return Response(url, found.status, {"Location": location})
    if found:
        response = _serve(url, 200, found, size_limit)
        for name, value in rules.headers_for(path):
            response.headers.appendlist(name, value)
        return response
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
