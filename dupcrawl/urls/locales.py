"""Which language or market a URL is for, and whether it is the home page of the site or of one of those."""

import re
from collections import Counter
from functools import lru_cache
from urllib.parse import unquote

from dupcrawl.urls import syntax
from dupcrawl.urls.domains import registered_domain

# The usual ones only: most pairs of letters are the code of some language, and also of a US state or a product line.
_LANGUAGES = (
    "ar|bg|bn|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|it|ja|ko|lt|lv|nb|nl|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|vi|zh"
)
# As a folder without a country, these as often mean something else.
_ALSO_LANGUAGES = "ca|id|ms|no|uk"
_MARKETS = "at|au|be|br|ch|cn|cz|dk|eu|gb|ie|in|jp|kr|mx|nz|se|sg|tw|us|za"
_CODES = f"{_LANGUAGES}|{_ALSO_LANGUAGES}|{_MARKETS}"
_LOCALE = re.compile(rf"(?:{_CODES})(?:[-_](?:[a-z]{{2}}|han[st]))?|[a-z]{{2}}[-_](?:{_CODES})", re.IGNORECASE)
_ID_FOLDER = re.compile(r"(?<=.)/id/(?=\d)")
"""Magento's routes have one, and it is not Indonesian."""
_LIKE_A_CODE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2,3})?", re.IGNORECASE)
_SPELLED_OUT = re.compile(
    r"english|deutsch|german|fran[cç]ais|french|espa[nñ]ol|spanish|italiano|italian|nederlands|dutch|portugu[eê]se?|polski"
    r"|svenska|dansk|norsk|suomi|cymraeg|welsh|gaeilge|catal[aà]n?|chinese|japanese|korean|russian|arabic|turkish"
    r"|eng|deu|ger|fra|fre|esp|spa|ita|nld|rus|jpn|chn|usa|aus|intl|international|global|europe|asia|emea|apac|latam"
    r"|australia|austria|[oö]e?sterreich|belgium|belgique|bra[sz]il|canada|china|denmark|deutschland|france|germany|india"
    r"|ireland|ital(?:y|ia)|japan|mexico|nederland|netherlands|new-?zealand|norway|poland|portugal|schweiz|singapore"
    r"|south-?africa|spain|espa[nñ]a|suisse|sweden|switzerland|united-?(?:kingdom|states)",
    re.IGNORECASE,
)
_CHOOSES_A_LOCALE = re.compile(
    r"_*(?:(?:\w+_|set|ui)?lang(?:uage)?(?:[-_]?(?:code|id))?|locale|hl|lng|country|region|market|store)|L"
)
_SETS_A_CHOICE = re.compile(
    r"(?:(?:set|switch|change|select)[-_]?)?(?:lang(?:uage)?|locale|lng|hl|currency|country)", re.I
)
_LONGEST_CODE = len("zh-hant")


@lru_cache(4096)
def is_locale(folder: str) -> bool:
    return _LOCALE.fullmatch(folder) is not None


def may_be_locale(folder: str) -> bool:
    """Whether it has the form of a code. /cy/ is Welsh on one site and Cyprus on another, and /go/ is neither."""
    return _LIKE_A_CODE.fullmatch(folder) is not None


def names_a_locale(folder: str) -> bool:
    """Whether it spells a language or a country out, as /deutsch/ and /australia/ do."""
    return _SPELLED_OUT.fullmatch(unquote(folder)) is not None


# Each pair of pages asks several times, and a page is in many pairs.
@lru_cache(4096)
def locales_in(url: str) -> tuple[str, ...]:
    """The codes in de.shop.example, /de/a, /a.de.html and /a?lang=de, in lower case. /about/us has none."""
    *folders, name = _ID_FOLDER.sub("/", syntax.split(url).path).strip("/").split("/")
    parts = [*syntax.host_name(url).split("."), *folders, *name.split(".")[1 if folders else 0 :]]
    chosen = [value for parameter, value in syntax.parameters(url) if _CHOOSES_A_LOCALE.fullmatch(parameter)]
    return tuple(part.lower() for part in (*filter(is_locale, parts), *chosen))


def first_folder_if_locale(url: str) -> str:
    folder = syntax.split(url).path[1:].partition("/")[0]
    return folder if is_locale(folder) else ""


def are_local_versions(url: str, other: str, shared_language: str | None) -> bool:
    """Whether the URLs name different languages or markets. `shared_language` is what both pages declare, if alike."""
    ours, theirs = Counter(locales_in(url)), Counter(locales_in(other))
    only_ours, only_theirs = ours - theirs, theirs - ours
    if (only_ours and only_theirs) or _are_country_domains(url, other):
        return True
    extra = {code.replace("_", "-") for code in only_ours or only_theirs}
    # /en/a is just another address of /a if both pages declare English.
    return bool(extra - {shared_language, (shared_language or "").partition("-")[0]})


def is_a_switch(url: str, target: str, language: str | None) -> bool:
    """Whether a URL that leads to `target`, a page in `language`, is there to choose a language, market or currency."""
    steps = syntax.split(url).path.strip("/").split("/")[-2:]
    settings = [*syntax.parameters(url), *([steps] if len(steps) == 2 and len(steps[1]) <= _LONGEST_CODE else [])]
    chosen = {value.lower() for name, value in settings if value and _SETS_A_CHOICE.fullmatch(name)}
    # A choice that the target's URL does not show is kept in a cookie, which a direct link would not set.
    if not chosen.issubset(re.split("[/?&=.]", target.lower())):
        return True
    # Without a declared language, /en/a is taken for an old address of /a.
    return bool(language or (locales_in(url) and locales_in(target))) and are_local_versions(url, target, language)


def _are_country_domains(url: str, other: str) -> bool:
    hosts = syntax.host_name(url), syntax.host_name(other)
    endings = {host.rpartition(".")[2] for host in hosts}
    if len(endings) == 1 or not any(map(may_be_locale, endings)):
        return False
    return len({registered_domain(host).partition(".")[0] for host in hosts}) == 1


def is_home(url: str, base_path: str = "/") -> bool:
    """Whether it is the home page of the site, or of one of the site's languages."""
    _, _, path, query = syntax.split(syntax.without_tracking(url))
    folder = syntax.without_index_file(path).removeprefix(base_path).strip("/")
    return not query and (not folder or is_locale(folder))


@lru_cache(4096)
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
