"""Recognises the few words with which a site says that it is down."""

import re
from urllib.parse import unquote

FULL_PAGE_WORDS = 100
"""A notice has fewer."""

_NOTICE = re.compile(
    "|".join(
        (
            r"(?:down|closed|offline|unavailable) for (?:\w+ )?maintenance|under(?:going)? (?:\w+ )?maintenance",
            r"(?:scheduled|planned) maintenance|maintenance (?:mode|in progress)|^maintenance\W*$",
            r"\bbe (?:right back|back (?:up |online )?(?:soon|shortly|in a))|back (?:online )?(?:soon|shortly)",
            r"(?:temporarily|currently|briefly|service) (?:unavailable|offline|down)|try again later",
            r"too many requests|rate[- ]limit(?:ed| exceeded| reached)|request (?:was )?throttled|zu viele anfragen",
            r"trop de requêtes|demasiadas (?:solicitudes|peticiones)",
            r"error establishing a database connection|bad gateway|internal server error",
            r"wartungs(?:arbeiten|modus)|vorübergehend nicht (?:verfügbar|erreichbar)",
            r"en (?:maintenance|mantenimiento)|em manutenção|in manutenzione|in onderhoud",
            r"przerwa techniczna|технические работы|メンテナンス中|[维維][护護]中|점검 중",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_DIGIT = re.compile(r"\d")


def without_numbers(text: str) -> str:
    """Error pages show the time, or a number for the request."""
    return " ".join([word for word in text.split() if word.isalpha() or not _DIGIT.search(word)])


def wording_of(words: str, url: str) -> int:
    """Equal for texts that differ only in numbers, and in repeating their own URL."""
    echoed = set(re.split(r"[^\w'-]+", unquote(url).lower()))
    return hash(tuple(word for word in without_numbers(words).split() if word not in echoed))


def is_titled_as_a_notice(title: str | None, heading: str | None) -> bool:
    """In a product's text, "currently unavailable" is about the stock."""
    return says_it_is_down(title, heading or "")


def says_it_is_down(title: str | None, text: str) -> bool:
    """Only for a short page. An article may well be about maintenance."""
    return _NOTICE.search(f"{title or ''}\n{text}") is not None
