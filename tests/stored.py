"""Audits pages that are put straight into a store, which is far quicker than crawling them."""

import tempfile
from pathlib import Path

from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.job import Job, Verb
from dupcrawl.crawl.planning import PROBE_PATH
from dupcrawl.extract.page import read_page
from dupcrawl.model.limits import Limits
from dupcrawl.model.options import parse_options
from dupcrawl.model.page import FoundBy, ShutOut
from dupcrawl.model.response import Response
from dupcrawl.model.run import Run
from dupcrawl.model.work import InProcess
from dupcrawl.similarity.signature import html_hash, signed_content
from dupcrawl.store.frontier import Listed
from dupcrawl.store.store import Store
from sites import html_page

ORIGIN = "https://shop.example"
PROBE = PROBE_PATH


def absolute(path):
    return ORIGIN + path if path.startswith("/") else path


def short(url):
    return url and url.removeprefix(ORIGIN)


def canonical(path):
    return f'<link rel="canonical" href="{absolute(path)}">'


def hreflang(**paths):
    return "".join(
        f'<link rel="alternate" hreflang="{name.replace("_", "-")}" href="{absolute(path)}">'
        for name, path in paths.items()
    )


def raw(body="", status=200, listings=1, shut_out=ShutOut.NOBODY, failure=None, found_by=FoundBy.LINK, **headers):
    headers = {"content-type": ["text/html"]} | {name.replace("_", "-"): [value] for name, value in headers.items()}
    return {"body": body, "status": status, "headers": headers, "failure": failure}, listings, shut_out, found_by


def page(content, names=None, head="", title="A page", **more):
    return raw(html_page(content, head + (canonical(names) if names else ""), title), **more)


class Audited:
    def __init__(self, pages, faults=(), **arguments):
        """`pages` maps each path to the result of `page` or `raw`."""
        with tempfile.TemporaryDirectory() as folder:
            store = Store(Path(folder), create=True)
            options = parse_options({"include_text": True, **arguments})
            run = Run(options.to_store(), start_url=f"{ORIGIN}/", hosts=["shop.example"], listed=True)
            job = Job(Verb.CRAWL, options, Limits(), store, run, InProcess())
            store.frontier.add_sitemap(f"{ORIGIN}/sitemap.xml", is_whole=True)
            store.frontier.add_faults(faults)
            for path, answer in pages.items():
                _put(job, absolute(path), *answer)
            store.save_run(run)
            self.result = analyse(job)
            self.rows = {table: list(self.result.rows(table)) for table in ("pages", "findings", "clusters", "pairs")}
            store.close()
        self.pages = {short(row.url): row for row in self.rows["pages"]}
        self.clusters = sorted(sorted(short(one.url) for one in found.members) for found in self.result.facts.clusters)
        self.pairs = {(short(row.url), short(row.other_url)): row for row in self.rows["pairs"]}

    def raised(self, code):
        return {short(row.url): row for row in self.rows["findings"] if row.code == code}


def _put(job, url, answer, listings, shut_out, found_by):
    store = job.store
    if url.endswith(PROBE) or not listings:
        store.frontier.add_found([(url, FoundBy.PROBE if url.endswith(PROBE) else found_by)], 0)
    else:
        store.frontier.add_listed([Listed(url, listings, f"{ORIGIN}/sitemap.xml", ())])
    body = answer["body"].encode()
    response = Response(url, answer["status"], answer["headers"], body, len(body), answer["failure"], "It failed.")
    reading = read_page(response, job.recipe)
    store.pages.put_response(response, html_hash(response, reading.signals))
    store.pages.put_reading(url, job.recipe_key, reading)
    store.pages.put_content(url, signed_content(reading.blocks, b""))
    store.frontier.mark_done(url, shut_out)
