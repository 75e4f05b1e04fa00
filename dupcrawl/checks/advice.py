"""One fix for each member of a cluster, whichever code reports it."""

from dupcrawl.checks.check import Hit
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.redirect_safety import has_a_purpose, is_same_page
from dupcrawl.facts.duplicates.clusters import Cluster
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds, is_other_view
from dupcrawl.model.causes import SPELLINGS, Cause, Remedy
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page

REDIRECT_OR_CANONICAL = (
    "Redirect it to the keeper, or name the keeper as its canonical, and list only the keeper in the sitemap."
)
TRANSLATE = (
    "Translate the page that is not in its declared language. "
    "Until then, make that one noindex and take it out of hreflang and the sitemap."
)
CANONICAL_HEADER = (
    'Leave it online and send a canonical header with it, `Link: <URL>; rel="canonical"`, with the URL to keep. '
    "List only that URL in the sitemap."
)
_KEEP_THE_FILE = "Keep this file as it is. It is its duplicates that have to change."
_KEEP = "Keep this page, and let it name itself as canonical. It is its duplicates that have to change."
_CANONICAL = "Leave it online, name the keeper as its canonical, and list only the keeper in the sitemap."
_MERGE_OR_DIFFER = "If both pages should rank, give each its own text. If not, merge them and redirect to the keeper."
_DIFFER_OR_CANONICAL = "If both pages should rank, give each its own text. If not, name the keeper as its canonical."
_ONE_SPELLING = "Redirect it to the other spelling of its URL, and use only that one in links and the sitemap."
_WITHOUT_THE_QUERY = "Point its canonical at the URL without the needless parameters, and list only that URL."
_BY_CANONICAL = (Remedy.CANONICAL_TO_SHORTER_PATH, Remedy.CANONICAL_TO_ONE_FOLDER, Remedy.CANONICAL_TO_ONE_VALUE)
_FOR_ALL_MEMBERS = {
    Remedy.TRANSLATE: TRANSLATE,
    Remedy.LINK_REGIONS: "Keep its regional copies, and let all of them name each other with hreflang.",
    Remedy.LINK_LANGUAGES: (
        "Link the country and language versions with hreflang, and translate those meant for another language."
    ),
}
_FOR_A_DUPLICATE = {
    **_FOR_ALL_MEMBERS,
    Remedy.CANONICAL_WITHOUT_PARAMETERS: _WITHOUT_THE_QUERY,
    Remedy.CANONICAL_TO_ONE_ORDER: "Name one order of its parameters as the canonical, and list only that URL.",
    Remedy.CANONICAL_TO_UNFILTERED: (
        "Point its canonical at the unsorted, unfiltered list, and keep it out of the sitemap. Links to it can stay."
    ),
    Remedy.CANONICAL_TO_THE_LIST: "Point its canonical at the list's URL without a page number, and link to that.",
    Remedy.CANONICAL_TO_CURRENT_VERSION: (
        "Leave it online for the users of its version, and name the same page in the version to keep as its canonical."
    ),
    Remedy.CANONICAL_TO_DESKTOP: "Name the desktop page as its canonical, and list only that one in the sitemap.",
    Remedy.SESSIONS_IN_COOKIES: "Keep the session in a cookie, and point the canonical at the URL without its id.",
    Remedy.NOINDEX: "Set it to noindex and keep it out of the sitemap. It stays online, and links to it can stay.",
    Remedy.DROP_ATTACHMENT_PAGES: "Switch attachment pages off, or set them to noindex. List none in the sitemap.",
    Remedy.EXCERPTS_OR_NOINDEX: "Show excerpts on it, or set it to noindex and keep it out of the sitemap.",
    Remedy.EXCERPTS: "Show excerpts on it in place of the full text. It stays indexable.",
    Remedy.SET_LISTS_APART: "Give the list an introduction or items of its own. It stays online and indexable.",
    Remedy.END_THE_LIST: "Answer 404 for page numbers past the end of the list, and do not link to them.",
    Remedy.DESCRIBE_EACH: "Give it a description of its own. If it is another size or colour, sell both on one page.",
    Remedy.CANONICAL_HEADER: CANONICAL_HEADER,
    Remedy.CANONICAL_HEADER_IF_SUPERSEDED: (
        "If one replaces the other, send a canonical header with the older that names the newer. If not, leave both."
    ),
}


def advised(site: Site, cluster: Cluster, page: Page, detail: str, related_url: str) -> Hit:
    """A finding about a member of a cluster that is not handled, with that member's cause and fix."""
    causes = site.get(Causes)
    cause = causes.of_page.get(page.id)
    if cause:
        return Hit(page.url, detail, related_url, _fix(site, cluster, page, cause), cause=cause)
    cause = causes.of_cluster[cluster.id]
    keep = _KEEP_THE_FILE if page.is_pdf else _KEEP
    fix = _FOR_ALL_MEMBERS.get(cause.remedy, keep) if page.id == cluster.keeper and page.indexable else None
    if fix == TRANSLATE:
        fix = how_to_translate(site, page)
    return Hit(page.url, detail, related_url, fix, cause=cause)


def how_to_translate(site: Site, page: Page) -> str:
    """A category is how its items are found, so it is never set to noindex."""
    if site.get(Kinds)[page.id] is PageKind.LIST:
        return "Translate the list and the items on it. It stays indexable."
    return TRANSLATE


def _fix(site: Site, cluster: Cluster, page: Page, cause: Cause) -> str:
    # Later pages are how the older items are found, so they must stay indexable.
    if cause.remedy is Remedy.EXCERPTS_OR_NOINDEX and site.get(Declarations).is_later_page(page.url):
        return _FOR_A_DUPLICATE[Remedy.EXCERPTS]
    if cause.remedy is Remedy.TRANSLATE:
        return how_to_translate(site, page)
    for part in (cause, *cause.also):
        if part.remedy in _FOR_A_DUPLICATE:
            return _FOR_A_DUPLICATE[part.remedy]
    if cause.kind in SPELLINGS:
        return _ONE_SPELLING
    # A copy of some other member may still be a page of its own beside the keeper.
    keeper = site.pages[cluster.keeper]
    must_stay = cause.remedy is Remedy.CANONICAL_TO_KEEPER or has_a_purpose(page, keeper, site)
    if is_other_view(page.url) or is_same_page(page, keeper, site.options.min_words):
        return _CANONICAL if must_stay else REDIRECT_OR_CANONICAL
    return _DIFFER_OR_CANONICAL if must_stay or cause.remedy in _BY_CANONICAL else _MERGE_OR_DIFFER
