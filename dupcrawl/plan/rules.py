"""Finds one rule that would do the work of many exact redirects."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from dupcrawl import urls
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirects import permanent_end
from dupcrawl.messages import plan as say

_PAIRS_SAMPLED = 200
_RULES_TRIED = 3
_ORIGIN = r"^(https?://[^/]+)"
_QUERY = r"(?=\?|$)"


class UrlRule(NamedTuple):
    words: str
    pattern: str
    replacement: str | None
    """None for the path in lower case."""

    def applied_to(self, url: str) -> str:
        if self.replacement is None:
            return re.sub(self.pattern, lambda found: urls.respelled(found[0].lower()), url)
        return re.sub(self.pattern, self.replacement, url, count=1)


_USUAL = (
    UrlRule(say.ADD_SLASH, r"^([^?]*/[^/?.]+)" + _QUERY, r"\1/"),
    UrlRule(say.DROP_SLASH, _ORIGIN + r"(/[^?]*[^/?])/" + _QUERY, r"\1\2"),
    UrlRule(say.LOWER_CASE, r"^[^?]*[A-Z][^?]*", None),
    UrlRule(say.TO_HTTPS, "^http:", "https:"),
)


def rule_for(site: Site, sources: Sequence[str], redirects: Mapping[str, str]) -> tuple[str, int] | None:
    """In words, with the number of crawled URLs that it matches. It sends each of them where it should go."""
    explained = Counter(
        rule
        for url in sources[:_PAIRS_SAMPLED]
        for rule in _candidates(url, redirects[url])
        if rule.applied_to(url) == redirects[url]
    )
    for rule, count in explained.most_common(_RULES_TRIED):
        matched = _matched_rightly(rule, site, redirects) if count > 1 else None
        if matched:
            return rule.words, matched
    return None


def _candidates(url: str, target: str) -> Iterator[UrlRule]:
    yield from _USUAL
    ours, theirs = urls.split(url), urls.split(target)
    if ours.host != theirs.host:
        yield UrlRule(
            say.change_host(ours.host, theirs.host), f"^(https?://){re.escape(ours.host)}/", rf"\g<1>{theirs.host}/"
        )
        return
    shared_end = ours.path[len(ours.path) - Postfix.similarity(ours.path, theirs.path) :]
    if "/" in shared_end:
        kept = len(shared_end) - shared_end.index("/") - 1
        old, new = ours.path[: len(ours.path) - kept], theirs.path[: len(theirs.path) - kept]
        words = say.change_prefix(old, new)
        yield UrlRule(words, _ORIGIN + re.escape(old), rf"\g<1>{new}")
    shared_start = Prefix.similarity(ours.path, theirs.path)
    old, new = ours.path[shared_start:], theirs.path[shared_start:]
    if len(old) > 1:
        words = say.change_ending(old, new)
        before = "/" if theirs.path[:shared_start].endswith("/") else "[^/?]"
        yield UrlRule(words, rf"^([^?]*{before}){re.escape(old)}{_QUERY}", rf"\g<1>{new}")


def _matched_rightly(rule: UrlRule, site: Site, redirects: Mapping[str, str]) -> int | None:
    """None if it is wrong for any URL. One that is gone can only gain."""
    matched = 0
    for place, url in enumerate(site.pages.urls):
        result = rule.applied_to(url)
        if result == url or url not in site.scope or site.pages.at(place).is_gone:
            continue
        wanted = redirects.get(url) or permanent_end(site, site.pages.at(place))
        if result != wanted or rule.applied_to(result) != result:
            return None
        matched += 1
    return matched
