"""Pages whose URLs say that they are for different languages or countries, with or without hreflang."""

from collections import Counter

from rapidfuzz.distance import Prefix

from dupcrawl import urls
from dupcrawl.decide.path_causes import by_path
from dupcrawl.model.causes import Cause, CauseKind, Remedy
from dupcrawl.model.hreflang_codes import normalised_code
from dupcrawl.model.page import Page
from dupcrawl.urls.domains import registered_domain
from dupcrawl.urls.locales import locales_in, without_locale


def are_local_versions(page: Page, other: Page) -> bool:
    """It errs towards yes, as with /about/us, because a wrong redirect costs more than a missing one."""
    ours, theirs = (Counter(locales_in(one.url)) for one in (page, other))
    only_ours, only_theirs = ours - theirs, theirs - ours
    if only_ours and only_theirs:
        return True
    extra = set(map(normalised_code, only_ours or only_theirs))
    language, their_language = (normalised_code(one.signals.language or "") for one in (page, other))
    # /en/a is just another address of /a if both declare English.
    if language == their_language:
        extra -= {language, language.partition("-")[0]}
    return bool(extra)


def by_place(page: Page, other: Page, is_copy: bool) -> Cause | None:
    """The cause by path, or one that calls for hreflang where a language or country is all that differs."""
    cause = by_path(page.url, other.url, is_copy)
    if not are_local_versions(page, other):
        return cause
    ours, theirs = urls.split(page.url), urls.split(other.url)
    if without_locale(page.url) == without_locale(other.url):
        parent = ours.path[: Prefix.similarity(ours.path, theirs.path)].rpartition("/")[0]
        return Cause(CauseKind.LOCALE_FOLDERS, Remedy.LINK_LANGUAGES, (f"{parent}/",))
    if cause and ours.path == theirs.path and _name_of_site(page) == _name_of_site(other):
        return cause._replace(remedy=Remedy.LINK_LANGUAGES)
    return cause


def _name_of_site(page: Page) -> str:
    return registered_domain(urls.host_name(page.url)).partition(".")[0]
