"""Reads `_redirects` and `_headers`, with which a build tells Netlify or Cloudflare Pages how to answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from dupcrawl.extract.static_host import StaticHost
from dupcrawl.extract.tabular.decoding import decode_text

_USUAL_STATUS = {"netlify": 301, "cloudflare": 302}
"""The other hosts read neither file."""
_RULE = re.compile(r"(/\S*)\s+(/\S*|https?://\S+)(?:\s+(\d{3})(!?))?(?:\s+#.*)?")
"""A rule for a host, a query, a country or a role does not match, as it need not hold for a crawler."""
_PLACEHOLDER = re.compile(r"\*|(?<=/):[A-Za-z]\w*")
_IN_A_TARGET = re.compile(r":([A-Za-z]\w*)")


class RedirectLine(NamedTuple):
    line: int
    target: str
    status: int
    is_forced: bool
    """Whether it also holds where the build has a file."""


class HostRules:
    def __init__(self, host: StaticHost, style: str) -> None:
        self._ignores_slash = style == "netlify"
        self._exact: dict[str, RedirectLine] = {}
        self._patterns: list[tuple[re.Pattern[str], list[str], RedirectLine]] = []
        self._headers: list[tuple[re.Pattern[str], list[tuple[str, str]]]] = []
        if style in _USUAL_STATUS:
            self._read_redirects(_lines(host, "_redirects"), style)
            self._read_headers(_lines(host, "_headers"))

    def rule_for(self, path: str) -> RedirectLine | None:
        """The first that matches, with its target filled in."""
        exact = self._exact.get(self._plain(path))
        for pattern, names, rule in self._patterns:
            if exact and rule.line > exact.line:
                break
            if found := pattern.fullmatch(path):
                return rule._replace(target=_filled(rule.target, dict(zip(names, found.groups(""), strict=True))))
        return exact

    def headers_for(self, path: str) -> Iterator[tuple[str, str]]:
        return (header for pattern, headers in self._headers if pattern.fullmatch(path) for header in headers)

    def _read_redirects(self, lines: list[str], style: str) -> None:
        for number, found in enumerate(map(_RULE.fullmatch, lines)):
            if found:
                source, target, status, force = found.groups()
                rule = RedirectLine(
                    number, target, int(status or _USUAL_STATUS[style]), bool(force) or style == "cloudflare"
                )
                if names := [name.removeprefix(":").replace("*", "splat") for name in _PLACEHOLDER.findall(source)]:
                    self._patterns.append((self._pattern(source), names, rule))
                else:
                    self._exact.setdefault(self._plain(source), rule)

    def _read_headers(self, lines: list[str]) -> None:
        headers: list[tuple[str, str]] = []
        for line in lines:
            name, _, value = line.partition(":")
            if line.startswith(("/", "https://")):
                headers = []
                # A block for one host is mostly for the preview's, which it keeps out of the index.
                self._headers += [(self._pattern(line), headers)] * line.startswith("/")
            elif name.strip().lower() in ("x-robots-tag", "link"):
                headers.append((name.strip(), value.strip()))

    def _pattern(self, source: str) -> re.Pattern[str]:
        if self._ignores_slash and source.endswith("/*"):
            return re.compile(f"{_as_regex(source[:-2])}(?:/(.*))?")
        return re.compile(f"{_as_regex(source.rstrip('/'))}/?" if self._ignores_slash else _as_regex(source))

    def _plain(self, path: str) -> str:
        return unquote(path).rstrip("/") if self._ignores_slash else unquote(path)


def _lines(host: StaticHost, name: str) -> list[str]:
    file = host.file(name)
    return [line.strip() for line in decode_text(file.read_bytes()).splitlines()] if file else []


def _as_regex(source: str) -> str:
    groups = ["(.*)" if one == "*" else "([^/]+)" for one in _PLACEHOLDER.findall(source)]
    return "".join(
        re.escape(text) + group for text, group in zip(_PLACEHOLDER.split(source), [*groups, ""], strict=True)
    )


def _filled(target: str, values: dict[str, str]) -> str:
    return _IN_A_TARGET.sub(lambda found: values.get(found[1], found[0]), target)
