"""Whether a URL belongs to one person: it carries a token or an email address, or shows that person's order."""

import re
from urllib.parse import unquote

from dupcrawl.urls import syntax
from dupcrawl.urls.queries import is_session_id, without_session_in_path

_SECRET_NAME = re.compile(
    r"(?!.*(?:page|next|continuation|cursor)).*token.*|.*(?:secret|passw|signature|nonce|api_?key|credential).*"
    r"|(?:.*[-_])?(?:e-?mail|pwd|otp|jwt)|(?:order|reset|access|login|auth|preview|activation)[-_]?(?:key|code|hash|id)"
    r"|payment_intent|payerid|order_?(?:number|no)",
    re.IGNORECASE,
)
_SECRET_IF_RANDOM = re.compile(
    r"(?:.*[-_])?(?:key|code|hash|auth|sig|ticket|state|invite|share|preview|uuid|guid)|[khtu]", re.IGNORECASE
)
_RANDOM = re.compile(r"(?=.*(?:\d|[a-z][A-Z].*[a-z][A-Z]))(?=.*[a-zA-Z])(?![a-z\d]+(?:[-_][a-z]+){2,}$)[\w+/=.:-]{12,}")
_JWT = re.compile(r"\beyJ[\w-]{8,}\.[\w-]{8,}")
_EMAIL = re.compile(r"(?<![@\w.+-])[\w.+-]{1,64}@(?!\dx\.)[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b", re.IGNORECASE)
_LEADS_TO_A_TOKEN = re.compile(
    r"(?:.*[-_])?(?:reset|password|verify|verification|confirm\w*|activat\w+|unsubscribe|invit\w+|magic|tokens?|preview"
    r"|orders?|checkouts?|invoices?|receipts?|bookings?|downloads?|login|auth)(?:[-_]\w+)?",
    re.IGNORECASE,
)
_TOKEN_IN_A_PATH = re.compile(r"[\da-f-]{20,}|(?=.*\d)(?:[a-z\d]{1,8}-)?[a-zA-Z\d]{20,}|(?=.*\d)(?=.*[A-Z])[\w=-]{20,}")
_OWN_RECORD = re.compile(
    r"^(?:/\w\w(?:[-_]\w\w)?)?/(?:my|my-?account|accounts?|customer|checkout)/(?:[^/]+/)*\d+(?:/|$)"
    r"|/(?:order-received|order-pay|view-order)/\d",
    re.IGNORECASE,
)
_TOKEN_WITHIN = 2
"""So many folders after the one that says what the token is for."""


def is_private(url: str) -> bool:
    """It also takes a path with its query."""
    return carries_a_token(url) or _OWN_RECORD.search(_path_of(url)) is not None


def carries_a_token(url: str) -> bool:
    plain = unquote(url)
    if ("@" in plain and _EMAIL.search(plain)) or _JWT.search(plain) or without_session_in_path(url) != url:
        return True
    for name, value in syntax.parameters(url):
        is_secret_if_random = _SECRET_IF_RANDOM.fullmatch(name) or is_session_id(name)
        if value and (_SECRET_NAME.fullmatch(name) or (is_secret_if_random and _RANDOM.fullmatch(unquote(value)))):
            return True
    folders = _path_of(plain).split("/")
    return any(
        _TOKEN_IN_A_PATH.fullmatch(folder)
        and any(map(_LEADS_TO_A_TOKEN.fullmatch, folders[max(0, place - _TOKEN_WITHIN) : place]))
        for place, folder in enumerate(folders)
    )


def _path_of(url: str) -> str:
    return url.partition("?")[0] if url.startswith("/") else syntax.split(url).path
