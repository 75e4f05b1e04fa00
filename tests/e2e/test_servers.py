"""The plan's files on real nginx and Apache, and in Netlify's and Vercel's own engines."""

import csv
import io
import json
import random
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest

from dupcrawl import urls
from dupcrawl.servers import files as writing
from dupcrawl.servers.files import SERVERS
from sites import PROJECT, html_page, prose, run, urlset
from web_servers import WebServer, lacking

SITE = "https://shop.example"
AWKWARD = [
    *("/About", "/guide/index.html", "/x/", "/a b", "/café", "/100%", "/a+b(c)[d]", "/a.b", "/cost$1", "/a:b", "/a*"),
    *("/it's", '/"; return 302 x; #', "/a|b", "/{x}", "/a\\b", "/a;b,c", "/%{HTTP_HOST}", "/" + "long-" * 40),
    *("/page.php?id=3", "/page.php?id=3&x=1", "/find?q=a%20b", "/a\nb"),
]
TARGETS = ["/about", "/guide/", "/x", "/to b", "/tö", "/$host$1%1", "/t?q=a%20b&r=$2", "//evil.example/", "/t;u:1"]


def server_files(names, redirects, staying=(), start_url=f"{SITE}/", **more):
    return writing.server_files(names, redirects, staying, start_url=start_url, **more)


def url_of(address, origin=SITE):
    return urls.normalise(origin + address.replace("#", "%23").replace("\\", "%5C").replace("\n", "%0A"))


def awkward_redirects():
    return {url_of(source): url_of(TARGETS[n % len(TARGETS)]) for n, source in enumerate(AWKWARD)}


def address(url):
    return url.removeprefix(urls.origin_of(url))


@pytest.fixture(params=["nginx", "apache"])
def server(request):
    with closing(WebServer(request.param)) as made:
        yield made


def test_awkward_urls_among_ten_thousand_rules(server):
    many = {f"{SITE}/old/{'x' * (n % 7)}{n}.html": f"{SITE}/new/{n}.html" for n in range(10_000)}
    files = server_files([server.name], awkward_redirects() | many, [])
    server.deploy(files.texts)
    staying = ["/about", "/guide/", "/aXb", "/page.php?id=33", "/page.php", "/about?x", "/old/1.html/", "/ABOUT"]
    for path in ("/about", "/guide/", "/aXb", "/page.php"):
        server.put(path, "a page")
    with server.running():
        sampled = dict(random.Random(1).sample(sorted(many.items()), 200 if server.name == "nginx" else 3))
        for source, target in (awkward_redirects() | sampled).items():
            assert server.ask(address(source)) == (301, target), source
        assert [server.ask(path)[0] for path in staying] == [200] * 6 + [404] * 2
        assert [server.ask(path)[0] for path in ("/caf%c3%a9", "/a|b")] == [301, 301]
        assert server.ask("/page.php?id=3", "POST")[0] != 301
    assert not files.left_out


def test_a_rule_for_a_host_or_a_scheme_does_not_loop_behind_a_proxy(server):
    redirects = {"http://shop.example/a": f"{SITE}/a", "https://www.shop.example/b": f"{SITE}/b"}
    server.deploy(server_files([server.name], redirects, []).texts)
    server.put("/a", "a")
    server.put("/b", "b")
    with server.running():
        assert server.ask("/a", Host="shop.example") == (301, f"{SITE}/a")
        assert server.ask("/a", Host="shop.example", X_Forwarded_Proto="https") == (200, b"a")
        assert server.ask("/b", Host="www.shop.example", X_Forwarded_Proto="https") == (301, f"{SITE}/b")
        assert server.ask("/b", Host="shop.example") == (200, b"b")


def test_the_second_audit_finds_what_the_plan_promised(site, server):
    listed = []

    def serve(path, topic, canonical=None, links=()):
        head = f'<link rel="canonical" href="{server.origin}{quote(canonical)}">' if canonical else ""
        menu = "".join(f'<a href="{quote(link)}">more</a>' for link in links)
        server.put(path, html_page(prose(topic), head).replace("<nav>", f"<nav>{menu}"))
        listed.append(server.origin + quote(path))

    copies = {"/About.html": "/about.html", "/guide/index.html": "/guide/", "/old (1)/café $1.html": "/tea 50%.html"}
    for copy, original in copies.items():
        serve(copy, original)
        serve(original, original, original)
    for path in ("/linked.html", "/orphan.html"):
        serve(path, "by links", path)
    for path in ("/one.html", "/two.html"):
        serve(path, "a guess", path)
    serve("/", "home", "/", ["/linked.html", "/About.html", "/unlisted.html"])
    serve("/unlisted.html", "unlisted", "/unlisted.html")
    listed[-1:] = [f"{server.origin}/gone.html", f"{server.origin}/guide", f"{server.origin}/about.html?ref=mail"]
    server.put("/sitemap.xml", urlset(listed))
    arguments = {"url": f"{server.origin}/sitemap.xml", "follow_links": True, "server": server.name}
    with server.running():
        before = site.audit(**arguments, exits=1)
        answers = {url: server.ask(address(url)) for url in listed}
    server.deploy({file.name: file.read_text("utf-8") for file in (site.out / "plan").iterdir()})
    redirects = {row["from"]: row["to"] for row in before.tables["redirects"]}
    assert len(redirects) == 4 and "This plan resolves" in before.said
    with server.running():
        for url, answer in answers.items():
            assert server.ask(address(url)) == ((301, redirects[url]) if url in redirects else answer)
        assert {server.ask(address(target))[0] for target in redirects.values()} == {200}
        promised, after = before.summary["after_plan"], site.audit(**arguments, exits=1).summary
    assert (after["codes"], after["findings"]) == (promised["codes"], promised["findings"])
    assert (after["fixed"], after["new"]) == (promised["resolved"], promised["raised"])
    notices = {"orphan", "links_to_non_canonical"}
    assert {"unresolved_duplicate", "links_to_non_canonical"} <= set(after["codes"]) < {*before.codes, *notices}


@pytest.mark.parametrize(("name", "least"), [("netlify", 14), ("vercel", 12)])
def test_the_hosts_own_engine_agrees(name, least):
    modules = Path(sys.prefix, "engines/node_modules")
    if not modules.exists():
        lacking("What `make engines` brings")
    redirects = awkward_redirects() | {"https://www.shop.example/b": f"{SITE}/b"}
    staying = [*redirects.values(), f"{SITE}/aXb", f"{SITE}/page.php?id=4", f"{SITE}/page.php", f"{SITE}/a"]
    files = server_files([name], redirects, [(url, None) for url in staying])
    written = {url: target for url, target in redirects.items() if url not in {one.url for one in files.left_out}}
    asked = json.dumps({"server": name, "file": next(iter(files.texts.values())), "urls": [*written, *staying]})
    done = run(["node", PROJECT / "tests/support/engines.js"], env={"NODE_PATH": str(modules)}, input=asked)
    assert json.loads(done.stdout) == [*written.values(), *[None] * len(staying)]
    assert len(written) >= least


@pytest.mark.parametrize(
    ("name", "source", "target", "reason"),
    [
        ("netlify", "/x/", "/x", "would also catch"),
        ("netlify", "/a:b", "/x", "pattern"),
        ("netlify", "/a", "/b:c", "pattern"),
        ("netlify", "/:1", "/x", "pattern"),
        ("netlify", "/.netlify/a", "/x", "does not allow a rule"),
        ("cloudflare", "/a?id=1", "/x", "query"),
        ("cloudflare", "/a*", "/x", "pattern"),
        ("cloudflare", "/" + "x" * 1000, "/x", "1,000"),
        ("cloudflare", "/with-variants", "/x", "would also catch https://shop.example/with-variants?id=2"),
        ("vercel", "/a", "/$1", "variable"),
        ("vercel", "/.well-known/a", "/x", "does not allow a rule"),
        ("vercel", "/" + "x" * 4000, "/x", "does not allow a rule"),
        ("wordpress", "/" + "x" * 5000, "/x", "5,000"),
        ("wordpress", "/About", "/about", "would also catch"),
        ("shopify", "/collections/all", "/x", "does not allow a rule"),
        ("shopify", "/a?id=1", "/x", "query"),
        ("shopify", "/" + "x" * 1024, "/x", "does not allow a rule"),
        ("nginx", "/" + "x" * 5000, "/x", "4,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_a_server_cannot_express_is_listed(name, source, target, reason):
    files = server_files([name], {SITE + source: SITE + target}, [(f"{SITE}/with-variants?id=2", None)])
    (question,) = files.left_out
    assert (question.url, reason in question.question, "1 redirect" in files.notes[0]) == (SITE + source, True, True)
    assert files.texts == server_files([name], {}, []).texts


@pytest.mark.parametrize("name", ["cloudflare", "vercel"])
def test_past_its_limit_a_server_gets_the_first_redirects(name):
    most = SERVERS[name].most
    files = server_files([name], {f"{SITE}/{number}": f"{SITE}/x" for number in range(most + 2)}, [])
    assert [one.url for one in files.left_out] == [f"{SITE}/{most}", f"{SITE}/{most + 1}"]
    assert next(iter(files.texts.values())).count("/x") == most


def test_the_forms_that_have_no_engine_here():
    texts = server_files(["cloudflare", "wordpress", "shopify"], {f"{SITE}/a(1),b": f"{SITE}//x"}, []).texts
    tables = {name: list(csv.reader(io.StringIO(text))) for name, text in texts.items() if name.endswith(".csv")}
    assert texts["cloudflare_redirects"] == f"/a(1),b {SITE}//x 301\n"
    assert tables == {
        "wordpress.csv": [["source", "target", "regex", "code"], ["/a(1),b", f"{SITE}//x", "0", "301"]],
        "shopify.csv": [["Redirect from", "Redirect to"], ["/a(1),b", f"{SITE}//x"]],
    }
