"""A size or colour whose page has too little text to be a duplicate of its product's page."""

from collections.abc import Iterator

from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.text.names import name_of, names_without_options
from dupcrawl.messages import decisions as say
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.decisions import Action, Decision, Relation
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.locales import locales_in

VARIANTS = Cause(CauseKind.VARIANTS)
_MAY_BE_A_PRODUCT = (PageKind.PRODUCT, PageKind.MEDIA, None)


def for_bare_variants(site: Site) -> Iterator[tuple[str, Decision]]:
    """The sitemap lists "Shirt", and leaves out a short page called "Shirt small"."""
    pages, kinds = site.pages, site.get(Kinds)
    indexable, is_listed = pages.columns["is_real"] & pages.columns["indexable"], pages.columns["listings"] > 0
    bare = [
        page
        for page in pages.where(indexable & ~is_listed)
        if kinds[page.id] is PageKind.PRODUCT and page.words < site.options.min_words
    ]
    wanted = {_key(page, name) for page in bare for name in names_without_options(page)}
    if not wanted:
        return
    # The product's own page may have no order form, and then nothing marks it as a product.
    listed = (page for page in pages.where(indexable & is_listed) if kinds[page.id] in _MAY_BE_A_PRODUCT)
    product_of = {key: page.url for page in listed if (key := _key(page, name_of(page))) in wanted}
    for page in bare:
        product = next(filter(None, (product_of.get(_key(page, name)) for name in names_without_options(page))), None)
        if product:
            yield (
                page.url,
                Decision(Relation.VARIANT, Action.ASK, product, say.BARE_VARIANT, VARIANTS, Action.CANONICAL),
            )


def _key(page: Page, name: str) -> tuple[str | None, ...]:
    return name, page.signals.language, *locales_in(page.url)
