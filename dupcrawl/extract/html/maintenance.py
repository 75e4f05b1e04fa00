"""Recognises the few words with which a site says that it is down."""

import re

FULL_PAGE_WORDS = 100
"""A notice has fewer."""

_NOTICE = re.compile(
    "|".join(
        (
            r"(?:down|closed|offline|unavailable) for (?:\w+ )?maintenance|under(?:going)? (?:\w+ )?maintenance",
            r"(?:scheduled|planned) maintenance|maintenance (?:mode|in progress)|^maintenance\W*$",
            r"\bbe (?:right back|back (?:up |online )?(?:soon|shortly|in a))|back (?:online )?(?:soon|shortly)",
            r"(?:temporarily|currently|briefly|service) (?:unavailable|offline|down)|try again later",
            r"error establishing a database connection|bad gateway|internal server error",
            r"wartungs(?:arbeiten|modus)|vorübergehend nicht (?:verfügbar|erreichbar)",
            r"en (?:maintenance|mantenimiento)|em manutenção|in manutenzione|in onderhoud",
            r"przerwa techniczna|технические работы|メンテナンス中|[维維][护護]中|점검 중",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)


def says_it_is_down(title: str | None, text: str) -> bool:
    """Only for a short page. An article may well be about maintenance."""
    return _NOTICE.search(f"{title or ''}\n{text}") is not None
