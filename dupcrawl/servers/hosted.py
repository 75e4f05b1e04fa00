"""Netlify, Cloudflare Pages, Vercel, the Redirection plugin of WordPress, and Shopify."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.messages import servers as say
from dupcrawl.servers.server import Reach, Redirect, Server

_PLACEHOLDER = re.compile(r"\*|:[A-Za-z_]")
_VARIABLE = re.compile(r"\$\w|:")
_PLAIN_QUERY = re.compile(r"[\w.~-]+=[\w.~-]+(?:&[\w.~-]+=[\w.~-]+)*")
_FIXED_AT_SHOPIFY = re.compile(
    r"/(?:(?:apps|application|carts?|orders|services)(?:/|$)|(?:shop|products|collections(?:/all)?)/?$)", re.IGNORECASE
)


def _lines(lines: Iterable[str]) -> tuple[str]:
    return ("".join(f"{line}\n" for line in lines),)


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> tuple[str]:
    """Every cell begins with a slash or a scheme, so none is a formula. Importers take no byte order mark."""
    text = io.StringIO()
    csv.writer(text).writerows([heading, *rows])
    return (text.getvalue(),)


def _has_placeholder(rule: Redirect) -> bool:
    source, target = urls.split(rule.source), urls.split(rule.target)
    in_source = _PLACEHOLDER.search(unquote(source.path)) or "/:" in source.path
    return bool(in_source or _PLACEHOLDER.search(f"{target.path}?{target.query}".replace("*", "")))


def _has_same_path(source: urls.Parts, other: urls.Parts) -> bool:
    return source.path == other.path


def _is_loosely(source: urls.Parts, other: urls.Parts) -> bool:
    """Compares two addresses, ignoring case, the trailing slash and the order of the parameters."""
    ours, theirs = (
        (unquote(url.path).lower().rstrip("/"), set(url.query.lower().split("&"))) for url in (source, other)
    )
    return ours == theirs


def _netlify_line(rule: Redirect) -> str:
    path, _, query = (rule.source if rule.reach else rule.address).partition("?")
    # Without the "!", a file at the old address would still be served.
    return " ".join([path, *filter(None, query.split("&")), rule.short_target, "301!"])


def _netlify_catches(source: urls.Parts, other: urls.Parts) -> bool:
    has_its_query = not source.query or set(source.query.split("&")) <= set(other.query.split("&"))
    return has_its_query and unquote(source.path).rstrip("/") == unquote(other.path).rstrip("/")


def _not_for_netlify(rule: Redirect) -> str | None:
    if "?" in rule.source and not _PLAIN_QUERY.fullmatch(urls.split(rule.source).query):
        return say.ONLY_PLAIN_QUERIES
    if rule.address.startswith(("//", "/.netlify")):
        return say.PATH_NOT_ALLOWED
    return say.A_PATTERN if _has_placeholder(rule) else None


def _cloudflare_line(rule: Redirect) -> str:
    return f"{rule.address} {rule.short_target} 301"


def _not_for_cloudflare(rule: Redirect) -> str | None:
    if "?" in rule.source:
        return say.NO_QUERIES
    if len(_cloudflare_line(rule)) > 1000:
        return say.line_too_long(1000)
    return say.A_PATTERN if _has_placeholder(rule) else None


def _vercel_rule(rule: Redirect) -> dict[str, object]:
    source = re.sub(r"[+?:()*]", r"\\\g<0>", rule.address)
    written: dict[str, object] = {"source": source, "destination": rule.short_target, "statusCode": 301}
    if rule.reach:
        written["has"] = [{"type": "host", "value": {"eq": urls.host_name(rule.source)}}]
    return written


def _not_for_vercel(rule: Redirect) -> str | None:
    if "?" in rule.source:
        return say.NO_QUERIES
    target = urls.without_origin(rule.target)
    if max(len(rule.source), len(rule.target)) > 4000 or rule.address.startswith("/.well-known"):
        return say.PATH_NOT_ALLOWED
    return say.A_VARIABLE if _VARIABLE.search(target) else None


def _not_for_wordpress(rule: Redirect) -> str | None:
    return say.ROW_TOO_LONG if len(rule.source + rule.target) > 4980 else None


def _not_for_shopify(rule: Redirect) -> str | None:
    if "?" in rule.source:
        return say.NO_QUERIES
    if max(len(rule.address), len(rule.short_target)) > 1024 or _FIXED_AT_SHOPIFY.match(rule.address):
        return say.PATH_NOT_ALLOWED
    return None


NETLIFY = Server(
    name="Netlify",
    files=("netlify_redirects",),
    # The first rule that matches wins, and one without a query matches any.
    texts=lambda rules: _lines(map(_netlify_line, sorted(rules, key=lambda rule: -rule.source.count("=")))),
    why_not=_not_for_netlify,
    catches=_netlify_catches,
    reach=Reach.SCHEME,
)
CLOUDFLARE = Server(
    name="Cloudflare",
    files=("cloudflare_redirects",),
    texts=lambda rules: _lines(map(_cloudflare_line, rules)),
    why_not=_not_for_cloudflare,
    catches=_has_same_path,
    most=2000,
)
VERCEL = Server(
    name="Vercel",
    files=("vercel.json",),
    texts=lambda rules: _lines([json.dumps({"redirects": list(map(_vercel_rule, rules))}, indent=2)]),
    why_not=_not_for_vercel,
    catches=_has_same_path,
    reach=Reach.HOST,
    most=2048,
)
WORDPRESS = Server(
    name="WordPress",
    files=("wordpress.csv",),
    # Without the 0, a source with brackets would be a pattern.
    texts=lambda rules: _table(
        ("source", "target", "regex", "code"), ((rule.address, rule.short_target, 0, 301) for rule in rules)
    ),
    why_not=_not_for_wordpress,
    catches=_is_loosely,
    is_imported=True,
)
SHOPIFY = Server(
    name="Shopify",
    files=("shopify.csv",),
    texts=lambda rules: _table(("Redirect from", "Redirect to"), ((rule.address, rule.short_target) for rule in rules)),
    why_not=_not_for_shopify,
    catches=lambda source, other: _is_loosely(source, other._replace(query="")),
    most=100_000,
    is_imported=True,
    note=say.UNPUBLISH_AT_SHOPIFY,
)
