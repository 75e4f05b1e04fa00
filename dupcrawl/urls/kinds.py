"""The patterns by which a URL hints at its kind of page. A page's own markup counts for more."""

import re

ACTION = re.compile(
    r"[?&](?:(?:action|do)=(?:edit|submit|history|revisions|diff|info|raw|login|logout|register|resendpwd|lostpassword"
    r"|backlink|recent|index|media|search|purge|random\w*|export\w*|watch|add\w*)(?:&|$)"
    r"|(?:replytocom|add[-_]to[-_]\w+|oldid|diff|rev|returnto|redirect_to|redlink)=)|[/=]Special:"
    r"|/(?:reviews?|comments?)/(?:add|new|create|reply)/?(?:\?|$)",
    re.IGNORECASE,
)
SEARCH = re.compile(r"[?&](?:s|q|search|query|keywords?)=[^/&]*(?:&|$)", re.IGNORECASE)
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
