"""The signals that HTTP headers carry."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_LINK = re.compile(r'<([^>]*)>((?:[^",<]|"[^"]*")*)')
_LINK_PARAMETER = re.compile(r""";\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))""")
_REFRESH = re.compile(
    r"""(\d{0,9}+)(?:\.[\d.]*+)?(?:\s*+[;,]|\s)\s*+(?:url\s*=\s*)?(["']?)(.+?)\2?""", re.IGNORECASE | re.DOTALL
)
_RULES_WITH_VALUES = frozenset({"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"})
_AGENT = re.compile(r"\s*([a-z][\w.-]*)\s*:(.*)")
JUDGED_AGENTS = ("robots", "googlebot")


class Link(NamedTuple):
    """A `<link>` element, or one entry of a Link header."""

    href: str
    rel: list[str]
    attributes: dict[str, str]
    source: str


class Refresh(NamedTuple):
    delay: int
    """In whole seconds, as browsers count them."""
    target: str


def header_links(values: Iterable[str]) -> Iterator[Link]:
    for value in values:
        for href, parameters in _LINK.findall(value):
            # Of a parameter that is given twice, the first counts.
            written = reversed(_LINK_PARAMETER.findall(parameters))
            attributes = {name.lower(): quoted or bare for name, quoted, bare in written}
            yield Link(href, attributes.get("rel", "").strip("'").lower().split(), attributes, "the Link header")


def says_noindex(rules: str) -> bool:
    # A rule's value is no rule: "max-image-preview: none" leaves the page indexable.
    plain = re.sub(r"(?:max-[\w-]+)\s*:\s*[^\s,;]*", "", rules.lower())
    return not {"noindex", "none"}.isdisjoint(re.split(r"[\s,;]+", plain))


def judged_rules(values: Iterable[str]) -> str:
    """Those of X-Robots-Tag that are for Google. An agent's name applies to the rules after it."""
    rules = []
    for value in values:
        agent = "robots"
        for rule in value.lower().split(","):
            named = _AGENT.fullmatch(rule)
            if named and named[1] not in _RULES_WITH_VALUES:
                agent, rule = named[1], named[2]
            if agent in JUDGED_AGENTS:
                rules.append(rule)
    return ",".join(rules)


def read_refresh(content: str) -> Refresh | None:
    """None for one that names no target."""
    found = _REFRESH.fullmatch(content[:8192].strip())
    if not found or found[3].lower().replace(" ", "") in ("url=", ";", ","):
        return None
    return Refresh(int(found[1] or 0), found[3])
