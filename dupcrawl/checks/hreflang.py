"""Checks of hreflang alternates, from the head, the Link header and the sitemap alike."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations, OwnCodes
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.facts.structure.site_wide import SiteWide
from dupcrawl.messages import indexing
from dupcrawl.messages.checks import hreflang as say
from dupcrawl.messages.phrases import shortened, some_of
from dupcrawl.model.hreflang_codes import X_DEFAULT, CodeFault, Slip, fault_of
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Alternate
from dupcrawl.model.tables import Severity
from dupcrawl.urls.queries import without_view

TOPIC = Topic(say.TITLE)

_CODES_SHOWN = 8
_LONGEST_CODE = 30
_FIX_BY_SLIP = {
    Slip.UNDERSCORE: say.FIX_UNDERSCORE,
    Slip.LANGUAGE: say.FIX_LANGUAGE,
    Slip.REGION: say.FIX_REGION,
}


def _is_a_regional_copy(page: Page, declarations: Declarations) -> bool:
    """Search engines index the canonical, and still show this URL in its region."""
    target = page.canonicalised_to
    return target is not None and not declarations.languages_of(page.url).isdisjoint(declarations.languages_of(target))


def _alternates(page: Page, site: Site) -> tuple[Alternate, ...]:
    """Returns the page's hreflang links, or none if they do not count."""
    if not (page.signals.alternates and page.indexable):
        return ()
    if page.in_sitemap or site.get(Declarations).is_named_by_hreflang(page.url):
        return page.signals.alternates
    # A variant, canonicalised or not, merely repeats its original's hreflang.
    plain = without_view(page.url)
    is_a_view = site.get(Kinds)[page.id] is PageKind.UTILITY or (plain != page.url and plain in site.pages)
    return () if is_a_view else page.signals.alternates


def _named(page: Page, site: Site) -> Iterator[tuple[Alternate, int]]:
    """Each link to another page that was audited, with that page's place."""
    for alternate in _alternates(page, site):
        place = site.pages.place_of_url(alternate.url)
        if alternate.url != page.url and place != NOWHERE:
            yield alternate, place


def _why_a_bad_target(alternate: Alternate, target: Page, declarations: Declarations) -> str | None:
    # A page that sends visitors on by their language is what x-default is for.
    if alternate.code == X_DEFAULT and target.outcome is Outcome.REDIRECT:
        return None
    reason = why_not_indexable(target)
    if not reason and target.canonicalised_to and not _is_a_regional_copy(target, declarations):
        return indexing.is_canonicalised(target.canonicalised_to)
    return reason


def _once_corrected(alternate: Alternate, site: Site) -> str:
    """The URL that a link will name when its hreflang_bad_target is fixed, which is then the only fix it needs."""
    target = site.pages.find(alternate.url)
    if target is None or not _why_a_bad_target(alternate, target, site.get(Declarations)):
        return alternate.url
    chain = site.get(Redirects).chains.get(target.id)
    return chain.hops[-1] if chain else target.canonicalised_to or alternate.url


@TOPIC.check(About.PAGE, Severity.WARNING, say.HREFLANG_NO_RETURN, yields_to=("untranslated_alternate",))
def hreflang_no_return(page: Page, site: Site, declarations: Declarations) -> Iterator[Hit]:
    for (hreflang, url), place in _named(page, site):
        if page.url not in declarations.alternates_of(url):
            target = site.pages.at(place)
            if target.is_real and target.indexable:
                yield Hit(url, say.no_return(page.url, hreflang), page.url)


@TOPIC.check(About.PAGE, Severity.WARNING, say.HREFLANG_BAD_TARGET, yields_to=WRONG_TARGET)
def hreflang_bad_target(page: Page, site: Site, declarations: Declarations) -> Iterator[Hit]:
    for alternate, place in _named(page, site):
        if site.pages.columns["indexable"][place]:
            continue
        reason = _why_a_bad_target(alternate, site.pages.at(place), declarations)
        if reason:
            yield Hit(alternate.url, say.bad_target(page.url, alternate.hreflang, reason), page.url)


@TOPIC.check(About.PAGE, Severity.WARNING, say.HREFLANG_INVALID)
def hreflang_invalid(page: Page, site: Site) -> Iterator[Hit]:
    faults = {one.hreflang: fault for one in _alternates(page, site) if (fault := fault_of(one.hreflang))}
    if not faults:
        return
    codes = sorted(faults, key=lambda code: (faults[code].slip.value, code))
    shown = [_with_what_is_meant(code, faults[code]) for code in codes]
    slip = faults[codes[0]].slip
    # A template writes all its codes in one form, whereas a wrong language or region is one locale's setting.
    subject = shortened(codes[0], _LONGEST_CODE) if slip in (Slip.LANGUAGE, Slip.REGION) else ""
    detail = say.invalid(some_of(shown, _CODES_SHOWN))
    yield Hit(page.url, detail, fix=_FIX_BY_SLIP.get(slip), subject=subject)


def _with_what_is_meant(code: str, fault: CodeFault) -> str:
    quoted = f'"{shortened(code, _LONGEST_CODE)}"'
    return say.code_with_correction(quoted, fault.meant) if fault.meant else quoted


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.HREFLANG_NO_SELF,
    yields_to=("untranslated_alternate", "unresolved_duplicate", "same_meaning"),
)
def hreflang_no_self(page: Page, site: Site, declarations: Declarations, site_wide: SiteWide) -> Iterator[Hit]:
    alternates = _alternates(page, site)
    if not alternates or page.url in declarations.alternates_of(page.url):
        return
    if any(_once_corrected(one, site) == page.url or declarations.in_one_list(page.url, one.url) for one in alternates):
        return
    # A staging copy names the public site here as in its canonicals, which site_canonicalised reports.
    if any(urls.host_key(one.url) == site_wide.canonical_host for one in alternates):
        return
    detail = say.no_self(some_of(sorted(declarations.alternates_of(page.url))))
    respelled = (one.url for one in alternates if urls.address_of(one.url) == urls.address_of(page.url))
    spelling = next(respelled, None)
    yield Hit(page.url, detail, spelling, say.FIX_SPELLING if spelling else None)


@TOPIC.check(About.PAGE, Severity.WARNING, say.HREFLANG_CONFLICT)
def hreflang_conflict(page: Page, site: Site, declarations: Declarations, own: OwnCodes) -> Iterator[Hit]:
    alternates = _alternates(page, site)
    first_with: dict[str, Alternate] = {}
    for alternate in alternates:
        first = first_with.setdefault(alternate.code, alternate)
        if first.url != alternate.url and _once_corrected(first, site) != _once_corrected(alternate, site):
            other = first.url if alternate.url == page.url else alternate.url
            yield Hit(page.url, say.two_urls(first.url, alternate.url, first.hreflang), other)
            return
    for _, url in alternates:
        for code in own.of_url.get(url, ()):
            ours = first_with.get(code)
            if (
                ours
                and ours.url != url
                and declarations.are_alternates(page.url, url)
                and _once_corrected(ours, site) != url
            ):
                detail = say.claimed_by_another(ours.url, ours.hreflang, url)
                yield Hit(page.url, detail, url)
                return
