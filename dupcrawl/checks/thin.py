"""The check for pages with hardly any text."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.links import leads_on
from dupcrawl.messages.checks import thin as say
from dupcrawl.messages.phrases import counted
from dupcrawl.model.kinds import NonText, PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.locales import is_a_home

TOPIC = Topic(say.TITLE)

_HOME = "Say in a few sentences what the site offers. The home page stays indexable."
_KEEPER = "Give it text of its own. It stays indexable, as its duplicates give way to it."
_NOT_FOR_SEARCH = {
    PageKind.UTILITY: "Set it to noindex and keep it out of the sitemap. It stays online, and links to it can stay.",
    PageKind.ATTACHMENT: "Switch attachment pages off, or set them to noindex. List none in the sitemap.",
}
_BY_KIND = {
    PageKind.PRODUCT: "Write a description of the product. It stays online and indexable.",
    PageKind.LIST: "Give the list items or an introduction. While it has no items, keep it out of the sitemap.",
}
_ARCHIVE = "Show excerpts on it, or set it to noindex and keep it out of the sitemap."
_BY_NON_TEXT = {
    NonText.FORM: "Nothing, if the form is all that visitors need. To be found by it, say what the form is for.",
    NonText.MEDIA: "Add captions, a description or a transcript of what it shows. It stays online and indexable.",
}


@TOPIC.check(
    About.PAGE,
    Severity.NOTICE,
    say.THIN_PAGE,
    yields_to=("unresolved_duplicate", "untranslated_alternate", "render_incomplete"),
    only_if_listed=True,
)
def thin_page(page: Page, site: Site, declarations: Declarations) -> Iterator[Hit]:
    if page.words >= site.options.thin_words or not (page.is_real and page.in_sitemap and page.indexable):
        return
    if page.is_pdf or (site.get(Kinds)[page.id] is None and leads_on(site, page.id)):
        return
    # A list of short names does its job, and its last page has whatever items are left over.
    if page.signals.likely_kind is not PageKind.LIST and not declarations.is_later_page(page.url):
        detail = f"It has {counted(page.words, 'word')} of main text, without the site's template."
        yield Hit(page.url, detail, fix=_fix(page, site))


def _fix(page: Page, site: Site) -> str | None:
    kind, cluster = site.get(Kinds)[page.id], site.get(Clusters).of(page.id)
    if kind in _NOT_FOR_SEARCH:
        return _NOT_FOR_SEARCH[kind]
    if "?" not in page.url and is_a_home(page.url, site.record.base_path):
        return _HOME
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if page.signals.non_text and kind is not PageKind.ARCHIVE:
        return _BY_NON_TEXT[page.signals.non_text]
    if cluster and cluster.keeper == page.id:
        return _KEEPER
    return _ARCHIVE if kind is PageKind.ARCHIVE else None
