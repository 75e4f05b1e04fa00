"""Writes what each server can express, and lists what it cannot."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from dupcrawl import urls
from dupcrawl.messages import plan as say
from dupcrawl.messages.servers import IN_A_LOOP
from dupcrawl.model.decisions import Action
from dupcrawl.model.plan import Question
from dupcrawl.servers.apache import APACHE
from dupcrawl.servers.chains import final_targets
from dupcrawl.servers.hosted import CLOUDFLARE, NETLIFY, VERCEL
from dupcrawl.servers.imported import SHOPIFY, WORDPRESS
from dupcrawl.servers.neighbourhood import Fate, Neighbourhood
from dupcrawl.servers.nginx import NGINX
from dupcrawl.servers.server import Redirect, Server, SiteRules

SERVERS = {one.name.lower(): one for one in (NGINX, APACHE, NETLIFY, CLOUDFLARE, VERCEL, WORDPRESS, SHOPIFY)}
SERVER_FILES = tuple(name for server in SERVERS.values() for name in server.files)


@dataclass
class ServerFiles:
    texts: dict[str, str] = field(default_factory=dict)
    left_out: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def server_files(
    names: Sequence[str],
    redirects: Mapping[str, str],
    staying: Iterable[Fate],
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
    ends = final_targets(redirects)
    site = Neighbourhood({source: end for source, end in ends.items() if end}, staying)
    sources = sorted((source for source, end in ends.items() if end), key=lambda source: source not in live)
    looping = {source: IN_A_LOOP for source, end in ends.items() if not end}
    for server in map(SERVERS.__getitem__, names):
        taken, refused = _sort_out(server, site, sources)
        rules = SiteRules(taken, live, start_url)
        left_out = [
            Question(source, redirects[source], say.not_for_server(server.name, reason), Action.CANONICAL.value)
            for source, reason in (looping | refused).items()
            if not (server.is_imported and source in live)
        ]
        files.texts.update(zip(server.files, server.texts(rules), strict=True))
        files.left_out += left_out
        if left_out:
            files.notes.append(say.server_lacks(server.name, len(left_out)))
        if note := server.note(rules):
            files.notes.append(note)
    return files


def _sort_out(server: Server, site: Neighbourhood, sources: Iterable[str]) -> tuple[list[Redirect], dict[str, str]]:
    """Gives the rules that the server takes, and the reason for each source that it refuses."""
    rules: dict[tuple[str, ...], Redirect] = {}
    refused = {}
    for source in sources:
        rule = site.narrowed(server, source)
        if isinstance(rule, str):
            refused[source] = rule
        elif reason := server.why_not(rule):
            refused[source] = reason
        elif (key := _key(rule)) not in rules:
            if len(rules) == server.most:
                refused[source] = say.takes_only(len(rules))
            else:
                rules[key] = rule
    return list(rules.values()), refused


def _key(rule: Redirect) -> tuple[str, ...]:
    """Equal where one rule serves two sources."""
    if not rule.reach:
        return (rule.address,)
    return rule.address, *(urls.host_name(rule.source), urls.split(rule.source).scheme)[: rule.reach]
