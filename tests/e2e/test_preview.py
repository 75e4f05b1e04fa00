"""`fetch_from`. The public host here does not exist, so no request can have gone to it."""

from sites import Answer, html_page, markup, prose, urlset

PUBLIC = "https://shop.example"


def test_a_build_folder(site):
    build = site.folder / "public"
    (build / "a").mkdir(parents=True)
    (build / "a/index.html").write_text(html_page(prose("a")))
    (build / "größe.html").write_text(html_page(prose("a")))
    (build / "robots.txt").write_text("User-agent: *\nDisallow: /\nDisallow: /private\n")
    (site.folder / "secret.html").write_text("secret")
    (build / "link.html").symlink_to(site.folder / "secret.html")
    paths = ["/a/", "/a", "/größe?x=1", "/absent", "/link.html", "/..%2Fsecret.html", "/%00", "/private"]
    (build / "sitemap.xml").write_text(urlset(PUBLIC + path for path in paths))
    audit = site.audit(url="shop.example", fetch_from=build, exits=1)
    statuses = {row["url"].removeprefix(PUBLIC): row["status"] for row in audit.tables["pages"]}
    assert statuses == {"/a/": "200", "/a": "301", "/gr%C3%B6%C3%9Fe?x=1": "200", "/private": ""} | dict.fromkeys(
        paths[3:7], "404"
    )
    assert audit.clusters == [[f"{PUBLIC}/a/", f"{PUBLIC}/größe?x=1"]]


def test_a_preview_server_that_names_itself(site, other_site):
    site.serve_file(
        "/robots.txt",
        f"User-agent: *\nDisallow: /\nSitemap: {site.origin}/sitemap.xml\nSitemap: {other_site.origin}/m.xml",
    )
    site.add("/a", prose("a"), "/a", headers={"X-Robots-Tag": "noindex"})
    site.serve("/old", Answer(status=301, headers={"Location": site.url("/a")}))
    audit = site.audit(url=PUBLIC, fetch_from=site.origin, env={"DUPCRAWL_HEADERS": '{"Cookie": "pass=1"}'}, exits=1)
    page = audit.pages[f"{PUBLIC}/a"]
    assert (page["canonical_state"], page["indexable"]) == ("self", "true")
    assert audit.pages[f"{PUBLIC}/old"]["final_url"] == f"{PUBLIC}/a"
    assert site.asked("/a")[0]["Cookie"] == "pass=1"
    # The site is a public one, so its robots.txt cannot send the crawler to a loopback address.
    assert other_site.requests == []
    assert "private address" in audit.findings["sitemap_unreadable", other_site.url("/m.xml")]["detail"]


def test_a_preview_in_a_folder_of_its_own(site):
    site.serve_file("/pr-12/robots.txt", f"Sitemap: {site.origin}/pr-12/map.xml")
    site.serve_file("/pr-12/map.xml", urlset([f"{PUBLIC}/a", site.url("/pr-12/old")]))
    site.add("/pr-12/a", markup(prose("a")) + '<a href="/pr-12/b">B</a> <a href="/pr-12">Home</a>', "/pr-12/a")
    site.add("/pr-12/b", prose("b"))
    site.add("/pr-12/", prose("home"))
    site.serve("/pr-12/old", Answer(status=301, headers={"Location": "/pr-12/a"}))
    audit = site.audit(url=PUBLIC, fetch_from=site.url("/pr-12"), follow_links=True)
    statuses = {url.removeprefix(PUBLIC): row["status"] for url, row in audit.pages.items()}
    assert statuses == {"/": "200", "/a": "200", "/b": "200", "/old": "301"}
    assert audit.pages[f"{PUBLIC}/a"]["canonical_state"] == "self"
    assert [path for path, _ in site.requests if not path.startswith("/pr-12/")] == []


def test_a_preview_under_the_sites_base_path(site):
    site.serve_file("/repo/sitemap.xml", urlset([f"{PUBLIC}/repo/a", f"{PUBLIC}/repo/gone"]))
    site.add("/repo/a", markup(prose("a")) + '<a href="/other-project/">Ours too</a>')
    site.add("/repo/", prose("home"))
    site.otherwise = lambda request: Answer(html_page(prose("fallback")), 200 if "/repo/" in request.path else 404)
    audit = site.audit(url=f"{PUBLIC}/repo/", fetch_from=site.url("/repo/"), follow_links=True)
    assert set(audit.pages) == {f"{PUBLIC}/repo/{name}" for name in ("", "a", "gone")}
    assert audit.issues(f"{PUBLIC}/repo/gone") == {"soft_404"}


def test_a_build_that_forbids_googlebot_everything_fails_until_a_build_allows_it(site):
    build = site.folder / "public"
    build.mkdir()
    for number in range(3):
        (build / f"p{number}.html").write_text(html_page(prose(number)))
        site.add(f"/p{number}.html", prose(number))
    (build / "sitemap.xml").write_text(urlset(f"{PUBLIC}/p{number}.html" for number in range(3)))

    def audit(rules, **arguments):
        (build / "robots.txt").write_bytes(rules.encode("utf-8-sig"))
        return site.audit(url=PUBLIC, fetch_from=build, **arguments)

    for rules in ("User-agent: *\r\nDisallow: /\r\nAllow: /$", "User-agent: Googlebot\nDisallow: /*"):
        blocked = audit(rules, exits=1)
        assert (blocked.codes, len(blocked.pages), blocked.table("causes")[0]["pages"]) == ({"site_blocked"}, 3, "3")
    (build / "robots.txt").unlink()
    assert site.audit(verb="analyze", exits=1).codes == {"site_blocked"}
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /")
    preview = site.audit(url=PUBLIC, fetch_from=site.origin)
    assert (preview.codes, preview.summary["fixed"]) == (set(), 0)
    allowed = audit("User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nAllow: /")
    assert (allowed.codes, allowed.summary["fixed"]) == (set(), 1)
    partly = audit("User-agent: *\nDisallow: /\nAllow: /p0\nAllow: /p1\nAllow: /sitemap.xml")
    assert partly.issues(f"{PUBLIC}/p2.html") == {"blocked_by_robots", "became_non_indexable"}
