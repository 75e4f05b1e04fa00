"""Writes the tables that the Redirection plugin of WordPress and Shopify import."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.messages import servers as say
from dupcrawl.servers.campaigns import TAG, own_parameters, separator_after
from dupcrawl.servers.server import Redirect, Server, SiteRules

_WORDPRESS_HEADING = ("source", "target", "regex", "code")
_LONGEST_ROW = 4980
_MOST_PATTERNS = 500
"""Redirection loads every pattern for every request, and overlooks redirects once there are some thousands."""
_ALTERED_ON_IMPORT = re.compile(r"%(?:[01].|2[2356]|3[CEF]|5C|7F)")
_REFUSED_BY_SHOPIFY = re.compile(
    r"/(?:(?:apps|application|carts?|orders|services|shop|collections/(?:vendors|types))(?:/|$)"
    r"|(?:a|community|tools)/|(?:products|collections(?:/all)?)/?$|collections/[^/]+/[^/]+/?$)",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"(?:/[a-z]{2}(?:-[a-z]+)?)?(?:/collections/[^/]+)?/products/([^/]+)/?")


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Every cell begins with a slash, a caret or a scheme, so none is a formula. Importers take no byte order mark."""
    text = io.StringIO()
    csv.writer(text).writerows([heading, *rows])
    return text.getvalue()


def _folded(path: str) -> str:
    return unquote(path).lower().rstrip("/")


def _wordpress_catches(source: urls.Parts, other: urls.Parts) -> bool:
    """Redirection may ignore case and the trailing slash, and it ignores the order of the parameters."""
    ours, theirs = ({*filter(None, url.query.lower().split("&"))} for url in (source, other))
    return _folded(source.path) == _folded(other.path) and ours in (theirs, {*own_parameters(other.query.lower())})


def _campaign_rows(rules: Iterable[Redirect]) -> Iterator[tuple[str, str, int, int]]:
    """A plain row matches its exact query or, by a setting, any query. Only a pattern can tell a campaign's."""
    tags = f"{TAG}(?:&{TAG})*"
    for rule in rules:
        path, _, query = rule.address.partition("?")
        # Redirection tests a pattern on the decoded query, but takes the captures from the query as it was sent.
        if rule.is_tagged or "%" in query or _ALTERED_ON_IMPORT.search(path):
            continue
        own = _literal(query)
        rest = f"(?!{own}$)((?:{TAG}&)*){own}(?:&({tags}))?" if own else f"({tags})"
        pattern = rf"^{_literal(unquote(path))}\?{rest}$"
        target = rule.short_target.replace("$", r"\$") + separator_after(rule.target) + ("$1$2" if own else "$1")
        if len(f"{pattern}{target}".encode()) <= _LONGEST_ROW:
            yield pattern, target, 1, 301


def _literal(text: str) -> str:
    return re.sub(r"[.?*+$^|(){}\[\]]", r"\\\g<0>", text).replace(" ", r"\x20")


def _wordpress(rules: SiteRules) -> tuple[str, str]:
    # Without the 0, a source with brackets would be a pattern.
    plain = ((rule.address, rule.short_target, 0, 301) for rule in rules.new())
    return _table(_WORDPRESS_HEADING, plain), _table(_WORDPRESS_HEADING, _campaign_rows(rules.new(_MOST_PATTERNS)))


def _wordpress_note(rules: SiteRules) -> str | None:
    new, with_pattern = len(rules.new()), sum(1 for _ in _campaign_rows(rules.new(_MOST_PATTERNS)))
    return say.wordpress_imports(new - with_pattern) if new else None


def _shopify_catches(source: urls.Parts, other: urls.Parts) -> bool:
    return not source.query and len({_folded(url.path).removesuffix(".html") for url in (source, other)}) == 1


def _not_for_shopify(rule: Redirect) -> str | None:
    if "?" in rule.source:
        return say.NO_QUERIES
    if max(len(rule.address), len(rule.short_target)) > 1024 or _REFUSED_BY_SHOPIFY.match(rule.address):
        return say.PATH_NOT_ALLOWED
    old, new = (_PRODUCT.fullmatch(address.partition("?")[0].lower()) for address in (rule.address, rule.short_target))
    return say.SAME_PRODUCT if old and new and old[1] == new[1] else None


WORDPRESS = Server(
    name="WordPress",
    files=("wordpress.csv", "wordpress-campaigns.csv"),
    texts=_wordpress,
    why_not=lambda rule: say.ROW_TOO_LONG if len(rule.source + rule.target) > _LONGEST_ROW else None,
    catches=_wordpress_catches,
    note=_wordpress_note,
    is_imported=True,
)
SHOPIFY = Server(
    name="Shopify",
    files=("shopify.csv",),
    texts=lambda rules: [
        _table(("Redirect from", "Redirect to"), ((rule.address, rule.short_target) for rule in rules.new()))
    ],
    why_not=_not_for_shopify,
    catches=_shopify_catches,
    most=100_000,
    note=lambda rules: say.ONLY_WITHOUT_A_PAGE if rules.new() else None,
    is_imported=True,
)
