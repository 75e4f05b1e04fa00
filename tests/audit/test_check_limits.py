"""Pages just on either side of a check's documented limit."""

import pytest

from sites import Answer, html_page, prose
from stored import NOINDEX, Audited, absolute, hreflang, page, raw


@pytest.mark.parametrize(("shared", "flagged"), [(90, {"/a"}), (120, set())])
def test_a_canonical_must_hold_half_of_the_page(shared, flagged):
    words = prose("page", 200)
    audit = Audited({"/a": page(words, "/b"), "/b": page(words[:shared] + prose("target"), "/b")})
    assert audit.raised("canonical_content_mismatch").keys() == flagged


@pytest.mark.parametrize("attribute", ['hreflang="en"', 'lang="en"', 'media="print"', 'type="text/html"'])
def test_a_canonical_for_another_version_is_invalid(attribute):
    audit = Audited({"/a": page(prose("a"), head=f'<link rel="canonical" {attribute} href="{absolute("/a")}">')})
    assert audit.raised("canonical_invalid").keys() == {"/a"}


@pytest.mark.parametrize(("language", "flagged"), [("x_default", set()), ("de", {"/moved"})])
def test_only_x_default_may_name_a_redirect(language, flagged):
    english = page(prose("en"), head=hreflang(en="/en", **{language: "/moved"}))
    audit = Audited({"/en": english, "/moved": raw(status=302, location=absolute("/en"))})
    assert audit.raised("hreflang_bad_target").keys() == flagged


@pytest.mark.parametrize(("hidden", "site_findings", "page_findings"), [(17, 0, 17), (18, 1, 0)])
def test_noindex_is_site_wide_from_nine_pages_in_ten(hidden, site_findings, page_findings):
    audit = Audited({f"/p{number}": page(prose(number), head=NOINDEX * (number < hidden)) for number in range(20)})
    assert len(audit.raised("site_noindex")) == site_findings
    assert len(audit.raised("sitemap_lists_noindex")) == page_findings


def test_an_agents_name_does_not_reach_into_the_next_x_robots_tag(site):
    # Names that differ in case are two keys here, and one header sent twice.
    headers = {"X-Robots-Tag": "otherbot: nofollow", "x-robots-tag": "noindex"}
    site.serve("/a", Answer(html_page(prose("a")), headers=headers))
    assert site.audit().pages["/a"]["noindex"] == "true"


@pytest.mark.parametrize(("count", "severity"), [(9, "warning"), (10, "error")])
def test_one_unrelated_canonical_on_ten_pages_is_an_error(count, severity):
    pages = {f"/p{number}": page(prose(number), "/") for number in range(count)}
    hidden = {f"/hidden{number}": page(prose(-number), "/", NOINDEX, listings=0) for number in range(1, 4)}
    audit = Audited(
        {"/": page(prose("home")), "/one": page(prose("one"), "/two"), "/two": page(prose("two"))} | pages | hidden
    )
    severities = {path: row.severity for path, row in audit.raised("canonical_content_mismatch").items()}
    assert severities == dict.fromkeys(pages, severity) | {"/one": "warning"}
