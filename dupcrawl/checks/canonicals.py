"""Checks of how a canonical is declared and what it points to."""

import re
from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.canonicals import CanonicalLoops
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.misnamed import MisnamedCanonicals
from dupcrawl.messages.checks import canonicals as say
from dupcrawl.model.page import Page
from dupcrawl.model.signals import CanonicalFault
from dupcrawl.model.tables import Severity
from dupcrawl.urls.domains import registered_domain

TOPIC = Topic(say.TITLE)

WRONG_TARGET = (
    *("canonical_loop", "canonical_not_indexable", "canonical_to_http", "canonical_external"),
    *("pagination_canonical", "canonical_content_mismatch", "canonical_chain"),
)
"""These codes say that a canonical points to the wrong URL. The most telling one comes first."""

_A_TEMPLATES_FAULT = 10
"""When so many pages name one unrelated page, their template does."""
_STAGING = r"(?:staging|stage|stg|dev|develop(?:ment)?|test(?:ing)?|preview|uat|qa|pre-?prod|sandbox|local)\d*"
_STAGING_LABEL = re.compile(rf"(?:^|[.-]){_STAGING}[.-]")
_PREVIEW_HOST = re.compile(r"\.(?:vercel\.app|netlify\.app|pages\.dev|wpengine\.com|pantheonsite\.io|ddev\.site)$")
_FOR_A_PDF = {
    CanonicalFault.CONFLICT: say.FIX_PDF_CONFLICT,
    CanonicalFault.INVALID: say.FIX_PDF_INVALID,
}


def _declared(page: Page, wanted: CanonicalFault) -> Iterator[Hit]:
    for fault, evidence in page.signals.canonical_faults:
        if fault is wanted:
            yield Hit(page.url, evidence, fix=_FOR_A_PDF.get(fault) if page.is_pdf else None)


def _is_staging_of(target: str, url: str) -> bool:
    theirs, ours = (urls.host_name(one).removeprefix("www.") for one in (target, url))
    domain = registered_domain(ours)
    if theirs.endswith(f".{domain}"):
        return _STAGING_LABEL.search(theirs.removesuffix(domain)) is not None
    is_public = "." in ours and not ours[-1].isdigit() and not _PREVIEW_HOST.search(ours)
    return is_public and (theirs in ("localhost", "127.0.0.1") or _PREVIEW_HOST.search(theirs) is not None)


@TOPIC.check(About.PAGE, Severity.ERROR, say.CANONICAL_CONFLICT)
def canonical_conflict(page: Page) -> Iterator[Hit]:
    return _declared(page, CanonicalFault.CONFLICT)


@TOPIC.check(About.PAGE, Severity.ERROR, say.CANONICAL_INVALID)
def canonical_invalid(page: Page) -> Iterator[Hit]:
    return _declared(page, CanonicalFault.INVALID)


@TOPIC.check(About.PAGE, Severity.ERROR, say.CANONICAL_OUTSIDE_HEAD)
def canonical_outside_head(page: Page) -> Iterator[Hit]:
    return _declared(page, CanonicalFault.OUTSIDE_HEAD)


@TOPIC.check(About.PAGE, Severity.ERROR, say.CANONICAL_NOT_INDEXABLE)
def canonical_not_indexable(page: Page, site: Site) -> Iterator[Hit]:
    target = site.pages.find(page.canonicalised_to)
    reason = target and why_not_indexable(target)
    if target and reason:
        yield Hit(page.url, say.target_not_indexable(target.url, reason), target.url, subject=target.url)


@TOPIC.check(About.PAGE, Severity.ERROR, say.CANONICAL_LOOP)
def canonical_loop(page: Page, loops: CanonicalLoops) -> Iterator[Hit]:
    if page.id in loops.pages:
        target = page.canonicalised_to
        detail = say.loop(target)
        yield Hit(page.url, detail, target)


@TOPIC.check(About.PAGE, Severity.WARNING, say.CANONICAL_CHAIN, yields_to=WRONG_TARGET[:-1])
def canonical_chain(page: Page, site: Site, loops: CanonicalLoops) -> Iterator[Hit]:
    target = site.pages.find(page.canonicalised_to)
    if target and target.canonicalised_to and page.id not in loops.pages:
        yield Hit(page.url, say.chain(target.url, target.canonicalised_to), target.url)


@TOPIC.check(About.PAGE, Severity.WARNING, say.CANONICAL_CONTENT_MISMATCH, yields_to=WRONG_TARGET[:-2])
def canonical_content_mismatch(page: Page, misnamed: MisnamedCanonicals) -> Iterator[Hit]:
    target = page.canonicalised_to
    if target and page.id in misnamed.shares:
        detail = say.content_mismatch(target, misnamed.shares[page.id], page.words)
        severity = Severity.ERROR if misnamed.times_named[target] >= _A_TEMPLATES_FAULT else None
        yield Hit(page.url, detail, target, severity=severity, subject=target)


@TOPIC.check(About.PAGE, Severity.WARNING, say.CANONICAL_WITH_NOINDEX, yields_to=("sitemap_lists_noindex",))
def canonical_with_noindex(page: Page) -> Iterator[Hit]:
    target = page.canonicalised_to
    if target and page.signals.noindex:
        yield Hit(page.url, say.with_noindex(page.signals.noindex, target), target)


@TOPIC.check(About.PAGE, Severity.WARNING, say.CANONICAL_TO_HTTP)
def canonical_to_http(page: Page) -> Iterator[Hit]:
    target = page.canonicalised_to
    if target and page.url.startswith("https:") and target.startswith("http:"):
        yield Hit(page.url, say.to_http(target), target)


@TOPIC.check(About.PAGE, Severity.WARNING, say.PAGINATION_CANONICAL)
def pagination_canonical(page: Page, declarations: Declarations) -> Iterator[Hit]:
    target = page.canonicalised_to
    if not target or not declarations.in_one_list(page.url, target):
        return
    if declarations.is_later_page(page.url) and not declarations.is_later_page(target):
        yield Hit(page.url, say.to_first_page(target), target)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.CANONICAL_RELATIVE)
def canonical_relative(page: Page) -> Iterator[Hit]:
    return _declared(page, CanonicalFault.RELATIVE)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.CANONICAL_FRAGMENT)
def canonical_fragment(page: Page) -> Iterator[Hit]:
    return _declared(page, CanonicalFault.FRAGMENT)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.CANONICAL_EXTERNAL)
def canonical_external(page: Page, site: Site) -> Iterator[Hit]:
    target = page.canonicalised_to
    if not target or target in site.scope:
        return
    host = urls.host_key(target)
    if _is_staging_of(target, page.url):
        fix = say.FIX_STAGING
        yield Hit(page.url, say.on_staging(target), target, fix, Severity.WARNING, host)
    else:
        yield Hit(page.url, say.external(target), target, subject=host)
