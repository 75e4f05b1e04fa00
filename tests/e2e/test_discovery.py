"""From the `url` argument to the list of pages."""

import pytest

from sites import Answer, index, prose, urlset


def test_from_robots_through_indexes(site, other_site):
    site.add("/", prose("home"), listed=False)
    site.add("/a", prose("a"), listed=False)
    site.serve_file("/robots.txt", f"\ufeffsitemap: {site.origin}/index.xml\r\n")
    children = [site.url("/index.xml"), site.url("/dead.xml"), other_site.url("/cdn.xml"), site.url("/deep0.xml")]
    site.serve_file("/index.xml", index(children))
    other_site.serve_file("/cdn.xml", urlset([site.url("/"), "/relative-to-the-cdn", site.url("/a")]))
    for depth in range(12):
        site.serve_file(f"/deep{depth}.xml", index([site.url(f"/deep{depth + 1}.xml")]))
    audit = site.audit(url=site.origin, headers='{"X-Token": "hush"}', exits=1)
    assert [audit.pages[path]["status"] for path in ("/", "/a")] == ["200", "200"]
    assert {url for code, url in audit.findings if code == "sitemap_unreadable"} == {"/dead.xml", "/deep9.xml"}
    assert [len(site.asked(path)) for path in ("/", "/robots.txt", "/index.xml")] == [1, 1, 1]
    assert all(headers["X-Token"] == "hush" for _, headers in site.requests)
    assert [(path, headers["X-Token"]) for path, headers in other_site.requests] == [("/cdn.xml", None)]
    assert "hush" not in audit.said and not any(b"hush" in file.read_bytes() for file in site.out.rglob("*.*"))


def test_usual_location_after_the_start_url_moved(site, other_site):
    site.otherwise = lambda request: Answer(status=301, headers={"Location": other_site.url(request.path)})
    other_site.add("/", prose("home"))
    other_site.serve_file("/sitemap_index.xml", urlset([other_site.url("/")]))
    other_site.serve("/sitemap.xml", Answer(status=404), listed=False)
    audit = site.audit(url=site.origin)
    assert (list(audit.pages), audit.codes) == ([other_site.url("/")], set())


def test_a_sitemap_on_a_cdn_names_the_site(site, other_site):
    site.add_unique(2)
    other_site.listed = [site.url(path) for path in site.listed]
    audit = site.audit(url=other_site.url("/sitemap.xml"))
    assert (sorted(audit.pages), audit.codes) == (site.listed, set())
    assert "taken to be the site" in audit.summary["notes"][0]


def test_url_file_and_hosts(site, other_site):
    site.add("/a", prose("a"), other_site.url("/b"))
    other_site.add("/b", prose("a"))
    (site.folder / "list.csv").write_text(f"Export\n\nClicks;URL\n1;{site.origin}/a\n", "utf-16")
    audit = site.audit(url=None, url_file=site.folder / "list.csv", hosts=other_site.origin.removeprefix("http://"))
    assert (audit.clusters, audit.pages["/a"]["in_sitemap"]) == ([["/a", other_site.url("/b")]], "true")


@pytest.mark.parametrize(("status", "is_reported"), [(404, False), (403, True)])
def test_a_url_file_stands_in_for_a_sitemap_that_does_not_exist(site, status, is_reported):
    site.add("/a", prose("a"))
    site.answers["/robots.txt"] = Answer(status=404)
    site.answers["/sitemap.xml"] = Answer(status=status)
    (site.folder / "list.txt").write_text(site.url("/a"))
    audit = site.audit(url=site.origin, url_file=site.folder / "list.txt", exits=1 if is_reported else 0)
    assert (list(audit.pages), "sitemap_unreadable" in audit.codes) == (["/a"], is_reported)


def test_two_sites_that_are_down_give_the_cause(site, other_site):
    site.close()
    other_site.close()
    audit = site.audit(url=f"{site.origin} {other_site.origin}", exits=2)
    assert f"Cannot reach {site.origin}" in audit.said


def test_sitemaps_over_the_limits(site):
    site.add_unique(1)
    site.serve_file("/sitemap.xml", index(map(site.url, ["/many.txt", "/heavy.txt"])))
    site.serve_file("/many.txt", f"{site.origin}/unique-0\n" * 50_001)
    site.serve_file("/heavy.txt", f"{site.origin}/never\n" * 150_000)
    audit = site.audit("-sDUPCRAWL_SITEMAP_MAXSIZE=3000000", exits=1)
    assert set(audit.findings) == {
        ("sitemap_too_large", "/many.txt"),
        ("sitemap_unreadable", "/heavy.txt"),
        ("sitemap_duplicate_entry", "/unique-0"),
    }


def test_children_that_lead_back_to_their_index_and_an_index_in_an_index(site):
    site.add_unique(1)
    body = index(map(site.url, ["/inner.xml", "/moved.xml", "/sitemap.xml?page=2", "/alias.xml"]))
    site.serve_file("/sitemap.xml", body)
    site.serve_file("/sitemap.xml?page=2", body)
    site.serve_file("/inner.xml", index(map(site.url, ["/pages.xml", "/far.xml"])))
    site.serve_file("/pages.xml", urlset([site.url("/unique-0")]))
    for path, target in (("/moved.xml", "/sitemap.xml"), ("/far.xml", "/sitemap.xml"), ("/alias.xml", "/pages.xml")):
        site.serve(path, Answer(status=301, headers={"Location": target}), listed=False)
    assert set(site.audit(exits=1).findings) == {
        ("sitemap_unreadable", "/moved.xml"),
        ("sitemap_unreadable", "/far.xml"),
        ("sitemap_unreadable", "/sitemap.xml?page=2"),
        ("sitemap_nested_index", "/inner.xml"),
    }


def test_a_sitemap_listed_as_a_page_is_read_but_not_every_xml_file(site):
    site.add_unique(3)
    documents = [f"/law/{number}.xml" for number in range(30)]
    for path in documents:
        site.serve_file(path, f"<law>{path} is a document, and no sitemap.</law>")
    site.serve_file(
        "/sitemap.xml", "\n" + urlset(map(site.url, ["/unique-0", *documents, "/z-sitemap.xml", "/a.xml"])) + "x"
    )
    site.serve_file("/z-sitemap.xml", urlset([site.url("/unique-1")]))
    site.serve_file("/a.xml", f"<rss><channel><item><link>{site.origin}/unique-2</link></item></channel></rss>")
    audit = site.audit()
    assert [path for path in audit.pages if "unique" in path] == ["/unique-0", "/unique-1"]
    detail = audit.findings["sitemap_malformed", "/sitemap.xml"]["detail"]
    assert "not well-formed" in detail and "1 sitemap among its pages" in detail
    assert sum(len(site.asked(path)) for path in documents) < 40


def test_only_a_sound_news_sitemap_may_be_empty(site):
    site.add_unique(1)
    news = urlset([]).replace(">", ' xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">', 1)
    empty = {"/news.xml": urlset([]), "/latest.xml": news, "/newsletters.xml": urlset([]), "/cut-news.xml": news[:-3]}
    for path, body in empty.items():
        site.serve_file(path, body)
    site.serve_file("/robots.txt", "".join(f"Sitemap: {site.url(path)}\n" for path in (*empty, "/sitemap.xml")))
    audit = site.audit(url=site.origin, exits=1)
    assert set(audit.findings) == {("sitemap_unreadable", "/newsletters.xml"), ("sitemap_unreadable", "/cut-news.xml")}
    assert "lists no URL" in site.audit(url=site.url("/news.xml"), exits=2).said


def test_a_sitemap_that_robots_txt_forbids_to_googlebot(site):
    site.add_unique(1)
    site.serve_file("/robots.txt", "User-agent: Googlebot\nDisallow: /*.xml$")
    audit = site.audit()
    assert (list(audit.pages), set(audit.findings)) == (["/unique-0"], {("sitemap_blocked_by_robots", "/sitemap.xml")})


def test_hreflang_from_the_sitemap(site):
    for path in ("/us", "/gb"):
        site.add(path, prose("shop"), path)
    links = "".join(f'<link rel="alternate" hreflang="en-{r}" href="{site.origin}/{r}"/>' for r in ("us", "gb"))
    site.serve_file("/sitemap.xml", urlset(map(site.url, site.listed)).replace("</url>", f"{links}</url>"))
    audit = site.audit()
    assert (audit.pages["/us"]["cluster_state"], audit.codes) == ("handled", set())


def test_left_out_urls_still_count_as_listed(site):
    site.add_unique(3)
    site.add("/copy", prose("unique 0"), "/unique-0")
    site.listed += ["/p?id=1&sid=1", "/p?id=1&sid=2"]
    audit = site.audit(exclude="unique-[01]", remove_parameters="sid", exits=1)
    assert sorted(audit.pages) == ["/copy", "/p?id=1", "/unique-0", "/unique-2"]
    assert audit.codes == {"sitemap_lists_non_canonical", "http_error"}


@pytest.mark.parametrize(("mode", "paths", "exits"), [("skip", ["/unique-0"], 0), ("remove", ["/p", "/unique-0"], 1)])
def test_parameters(site, mode, paths, exits):
    site.add_unique(1)
    site.listed += ["/p?a=1", "/p?a=2"]
    assert sorted(site.audit(parameters=mode, exits=exits).pages) == paths


def test_max_pages_takes_the_same_sample_from_any_order(site):
    site.add_unique(20)
    first = site.audit(max_pages=5)
    site.listed.reverse()
    assert site.audit(max_pages=5).tables["pages"] == first.tables["pages"]
    assert (len(first.pages), first.summary["complete"], first.summary["truncated"]) == (5, True, True)


def test_links_without_a_sitemap_and_their_bounds(site):
    site.serve("/sitemap.xml", Answer(status=404), listed=False)
    links = "<a href='/a?utm_source=x#top'>a</a><a href=/day/1>b</a><a href=/facet?1>c</a><a href=/logo.png>d</a>"
    site.add("/", links + "<a href=mailto:x@y.z>e</a><a href=/deep/>f</a>")
    site.add("/a", prose("a"))

    def trap(request):
        if request.path.startswith("/day/"):
            return Answer(f"<a href={int(request.path[5:]) + 1}>next</a>{request.path}")
        if request.path.startswith("/facet"):
            return Answer("".join(f"<a href={request.path}{n}>{request.path}</a>" for n in range(5)))
        return Answer("<a href=deep/>on</a>") if request.path.startswith("/deep") else Answer(status=404)

    site.otherwise = trap
    assert "follow_links" in site.audit(url=site.origin, exits=2).said
    audit = site.audit(
        "-sDUPCRAWL_LINK_DEPTH=6", "-sDUPCRAWL_LINK_PATTERN_PAGES=20", url=site.origin, follow_links=1, exits=1
    )
    counts = [sum(path.startswith(start) for path in audit.pages) for start in ("/a", "/day", "/facet", "/deep", "/l")]
    assert counts == [1, 6, 20, 3, 0]
    assert (audit.summary["truncated"], audit.pages["/a"]["found_by"], "not_in_sitemap" in audit.codes) == (
        True,
        "link",
        False,
    )


@pytest.mark.parametrize("robots", [Answer("User-agent: *\nDisallow: /"), Answer(status=500)])
def test_robots_shuts_everything(site, robots):
    site.add_unique(2)
    site.serve("/robots.txt", robots, listed=False)
    refused = site.audit(exits=2)
    assert site.asked("/unique-0") == []
    assert "-s ROBOTSTXT_OBEY=0" in refused.said
    forced = site.audit("-sROBOTSTXT_OBEY=0")
    assert (forced.pages["/unique-0"]["indexable"], forced.codes) == ("false", {"blocked_by_robots"})


def test_only_challenges_is_no_verdict(site):
    site.serve("/a", Answer(status=503, headers={"cf-mitigated": "challenge"}))
    audit = site.audit(exits=2)
    assert (audit.summary["exit_code"], len(site.asked("/a"))) == (2, 2), "once more after the check, and no retry"
    assert "bot challenge" in audit.said


def test_a_host_that_is_down(site):
    site.close()
    audit = site.audit(url=site.origin, exits=2)
    assert "connection was refused" in audit.said and len(audit.said.splitlines()) == 1


def test_a_finding_persists_when_its_backslash_becomes_a_slash(site):
    for path in ("/a", "/dir/copy", "/dir\\copy"):
        site.add(path, prose("a"), listed=False)
    site.serve_file("/sitemap.xml", urlset(map(site.url, ["/a", "/dir%5Ccopy"])))
    site.audit(exits=1)
    site.serve_file("/sitemap.xml", urlset(map(site.url, ["/a", "/dir\\copy"])))
    audit = site.audit(exits=1)
    assert (list(audit.pages), audit.summary["new"], audit.summary["fixed"]) == (["/a", "/dir/copy"], 0, 0)
