"""Whether a request for a URL may change something: end a session, fill a basket, delete an address."""

import re
from functools import lru_cache
from itertools import chain
from urllib.parse import unquote

from dupcrawl.urls import syntax
from dupcrawl.urls.private import carries_a_token

_LOGOUT = (
    r"(?:log|sign)[-_]?(?:out|off)|end[-_]?session"
    r"|abmelden|ausloggen|d[eé]connexion|uitloggen|cerrar[-_]sesi[oó]n|wyloguj|logga-ut|sair|salir|esci"
)
_DESTROYS = (
    r"del|delete|remove|destroy|(?:un)?trash|purge|revoke|unsubscribe|opt[-_]?out|deactivate|unpublish"
    r"|l(?:ö|oe)schen|entfernen|supprimer|eliminar|verwijderen|usun"
)
_CHANGES = (
    r"cancel|(?:un)?approve|reject|accept|decline|confirm|activate|disable|enable|toggle|restore|revert|rollback|publish"
    r"|reorder|(?:up|down|un)?vote|(?:un|dis)?like|(?:un)?follow|(?:un)?watch|subscribe|(?:un)?flag|(?:un)?spam|(?:un)?ban"
    r"|mark[-_]?(?:as[-_]?|all[-_]?)?(?:un)?read|set[-_]?default|impersonate|switch[-_]?(?:to[-_]?)?user"
)
_OBJECT = r"(?:account|address|all|comment|coupon|id|item|order|post|product|user|from[-_]?\w+)"
_BASKET = (
    r"cart|basket|(?:shopping-?)?bag|warenkorb"
    r"|panier|carrito|carrello|koszyk|winkelwagen|line-item|wish[-_]?list|(?:product[-_])?compare|favou?rites?"
)
_FILLS = rf"(?:add|move)[-_]?(?:product[-_]?)?(?:to|2)[-_]?(?:{_BASKET})|(?:empty|clear)[-_]?(?:{_BASKET})"
_EDITS_A_BASKET = (
    r"agregar|aggiungi|ajouter|hinzuf(?:ue|ü)gen|dodaj|toevoegen|couponpost"
    r"|(?:add|update|change|remove|delete)(?:[-_]?(?:item|product|fromcart)s?)?|empty|\d+:\d+(?:,.*)?"
)


def _word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})", re.IGNORECASE)


_ENDS_A_SESSION = _word(rf"(?:special:)?(?:(?:customer|user|account|member|wp|do|my)[-_]?)?(?:{_LOGOUT})")
_FILLS_A_BASKET = _word(_FILLS)
_IS_A_BASKET = _word(_BASKET)
_IS_A_BASKET_EDIT = _word(_EDITS_A_BASKET)
_IS_A_VERB = _word(rf"{_DESTROYS}|{_CHANGES}")
_IS_DESTRUCTIVE = _word(rf"(?:{_DESTROYS}|cancel)(?:[-_]?{_OBJECT})?|add[-_]?(?:product|item)|buy_now|deleteconfirmed")
# These words also name a video's page or a list of what people follow.
_ALSO_SHOWS = _word("watch|like|follow|flag|vote|spam")
_NAMES_AN_ID = _word(r"(?:.*[-_])?(?:id|uid|key|token|email|item|hash)|[a-z]+id")
_IS_AN_ID = _word(r"\d+|(?=.*\d)[\da-f-]{16,}|(?=.*\d)(?=.*(?-i:[A-Z]))[\w=-]{16,}|id")
_NAMES_THE_ACTION = _word(
    r"(?:\w+[-_])?(?:action|act|do|task|cmd|command|op|mode|route|controller|main_page|ajax)|a|r|logintype|.+\[action\]"
)
_ACTS_BY_ITS_NAME = _word(
    rf"(?:\w+[-_]|my)?(?:{_FILLS}|{_LOGOUT})|(?:{_DESTROYS}|undo|cancel)(?:[-_]?{_OBJECT})?|order_again|apply_coupon"
    r"|buy[-_]?now|(?:un)?watch|bookmark|mark|vote|.*cart.*\[action\]"
)
_GUARDS_A_FORM = _word(r"_?(?:wp|ajax_)?nonce|\w*[cx]srf\w*|sesskey|form_key|authenticity_token|_token")
_MAY_ACT = re.compile(rf"(?:{_LOGOUT}|{_DESTROYS}|{_CHANGES}|{_BASKET}|add)")
_BACK_OFFICE = re.compile(r"/wp-admin/|^(?:/\w\w)?/(?:admin|administrator|backend|typo3)(?:/|$)", re.IGNORECASE)
"""There even a form does something when it is opened, such as to create a draft or to lock a post."""
_EMPTIES_A_BASKET = re.compile(r"/(?:cart|basket)/clear\b", re.IGNORECASE)
_EXTENSION = re.compile(r"\.(?:php|aspx?|jsp|do|action|html?|cgi|js|json)$", re.IGNORECASE)
_WORDS = re.compile(r"[/.|:]")


def is_withheld(url: str, is_logged_in: bool, *, is_listed: bool = False, is_offered: bool = False) -> bool:
    """Whether a crawl must not request it. `is_offered` means that the site's own sitemap invites every crawler to it.

    A login can do more harm. With one, an unlisted URL is also withheld for a token, a verb without an id, or
    its place in the back office.
    """
    is_strict = is_logged_in and not is_listed
    if "?" in url and (_acts_by_its_query(url) or has_a_form_guard(url)):
        return True
    if (is_logged_in or not is_offered) and _acts_by_its_path(url, needs_an_id=not is_strict):
        return True
    return is_strict and (carries_a_token(url) or _BACK_OFFICE.search(syntax.split(url).path) is not None)


def is_a_scripts_action(method: str, url: str) -> bool:
    """A page's scripts also load content with POST and with a nonce, so neither of those tells."""
    if method == "GET" and syntax.split(url).path.endswith((".js", ".mjs", ".css")):
        return False
    return method in ("PUT", "PATCH", "DELETE") or _acts_by_its_query(url) or _acts_by_its_path(url, needs_an_id=True)


def _acts_by_its_query(url: str) -> bool:
    """As ?add-to-cart=7, ?action=trash and ?route=account/logout do."""
    parameters = syntax.parameters(url)
    # As in /cart.php?a=add and ?controller=cart&add=1, where the basket and the verb stand apart.
    words = [*_WORDS.split(syntax.split(url).path), *chain.from_iterable(parameters)]
    if any(map(_IS_A_BASKET.fullmatch, words)) and any(map(_IS_A_BASKET_EDIT.fullmatch, chain(*parameters))):
        return True
    for name, value in parameters:
        if _ACTS_BY_ITS_NAME.fullmatch(name) or unquote(value).lower() == "special:userlogout":
            return True
        if _NAMES_THE_ACTION.fullmatch(name) and _is_a_command(_WORDS.split(unquote(value))):
            return True
    return False


def has_a_form_guard(url: str) -> bool:
    """A site protects a link against forgery only if following it does something."""
    return any(_GUARDS_A_FORM.fullmatch(name) for name, _ in syntax.parameters(url))


@lru_cache(10_000)
def _may_act(folder: str) -> bool:
    """Every URL of a crawl is asked about. Nearly all have none of these words, and they share their folders."""
    return _MAY_ACT.search(folder.lower()) is not None


def _acts_by_its_path(url: str, *, needs_an_id: bool) -> bool:
    """As /logout, /cart/add and /address/delete/7 do. A manual's /commands/delete has no id, and is a page."""
    path = unquote(syntax.split(url).path)
    if not any(map(_may_act, path.split("/"))):
        return False
    folders = _EXTENSION.sub("", path.rstrip("/")).split("/")
    has_an_id = any(_NAMES_AN_ID.fullmatch(name) for name, _ in syntax.parameters(url))
    if _ends_a_session_or_edits_a_basket(folders) or _EMPTIES_A_BASKET.search(path):
        return True
    for before, folder, after in zip(["", *folders], folders, [*folders[1:], ""], strict=False):
        is_verb = _IS_DESTRUCTIVE.fullmatch(folder) or _IS_A_VERB.fullmatch(folder)
        if is_verb and _IS_AN_ID.fullmatch(before) and not after and (folder != "watch" or not needs_an_id):
            return True
        has_an_object = not needs_an_id or _IS_AN_ID.fullmatch(after) or (has_an_id and not after)
        if is_verb and has_an_object and not _ALSO_SHOWS.fullmatch(folder):
            return True
    return False


def _is_a_command(words: list[str]) -> bool:
    if _ends_a_session_or_edits_a_basket(words):
        return True
    # With an underscore it is a function's name, as in delete_post. With a hyphen it may be a slug.
    parts = [part for word in words for part in (word, *word.split("_"))]
    return any(_IS_A_VERB.fullmatch(part) or _IS_DESTRUCTIVE.fullmatch(part) for part in parts)


def _ends_a_session_or_edits_a_basket(words: list[str]) -> bool:
    if any(_ENDS_A_SESSION.fullmatch(word) or _FILLS_A_BASKET.fullmatch(word) for word in words):
        return True
    # Magento has a folder between the two, as in /wishlist/index/add.
    return any(
        _IS_A_BASKET.fullmatch(word) and any(map(_IS_A_BASKET_EDIT.fullmatch, words[place + 1 : place + 3]))
        for place, word in enumerate(words)
    )
