"""The patterns of nginx and Apache. Both match the request as it was sent, so no rewrite can start a loop.

A normalised URL has no blank, quote, backslash or brace, so only what patterns and targets make of the rest matters.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.servers.campaigns import untagged
from dupcrawl.servers.server import Redirect

_SPECIAL = str.maketrans({sign: f"\\{sign}" for sign in ".?*+$()[]"})
_SENT_UNESCAPED = re.compile(r"%(5E|60|7B|7C|7D)")
_ESCAPES_WITH_A_LETTER = re.compile(r"(?:%(?=\w?[A-F])[0-9A-F]{2})+")
_LONGEST_BOUNDARY = 150
"""PCRE nests at most 250 groups, and nginx reads at most 4,096 characters at once."""


class Section(NamedTuple):
    """The rules for a stretch of the alphabet."""

    pattern: str
    """Ignoring case, this matches the addresses that sort into this section or into one that is listed before it."""
    rules: list[Redirect]


def pattern_of(text: str) -> str:
    """Browsers leave a few signs unescaped, and links write escapes in either case."""
    pattern = text.translate(_SPECIAL)
    if "%" not in pattern:
        return pattern
    pattern = _SENT_UNESCAPED.sub(r"(?:%\1|\\x\1)", pattern)
    return _ESCAPES_WITH_A_LETTER.sub(r"(?i:\g<0>)", pattern)


def host_pattern(rule: Redirect) -> str:
    return pattern_of(re.sub(r":\d+$", "", urls.split(rule.source).host))


def in_sections(rules: Iterable[Redirect], size: int) -> list[Section]:
    """Patterns are tried one by one, so a server should first find the section of an address and try only that.

    A tagged source comes before the others, because the rule for the plain URL would match it too.
    """
    addresses = {rule: untagged(rule.address) for rule in sorted(rules, key=lambda rule: (not rule.is_tagged, rule))}
    in_order = sorted(address.lower()[:_LONGEST_BOUNDARY] for address in addresses.values())
    boundaries = sorted({"", *in_order[size::size]})
    sections = [Section(_from(boundary), []) for boundary in boundaries]
    for rule, address in addresses.items():
        for place in {bisect_right(boundaries, spelling.lower()) for spelling in _as_sent(address)}:
            sections[place - 1].rules.append(rule)
    return sections[::-1]


def _as_sent(address: str) -> list[str]:
    spellings = [address]
    for code in set(_SENT_UNESCAPED.findall(address)):
        spellings += [spelling.replace(f"%{code}", chr(int(code, 16))) for spelling in spellings]
    return spellings


def _from(boundary: str) -> str:
    """Makes a pattern for every text that does not sort before the boundary."""
    steps = (rf"(?:[\x{ord(sign) + 1:02x}-\x7f]|{sign.translate(_SPECIAL)}" for sign in boundary)
    return f"^{''.join(steps)}{')' * len(boundary)}"
