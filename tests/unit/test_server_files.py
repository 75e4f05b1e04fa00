"""What goes into each server's file, and what is left out."""

import csv
import io
import random
import re
from urllib.parse import unquote

import pytest

from dupcrawl.report.staging import Staging
from dupcrawl.servers import files as writing
from dupcrawl.servers.chains import final_targets
from dupcrawl.servers.files import SERVER_FILES, SERVERS

SITE = "https://shop.example"


def server_files(names, redirects, staying=(), start_url=f"{SITE}/", **more):
    return writing.server_files(names, redirects, staying, start_url=start_url, **more)


def on_the_site(redirects):
    return {SITE + source: SITE + target for source, target in redirects.items()}


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))[1:]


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
        ("cloudflare", "/a", "/a.html", "may itself redirect https://shop.example/a.html to"),
        ("cloudflare", "/a/", "/a/index.html", "could loop"),
        ("cloudflare", "/a/", "/a", "could loop"),
        ("cloudflare", "/", "/index.html", "could loop"),
        ("vercel", "/a", "/$1", "variable"),
        ("vercel", "/.well-known/a", "/x", "does not allow a rule"),
        ("vercel", "/" + "x" * 4000, "/x", "does not allow a rule"),
        ("wordpress", "/" + "x" * 5000, "/x", "5,000"),
        ("wordpress", "/About", "/about", "would also catch"),
        ("shopify", "/collections/all", "/x", "does not allow a rule"),
        *(
            ("shopify", path, "/x", "does not allow a rule")
            for path in ("/shop/x", "/a/x", "/tools/x", "/community/x", "/collections/vendors", "/collections/types")
        ),
        ("shopify", "/collections/tents/red", "/x", "does not allow a rule"),
        ("shopify", "/collections/c/products/p", "/products/p", "Keep the product"),
        ("shopify", "/fr/collections/c/products/p", "/fr/products/p", "Keep the product"),
        ("shopify", "/pages/a.html", "/pages/a", "would also catch"),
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
    del tables["wordpress-campaigns.csv"]
    assert tables == {
        "wordpress.csv": [["source", "target", "regex", "code"], ["/a(1),b", f"{SITE}//x", "0", "301"]],
        "shopify.csv": [["Redirect from", "Redirect to"], ["/a(1),b", f"{SITE}//x"]],
    }


def test_a_site_keeps_its_nginx_variable_however_its_audit_starts():
    def used(start_url):
        return server_files(["nginx"], {}, start_url=start_url).texts["nginx-server.conf"]

    whole = [f"{SITE}/", "http://www.shop.example/", f"{SITE}/sitemap.xml.gz", f"{SITE}/sitemaps/all.xml?v=2"]
    blog = [f"{SITE}/blog", f"{SITE}/blog/", f"{SITE}/blog/sitemap.xml"]
    assert len({*map(used, whole)}) == len({*map(used, blog)}) == 1
    assert len({*map(used, [whole[0], blog[0], f"{SITE}:8443/", f"{SITE}/v1.2/", "https://other.example/"])}) == 5


@pytest.mark.parametrize("name", SERVERS)
def test_chains_become_one_hop_and_loops_are_left_out(name):
    chains = {"/1": "/2", "/2": "/3", "/3": "/end", "/4": "/2?utm_id=4"}
    loops = {"/self": "/self", "/in": "/x", "/x": "/y", "/y": "/x", "/t": "/t?gclid=1"}
    files = server_files([name], on_the_site(chains | loops))
    direct = dict.fromkeys(chains, "/end") | {"/4": "/end?utm_id=4"}
    assert files.texts == server_files([name], on_the_site(direct)).texts != server_files([name], {}).texts
    assert [one.url for one in files.left_out if "loop" in one.question] == list(on_the_site(loops))


def test_the_end_of_a_chain_does_not_depend_on_the_order():
    chance = random.Random(1)
    for _ in range(200):
        redirects = {str(source): str(chance.randrange(10)) for source in chance.sample(range(10), 8)}
        ends = {source: source for source in redirects}
        for _ in range(10):
            ends = {source: redirects.get(end, end) for source, end in ends.items()}
        assert final_targets(redirects) == {source: None if end in redirects else end for source, end in ends.items()}


def test_pages_gets_no_loop_through_two_rules():
    files = server_files(["cloudflare"], on_the_site({"/a": "/b.html", "/b": "/a.html", "/c.html": "/c"}))
    assert files.texts["cloudflare_redirects"] == "/c.html /c 301\n"


@pytest.mark.parametrize("name", SERVERS)
def test_a_crawled_campaign_link_does_not_hold_a_rule_back(name):
    assert not server_files([name], on_the_site({"/a": "/b"}), [(f"{SITE}/a?utm_source=x", f"{SITE}/a")]).left_out


@pytest.mark.parametrize("name", SERVERS)
def test_only_an_imported_file_lacks_the_live_redirects(name):
    files = server_files([name], on_the_site({"/earlier": "/x", "/later": "/x"}), live={f"{SITE}/earlier"})
    text = "".join(files.texts.values())
    assert ("/later" in text, "/earlier" in text) == (True, name not in ("wordpress", "shopify"))


def test_new_redirects_push_no_live_one_out():
    redirects = on_the_site({f"/{number}": "/x" for number in range(2001)})
    files = server_files(["cloudflare"], redirects, live={f"{SITE}/2000"})
    assert [one.url for one in files.left_out] == [f"{SITE}/1999"]


def test_shopify_is_never_told_to_unpublish():
    redirects = {"/collections/c/products/p": "/products/p", "/products/old": "/products/p", "/about": "/pages/about"}
    files = server_files(["shopify"], on_the_site(redirects))
    assert [row[0] for row in rows_of(files.texts["shopify.csv"])] == ["/about", "/products/old"]
    assert "publish" not in str([*files.notes, *files.left_out]).lower()


@pytest.mark.parametrize(
    ("sent", "target"),
    [
        ("/caf%C3%A9%20(1)?utm_source=x&gclid=1", "/b?utm_source=x&gclid=1"),
        ("/p.php?id=3&fbclid=1", "/q?z=1&fbclid=1"),
        ("/p.php?gclid=1&id=3&fbclid=1", "/q?z=1&gclid=1&fbclid=1"),
        *((sent, None) for sent in ("/caf%C3%A9%20(1)?gclid=1&page=2", "/p.php?id=33&gclid=1", "/p.php?gclid=1")),
    ],
)
def test_the_patterns_for_wordpress_match_only_campaigns(sent, target):
    texts = server_files(["wordpress"], on_the_site({"/caf%C3%A9%20(1)": "/b", "/p.php?id=3": "/q?z=1"})).texts
    rows = rows_of(texts["wordpress-campaigns.csv"])
    found = [hit.expand(to.replace("$", "\\")) for rule, to, *_ in rows if (hit := re.search(rule, unquote(sent)))]
    assert found == ([target] if target else [])


def test_wordpress_gets_only_so_many_patterns_over_the_weeks():
    redirects = on_the_site({f"/{number}": "/x" for number in range(510)})
    files = server_files(["wordpress"], redirects, live=set(list(redirects)[:498]))
    assert [len(rows_of(text)) for text in files.texts.values()] == [12, 2]
    assert "lacks 10 redirects" in files.notes[0]


def publish(folder, redirects, server_file=None):
    """Stands for a run. One without a verdict has no redirects."""
    staging = Staging(folder, replacing=["redirects.csv", *(f"plan/{name}" for name in SERVER_FILES)])
    for name, text in {"redirects.csv": redirects, "plan/apache.htaccess": server_file}.items():
        if text:
            with staging.open(name) as file:
                file.write(text)
    notes = staging.notes()
    staging.publish()
    return notes


def test_a_server_file_outlasts_other_runs_and_is_named_while_it_is_behind(tmp_path):
    assert not publish(tmp_path, "/a,/b,new\n/c,/d,new\n", "first")
    assert not publish(tmp_path, None)
    assert not publish(tmp_path, "/c,/d,live\n/a,/b,live\n")
    for _ in range(2):
        (note,) = publish(tmp_path, "/a,/e,new\n")
        assert "plan/apache.htaccess" in note and "--server apache" in note
    assert (tmp_path / "plan/apache.htaccess").read_text() == "first"
    assert not publish(tmp_path, "/a,/e,new\n", "second")
    assert not publish(tmp_path, "/a,/e,live\n")
