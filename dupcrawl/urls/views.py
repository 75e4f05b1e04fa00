"""Whether a URL is a view of another: printed, as AMP, for mobile, filtered, or one post's permalink in a topic."""

import re
from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.urls.queries import picks_a_page

_FORMAT = r"(?:print(?:able|view|er[-_]?friendly)?|drucken|imprimer|amp|embed)"
_FORMAT_PART = re.compile(
    rf"/{_FORMAT}(?:\.\w+)?(?=[/?]|$)|\.{_FORMAT}(?=\.\w+$|$)|(?<=://){_FORMAT}\."
    rf"|[?&](?:\w+=)?(?:{_FORMAT}|export_xhtml)(?=[=&]|$)",
    re.IGNORECASE,
)
_FORMAT_ENDING = re.compile(rf"[-_]{_FORMAT}(?=(?:\.\w+)?/?$)", re.IGNORECASE)
_MOBILE = re.compile(r"(?<=://)m(?:obile)?\.|(?<!/)/m(?:obile)?(?=/)", re.IGNORECASE)
_TAGGED_COLLECTION = re.compile(r"/collections/[^/]+/[^/]+$")
_FILTER_FOLDER = re.compile(
    r"(?:filter|sort|order|colou?r|size|brand|price|view|f)(?:by|s)?(?:[/_=-]|$)", re.IGNORECASE
)
_FIRST_FILTER = re.compile(
    rf"/collections/[^/]+(?=/(?!products?\b)[^/]+/?$)|[^/](?=/{_FILTER_FOLDER.pattern})", re.IGNORECASE
)
_FOLDERS_OF_FILTERS = 6
_FILTER_PARAMETER = re.compile(
    r"(?:\w+[_-])?(?:sort(?:ing|[_-]?(?:by|order))?|order(?:[_-]?by|way)?|dir|limit|per_?page|page_?size|facets?)"
    r"|(?:filter|facet|refine|attribute|(?:min|max)[_-]?price|price[_-]?(?:min|max|from|to|range)|pref[nv]|srule).*"
    r"|(?:colou?r|size|brand|price|manufacturer|vendor|material|rating|in_?stock|availability)s?(?:\[.*|%5B.*)?"
    r"|f(?:\[.*|%5B.*)?",
    re.IGNORECASE,
)
_FORUM = re.compile(r"/(?:t|d|topics?|threads?|forums?|discussions?|questions)/", re.IGNORECASE)
_POST = r"(?:posts?|comments?|reply|replies|messages?|msg|answers?)"
_POST_IN_PATH = re.compile(rf"/{_POST}[-/_]?\d+", re.IGNORECASE)
_POST_PARAMETER = re.compile(rf"p|pid|{_POST}(?:[-_]?id)?", re.IGNORECASE)
_TOPIC_PARAMETER = re.compile(r"t|tid|(?:topic|thread)(?:[-_]?id)?", re.IGNORECASE)


def names_a_format(url: str) -> bool:
    """Whether a whole folder, parameter or host name says print, AMP or embed. /guitar-amp says neither."""
    return _FORMAT_PART.search(url) is not None


def is_format_of(url: str, other: str) -> bool:
    """Whether `url` says print, AMP or embed, and `other` does not. /a-print counts only beside /a."""
    if names_a_format(url):
        return not names_a_format(other)
    return url != other and _FORMAT_ENDING.sub("", url) == other


def desktop_url(url: str) -> str | None:
    """The URL without its `m.` or `/m/`, if it has one."""
    desktop, found = _MOBILE.subn("", url, count=1)
    return desktop if found else None


def is_filter_of(url: str, target: str) -> bool:
    """Whether `url` is `target` with a query or folders added that may only sort or filter it."""
    ours, theirs = urls.address_of(url), urls.address_of(target)
    if ours == theirs:
        dropped = set(urls.parameters(url)) - set(urls.parameters(target))
        return bool(dropped) and not any(picks_a_page(name) for name, _ in dropped)
    if "/" not in theirs or not ours.startswith(f"{theirs}/"):
        return False
    is_tagged = _TAGGED_COLLECTION.search(ours) and ours.rpartition("/")[0] == theirs
    return bool(is_tagged or _FILTER_FOLDER.match(ours, len(theirs) + 1))


def names_a_filter(parameter: str) -> bool:
    """Whether sites use the name for nothing but sorting or filtering a list."""
    return _FILTER_PARAMETER.fullmatch(parameter) is not None


def lists_above(url: str) -> Iterator[str]:
    """The URLs of which `url` may be a filter in the path, as /collections/ropes/blue is of /collections/ropes."""
    path = url.partition("?")[0].rstrip("/")
    for _ in range(_FOLDERS_OF_FILTERS):
        is_tagged = _TAGGED_COLLECTION.search(path) is not None
        path, _, folder = path.rpartition("/")
        if path.count("/") > 2 and (is_tagged or _FILTER_FOLDER.match(folder)):
            yield from (path, f"{path}/", f"{path}.html")


def split_filter_folders(address: str) -> tuple[str, list[str]]:
    """/shoes/colour/red is /shoes and the folders that may filter it. There are none in most addresses."""
    found = _FIRST_FILTER.search(address, address.find("/", 8) % (len(address) + 1))
    return (address[: found.end()], address[found.end() :].strip("/").split("/")) if found else (address, [])


def is_permalink_in(url: str, topic: str) -> bool:
    """As /t/knots/12/3 is in /t/knots/12, and viewtopic.php?p=9 in viewtopic.php?t=2."""
    ours, theirs = urls.address_of(url), urls.address_of(topic)
    if ours == theirs:
        names, their_names = ([name for name, _ in urls.parameters(one)] for one in (url, topic))
        is_a_topic = any(map(_TOPIC_PARAMETER.fullmatch, their_names)) or bool(_FORUM.search(topic))
        return is_a_topic and any(map(_POST_PARAMETER.fullmatch, set(names) - set(their_names)))
    if not ours.startswith(f"{theirs}/"):
        return False
    added = ours.removeprefix(theirs)
    return bool(_POST_IN_PATH.fullmatch(added) or (added[1:].isdigit() and _FORUM.search(f"{theirs}/")))
