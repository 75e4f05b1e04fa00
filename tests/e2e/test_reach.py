"""What a crawl fetches beyond the sitemap, and where it stops."""

import pytest

from sites import Answer, markup, prose, urlset


@pytest.fixture
def linked(site):
    """The sitemap lists the home page, which links to six more, and a page that nothing links to."""
    site.add("/", markup(prose("home")) + "".join(f"<a href=/p{number}>more</a>" for number in range(6)))
    site.add("/lonely", prose("lonely"))
    for number in range(6):
        site.add(f"/p{number}", prose(number), listed=False)
    return site


@pytest.mark.parametrize(("settings", "arguments"), [((), {"max_pages": 5}), (("-sDUPCRAWL_LINK_PAGES=3",), {})])
def test_a_limit_bounds_the_links_that_are_followed(linked, settings, arguments):
    audit = linked.audit(*settings, follow_links=True, **arguments)
    assert (sorted(audit.pages), audit.summary["truncated"]) == (["/", "/lonely", "/p0", "/p1", "/p2"], True)


def test_a_cut_crawl_neither_finds_an_orphan_nor_calls_one_fixed(linked):
    assert linked.audit(follow_links=True).issues("/lonely") == {"orphan"}
    cut = linked.audit("-sDUPCRAWL_LINK_PAGES=3", follow_links=True)
    assert (cut.issues("/lonely"), cut.tables["fixed"]) == (set(), [])


def test_an_alternate_that_only_a_page_names_is_fetched(site):
    site.add("/en", prose("en"), head=f'<link rel="alternate" hreflang="de" href="{site.url("/de")}">')
    audit = site.audit()
    assert (audit.pages["/de"]["found_by"], audit.issues("/de")) == ("hreflang", {"hreflang_bad_target"})


def test_rules_in_a_robots_txt_that_answers_404_do_not_count(site):
    site.add("/a", prose("a"))
    site.answers["/robots.txt"] = Answer("User-agent: *\nDisallow: /", 404, content_type="text/plain")
    assert site.audit().pages["/a"]["indexable"] == "true"


def test_a_build_folder_keeps_the_query_when_it_adds_the_slash(site):
    build, public = site.folder / "public", "https://shop.example"
    (build / "a").mkdir(parents=True)
    (build / "a/index.html").write_text(markup(prose("a")))
    (build / "sitemap.xml").write_text(urlset([f"{public}/a?size=2"]))
    assert site.audit(url=public, fetch_from=build).pages[f"{public}/a?size=2"]["final_url"] == f"{public}/a/?size=2"


def test_a_throttled_url_gets_three_more_retries(site):
    site.add_unique(1)
    site.serve("/busy", Answer(status=429, headers={"Retry-After": 0}))
    site.serve("/broken", Answer(status=500))
    site.audit("-sRETRY_TIMES=0", exits=1)
    # Each gets a last try, once the site is known to be up.
    assert (len(site.asked("/busy")), len(site.asked("/broken"))) == (5, 2)


def test_a_big_file_that_is_not_html_is_not_downloaded(site):
    site.add_unique(1)
    # The body falls short of the promise, so a crawler that waits for all of it fails.
    promise = {"Content-Length": 5_000_000, "Connection": "close"}
    site.serve("/big.pdf", Answer(b"%PDF-", headers=promise, content_type="application/pdf"))
    assert site.audit().issues("/big.pdf") == {"not_html"}


def test_under_max_pages_nofollow_links_go_last(site):
    site.add("/", '<a href="/e" rel="nofollow">Edit</a> <a href="/chapter-one">One</a>')
    site.add("/e", prose("e"), listed=False)
    site.add("/chapter-one", '<a href="/chapter-two">Two</a>', listed=False)
    site.add("/chapter-two", prose("two"), listed=False)
    assert set(site.audit(follow_links=True, max_pages=3).pages) == {"/", "/chapter-one", "/chapter-two"}
    whole = site.audit(follow_links=True, max_pages=4)
    assert (whole.pages["/e"]["found_by"], whole.summary["truncated"]) == ("link", False)
