"""Pages with the parts that real templates have, for the tests of decisions."""

import json

from sites import markup, prose
from stored import canonical, raw

TEXT = markup(prose("shared text"))


def data(kind, **fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": kind, **fields})}</script>'


def published(day):
    return f'<meta property="article:published_time" content="{day}T09:00:00Z">'


def links(*paths):
    return "".join(f'<a href="{path}">Open</a> ' for path in paths)


def shown(name="Knots", main="", *, text=TEXT, head="", side="", names=None, lang="", menu="", title=None, **more):
    """`main` stands between the heading and the text, and `side` after the main element."""
    head = f"<title>{title or name} | Harbour</title>{head}{canonical(names) if names else ''}"
    body = f"<nav>{menu}</nav><main><h1>{name}</h1>{main}{text}</main>{side}<footer>Imprint</footer>"
    return raw(f'<html lang="{lang}"><head>{head}</head><body>{body}</body></html>', **more)


def product(name="Shirt", sku="1", main="", head="", **more):
    form = f'<form action="/cart/add"><input type="hidden" name="id" value="{sku}"><button>Buy</button></form>'
    return shown(name, form + main, head=head + data("Product", name=name, sku=sku), **more)


def listing(name, items, **more):
    cards = "".join(
        f'<li><h3><a href="/item-{n}">Item number {n} of ours</a></h3><p>{n} euros a piece</p></li>' for n in items
    )
    return shown(name, text=f"<ul>{cards}</ul>", **more)


def others(count=5, side=lambda _number: "", **more):
    """Pages with texts of their own."""
    return {
        f"/other-{n}": shown(f"Other {n}", text=markup(prose(f"other {n}")), side=side(n), **more) for n in range(count)
    }


def linking(*paths):
    return {"/index-page": shown("Index", links(*paths), text=markup(prose("index")))}
