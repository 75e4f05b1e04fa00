"""Writes what each server can express, and lists what it cannot."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.messages import plan as say
from dupcrawl.model.decisions import Action
from dupcrawl.model.plan import Question
from dupcrawl.servers.hosted import CLOUDFLARE, NETLIFY, SHOPIFY, VERCEL, WORDPRESS
from dupcrawl.servers.own import APACHE, NGINX
from dupcrawl.servers.server import Reach, Redirect, Server

SERVERS = {one.name.lower(): one for one in (NGINX, APACHE, NETLIFY, CLOUDFLARE, VERCEL, WORDPRESS, SHOPIFY)}
SERVER_FILES = tuple(name for server in SERVERS.values() for name in server.files)

_Fate = tuple[str, str | None]
"""A URL, and the one other URL that a redirect may send it to without harm."""


@dataclass
class ServerFiles:
    texts: dict[str, str] = field(default_factory=dict)
    left_out: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def server_files(
    names: Sequence[str],
    redirects: Mapping[str, str],
    staying: Iterable[_Fate],
    *,
    start_url: str,
    live: Container[str] = (),
) -> ServerFiles:
    """Writes the files of the named servers for the site whose audit begins at `start_url`.

    `staying` are the site's other URLs, and `live` the sources that are deployed with this target already.
    Of more redirects than a server takes, it gets the live ones and then the first.
    """
    files = ServerFiles()
    if not names:
        return files
    site = _Neighbourhood(redirects, staying)
    for server in map(SERVERS.__getitem__, names):
        rules: dict[tuple[object, ...], Redirect] = {}
        left_out = []
        for source, target in sorted(redirects.items(), key=lambda redirect: redirect[0] not in live):
            if server.is_imported and source in live:
                continue
            rule = site.narrowed(server, source, target)
            if isinstance(rule, str):
                reason: str | None = rule
            elif not (reason := server.why_not(rule)) and _key(rule) not in rules:
                if len(rules) == server.most:
                    reason = say.takes_only(len(rules))
                else:
                    rules[_key(rule)] = rule
            if reason:
                left_out.append(
                    Question(source, target, say.not_for_server(server.name, reason), Action.CANONICAL.value)
                )
        files.texts.update(zip(server.files, server.texts(sorted(rules.values())), strict=True))
        files.left_out += left_out
        if left_out:
            files.notes.append(say.server_lacks(server.name, len(left_out)))
        if rules and server.note:
            files.notes.append(server.note)
    return files


def _key(rule: Redirect) -> tuple[object, ...]:
    """Equal where one rule serves two sources."""
    return rule.address, *(urls.host_name(rule.source), urls.split(rule.source).scheme)[: rule.reach]


def _loosely(url: str) -> str:
    return unquote(urls.split(url).path).lower().rstrip("/")


class _Neighbourhood:
    """The URLs that a rule might catch besides its own."""

    def __init__(self, redirects: Mapping[str, str], staying: Iterable[_Fate]) -> None:
        paths, self._hosts = set(map(_loosely, redirects)), Counter[str]()
        self._near: defaultdict[str, list[_Fate]] = defaultdict(list)
        self._with_query: defaultdict[tuple[str, str], list[_Fate]] = defaultdict(list)
        # To catch a target would be a chain or a loop, whatever its canonical.
        targets = ((target, None) for target in dict.fromkeys(redirects.values()))
        for url, fate in chain(redirects.items(), targets, staying):
            self._hosts[urls.host_key(url)] += 1
            path = _loosely(url)
            if path in paths:
                self._near[path].append((url, fate))
                for pair in {*urls.split(url).query.lower().split("&")}:
                    self._with_query[path, pair].append((url, fate))
        self._main_host = max(self._hosts, key=self._hosts.__getitem__, default=None)

    def narrowed(self, server: Server, source: str, target: str) -> Redirect | str:
        """The simplest rule that changes no other page, or why there is none."""
        if urls.host_key(source) != self._main_host and server.reach is Reach.PATH:
            return say.ONE_HOST_ONLY
        least = min(server.reach, Reach.HOST if len(self._hosts) > 1 else Reach.PATH)
        caught = ""
        for rule in (Redirect(source, target, reach) for reach in Reach if least <= reach <= server.reach):
            caught = next(
                (url for url, fate in self._around(source) if fate != target and _catches(server, rule, url)), ""
            )
            if not caught:
                return rule
        return say.would_also_catch(caught)

    def _around(self, source: str) -> list[_Fate]:
        """A shop may have thousands of URLs with one path."""
        path, query = _loosely(source), urls.split(source).query.lower()
        if not query:
            return self._near[path]
        return min((self._with_query[path, pair] for pair in query.split("&")), key=len)


def _catches(server: Server, rule: Redirect, url: str) -> bool:
    source, other = urls.split(rule.source), urls.split(url)
    if rule.reach >= Reach.HOST and urls.host_name(rule.source) != urls.host_name(url):
        return False
    return (rule.reach < Reach.SCHEME or source.scheme == other.scheme) and server.catches(source, other)
