"""Writes nginx's maps, and the line that a server block needs to use them."""

import base64
import hashlib
import math
import re
from collections.abc import Iterable, Iterator

from dupcrawl import urls
from dupcrawl.messages import servers as say
from dupcrawl.servers.campaigns import SPLIT
from dupcrawl.servers.patterns import host_pattern, in_sections, pattern_of
from dupcrawl.servers.server import Reach, Redirect, Server, SiteRules, as_lines

_LONGEST_LINE = 4000
_LEAST_IN_A_MAP = 500
_MOST_MAPS = 64
"""Each map is a variable, and nginx warns when its table of variables gets crowded."""
_SITEMAP_PLACE = re.compile(r"(?:/sitemaps?)?(?:/[^/]*\.(?:xml|gz|txt|rss|atom|html?|php|aspx?))?/*$", re.IGNORECASE)
_KEY = '"$dupcrawl_address $host $dupcrawl_scheme $request_uri"'
# Every site's file defines these alike, so it does not matter which definition nginx keeps. No value mixes captures
# with variables, because working out a variable would overwrite the captures.
_SHARED = f"""# Redirects by dupcrawl. Include this in the http block.
map $http_x_forwarded_proto $dupcrawl_scheme {{ default $scheme; http http; https https; }}
map "$request_uri&" $dupcrawl_parts {{ "~{SPLIT}" "$1?$2$4$6$8 $3$5$7$9"; }}
map $dupcrawl_parts $dupcrawl_address {{ default $request_uri; "~^(\\S*)[?&] " $1; }}
map $dupcrawl_parts $dupcrawl_tags {{ "~ (.*[^&])" "?$1"; }}
map $dupcrawl_parts $dupcrawl_more {{ "~ (.*[^&])" "&$1"; }}
map $request_method $dupcrawl_key {{ GET {_KEY}; HEAD {_KEY}; }}"""
_SERVER_OPENING = "# Redirects by dupcrawl. Include this in each server block of the site."


def _variable_of(start_url: str) -> str:
    """Names the site by its host, port and folder. Two names of 14 characters fit a bucket of nginx's default size."""
    site = urls.host_key(start_url) + _SITEMAP_PLACE.sub("", urls.split(start_url).path)
    return "$dup_" + base64.b32encode(hashlib.sha256(site.encode()).digest()).decode()[:7].lower()


def _line(rule: Redirect) -> str:
    origin = [host_pattern(rule), urls.split(rule.source).scheme][: rule.reach] if rule.reach else []
    # nginx has no escape for a dollar sign.
    target = rule.target.replace("$", "${dupcrawl_dollar}")
    if rule.is_tagged:
        host, scheme, *_ = *origin, r"\S+", r"\S+"
        return rf'    "~^\S+ {host} {scheme} {pattern_of(rule.address)}$" "{target}";'
    tags = "$dupcrawl_more" if "?" in target else "$dupcrawl_tags"
    return f'    "~^{" ".join([pattern_of(rule.address), *origin])} " "{target}{tags}";'


def _map(variable: str, lines: Iterable[str]) -> Iterator[str]:
    """All keys are patterns. Plain ones ignore case, and need hash settings that the site may have set already."""
    yield f"map $dupcrawl_key {variable} {{"
    yield from lines
    yield "}"


def _http_lines(rules: SiteRules, variable: str) -> Iterator[str]:
    yield _SHARED
    if any("$" in rule.target for rule in rules.by_worth):
        yield 'geo $dupcrawl_dollar { default "$"; }'
    sections = in_sections(rules.by_worth, max(_LEAST_IN_A_MAP, math.ceil(len(rules.by_worth) / _MOST_MAPS)))
    if len(sections) == 1:
        yield from _map(variable, map(_line, sections[0].rules))
        return
    yield from _map(variable, (f'    "~*{one.pattern}" {variable}_{number};' for number, one in enumerate(sections)))
    for number, section in enumerate(sections):
        yield from _map(f"{variable}_{number}", map(_line, section.rules))


def _texts(rules: SiteRules) -> tuple[str, str]:
    variable = _variable_of(rules.start_url)
    use = f"if ({variable}) {{ return 301 {variable}; }}"
    return as_lines(_http_lines(rules, variable)), as_lines([_SERVER_OPENING, use])


NGINX = Server(
    name="nginx",
    files=("nginx-http.conf", "nginx-server.conf"),
    texts=_texts,
    why_not=lambda rule: say.line_too_long(_LONGEST_LINE) if len(_line(rule)) > _LONGEST_LINE else None,
    reach=Reach.SCHEME,
)
