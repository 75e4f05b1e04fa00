"""Scrapy's own ways to extend a project: a subclass of the spider, and pipelines of one's own."""

import json
import shutil
import sys
import textwrap

import pytest

from dupcrawl.settings import ITEM_PIPELINES
from sites import XMLNS, Answer, html_page, prose, run_forked, swapped

IMPORTS = "from scrapy.exceptions import DropItem\nfrom dupcrawl.spiders.audit import AuditSpider\n"
MINHASH = "dupcrawl.pipelines.text.MinHashPipeline"


def write_module(site, code):
    # Python would take a module of the same size, written within the same second, for the one that it has compiled.
    shutil.rmtree(site.folder / "__pycache__", ignore_errors=True)
    (site.folder / "mine.py").write_text(IMPORTS + textwrap.dedent(code).replace("ORIGIN", site.origin))
    return site.folder / "mine.py"


def with_module(site, command, exits):
    """A script that puts the test's folder on the path, so that the run can still be forked."""
    start = f"import runpy, sys; sys.path.append({str(site.folder)!r}); runpy.run_module('scrapy', run_name='__main__')"
    return site.audit_with([sys.executable, "-c", start, *command[3:]], exits=exits)


def by_subclass(site, body, *extra, exits=0, **arguments):
    spider = 'class Mine(AuditSpider):\n    name = "mine"\n' + textwrap.indent(textwrap.dedent(body), "    ")
    write_module(site, spider)
    command = site.command("-sSPIDER_MODULES=mine", *extra, **{"url": None} | arguments)
    command[command.index("audit")] = "mine"
    return with_module(site, command, exits)


def with_pipeline(site, order, body, *extra, exits=0, **arguments):
    write_module(site, "class Mine:\n" + textwrap.indent(textwrap.dedent(body), "    "))
    setting = f"-sITEM_PIPELINES={json.dumps({'mine.Mine': order})}"
    return with_module(site, site.command(setting, *extra, **arguments), exits)


def entries(site, root, record, lastmods):
    body = (
        f"<{record}><loc>{site.url(path)}</loc><lastmod>{day}</lastmod></{record}>" for path, day in lastmods.items()
    )
    return f"<{root} {XMLNS}>{''.join(body)}</{root}>"


@pytest.fixture
def shop(site):
    """Each half has a pair of copies, and a product names a post as its canonical."""
    site.serve_file("/index.xml", entries(site, "sitemapindex", "sitemap", {"/shop.xml": 2026, "/blog.xml": 2020}))
    site.serve_file("/shop.xml", entries(site, "urlset", "url", {"/hat": 2026, "/old-hat": 2020, "/story": 2026}))
    site.serve_file("/blog.xml", entries(site, "urlset", "url", {"/post": 2020, "/repost": 2020, "/tale": 2020}))
    for path, topic in {"/hat": 1, "/old-hat": 1, "/post": 2, "/repost": 2, "/tale": 3}.items():
        site.add(path, prose(topic), path, listed=False)
    site.add("/story", prose(3), "/tale", listed=False)
    return site


START = 'sitemap_urls = ["ORIGIN/index.xml"]\n'
RECENT = "def sitemap_filter(self, entries):\n    return (one for one in entries if one['lastmod'] > '2025')\n"


def test_sitemap_urls_stand_in_for_url(shop):
    assert len(by_subclass(shop, START, exits=1).pages) == 6
    assert len(by_subclass(shop, START, url=shop.url("/blog.xml"), exits=1).pages) == 3
    shop.serve_file("/robots.txt", f"Sitemap: {shop.url('/blog.xml')}")
    assert len(by_subclass(shop, 'sitemap_urls = ["ORIGIN/robots.txt"]', exits=1).pages) == 3


def test_a_sitemap_that_is_not_followed_raises_nothing_and_fixes_nothing(shop):
    by_subclass(shop, START, exits=1)
    shop.requests.clear()
    audit = by_subclass(shop, START + 'sitemap_follow = ["/shop"]', exits=1)
    assert (set(audit.pages), shop.asked("/blog.xml")) == ({"/hat", "/old-hat", "/story", "/tale"}, [])
    assert (audit.summary["new"], audit.summary["fixed"], audit.summary["not_rechecked"]) == (0, 0, 4)


@pytest.mark.parametrize("junk", ["", "<broken>"])
def test_sitemap_filter_sees_the_fields_of_indexes_and_pages(shop, junk):
    shop.answers["/shop.xml"].body += junk
    audit = by_subclass(shop, START + RECENT, ignore="sitemap_malformed")
    assert (set(audit.pages), audit.codes) == ({"/hat", "/story", "/tale"}, {"sitemap_lists_non_canonical"})
    assert shop.asked("/old-hat") == shop.asked("/blog.xml") == []


def test_a_page_that_is_filtered_out_still_counts_as_listed(shop):
    body = "def sitemap_filter(self, entries):\n    return (one for one in entries if 'tale' not in one['loc'])"
    audit = by_subclass(shop, START + body, exits=1)
    assert audit.pages["/tale"]["in_sitemap"] == "true" and "canonical_not_in_sitemap" not in audit.codes


def test_sitemap_filter_gets_what_scrapy_gives_and_may_rewrite_it(site):
    more = (
        '<priority> 0.5 </priority><x:link xmlns:x="x" rel="alternate" hreflang="de" href="/de"/><i:image xmlns:i="i"/>'
    )
    site.serve_file("/index.xml", f"<urlset {XMLNS}><url><loc>{site.url('/old')}</loc>{more}</url></urlset>")
    site.add("/new", prose(1))
    body = """
        def sitemap_filter(self, entries):
            for entry in entries:
                print(entries.type, sorted(entry.items()))
                yield entry | {"loc": entry["loc"].replace("/old", "/new")}
    """
    audit = by_subclass(site, START + textwrap.dedent(body))
    fields = [("alternate", ["/de"]), ("image", ""), ("loc", site.url("/old")), ("priority", "0.5")]
    assert (f"urlset {fields}" in audit.said, set(audit.pages)) == (True, {"/new"})


def test_sitemap_rules_choose_the_pages(shop):
    assert set(by_subclass(shop, START + 'sitemap_rules = [("/post", "parse")]').pages) == {"/post"}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def sitemap_filter(self, entries):\n    return [one['nothing'] for one in entries]", "sitemap_filter failed"),
        ("def sitemap_filter(self, entries):\n    return []", "sitemap hooks left out 2 URLs of the sitemap"),
        ('sitemap_rules = [("", "other")]\ndef other(self, response): ...', "names the callback other"),
    ],
)
def test_hooks_that_leave_nothing_to_audit_give_no_verdict(shop, body, message):
    assert message in by_subclass(shop, START + body, exits=2).said


def test_a_subclass_takes_arguments_of_its_own_and_a_typo_is_still_refused(shop):
    body = """
        section = "shop"
        def __init__(self, origin, **more):
            super().__init__(**more)
            self.sitemap_urls = [f"{origin}/{self.section}.xml"]
    """
    assert "/post" in by_subclass(shop, body, origin=shop.origin, section="blog", exits=1).pages
    assert "Unknown argument sektion" in by_subclass(shop, body, origin=shop.origin, sektion="blog", exits=2).said


def test_runspider_gives_a_subclass_its_verdict_and_leaves_other_spiders_alone(shop):
    file = write_module(shop, f'class Mine(AuditSpider):\n    name = "mine"\n    {START}')
    assert len(shop.audit(file, verb="runspider", exits=1).pages) == 6
    plain = "import scrapy\nclass Plain(scrapy.Spider):\n    name = 'plain'\n    start_urls = ['ORIGIN/hat']\n"
    write_module(shop, plain + "    def parse(self, response):\n        yield {'status': response.status}")
    done = run_forked([sys.executable, "-m", "scrapy", "runspider", file, "-o", "-:jsonl"])
    assert (done.returncode, done.stdout) == (0, '{"status": 200}\n')


SAYS_WHAT_IT_SEES = """
    def open_spider(self):
        self.seen = []
    async def process_item(self, item):
        self.seen.append(getattr(item, "table", "page"))
        return item
    def close_spider(self):
        print("seen:", *self.seen, "end")
"""


@pytest.mark.parametrize("verb", ["crawl", "analyze"])
def test_a_later_pipeline_gets_every_row_before_it_is_closed(site, verb):
    site.add("/a", prose(1))
    site.add("/b", prose(1))
    site.audit(exits=1)
    audit = with_pipeline(site, 900, SAYS_WHAT_IT_SEES, verb=verb, tables="pages,clusters", exits=1)
    assert "seen: pages pages clusters end" in audit.said


def test_a_later_pipeline_gets_the_rows_of_a_cut_run(site):
    site.add_unique(300)
    audit = with_pipeline(site, 900, SAYS_WHAT_IT_SEES, "-sCLOSESPIDER_ITEMCOUNT=1", exits=2)
    assert f"seen: {'pages ' * len(audit.pages)}end" in audit.said and audit.pages


def test_an_earlier_pipeline_gets_the_pages_and_neither_rows_nor_probes(site):
    site.add_unique(2)
    assert "seen: page page end" in with_pipeline(site, 50, SAYS_WHAT_IT_SEES).said


def test_a_later_pipeline_changes_and_drops_rows_of_the_feed(site):
    site.add_unique(2)
    body = """
        def process_item(self, row):
            if row.url.endswith("0"):
                raise DropItem(row.url)
            return {"address": row.url}
    """
    audit = with_pipeline(site, 900, body, "-O", site.folder / "rows.jsonl")
    assert json.loads((site.folder / "rows.jsonl").read_text()) == {"address": site.url("/unique-1")}
    assert len(audit.pages) == 2


@pytest.mark.parametrize("order", [50, 350])
def test_a_dropped_page_is_left_out_and_nothing_about_it_is_fixed(site, order):
    def draft(request):
        is_known = request.headers["If-None-Match"]
        return Answer(
            "" if is_known else html_page(prose(1), "<!-- draft -->"), 304 if is_known else 200, {"ETag": "1"}
        )

    site.add("/a", prose(1), "/a")
    site.serve("/draft", draft)
    site.add("/c", prose(2), "/draft")
    first = site.audit(exits=1)
    body = """
        def process_item(self, page):
            if page.status == 200 and b"<!-- draft -->" in page.body:
                raise DropItem(page.url)
            return page
    """
    audit = with_pipeline(site, order, body)
    assert (set(audit.pages), audit.summary["complete"], len(site.asked("/draft"))) == ({"/a", "/c"}, True, 2)
    assert (audit.summary["fixed"], audit.summary["not_rechecked"]) == (0, len(first.findings) - len(audit.findings))
    assert "A pipeline dropped 1 page" in audit.said


@pytest.mark.parametrize("method", ["process_item(self, item)", "close_spider(self)"])
def test_a_later_pipeline_that_fails_replaces_nothing(site, method):
    site.add_unique(1)
    body = f"def {method}:\n    raise RuntimeError('the database is gone')"
    audit = with_pipeline(site, 900, body, "-O", site.folder / "rows.jsonl", exits=2)
    assert ("RuntimeError: the database is gone" in audit.said, audit.written) == (True, set())
    assert not (site.folder / "rows.jsonl").exists()


def test_without_the_minhash_pipeline_near_duplicates_are_still_found(site):
    site.add("/a", prose(1))
    site.add("/b", swapped(prose(1), {3}))
    audit = site.audit(f"-sITEM_PIPELINES={json.dumps(ITEM_PIPELINES | {MINHASH: None})}", "-L", "INFO")
    assert audit.clusters == [["/a", "/b"]] and f"'{MINHASH}'," not in audit.said


@pytest.mark.parametrize("path", [path for path in ITEM_PIPELINES if path != MINHASH])
def test_the_other_pipelines_cannot_be_switched_off(site, path):
    audit = site.audit(f"-sITEM_PIPELINES={json.dumps({path: None})}", exits=2)
    assert (f"{path} is switched off" in audit.said, site.requests, site.out.exists()) == (True, [], False)
