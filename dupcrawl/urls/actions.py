"""Whether a request for a URL may change something: end a session, fill a basket, delete an address."""

import re
from urllib.parse import unquote

from dupcrawl.urls import syntax
from dupcrawl.urls.private import carries_a_token

_LOGOUT = (
    r"(?:log|sign)[-_]?(?:out|off)|end[-_]?session"
    r"|abmelden|ausloggen|d[eé]connexion|uitloggen|cerrar[-_]sesi[oó]n|wyloguj"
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
_BASKET = r"cart|basket|bag|warenkorb|panier|wish[-_]?list|(?:product[-_])?compare|favou?rites?"
_FILLS = rf"(?:add|move)[-_]?(?:product[-_]?)?to[-_]?(?:{_BASKET})|(?:empty|clear)[-_]?(?:{_BASKET})|buy[-_]?now"
_EDITS_A_BASKET = r"add|addfromcart|update|change|clear|empty|remove|delete"


def _word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})", re.IGNORECASE)


_ENDS_A_SESSION = _word(rf"(?:(?:customer|user|account|member|wp|do)[-_]?)?(?:{_LOGOUT})")
_FILLS_A_BASKET = _word(_FILLS)
_IS_A_BASKET = _word(_BASKET)
_IS_A_BASKET_EDIT = _word(_EDITS_A_BASKET)
_IS_A_VERB = _word(rf"{_DESTROYS}|{_CHANGES}")
_IS_DESTRUCTIVE = _word(rf"(?:{_DESTROYS})(?:[-_]?(?:account|address|all|comment|item|order|post|product|user))?")
# These words also name a video's page or a list of what people follow.
_ALSO_SHOWS = _word("watch|like|follow|flag|vote|spam")
_NAMES_AN_ID = _word(r"(?:.*[-_])?(?:id|uid|key|token|email|item|hash)|[a-z]+id")
_IS_AN_ID = _word(r"\d+|(?=.*\d)[\da-f-]{16,}|(?=.*\d)(?=.*(?-i:[A-Z]))[\w=-]{16,}|id")
_NAMES_THE_ACTION = _word(r"(?:\w+[-_])?(?:action|act|do|task|cmd|command|op|mode|route|controller|main_page|ajax)|a|r")
_ACTS_BY_ITS_NAME = _word(
    rf"(?:\w+[-_])?(?:{_FILLS}|{_LOGOUT})|(?:{_DESTROYS}|undo|cancel)(?:[-_]\w+|id)?|order_again|apply_coupon"
)
_GUARDS_A_FORM = _word(r"_?(?:wp|ajax_)?nonce|\w*[cx]srf\w*|sesskey|form_key|authenticity_token|_token")
_MAY_ACT = re.compile(rf"(?:{_LOGOUT}|{_DESTROYS}|{_CHANGES}|{_BASKET}|buy[-_]?now)")
"""Every URL of a crawl is asked about, and nearly all have none of these words."""
_EXTENSION = re.compile(r"\.(?:php|aspx?|jsp|do|action|html?|cgi|js|json)$", re.IGNORECASE)
_WORDS = re.compile(r"[/.|:]")


def is_withheld(url: str, is_logged_in: bool, *, is_listed: bool = False, is_offered: bool = False) -> bool:
    """Whether a crawl must not request it. `is_offered` means that the site's own sitemap invites every crawler to it.

    A login can do more harm. With one, an unlisted URL is also withheld for a token, or for a verb without an id.
    """
    is_strict = is_logged_in and not is_listed
    if "?" in url and (_acts_by_its_query(url) or _has_a_form_guard(url)):
        return True
    if (is_logged_in or not is_offered) and _acts_by_its_path(url, needs_an_id=not is_strict):
        return True
    return is_strict and carries_a_token(url)


def is_a_scripts_action(method: str, url: str) -> bool:
    """A page's scripts also load content with POST and with a nonce, so neither of those tells."""
    if method == "GET" and syntax.split(url).path.endswith((".js", ".mjs", ".css")):
        return False
    return method in ("PUT", "PATCH", "DELETE") or _acts_by_its_query(url) or _acts_by_its_path(url, needs_an_id=True)


def _acts_by_its_query(url: str) -> bool:
    """As ?add-to-cart=7, ?action=trash and ?route=account/logout do."""
    for name, value in syntax.parameters(url):
        if _ACTS_BY_ITS_NAME.fullmatch(name):
            return True
        if _NAMES_THE_ACTION.fullmatch(name) and _is_a_command(_WORDS.split(unquote(value))):
            return True
    return False


def _has_a_form_guard(url: str) -> bool:
    """A site protects a link against forgery only if following it does something."""
    return any(_GUARDS_A_FORM.fullmatch(name) for name, _ in syntax.parameters(url))


def _acts_by_its_path(url: str, *, needs_an_id: bool) -> bool:
    """As /logout, /cart/add and /address/delete/7 do. A manual's /commands/delete has no id, and is a page."""
    path = unquote(syntax.split(url).path)
    if not _MAY_ACT.search(path.lower()):
        return False
    folders = _EXTENSION.sub("", path.rstrip("/")).split("/")
    has_an_id = any(_NAMES_AN_ID.fullmatch(name) for name, _ in syntax.parameters(url))
    if _ends_a_session_or_edits_a_basket(folders):
        return True
    for before, folder, after in zip(["", *folders], folders, [*folders[1:], ""], strict=False):
        is_verb = _IS_DESTRUCTIVE.fullmatch(folder) or _IS_A_VERB.fullmatch(folder)
        if is_verb and _IS_AN_ID.fullmatch(before) and not after:
            return True
        has_an_object = not needs_an_id or _IS_AN_ID.fullmatch(after) or (has_an_id and not after)
        if is_verb and has_an_object and not _ALSO_SHOWS.fullmatch(folder):
            return True
    return False


def _is_a_command(words: list[str]) -> bool:
    if _ends_a_session_or_edits_a_basket(words):
        return True
    parts = [part for word in words for part in (word, *re.split(r"[-_]", word))]
    return any(_IS_A_VERB.fullmatch(part) or _IS_DESTRUCTIVE.fullmatch(part) for part in parts)


def _ends_a_session_or_edits_a_basket(words: list[str]) -> bool:
    if any(_ENDS_A_SESSION.fullmatch(word) or _FILLS_A_BASKET.fullmatch(word) for word in words):
        return True
    # Magento has a folder between the two, as in /wishlist/index/add.
    return any(
        _IS_A_BASKET.fullmatch(word) and any(map(_IS_A_BASKET_EDIT.fullmatch, words[place + 1 : place + 3]))
        for place, word in enumerate(words)
    )
