"""What looks like a fault and is none, each beside the fault that it looks like."""

import pytest

from sites import markup, prose
from stored import NOINDEX, PROBE, Audited, hreflang, page, raw, short

T = prose("t")


def linked(path, answer, **arguments):
    """A site whose home page links to `path`."""
    home = page(f'{markup(prose("home"))}<p>See <a href="{path}">this</a>.</p>')
    pages = {"/": home, "/tea": page(T, "/tea"), path: answer}
    return Audited(pages, follow_links=True, **arguments)


@pytest.mark.parametrize(
    ("path", "answer", "arguments", "is_raised"),
    [
        ("/copy", page(T, "/tea", listings=0), {}, True),
        ("/copy", page(T, "/tea", listings=0), {"exclude": "copy"}, False),
        ("/copy", page(T, "/tea", NOINDEX, listings=0), {}, False),
        ("/tea/print", page(T, "/tea", listings=0), {}, False),
        ("/tea;jsessionid=1f", page(T, "/tea", listings=0), {}, False),
        ("/coffee", page(prose("coffee"), "/tea", listings=0), {}, False),
        ("/reprint", page(T, "https://elsewhere.example/tea", listings=0), {}, False),
        ("/partner", raw(status=301, location="https://elsewhere.example/", listings=0), {}, False),
    ],
)
def test_a_link_is_to_be_changed_only_if_nothing_is_lost(path, answer, arguments, is_raised):
    assert bool(linked(path, answer, **arguments).raised("links_to_non_canonical")) is is_raised


@pytest.mark.parametrize(
    ("path", "is_raised"), [("/guide", True), ("/guide/print", False), ("/guide;jsessionid=1f", False)]
)
def test_not_every_unlisted_page_belongs_in_the_sitemap(path, is_raised):
    assert (path in linked(path, page(prose("guide"), listings=0)).raised("not_in_sitemap")) is is_raised


def test_a_product_belongs_in_the_sitemap_however_short():
    product = '<script type="application/ld+json">{"@type":"Product"}</script>'
    raised = [
        list(linked("/mug", page(prose("mug", 8), head=head, listings=0)).raised("not_in_sitemap"))
        for head in (product, "")
    ]
    assert raised == [["/mug"], []]


@pytest.mark.parametrize(
    ("path", "target", "is_raised"),
    [("/other", "/hidden", True), ("/hidden?sort=new", "/hidden", False), ("/w?action=edit", "/hidden", False)],
)
def test_a_view_or_a_tool_may_name_a_noindex_page(path, target, is_raised):
    audit = Audited(
        {"/": page(T), "/hidden": page(prose(1), head=NOINDEX, listings=0)} | {path: page(prose(1), target, listings=0)}
    )
    assert (path in audit.raised("canonical_not_indexable")) is is_raised


@pytest.mark.parametrize(("code", "is_raised"), [("x_default", False), ("de", True)])
def test_x_default_may_redirect(code, is_raised):
    pages = {"/en": page(T, head=hreflang(en="/en", **{code: "/choose"}))}
    audit = Audited(pages | {"/choose": raw(status=302, location="/en", listings=0)})
    assert bool(audit.raised("hreflang_bad_target")) is is_raised


@pytest.mark.parametrize(
    ("source", "target", "is_raised"),
    [("?page=2", "", True), ("?page=1", "", False), ("?page=3", "?page=2", False)],
)
def test_only_a_later_page_that_names_the_first_hides_its_items(source, target, is_raised):
    pages = {f"/list{query}": page(prose(query)) for query in ("", "?page=2", "?page=3")}
    audit = Audited(pages | {f"/list{source}": page(prose(source), f"/list{target}")})
    assert bool(audit.raised("pagination_canonical")) is is_raised


@pytest.mark.parametrize(
    ("paths", "kind"),
    [
        (("/docs/15/intro", "/docs/16/intro"), "version"),
        (("/users/15/intro", "/users/16/intro"), None),
        (("/docs/intro", "/docs/2.0/intro"), "version"),
        (("/news/intro", "/news/latest/intro"), None),
        (("/tea", "/m/tea"), "mobile"),
        (("/coffee", "/m/tea"), None),
        (("https://www.shop.example/tea", "https://m.shop.example/tea"), "mobile"),
    ],
)
def test_a_folder_or_host_tells_a_kind_only_beside_its_twin(paths, kind):
    audit = Audited({path: page(T) for path in paths}, hosts="m.shop.example")
    assert audit.pages[paths[1]].kind == kind


def test_a_list_of_one_item_is_not_taken_for_that_item():
    shelf = page(f'<h1>New</h1><h2><a href="/the-story">Story</a></h2>{markup(T)}')
    audit = Audited({"/new": shelf, "/the-story": page(f"<h1>Story</h1>{markup(T)}")})
    assert (audit.pages["/new"].kind, short(audit.pages["/new"].keeper), audit.redirects) == ("list", "/the-story", [])


def test_x_default_is_kept_where_no_language_fits():
    names = hreflang(fr="/a", x_default="/for-everyone")
    (cluster,) = Audited({"/a": page(T, head=names), "/for-everyone": page(T, head=names)}).rows["clusters"]
    assert (short(cluster.keeper), cluster.keeper_basis) == ("/for-everyone", "language")


def test_one_hosts_error_page_says_nothing_of_another_host():
    sorry = page(prose("sorry", 60))
    pages = {PROBE: sorry, "/gone": sorry, "https://help.shop.example/article": sorry, "/": page(T)}
    assert list(Audited(pages, hosts="help.shop.example").raised("soft_404")) == ["/gone"]
