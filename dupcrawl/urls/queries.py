"""What a query parameter does, as far as its name tells."""

import re

from dupcrawl import urls

_PICKS_A_PAGE = re.compile(
    r"(?:.*[_-])?(?:id|sku|slug)|p|[a-z]id|(?:product|article|item|post|page|news|topic|thread)(?:id)?|title",
    re.IGNORECASE,
)
_ONLY_FILTERS = re.compile(
    r"page|sid|(?:brand|colou?r|size|manufacturer|vendor|filter|sort|attribute|store|session)s?[_-]id", re.IGNORECASE
)
_SESSION = re.compile(r"\w*sess(?:ion)?[_-]?(?:id|key|token)\w*|session|sid|oscsid|zenid|cfid|cftoken", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";(jsessionid|phpsessid|sid)=[^/?]*|/\((S)\(\w+\)\)", re.IGNORECASE)


def picks_a_page(name: str) -> bool:
    """Then the URL without the parameter is another page, and not this one unsorted or unfiltered."""
    return bool(_PICKS_A_PAGE.fullmatch(name)) and not _ONLY_FILTERS.fullmatch(name)


def without_view(url: str) -> str:
    """The URL less the parameters that may only sort, filter or track."""
    return urls.without_parameters(url, lambda name: not picks_a_page(name))


def is_session_id(name: str) -> bool:
    return _SESSION.fullmatch(name) is not None


def session_ids(url: str) -> list[str]:
    """The names of those in its query or its path."""
    in_path = [java or dotnet for java, dotnet in _SESSION_IN_PATH.findall(url)]
    return sorted({*in_path, *(name for name, _ in urls.parameters(url) if is_session_id(name))})


def address_of(url: str) -> str:
    """Equal for the spellings of one address, whatever session id they carry in their paths."""
    if ";" in url or "(" in url:
        url = _SESSION_IN_PATH.sub("", url)
    return urls.variant_key(url)
