"""Codes, self-links and conflicts, and that one fault of a template is one cause."""

import pytest

from dupcrawl.messages.checks.hreflang import FIX_SPELLING
from dupcrawl.model.hreflang_codes import Slip, fault_of
from sites import XMLNS, Answer, prose
from stored import Audited, hreflang, page, raw, short

T, U, V = prose("t"), prose("u"), prose("v")


def links(*pairs):
    return "".join(f'<link rel=alternate hreflang="{code}" href="{path}">' for code, path in pairs)


def causes(audit):
    return sorted((row.kind, row.pages) for row in audit.rows["causes"])


@pytest.mark.parametrize("code", ["de", "EN-gb", "uk", "uk-UA", "nb-NO", "zh-Hant", "zh-hans-US", "X-Default"])
def test_codes_that_google_takes(code):
    assert fault_of(code) is None


@pytest.mark.parametrize(
    ("code", "slip", "meant"),
    [
        ("de_DE", Slip.UNDERSCORE, "de-DE"),
        ("zh_hant_tw", Slip.UNDERSCORE, "zh-Hant-TW"),
        ("en-UK", Slip.REGION, "en-GB"),
        ("en_UK", Slip.REGION, "en-GB"),
        *((code, Slip.REGION, None) for code in ("es-419", "en-EU", "en-en", "de-DE-formal", "en-", "zh-TW-Hant")),
        *((code, Slip.LANGUAGE, None) for code in ("jp", "cz-CZ", "english", "ceb", "-", "en,de", "en US")),
        ("iw-IL", Slip.LANGUAGE, "he-IL"),
        ("us-en", Slip.FORM, "en-US"),
        ("ger", Slip.FORM, "de"),
        ("eng-USA", Slip.FORM, "en-US"),
        ("x_default", Slip.FORM, "x-default"),
        ("default", Slip.FORM, "x-default"),
    ],
)
def test_codes_that_it_does_not_take(code, slip, meant):
    assert fault_of(code) == (slip, meant)


def test_the_written_code_is_judged_wherever_it_stands(site):
    site.add("/head", T, head=links(("de_DE", "/head")))
    site.add("/header", U, headers={"Link": '</header>; rel=alternate; hreflang="fr_FR"'})
    site.add("/map", V, head=links(("it", "/map")))
    named = "".join(
        f'<x:link rel="alternate" hreflang="{code}" href="{site.url(path)}"/>'
        for code, path in (("it_IT", "/map"), ("it", "https://other.example/it"))
    )
    entries = "".join(f"<url><loc>{site.url(path)}</loc>{named * (path == '/map')}</url>" for path in site.listed)
    sitemap = f'<urlset {XMLNS} xmlns:x="http://www.w3.org/1999/xhtml">{entries}</urlset>'
    site.serve("/sitemap.xml", Answer(sitemap, content_type="application/xml"), listed=False)
    audit = site.audit()
    for path, written, meant in (
        ("/head", "de_DE", "de-DE"),
        ("/header", "fr_FR", "fr-FR"),
        ("/map", "it_IT", "it-IT"),
    ):
        assert f'"{written}" (should be {meant})' in audit.findings["hreflang_invalid", path]["detail"]
    assert sorted((row["kind"], row["pages"]) for row in audit.tables["causes"]) == [
        ("hreflang_conflict", "1"),
        ("hreflang_invalid", "3"),
    ]


def test_one_wrong_locale_is_one_cause_that_names_it():
    pages = {}
    for n in range(3):
        head = hreflang(en_UK=f"/uk/{n}", de=f"/de/{n}")
        pages |= {path: page(prose(path), path, head) for path in (f"/uk/{n}", f"/de/{n}")}
    (cause,) = Audited(pages).rows["causes"]
    assert (cause.pages, cause.cause) == (6, "hreflang codes that Google does not support: en-UK")


def test_links_that_name_a_redirect_to_the_page_are_one_fault():
    head = hreflang(en="/a/", de="/b")
    pages = {"/a": page(T, head=head + hreflang(EN="/a/")), "/b": page(U, head=head + hreflang(en="/a"))}
    audit = Audited(pages | {"/a/": raw(status=301, location="/a", listings=0)})
    assert causes(audit) == [("hreflang_bad_target", 1)]


def test_a_later_page_that_repeats_the_first_pages_links_is_one_fault():
    head = hreflang(en="/en/hats", de="/de/hats")
    audit = Audited({path: page(prose(path), path, head) for path in ("/en/hats", "/de/hats", "/en/hats/page/2")})
    assert causes(audit) == [("hreflang_no_return", 2)]


def test_a_link_with_another_spelling_is_corrected_and_not_added_to():
    row = Audited({"/a": page(T, "/a", hreflang(en="/a/"))}).raised("hreflang_no_self")["/a"]
    assert (short(row.related_url), row.fix) == ("/a/", FIX_SPELLING)


def test_a_duplicate_is_not_told_to_name_itself():
    head = hreflang(en="/a")
    audit = Audited({"/a": page(T, "/a", head), "/copy": page(T, head=head)})
    assert audit.raised("hreflang_no_self")["/copy"].fix == audit.raised("unresolved_duplicate")["/copy"].fix


def test_alternates_that_both_claim_a_code():
    pages = {"/a": page(T, head=hreflang(en="/a", de="/b")), "/b": page(U, head=hreflang(en="/b", de="/a"))}
    assert causes(Audited(pages)) == [("hreflang_conflict", 2)]


def test_alternates_may_differ_in_their_default():
    pages = {path: page(prose(path), head=hreflang(en="/a", de="/b", x_default=path)) for path in ("/a", "/b")}
    assert causes(Audited(pages)) == []
