"""A build folder: how each host serves it, where in the site it stands, and its files that nothing links to."""

import pytest

from dupcrawl.audit.base_path import settle_base_path
from dupcrawl.audit.build_pages import html_files, is_page
from dupcrawl.config.options import parse_options
from dupcrawl.crawl.http.build_folder import answer_from_build
from dupcrawl.extract.host_rules import HostRules
from dupcrawl.extract.static_host import StaticHost
from dupcrawl.model.history import RunRecord
from sites import html_page, markup, prose, urlset

PUBLIC = "https://shop.example"


def build(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def sitemap(*paths):
    return urlset(PUBLIC + path for path in paths)


def page(topic, *links, head=""):
    return html_page(markup(prose(topic)) + "".join(f'<a href="{link}">more</a>' for link in links), head)


def found_by(audit):
    return {url.removeprefix(PUBLIC): row["found_by"] for url, row in audit.pages.items()}


ANSWERS = {
    "": ("github", "netlify", "vercel", "cloudflare"),
    "/": ("index.html",) * 4,
    "/index.html": ("index.html", "index.html", "index.html", "/"),
    "/file": ("file.html", "file.html", 404, "file.html"),
    "/file/": (404, "/file", 404, "/file"),
    "/file.html": ("file.html", "file.html", "file.html", "/file"),
    "/folder": ("/folder/", "/folder/", "folder/index.html", "/folder/"),
    "/folder/": ("folder/index.html",) * 4,
    "/folder/index.html": ("folder/index.html", "folder/index.html", "folder/index.html", "/folder/"),
    "/both": ("both.html", "both.html", "both/index.html", "both.html"),
    "/both/": ("both/index.html", "/both", "both/index.html", "both/index.html"),
    "/both.html": ("both.html", "both.html", "both.html", "/both"),
    "/both/index.html": ("both/index.html", "both/index.html", "both/index.html", "/both/"),
    "/absent": (404,) * 4,
}


@pytest.mark.parametrize("base", ["", "/repo"])
@pytest.mark.parametrize("style", ANSWERS[""])
def test_each_host_has_its_own_answers(tmp_path, style, base):
    files = ("index.html", "file.html", "folder/index.html", "both.html", "both/index.html")
    host = StaticHost(build(tmp_path, {name: name for name in files}), style, f"{base}/")

    def answer(path):
        response = answer_from_build(host, HostRules(host, style), PUBLIC + path, 0)
        if response.status in (301, 308):
            return response.headers["Location"].decode().removeprefix(PUBLIC + base)
        return response.body.decode() if response.status == 200 else response.status

    expected = {path: answers[ANSWERS[""].index(style)] for path, answers in ANSWERS.items() if path}
    assert {path: answer(base + path) for path in expected} == expected
    if base:
        assert [answer(path) for path in ("/file.html", "/repofile.html", "/")] == [404] * 3
        assert answer(base) == ("index.html" if style == "vercel" else "/")


def base_path(starts, fetch_from):
    options = parse_options({"url": [PUBLIC + path for path in starts.split()], "fetch_from": str(fetch_from)})
    record = RunRecord({}, start_url=options.url[0], hosts=["shop.example"])
    settle_base_path(options, record)
    return record.base_path


@pytest.mark.parametrize(
    ("starts", "files", "base"),
    [
        ("/repo/", {"a.html": "", "sitemap.xml": sitemap("/repo/a")}, "/repo/"),
        ("/repo", {"index.html": ""}, "/repo/"),
        ("/my.site/docs/", {"docs/index.html": ""}, "/my.site/"),
        ("/repo/sitemap.xml", {"a.html": "", "sitemap.xml": sitemap("/a")}, "/repo/"),
        ("/repo/a.xml /repo/maps/b.xml", {"a.xml": "", "maps/b.xml": ""}, "/repo/"),
        ("/docs/", {"docs/index.html": "", "docs/a.html": "", "index.html": "<a href=/docs/docs/a>"}, "/docs/"),
        ("/docs/", {"docs/index.html": "", "docs/a.html": "", "index.html": "<a href=/docs/a>"}, "/"),
        ("/blog/", {"blog/a.html": "", "index.html": ""}, "/"),
        ("/blog/", {"a.html": "", "index.html": "", "sitemap.xml": sitemap("/a", "/blog/")}, "/"),
        ("/about", {"about.html": "", "index.html": ""}, "/"),
        ("/en/sitemap.xml", {"en/sitemap.xml": "", "sitemap.xml": ""}, "/"),
    ],
)
def test_where_a_build_stands(tmp_path, starts, files, base):
    assert base_path(starts, build(tmp_path, files)) == base


@pytest.mark.parametrize(
    ("starts", "preview", "base"),
    [
        ("/repo/", "", "/"),
        ("/", "/pr-12", "/"),
        ("/repo", "/repo/", "/repo/"),
        ("/repo/maps/all.xml", "/repo/", "/repo/"),
        ("/repo/sitemap.xml", "/pr-12/", "/repo/"),
        ("/repo/docs/", "/repo/pr-12/", "/repo/"),
        ("/ /maps/all.xml", "/pr-12/", "/"),
    ],
)
def test_where_a_preview_stands(starts, preview, base):
    assert base_path(starts, f"http://localhost:3000{preview}") == base


def test_which_files_are_pages(tmp_path):
    pages = {"index.html", "a.htm", "B.HTM", "issues/399.html", "issues/404.html", "google-ads.html"}
    pages |= {"api/error.html"}
    others = {"404.html", "403.html", "de/404/index.html", "50x.html", "200.html", "_not-found.html", "offline.html"}
    others |= {"google0123456789abcdef.html", "yandex_0a1b2c3d.html", ".cache/a.html", "node_modules/x/a.html"}
    others |= {"audit/report.html", "a.txt"}
    build(tmp_path, dict.fromkeys(pages | others, "<title>A</title>") | {"menu.html": "<header>Home</header>"})
    found = (file for file in html_files(tmp_path, tmp_path / "audit") if is_page(file, tmp_path))
    assert {file.relative_to(tmp_path).as_posix() for file in found} == pages


def test_each_unlinked_file_is_audited_under_one_url(site):
    files = {
        "sitemap.xml": sitemap("/repo/", "/repo/a", "/repo/b/", "/repo/c", "/elsewhere"),
        "index.html": page("home", "folder/index.html", "query?x=1", "/other-project/"),
        **{f"{name}.html": page(name) for name in ("a", "b/index", "c", "query", "folder/index", "named")},
        **{f"{name}.html": page(name) for name in ("tracked", "draft")},
        "cöpy 1.html": page("a"),
        "lonely/index.html": page("lonely", "#top", "../named.html", "/repo/tracked.html?from=lonely", "/repo/draft"),
        "own.html": page("own", head=f'<link rel="canonical" href="{PUBLIC}/repo/own.html">'),
        "ring-1.html": page("ring 1", "ring-2.html"),
        "ring-2.html": page("ring 2", "ring-1.html"),
        "404.html": page("missing"),
    }
    where = {"url": f"{PUBLIC}/repo/", "fetch_from": build(site.folder / "public", files)}
    audit = site.audit(**where, follow_links=True, exclude="draft", exits=1)
    linked = ("folder/index.html", "query?x=1", "named.html", "tracked.html?from=lonely", "ring-1.html", "ring-2.html")
    assert found_by(audit) == {
        **dict.fromkeys(("/repo/", "/repo/a", "/repo/b/", "/repo/c", "/elsewhere"), "sitemap"),
        **{f"/repo/{name}": "link" for name in linked},
        **{f"/repo/{name}": "build" for name in ("cöpy 1", "lonely/", "own.html")},
    }
    assert audit.clusters == [[f"{PUBLIC}/repo/a", f"{PUBLIC}/repo/cöpy 1"]]
    assert audit.issues(f"{PUBLIC}/elsewhere") == {"sitemap_foreign_url"}
    assert audit.summary["truncated"] is False


def test_unlinked_files_go_by_max_pages_and_the_host(site):
    files = {"sitemap.xml": sitemap("/")} | {f"{name}.html": page(name) for name in ("index", "a", "bb")}
    where = {"url": PUBLIC, "fetch_from": build(site.folder / "public", files), "host_style": "cloudflare"}
    audit = site.audit(**where, follow_links=True, max_pages=2)
    assert (found_by(audit), audit.summary["truncated"]) == ({"/": "sitemap", "/a": "build"}, True)


def test_a_build_under_a_base_path_needs_no_home_page(site):
    files = {"sitemap.xml": sitemap("/repo/a"), "a.html": page("a")}
    audit = site.audit(url=f"{PUBLIC}/repo", fetch_from=build(site.folder / "public", files))
    assert found_by(audit) == {"/repo/a": "sitemap"}


RULES = """\ufeff# Moved in spring\r
/old/   /a.html\r
/a.html /b.html 301
/b.html /a.html 308!
/news/:year/* /:splat 301 # A comment
/news/2020/a.html /never 301
/app/* /a.html 200
/api/* https://api.example/:splat 200
/gone /a.html 410
/store id=:id /a.html 301
/ /a.html 302! Country=nz
"""


@pytest.mark.parametrize(
    ("style", "path", "expected"),
    [
        ("netlify", "/old?x=1", (301, b"/a.html?x=1")),
        ("cloudflare", "/old/", (302, b"/a.html")),
        ("cloudflare", "/old", (404, None)),
        ("github", "/old/", (404, None)),
        ("netlify", "/a.html", (200, None)),
        ("cloudflare", "/a.html", (301, b"/b.html")),
        ("netlify", "/b.html", (308, b"/a.html")),
        ("netlify", "/news/2020/a.html", (301, b"/a.html")),
        ("netlify", "/app/settings", (200, None)),
        ("netlify", "/api/items", (501, None)),
        ("netlify", "/gone", (410, None)),
        ("netlify", "/store", (404, None)),
        ("netlify", "/", (200, None)),
    ],
)
def test_a_builds_own_redirects_are_followed(tmp_path, style, path, expected):
    files = {"index.html": "home", "a.html": "a", "b.html": "b", "_redirects": RULES}
    host = StaticHost(build(tmp_path, files), style, "/")
    response = answer_from_build(host, HostRules(host, style), PUBLIC + path, 0)
    assert (response.status, response.headers.get("Location")) == expected


def test_a_builds_own_headers_count_unless_they_are_for_one_host(site):
    headers = "/drafts/*\n  X-Robots-Tag: noindex\nhttps://preview.example/*\n  X-Robots-Tag: noindex\n"
    files = {"a.html": page("a"), "drafts/b.html": page("b"), "_headers": headers}
    folder = build(site.folder / "public", files | {"sitemap.xml": sitemap("/a.html", "/drafts/b.html")})
    audit = site.audit(url=PUBLIC, fetch_from=folder, host_style="netlify")
    assert set(audit.findings) == {("sitemap_lists_noindex", f"{PUBLIC}/drafts/b.html")}
