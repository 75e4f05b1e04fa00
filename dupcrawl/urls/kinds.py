"""The patterns by which a URL hints at its kind of page. A page's own markup counts for more."""

import re
from urllib.parse import unquote

from dupcrawl.urls import syntax

ACTION = re.compile(
    r"[?&](?:(?:action|do)=(?:edit|submit|history|revisions|diff|info|raw|login|logout|register|resendpwd|lostpassword"
    r"|backlink|recent|index|media|search|purge|random\w*|export\w*|watch|add\w*)(?:&|$)"
    r"|(?:replytocom|add[-_]to[-_]\w+|oldid|diff|rev|returnto|redirect_to|redlink)=)|[/=]Special:"
    r"|/(?:reviews?|comments?)/(?:add|new|create|reply)/?(?:\?|$)",
    re.IGNORECASE,
)
SEARCH_PARAMETER = re.compile(r"s|q|search(?:[-_]?(?:query|terms?|word|text))?|query|keywords?", re.IGNORECASE)
SEARCH = re.compile(rf"[?&](?:{SEARCH_PARAMETER.pattern})=[^/&]*(?:&|$)", re.IGNORECASE)
SEARCH_PAGE = re.compile(
    r"/(?:(?:site|catalog|advanced)?[-_]?search(?:[-_/]?results?)?|suche|recherche|buscar|busqueda|ricerca|zoeken)"
    r"(?:\.\w+)?/?$",
    re.IGNORECASE,
)
_THANKS = r"thank[-_]?you|thanks|danke|merci|gracias|bedankt|success"
_FUNCTION = (
    r"(?:(?:wp-)?log[-_]?(?:in|out)|sign[-_]?(?:in|up|out)|register|basket|cart|checkout|(?:my-)?accounts?|wish-?list"
    r"|search|random|wp-admin|(?:lost|forgot|reset)[-_]password|password[-_]reset|user/password"
    r"|warenkorb|kasse|mein-konto|panier|connexion|mon-compte|mot-de-passe-oublie|carrito|carrello|winkelwagen)(?:\.\w+)?"
)
IN_A_FUNCTION = re.compile(rf"(?:/\w\w(?:[-_]\w\w)?)?/{_FUNCTION}(?:/|$)", re.IGNORECASE)
ENDS_IN_A_FUNCTION = re.compile(rf"/(?:{_FUNCTION}|edit|add|new|{_THANKS})/?$", re.IGNORECASE)
_LATER_PAGE = r"(?:/page/\d+)?/?(?:index\.html)?$"
ARCHIVE = re.compile(
    r"/(?:(?:(?:product-)?tags?|tagged|schlagwort|etiquette|etiqueta|authors?|autor|auteur)/[^/]+"
    r"|(?:19|20)\d\d/[01]\d(?:/[0-3]\d)?|archives?/(?:19|20)\d\d/\d)" + _LATER_PAGE,
    re.IGNORECASE,
)
MAYBE_AN_ARCHIVE = re.compile(rf"/(?:archives?|(?:19|20)\d\d(?:/\d\d?){{0,2}}){_LATER_PAGE}", re.IGNORECASE)
CATEGORY = re.compile(r"/(?:(?:product-)?categor(?:y|ies)|collections)/(?!.*\bproducts?/)", re.IGNORECASE)
PRODUCT = re.compile(r"/(?:products?|produkte?|produits?|productos?)/[^/?]", re.IGNORECASE)
FRAMES_A_FILE = re.compile(r"[?&]attachment_id=|[=:][^/&=]+\.(?:jpe?g|png|gif|webp|svg|pdf)(?:&|$)", re.IGNORECASE)
UNLINKED_ON_PURPOSE = re.compile(rf"/(?:lp|landing(?:-?pages?)?|ppc|ads?|campaigns?)[/-]|[/-](?:{_THANKS})/?$", re.I)
TAG = re.compile(r"/(?:tags?|tagged|label|topics?)/[^/]+/?$", re.IGNORECASE)

NAMES_A_ROUTE = re.compile(r"route|r|rt|view|page|main_page|controller|dispatch|task|act|module", re.IGNORECASE)
_ROUTE = re.compile(r"[a-z][\w/.|-]*", re.IGNORECASE)
ROUTE_TO_A_FUNCTION = re.compile(
    rf"(?:/(?:site|users?|auth|customer|affiliate|products?))?/(?:{_FUNCTION}|authentication|registration|password"
    r"|forgotten|reset|remind|compare|shopping_cart|create_account|password_forgotten|checkout_\w+|login_form)(?:/|$)",
    re.IGNORECASE,
)
ROUTE_TO_A_LIST = re.compile(r"/(?:category|categories/view|manufacturer/info)$", re.IGNORECASE)
ROUTE_TO_A_PRODUCT = re.compile(r"/(?:product|products/view|product_info|productdetails)$", re.IGNORECASE)


def route_of(url: str) -> str:
    """The path that a front controller reads from the query: /account/login for ?route=account/login. Else empty."""
    if "?" not in url:
        return ""
    values = (unquote(value) for name, value in syntax.parameters(url) if NAMES_A_ROUTE.fullmatch(name))
    return next(("/" + re.sub(r"[.|]", "/", value) for value in values if _ROUTE.fullmatch(value)), "")
