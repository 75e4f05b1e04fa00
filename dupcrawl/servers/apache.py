"""Writes rules for mod_rewrite that work in `.htaccess` and in a virtual host alike."""

import math
from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.messages import servers as say
from dupcrawl.servers.campaigns import SPLIT, separator_after
from dupcrawl.servers.patterns import host_pattern, in_sections, pattern_of
from dupcrawl.servers.server import Reach, Redirect, Server, SiteRules, as_lines

_LONGEST_LINE = 8000
_LEAST_IN_A_SECTION = 100
_MOST_FOR_HTACCESS = 500
_OPENING = rf"""# Redirects by dupcrawl. Put them above all other rules of the site.
RewriteEngine On
RewriteCond %{{THE_REQUEST}} ^(?:GET|HEAD)\s(\S+)
RewriteRule ^ - [E=DUPC_SENT:%1,E=DUPC_URL:%1]
RewriteCond %{{ENV:DUPC_SENT}}& {SPLIT}
RewriteRule ^ - [E=DUPC_OWN:%1?%2%4%6%8,E=DUPC_TAGS:%3%5%7%9]
RewriteCond %{{ENV:DUPC_OWN}} ^(.*)[?&]$
RewriteRule ^ - [E=DUPC_URL:%1]
RewriteCond %{{ENV:DUPC_TAGS}} ^(.*[^&])
RewriteRule ^ - [E=DUPC_TAGS:%1]"""
_SCHEMES = {"http": r"^off:(?!https)", "https": r"^on:|:https"}


def _lines(rule: Redirect) -> Iterator[str]:
    is_tagged = rule.is_tagged
    yield f"RewriteCond %{{ENV:DUPC_{'SENT' if is_tagged else 'URL'}}} ^{pattern_of(rule.address)}$"
    if rule.reach >= Reach.HOST:
        yield rf"RewriteCond %{{HTTP_HOST}} ^{host_pattern(rule)}(?::\d+)?$ [NC]"
    if rule.reach >= Reach.SCHEME:
        yield f"RewriteCond %{{HTTPS}}:%{{HTTP:X-Forwarded-Proto}} {_SCHEMES[urls.split(rule.source).scheme]}"
    target = rule.target.replace("%", r"\%").replace("$", r"\$")
    # Apache drops a final "?" or "&", and may refuse a request if the "?" comes out of a variable.
    tags = "" if is_tagged else f"{separator_after(target)}%{{ENV:DUPC_TAGS}}"
    yield f"RewriteRule ^ {target}{tags} [R=301,NE,QSD,L]"


def _all_lines(rules: SiteRules) -> Iterator[str]:
    """A request skips the sections before its own, and after its own it skips to the site's other rules."""
    yield _OPENING
    *sections, last = in_sections(rules.by_worth, max(_LEAST_IN_A_SECTION, math.isqrt(len(rules.by_worth))))
    following = sum(len(section.rules) + 2 for section in sections) + len(last.rules)
    for section in sections:
        following -= len(section.rules) + 2
        yield f"RewriteCond %{{ENV:DUPC_URL}} !{section.pattern} [NC]"
        yield f"RewriteRule ^ - [S={len(section.rules) + 1}]"
        yield from (line for rule in section.rules for line in _lines(rule))
        yield f"RewriteRule ^ - [S={following}]"
    yield from (line for rule in last.rules for line in _lines(rule))


APACHE = Server(
    name="Apache",
    files=("apache.htaccess",),
    texts=lambda rules: [as_lines(_all_lines(rules))],
    why_not=lambda rule: say.line_too_long(_LONGEST_LINE) if max(map(len, _lines(rule))) > _LONGEST_LINE else None,
    reach=Reach.SCHEME,
    note=lambda rules: say.too_many_for_htaccess(n) if (n := len(rules.by_worth)) > _MOST_FOR_HTACCESS else None,
)
