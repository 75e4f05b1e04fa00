"""nginx and Apache. Both match the request as it was sent, so no index lookup or rewrite can start a loop.

A normalised URL has no blank, quote, backslash or brace, so only what patterns and targets make of the rest matters.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dupcrawl import urls
from dupcrawl.messages import servers as say
from dupcrawl.servers.server import Reach, Redirect, Server

_SENT_UNESCAPED = re.compile(r"%(5E|60|7B|7C|7D)")
_ESCAPES_WITH_A_LETTER = re.compile(r"(?:%(?=\w?[A-F])[0-9A-F]{2})+")
_FEW = 200
_MAPS = 32
_NGINX_OPENING = """# Redirects by dupcrawl. Include this in the http block.
map $http_x_forwarded_proto $dupcrawl_scheme { default $scheme; http http; https https; }
map $request_method $dupcrawl_redirect { GET $dupcrawl_target; HEAD $dupcrawl_target; }"""
_NGINX_SERVER = """# Redirects by dupcrawl. Include this in each server block of the site.
if ($dupcrawl_redirect) { return 301 $dupcrawl_redirect; }
"""
_APACHE_OPENING = """# Redirects by dupcrawl. Put them above all other rules of the site.
RewriteEngine On"""
_APACHE_SCHEMES = {"http": r"^off:(?!https)", "https": r"^on:|:https"}


def _pattern(text: str) -> str:
    """Browsers leave a few signs unescaped, and links write escapes in either case."""
    pattern = re.sub(r"[.?*+$()\[\]]", r"\\\g<0>", text)
    pattern = _SENT_UNESCAPED.sub(r"(?:%\1|\\x\1)", pattern)
    return _ESCAPES_WITH_A_LETTER.sub(r"(?i:\g<0>)", pattern)


def _host(rule: Redirect) -> str:
    return _pattern(re.sub(r":\d+$", "", urls.split(rule.source).host))


def _nginx_line(rule: Redirect) -> str:
    origin = (_host(rule), urls.split(rule.source).scheme)[: rule.reach]
    # nginx has no escape for a dollar sign.
    target = rule.target.replace("$", "${dupcrawl_dollar}")
    return f'    "~^{" ".join([_pattern(rule.address), *origin])} " "{target}";'


def _nginx_map(variable: str, rules: Iterable[Redirect]) -> Iterator[str]:
    """All keys are patterns. Plain ones ignore case, and need hash settings that the site may have set already."""
    yield f'map "$request_uri $host $dupcrawl_scheme " ${variable} {{'
    yield from map(_nginx_line, rules)
    yield "}"


def _nginx_maps(rules: Sequence[Redirect]) -> Iterator[str]:
    """Patterns are tried one by one, so many are spread over several maps by the length of their address."""
    if len(rules) <= _FEW:
        yield from _nginx_map("dupcrawl_target", rules)
        return
    spread = defaultdict(list)
    for rule in rules:
        signs = len(_SENT_UNESCAPED.findall(rule.address))
        for rest in {(len(rule.address) - 2 * unescaped) % _MAPS for unescaped in range(signs + 1)}:
            spread[rest].append(rule)
    yield "map $request_uri $dupcrawl_target {"
    yield from (f'    "~^(?:.{{{_MAPS}}})*+.{{{rest}}}$" $dupcrawl_{rest};' for rest in sorted(spread))
    yield "}"
    for rest in sorted(spread):
        yield from _nginx_map(f"dupcrawl_{rest}", spread[rest])


def _nginx(rules: Sequence[Redirect]) -> tuple[str, str]:
    dollar = ['geo $dupcrawl_dollar { default "$"; }'] if any("$" in rule.target for rule in rules) else []
    return "\n".join([_NGINX_OPENING, *dollar, *_nginx_maps(rules), ""]), _NGINX_SERVER


def _apache_lines(rule: Redirect) -> Iterator[str]:
    yield rf"RewriteCond %{{THE_REQUEST}} ^(?:GET|HEAD)\s{_pattern(rule.address)}\s"
    if rule.reach >= Reach.HOST:
        yield rf"RewriteCond %{{HTTP_HOST}} ^{_host(rule)}(?::\d+)?$ [NC]"
    if rule.reach >= Reach.SCHEME:
        yield f"RewriteCond %{{HTTPS}}:%{{HTTP:X-Forwarded-Proto}} {_APACHE_SCHEMES[urls.split(rule.source).scheme]}"
    target = re.sub(r"[%$]", r"\\\g<0>", rule.target)
    yield f"RewriteRule ^ {target} [R=301,NE,QSD,L]"


def _apache(rules: Sequence[Redirect]) -> tuple[str]:
    return ("\n".join([_APACHE_OPENING, *(line for rule in rules for line in _apache_lines(rule)), ""]),)


def _too_long(lines: Iterable[str], most: int) -> str | None:
    return say.line_too_long(most) if max(map(len, lines)) > most else None


NGINX = Server(
    name="nginx",
    files=("nginx-http.conf", "nginx-server.conf"),
    texts=_nginx,
    why_not=lambda rule: _too_long([_nginx_line(rule)], 4000),
    reach=Reach.SCHEME,
)
APACHE = Server(
    name="Apache",
    files=("apache.htaccess",),
    texts=_apache,
    why_not=lambda rule: _too_long(_apache_lines(rule), 8000),
    reach=Reach.SCHEME,
)
