"""The controls with which a visitor buys what a page shows."""

import re
from collections import Counter
from itertools import islice

from dupcrawl.extract.html.parsing import Element

_BASKET = r"(?:cart|basket|bag|warenkorb|panier|carrito|carrello|carrinho|winkelwagen|koszyk)"
ADDS_TO_BASKET = re.compile(rf"{_BASKET}[-_/.]?add|add[-_]?(?:to[-_]?)?{_BASKET}", re.IGNORECASE)
_NAMES_BUYING = re.compile(
    rf"{ADDS_TO_BASKET.pattern}|(?<![a-z])(?:qty|quantity|buy|(?:btn|button)[-_]{_BASKET})(?![a-z])", re.IGNORECASE
)
_SAYS_BUY = re.compile(
    rf"\b{_BASKET}|\b(?:buy|kaufen|acheter|comprar|acquista|kopen|bestellen|köp|køb|kjøp|kup|koupit|купить|sold out)\b"
    r"|cesta|sepete|košík|varukorg|kurv|корзин|カート|购物车|購物車|장바구니|السلة",
    re.IGNORECASE,
)
_LONGEST_LABEL = 40
_MOST_CONTROLS = 300
_MOST_OF_ONE_ITEM = 2
"""A page may have its button twice, for wide and for narrow screens."""


def has_a_basket_form(container: Element) -> bool:
    return any(ADDS_TO_BASKET.search(f"{form.get('action')} {form.get('id')}") for form in container.iter("form"))


def adds_one_item(container: Element) -> bool:
    """Whether just one button is named for adding to the basket, as on a product whose price a script fills in."""
    buttons = islice(container.iter("button"), _MOST_CONTROLS)
    named = [one for one in buttons if ADDS_TO_BASKET.search(f"{one.get('name')} {one.get('id')} {one.get('class')}")]
    return 0 < len(named) <= _MOST_OF_ONE_ITEM


def sells_one_item(container: Element) -> bool:
    """Whether it has a control for buying that is not repeated, as that of a card in a list is."""
    controls = islice(container.iter("form", "button", "input", "select"), _MOST_CONTROLS)
    alike = Counter((one.tag, one.get("class"), one.get("name")) for one in controls if _is_for_buying(one))
    return any(count <= _MOST_OF_ONE_ITEM for count in alike.values())


def _is_for_buying(control: Element) -> bool:
    if _NAMES_BUYING.search(" ".join(control.get(name, "") for name in ("name", "id", "class", "action"))):
        return True
    if control.tag == "button":
        label = "".join(control.itertext()).strip()
    else:
        label = control.get("value", "") if control.get("type") in ("submit", "button") else ""
    return len(label) <= _LONGEST_LABEL and _SAYS_BUY.search(label) is not None
