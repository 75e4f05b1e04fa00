"""The check for pages with hardly any text."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.links import leads_on
from dupcrawl.messages.checks import thin as say
from dupcrawl.model.googlebot import Unseen
from dupcrawl.model.kinds import NonText, PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.locales import is_home

TOPIC = Topic(say.TITLE)

_NOT_FOR_SEARCH = {
    PageKind.UTILITY: say.FIX_UTILITY,
    PageKind.ATTACHMENT: say.FIX_ATTACHMENT,
}
_BY_KIND = {
    PageKind.PRODUCT: say.FIX_PRODUCT,
    PageKind.LIST: say.FIX_LIST,
}
_BY_NON_TEXT = {
    NonText.FORM: say.FIX_FORM,
    NonText.MEDIA: say.FIX_MEDIA,
}


@TOPIC.check(
    About.PAGE,
    Severity.NOTICE,
    say.THIN_PAGE,
    yields_to=("unresolved_duplicate", "untranslated_alternate", "render_incomplete"),
    only_if_listed=True,
)
def thin_page(page: Page, site: Site, declarations: Declarations) -> Iterator[Hit]:
    if page.is_an_empty_list and page.in_sitemap and page.indexable and site.options.thin_words:
        yield Hit(page.url, page.signals.detail, fix=say.FIX_EMPTY_LIST)
    if page.words >= site.options.thin_words or not (page.is_real and page.in_sitemap and page.indexable):
        return
    if Unseen.TEXT in (page.signals.unseen or ()):
        return
    if page.is_pdf or (site.get(Kinds)[page.id] in (None, PageKind.MEDIA) and leads_on(site, page.id)):
        return
    # A list of short names does its job, and its last page has whatever items are left over.
    if page.signals.likely_kind is not PageKind.LIST and not declarations.is_later_page(page.url):
        detail = say.few_words(page.words)
        yield Hit(page.url, detail, fix=_fix(page, site))


def _fix(page: Page, site: Site) -> str | None:
    kind, cluster = site.get(Kinds)[page.id], site.get(Clusters).of(page.id)
    if kind in _NOT_FOR_SEARCH:
        return _NOT_FOR_SEARCH[kind]
    if is_home(page.url, site.record.base_path):
        return say.FIX_HOME
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if page.signals.non_text and kind is not PageKind.ARCHIVE:
        return _BY_NON_TEXT[page.signals.non_text]
    if cluster and cluster.keeper == page.id:
        return say.FIX_KEEPER
    return say.FIX_ARCHIVE if kind is PageKind.ARCHIVE else None
