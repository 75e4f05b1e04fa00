"""Shortens chains of redirects to one hop, and finds the loops."""

from collections.abc import Mapping

from dupcrawl.servers.campaigns import tags_of, untagged, with_parameters


def final_targets(redirects: Mapping[str, str]) -> dict[str, str | None]:
    """Gives each source the end of its chain, or None if the chain never ends."""
    ends: dict[str, str | None] = {}
    for first in redirects:
        trail, source = [], first
        while source in redirects and source not in ends:
            # A chain that comes back to this source finds the None.
            ends[source] = None
            trail.append(source)
            source = _next_source(redirects, source)
        for source in reversed(trail):
            target, following = redirects[source], _next_source(redirects, source)
            if following not in redirects:
                ends[source] = target
            elif end := ends[following]:
                ends[source] = end if following == target else with_parameters(end, tags_of(target))
    return {source: ends[source] for source in redirects}


def _next_source(redirects: Mapping[str, str], source: str) -> str:
    """The rule for a URL also redirects that URL with campaign parameters."""
    target = redirects[source]
    return target if target in redirects else untagged(target)
