"""Recognises a part of a URL that is named after a language or a market."""

import re

from dupcrawl import urls

# The usual ones only: most pairs of letters are the code of some language, and also of a US state or a product line.
_LANGUAGES = (
    "ar|bg|bn|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|it|ja|ko|lt|lv|nb|nl|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|vi|zh"
)
# As a folder without a country, these as often mean something else.
_ALSO_LANGUAGES = "ca|id|ms|no|uk"
_MARKETS = "at|au|be|br|ch|cn|cz|dk|eu|gb|ie|in|jp|kr|mx|nz|se|sg|tw|us|za"
_CODES = f"{_LANGUAGES}|{_ALSO_LANGUAGES}|{_MARKETS}"
_LOCALE = re.compile(rf"(?:{_CODES})(?:[-_](?:[a-z]{{2}}|han[st]))?|[a-z]{{2}}[-_](?:{_CODES})", re.IGNORECASE)


def is_locale(folder: str) -> bool:
    return _LOCALE.fullmatch(folder) is not None


def locales_in(url: str) -> list[str]:
    """Those in its host and path, as in de.shop.example, /de/a and /a.de.html, in lower case."""
    parts = re.split(r"[./]", urls.host_name(url) + urls.split(url).path)
    return [part.lower() for part in parts if is_locale(part)]


def is_a_home(url: str, base_path: str = "/") -> bool:
    """Of the site, or of one of its languages."""
    folder = urls.without_index_file(urls.split(url).path).removeprefix(base_path).strip("/")
    return not folder or is_locale(folder)


def language_of_folder(folder: str) -> str | None:
    if not is_locale(folder):
        return None
    first, second = folder[:2].lower(), folder[3:]
    # /de-ch/ is German, and so is /ch-de/. A second part in capitals is a country: /ca-ES/ is Catalan.
    language = next((code for code in (first, second) if code in _LANGUAGES.split("|")), None)
    return language or (first if second and first in _ALSO_LANGUAGES.split("|") else None)


def without_locale(url: str) -> str:
    """Less the first folder that is named after a language or a market."""
    parts = url.split("/")
    folder = next((place for place in range(3, len(parts) - 1) if is_locale(parts[place])), None)
    return url if folder is None else "/".join(parts[:folder] + parts[folder + 1 :])
