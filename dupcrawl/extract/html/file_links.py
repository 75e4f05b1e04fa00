"""The documents and downloads that a page links to. A crawl does not follow these links, but a migration needs them."""

import re

from dupcrawl import urls
from dupcrawl.extract.html import parsing
from dupcrawl.model.response import Response

_EXTENSIONS = r"pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|epub|zip|gz|bz2|xz|7z|tar|exe|dmg|iso|apk|mp[34]|ics"
_FILE = re.compile(rf"\.(?:{_EXTENSIONS})$", re.IGNORECASE)
_MENTIONS_A_FILE = re.compile(rf"""\.(?:{_EXTENSIONS})["'?#\s>]""".encode())
"""Most pages have no such link, and need not be parsed."""


def names_a_file(url: str) -> bool:
    return _FILE.search(urls.split(url).path) is not None


def file_links(response: Response) -> set[str]:
    body = response.rendered or response.body
    if not _MENTIONS_A_FILE.search(body.lower()):
        return set()
    content_type = "text/html; charset=utf-8" if response.rendered else response.header("content-type")
    root = parsing.parse(body, content_type).root
    named = next((base.get("href") for base in root.iter("base")), None)
    base = (named and urls.normalise(named, response.url)) or response.url
    elements = root.iter("a", "area", "iframe", "embed", "object")
    references = {one.get("href") or one.get("src") or one.get("data") or "" for one in elements}
    targets = (urls.normalise(one, base) for one in references if _MENTIONS_A_FILE.search(f"{one} ".lower().encode()))
    return {urls.without_tracking(url) for url in targets if url and names_a_file(url)}
