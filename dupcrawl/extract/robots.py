"""robots.txt as Google's parser reads it: obeyed as dupcrawl, judged as Googlebot."""

import codecs
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.extract.tabular.decoding import decode_text
from dupcrawl.model.page import ShutOut

_LONGEST_FILE = 500 * 1024
_LONGEST_LINE = 2083 * 8
_LINE = re.compile(rb"[^\r\n]+")


class Key(Enum):
    """Each with the beginnings that it is known by."""

    AGENT = (b"user-agent", b"useragent", b"user agent")
    ALLOW = (b"allow",)
    DISALLOW = (b"disallow", b"dissallow", b"dissalow", b"disalow", b"diasllow", b"disallaw")
    SITEMAP = (b"sitemap", b"site-map")
    CRAWL_DELAY = (b"crawl-delay", b"crawldelay", b"crawl delay")


class Line(NamedTuple):
    key: Key
    value: bytes
    """Not decoded, as a rule in a legacy charset is about URLs in that charset."""


def read_lines(body: bytes) -> Iterator[Line]:
    """Past Google's limit on size only sitemaps count. Half a rule would forbid more than was meant, so it goes too."""
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in body[:4]:
        body = decode_text(body).encode()
    for found in _LINE.finditer(body.removeprefix(codecs.BOM_UTF8)):
        line = _read_line(found[0][:_LONGEST_LINE].partition(b"#")[0].strip())
        if line and (found.end() <= _LONGEST_FILE or line.key is Key.SITEMAP):
            yield line


def _read_line(text: bytes) -> Line | None:
    name, colon, value = text.partition(b":")
    words = text.split()
    # In "Sitemap https://…" the only colon is the URL's own.
    if len(words) == 2 and (not colon or words[0].lower() in Key.SITEMAP.value) and not words[1].startswith(b":"):
        name, value = words
    elif not colon:
        return None
    name = name.lower()
    return next((Line(key, value.strip()) for key in Key if name.startswith(key.value)), None)


_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# No request has a blank, a quote or an angle bracket unescaped, so a rule with one matches nothing for Google.
# A lone % stays too: "/*%" is about every URL that has an escape.
_SPELLED_TWO_WAYS = re.compile(r"%[0-9a-fA-F]{2}|[\\^`{|}]")


class PathRule(NamedTuple):
    """Of two that match, the greater one decides."""

    length: int
    allows: bool
    pieces: tuple[str, ...]
    """What stands between its wildcards."""
    is_anchored: bool

    def matches(self, target: str) -> bool:
        """Taking each piece at its first place loses no match, so nothing is tried twice."""
        first, *others = self.pieces
        if not target.startswith(first):
            return False
        if not others:
            return not self.is_anchored or target == first
        position = len(first)
        for piece in others[:-1]:
            position = target.find(piece, position)
            if position < 0:
                return False
            position += len(piece)
        return target.endswith(others[-1], position) if self.is_anchored else others[-1] in target[position:]


class PathRules:
    def __init__(self, rules: Iterable[PathRule]) -> None:
        self._rules = sorted(set(rules), reverse=True)

    def forbid(self, url: str) -> bool:
        target = _in_one_spelling(urls.without_origin(url))
        for rule in self._rules:
            if target.startswith(rule.pieces[0]) and rule.matches(target):
                return not rule.allows
        return False


def rules_of(value: bytes, *, allows: bool) -> Iterator[PathRule]:
    """What one line says. To allow a folder's index.html is also to allow the folder's own URL."""
    pattern = _NOT_ASCII.sub(lambda byte: b"%%%02X" % byte[0][0], value).decode()
    if pattern:
        yield _rule(pattern, allows)
    folder, slash, name = pattern.rpartition("/")
    if allows and slash and name.startswith("index.htm"):
        yield _rule(f"{folder}/$", allows)


def _rule(pattern: str, allows: bool) -> PathRule:
    # URLs have lost the spelling that the site gave them, so the pattern must lose its own in the same way.
    respelled = _SPELLED_TWO_WAYS.sub(lambda found: urls.respelled(found[0]), pattern.removesuffix("$"))
    return PathRule(len(pattern), allows, tuple(_in_one_spelling(respelled).split("*")), pattern.endswith("$"))


def _in_one_spelling(text: str) -> str:
    """Browsers escape an apostrophe in a query but not in a path, and a wildcard can stand for either."""
    return text.replace("'", "%27")


_ANY_AGENT = "*"
_NAME = re.compile(r"\*(?=\s|$)|[a-z_-]*")
_NAMES_IN_A_USER_AGENT = re.compile(r"(?<![^\s(;,])[a-z_-]+")
_SECONDS = re.compile(rb"(\d{1,9}(?:\.\d*)?|\.\d+)(?![\d.])")
_BLANKET_PATTERNS = (b"/", b"*", b"/*")
_RULE_KEYS = (Key.ALLOW, Key.DISALLOW)


@dataclass
class _Group:
    agents: set[str] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)


class Robots:
    def __init__(self, status: int, body: bytes = b"", *, is_preview: bool = False) -> None:
        """A 4xx allows everything, but a 429 or a 5xx nothing. A preview's ban on everything is not the site's."""
        self.status = status
        self.is_unavailable = status == 429 or status >= 500
        lines = list(read_lines(body)) if 200 <= status < 300 else []
        if is_preview:
            lines = [Line(Key.DISALLOW, b"") if _is_blanket_ban(line) else line for line in lines]
        self.sitemaps = [decode_text(value) for key, value in lines if key is Key.SITEMAP and value]
        self._groups = list(_groups(lines, _RULE_KEYS))
        # Google knows no Crawl-delay, and reads on as if the line were not there. For Bing it ends the list of agents.
        self._groups_with_delays = list(_groups(lines, (*_RULE_KEYS, Key.CRAWL_DELAY)))
        self._rules: dict[str, PathRules] = {}

    def shuts_out(self, url: str, agent: str) -> ShutOut:
        if self.is_unavailable:
            return ShutOut.DUPCRAWL | ShutOut.GOOGLEBOT
        shut_out = ShutOut.NOBODY
        if self._rules_for(agent).forbid(url):
            shut_out |= ShutOut.DUPCRAWL
        if self.disallows_googlebot(url):
            shut_out |= ShutOut.GOOGLEBOT
        return shut_out

    def disallows_googlebot(self, url: str) -> bool:
        """By a rule, not by being unavailable."""
        return self._rules_for("Googlebot").forbid(url)

    def crawl_delay(self, agent: str) -> float | None:
        """In seconds. Of several, the longest."""
        written = (value for key, value in _lines_for(agent, self._groups_with_delays) if key is Key.CRAWL_DELAY)
        numbers = (_SECONDS.match(value.replace(b",", b".")) for value in written)
        return max((float(number[1]) for number in numbers if number), default=None)

    def _rules_for(self, agent: str) -> PathRules:
        if agent not in self._rules:
            lines = _lines_for(agent, self._groups)
            self._rules[agent] = PathRules(
                rule for key, value in lines for rule in rules_of(value, allows=key is Key.ALLOW)
            )
        return self._rules[agent]


def _is_blanket_ban(line: Line) -> bool:
    return line.key is Key.DISALLOW and line.value in _BLANKET_PATTERNS


def _groups(lines: Iterable[Line], members: Collection[Key]) -> Iterator[_Group]:
    """Any line but one of these `members` leaves a list of agents open."""
    group = _Group()
    for line in lines:
        if line.key is Key.AGENT:
            if group.lines:
                yield group
                group = _Group()
            name = _NAME.match(line.value.lower().decode("ascii", "replace"))
            assert name, "the pattern matches the empty string"
            group.agents.add(name[0])
        elif line.key in members:
            group.lines.append(line)
    yield group


def _lines_for(agent: str, groups: Collection[_Group]) -> list[Line]:
    """Those of all groups that name the agent, even if they have none. Failing that, those for any agent."""
    for name in _names_of(agent):
        named = [group for group in groups if name in group.agents]
        if named:
            return [line for group in named for line in group.lines]
    return []


def _names_of(agent: str) -> list[str]:
    """The most specific first. The setting may hold a whole user agent, and Googlebot-News falls back on Googlebot."""
    names = sorted(_NAMES_IN_A_USER_AGENT.findall(agent.lower()), key=len, reverse=True)
    return [name for name in (*names, *(name.partition("-")[0] for name in names), _ANY_AGENT) if name]
