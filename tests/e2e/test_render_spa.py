"""The client-rendered site in fixtures/spa, in real Chromium."""

import pytest

from rendering import need_browser, serve_spa
from sites import Site

PAGES = ["/", "/tomatoes", "/guides/tomatoes", "/compost", "/compost/print", "/garlic", "/rain", "/drafts/beans"]
MOVED = {"/old-tomatoes": "/tomatoes", "/old-compost": "/compost"}


@pytest.fixture(scope="module")
def spa(tmp_path_factory):
    need_browser()
    site = Site(tmp_path_factory.mktemp("spa"))
    serve_spa(site, [*PAGES, *MOVED, "/gone"])
    yield site
    site.close()


@pytest.fixture(scope="module")
def audit(spa):
    return spa.audit("-s", "DUPCRAWL_RENDER_TIMEOUT=10", render="auto", include_text=True, exits=1)


def test_duplicates_are_found_in_the_rendered_text_and_not_in_the_shell(audit):
    assert audit.clusters == [["/compost", "/compost/print"], ["/guides/tomatoes", "/tomatoes"]]
    assert len({audit.pages[path]["html_hash"] for path in PAGES}) == 1
    assert {pair["match"] for pair in audit.tables["pairs"]} == {"same_content"}
    assert {audit.pages[path]["rendered"].lower() for path in PAGES} == {"true"}
    assert audit.pages["/tomatoes"]["title"] == "Growing tomatoes outdoors"


def test_a_canonical_added_by_a_script_counts_and_is_reported(audit):
    assert audit.pages["/compost/print"]["canonical"] == "/compost"
    assert [url for code, url in audit.findings if code == "canonical_changed_by_js"] == ["/compost/print"]
    assert audit.findings["canonical_changed_by_js", "/compost/print"]["related_url"] == "/compost"


def test_late_content_is_waited_for(audit):
    assert "fattest cloves" in audit.pages["/garlic"]["text"]


def test_a_page_that_never_settles_is_compared_as_it_stood(audit):
    assert [url for code, url in audit.findings if code == "render_incomplete"] == ["/rain"]
    assert "still changing after 10 seconds" in audit.findings["render_incomplete", "/rain"]["detail"]
    assert "drops so far" in audit.pages["/rain"]["text"]


def test_a_noindex_added_by_a_script_counts(audit):
    assert "sitemap_lists_noindex" in audit.issues("/drafts/beans")


@pytest.mark.parametrize("path", MOVED)
def test_a_script_that_navigates_away_is_a_redirect(audit, path):
    assert audit.pages[path]["final_url"] == MOVED[path]
    assert "by a script" in audit.findings["redirected", path]["detail"]


def test_only_the_not_found_view_is_a_soft_404(audit):
    assert [url for code, url in audit.findings if code == "soft_404"] == ["/gone"]


def test_pages_are_fetched_once_and_no_image_or_font_at_all(spa, audit):
    asked_twice = {path for path in [*PAGES, *MOVED] if len(spa.asked(path)) != 1}
    assert asked_twice == {"/compost", "/compost/print", "/drafts/beans"}, (
        "short pages that the plan would move or drop"
    )
    assert not [path for path, _ in spa.requests if path.endswith((".jpg", ".png", ".woff2", ".ico"))]
    assert 1 <= len(spa.asked("/app.js")) <= 4, "once for each of the pages that open first"


def test_analyze_reads_the_stored_rendering_again(spa, audit):
    requests = len(spa.requests)
    again = spa.audit(verb="analyze", drop_css="h1", exits=1)
    assert len(spa.requests) == requests
    assert (again.clusters, again.findings.keys()) == (audit.clusters, audit.findings.keys())
    assert again.pages["/tomatoes"]["text"].startswith("Sow tomatoes")
