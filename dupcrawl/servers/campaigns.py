"""Tells the campaign parameters in a query from those that may select a page, in Python and in a server's patterns."""

import re

from dupcrawl.urls.syntax import TRACKING_NAME

TAG = f"(?i:{TRACKING_NAME.pattern})(?:=[^&]*)?"
"""This pattern matches one campaign parameter with its value."""

_OWN, _TAGS = "((?:(?!(?10))[^&]*+&)*+)", "((?10)*+)"
SPLIT = rf"^([^?]*)\?&*+{_OWN}((?10)++){(_OWN + _TAGS) * 3}$(?(DEFINE)({TAG}&+))"
"""This PCRE pattern matches an address that has a campaign parameter, once "&" is appended to the address.

Group 1 is the path. Groups 2, 4, 6 and 8 hold the other parameters, and 3, 5, 7 and 9 the campaign's, each followed by
"&". Neither nginx nor Apache can refer to more groups.
"""

_IS_TAG = re.compile(TAG).fullmatch


def tags_of(url: str) -> list[str]:
    return list(filter(_IS_TAG, url.partition("?")[2].split("&"))) if "?" in url else []


def own_parameters(query: str) -> list[str]:
    return [pair for pair in query.split("&") if pair and not _IS_TAG(pair)]


def untagged(url: str) -> str:
    if not tags_of(url):
        return url
    page, _, query = url.partition("?")
    return with_parameters(page, own_parameters(query))


def with_parameters(url: str, pairs: list[str]) -> str:
    return f"{url}{separator_after(url)}{'&'.join(pairs)}" if pairs else url


def separator_after(url: str) -> str:
    return "&" if "?" in url else "?"
