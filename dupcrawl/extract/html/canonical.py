"""Decides what a page's canonical is, from every place where it declares one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.extract.html.headers import Link
from dupcrawl.messages.phrases import shortened, some_of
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
        written = f'The canonical "{shortened(link.href)}" in {link.source}'
        attribute = next((name for name in _DISQUALIFYING if name in link.attributes), None)
        if attribute:
            faults.setdefault(CanonicalFault.INVALID, f"{written} has a {attribute} attribute.")
        elif target is None:
            faults.setdefault(CanonicalFault.INVALID, f"{written} is not an http or https URL.")
        else:
            named.setdefault(target, link.source)
            if not urls.is_absolute(link.href):
                faults.setdefault(CanonicalFault.RELATIVE, f"{written} is relative.")
            if "#" in link.href:
                faults.setdefault(CanonicalFault.FRAGMENT, f"{written} has a fragment.")
    if len(named) > 1:
        both = some_of([f"{target} in {source}" for target, source in named.items()])
        faults[CanonicalFault.CONFLICT] = f"It names {len(named)} canonicals: {both}."
        return Canonical(None, CanonicalState.CONFLICTING, faults)
    if page_url in named:
        return Canonical(page_url, CanonicalState.SELF, faults)
    if named:
        (target,) = named
        return Canonical(target, CanonicalState.OTHER, faults)
    if CanonicalFault.INVALID in faults:
        return Canonical(None, CanonicalState.INVALID, faults)
    return Canonical(None, CanonicalState.MISSING, faults)
