"""The moves that a plan must not make, beside the like ones that it should."""

import pytest

from dupcrawl.model.page import FoundBy
from sites import markup, prose
from stored import Audited, absolute, canonical, hreflang, page, raw, redirect

T = prose("text")
HOSTS = "de.shop.example,shop.at,old.shop.example"


def shown(names=None, language="", title="Tea", heading="Tea", **more):
    """The same main text each time, in HTML that differs with the other parts."""
    head = f"<title>{title}</title>{canonical(names) if names else ''}"
    body = f"<header><h1>{heading}</h1></header><main>{markup(T)}</main>"
    return raw(f'<html lang="{language}"><head>{head}</head><body>{body}</body></html>', **more)


@pytest.mark.parametrize(
    ("keeper", "other", "kind"),
    [
        ("/a", "/de/a", "locale_folders"),
        ("/a", "/en-gb/a", "locale_folders"),
        ("/de/a", "/a", "locale_folders"),
        ("/shop/a", "/shop/fr/a", "locale_folders"),
        ("/en-us/", "/en-gb/", "locale_folders"),
        ("/a", "https://de.shop.example/a", "hosts"),
        ("/a", "https://shop.at/a", "hosts"),
    ],
)
def test_a_local_version_is_left_to_hreflang(keeper, other, kind):
    audit = Audited({keeper: shown(keeper, "en"), other: shown(language="en")}, hosts=HOSTS)
    (cause,) = audit.result.causes
    assert (audit.redirects, audit.canonicals, cause.kind, "hreflang" in cause.fix) == ([], [], kind, True)


@pytest.mark.parametrize(("ours", "theirs"), [("en-US", "en"), ("", "")])
def test_a_folder_is_another_address_only_if_both_pages_declare_its_language_alike(ours, theirs):
    assert Audited({"/a": shown("/a", ours), "/en/a": shown(language=theirs)}).redirects == []


@pytest.mark.parametrize("other", ["/en/a", "/en_us/a"])
def test_two_language_folders_stay_apart_whatever_the_theme_declares(other):
    audit = Audited({"/en-us/a": shown("/en-us/a", "en-US"), other: shown(language="en-US")})
    assert (audit.redirects, [cause.kind for cause in audit.result.causes]) == ([], ["locale_folders"])


def test_all_language_folders_are_one_cause():
    pages = {f"/shop/{folder}{n}": page(prose(n)) for n in "ab" for folder in ("", "de/", "fr/", "en-gb/")}
    (cause,) = Audited(pages).result.causes
    assert cause.cause.endswith("language versions of `/shop/`")


@pytest.mark.parametrize(("keeper", "other"), [("/en/about", "/de/ueber-uns"), ("/a.html", "/a.de.html")])
def test_a_local_version_under_another_name_stays_online(keeper, other):
    audit = Audited({keeper: shown(keeper), other: shown()})
    assert (audit.redirects, audit.canonicals) == ([], [])
    assert (audit.pages[other].relation, audit.pages[other].action) == ("translation", "edit")


@pytest.mark.parametrize(
    ("keeper", "other"),
    [
        ("/a", "/en/a"),
        ("/en/a", "/a"),
        ("/de/a", "/de/a/"),
        ("/de/a", "/DE/a"),
        ("/de/a", "/de/old/a"),
        ("/a", "https://old.shop.example/a"),
        ("/docs/latest/a", "/docs/latest/a/"),
    ],
)
def test_another_address_in_the_same_language_or_version_is_redirected(keeper, other):
    audit = Audited({keeper: shown(keeper, "en-US"), other: shown(language="en-US")}, hosts=HOSTS)
    assert audit.redirects == [(other, keeper)]


@pytest.mark.parametrize(
    ("path", "labels"),
    [("/en-gb/shirt", {}), ("/en-us/blue-shirt", {"title": "Blue shirt", "heading": "Blue shirt"}), ("/en-us/old", {})],
)
def test_a_page_whose_canonical_is_right_is_left_alone(path, labels):
    audit = Audited({"/en-us/shirt": shown("/en-us/shirt"), path: shown("/en-us/shirt", **labels, listings=0)})
    assert (audit.redirects, audit.canonicals, audit.pages[path].action) == ([], [], "none")


def test_a_tool_is_not_redirected_even_to_its_other_spelling():
    audit = Audited({path: page(prose("basket", 60)) for path in ("/cart", "/cart/")})
    assert (len(audit.clusters), audit.redirects) == (1, [])


def test_a_campaign_tag_is_kept_where_its_url_is_the_only_spelling():
    audit = Audited({"/tea": page(T, "/tea"), "/offer?utm_source=mail": page(T)})
    assert (audit.redirects, audit.canonicals) == ([], [("/offer?utm_source=mail", "/tea")])


def test_an_alternate_gets_no_canonical():
    pages = {"/tea": page(T, "/tea"), "/tea?v=2": page(T)}
    assert Audited(pages).canonicals == [("/tea?v=2", "/tea")]
    assert Audited(pages | {"/tee": page(prose(2), head=hreflang(de="/tee", en="/tea?v=2"))}).canonicals == []


def test_what_is_excluded_is_not_pointed_elsewhere_or_unlisted():
    pages = {"/new": page(T, "/new"), "/old": page(T), "/x/older": redirect("/old"), "/x/note": page(T, "/old")}
    everything, audit = (Audited(pages, prefer="new", exclude=exclude) for exclude in ("", "/x/"))
    assert (len(everything.redirects), everything.canonicals) == (2, [("/x/note", "/new")])
    assert (audit.redirects, audit.canonicals) == ([("/old", "/new")], [])
    assert audit.result.plan.sitemap.dropped == {absolute("/old")}


def test_a_canonical_that_leads_out_of_the_site_is_left_alone():
    away = redirect("https://elsewhere.example/", listings=0, found_by=FoundBy.CANONICAL)
    audit = Audited({"/a": page(T, "/away"), "/away": away})
    assert (audit.canonicals, audit.result.plan.sitemap.dropped) == ([], frozenset())
