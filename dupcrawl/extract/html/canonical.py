"""Decides what a page's canonical is, from every place where it declares one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.extract.html.headers import Link
from dupcrawl.messages import declarations as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.signals import CanonicalFault, CanonicalState

# These say "another version of this page", so Google disregards a canonical that has one.
_DISQUALIFYING = ("hreflang", "lang", "media", "type")


class Canonical(NamedTuple):
    url: str | None
    state: CanonicalState
    faults: dict[CanonicalFault, str]


def decide_canonical(
    page_url: str, links: Iterable[Link], stray: list[str], resolve: Callable[[Link], str | None]
) -> Canonical:
    faults: dict[CanonicalFault, str] = {}
    if stray:
        faults[CanonicalFault.OUTSIDE_HEAD] = shortened(stray[0], 500)
    named: dict[str, str] = {}
    for link in links:
        if "canonical" not in link.rel:
            continue
        target = resolve(link) if link.href.strip() else None
        written = (link.href, link.source)
        attribute = next((name for name in _DISQUALIFYING if name in link.attributes), None)
        if attribute:
            faults.setdefault(CanonicalFault.INVALID, say.has_attribute(*written, attribute))
        elif target is None:
            faults.setdefault(CanonicalFault.INVALID, say.not_a_web_url(*written))
        else:
            named.setdefault(target, link.source)
            if not urls.is_absolute(link.href):
                faults.setdefault(CanonicalFault.RELATIVE, say.relative(*written))
            if "#" in link.href:
                faults.setdefault(CanonicalFault.FRAGMENT, say.has_fragment(*written))
    if len(named) > 1:
        faults[CanonicalFault.CONFLICT] = say.conflicting(named)
        return Canonical(None, CanonicalState.CONFLICTING, faults)
    if page_url in named:
        return Canonical(page_url, CanonicalState.SELF, faults)
    if named:
        (target,) = named
        return Canonical(target, CanonicalState.OTHER, faults)
    if CanonicalFault.INVALID in faults:
        return Canonical(None, CanonicalState.INVALID, faults)
    return Canonical(None, CanonicalState.MISSING, faults)
