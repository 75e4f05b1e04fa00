"""Gathers the facts that the checks judge."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dupcrawl.audit.contents import refresh_readings, settle_contents
from dupcrawl.audit.job import Job
from dupcrawl.audit.meaning import find_meaning
from dupcrawl.audit.soft_404 import soft_404s
from dupcrawl.checks.site import find_site_wide, set_aside
from dupcrawl.model.facts import Facts, LinkFacts, RedirectChain
from dupcrawl.model.matches import Cluster, MatchKind
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.relations import Relations
from dupcrawl.model.response import Outcome
from dupcrawl.model.work import batches
from dupcrawl.similarity.diff import swapped_words
from dupcrawl.similarity.matching import Matching, Tools
from dupcrawl.similarity.scoring import shares_held

_PER_TASK = 200
_TEXTS_DIFFED = 4
_LARGE_SITE = 50_000


class Gathered(NamedTuple):
    facts: Facts
    served: Mapping[str, Page]
    matching: Matching


def gather(job: Job) -> Gathered:
    frontier, run = job.store.frontier, job.run
    served = _load_pages(job)
    site_wide = find_site_wide(served, job.scope)
    pages = set_aside(served, site_wide)
    relations = Relations(pages)
    matching = Matching(pages.values(), relations, job.options, job.store.pages.signature, job.tools)
    job.progress.stage("Checking")
    cluster_of = {page.url: cluster for cluster in matching.clusters for page in cluster.members}
    redirects = {
        url: _follow(url, pages, job.limits.max_redirects) for url, page in pages.items() if page.signals.redirect
    }
    sitemaps = frontier.sitemaps()
    facts = Facts(
        options=job.options,
        scope=job.scope,
        start_url=run.start_url,
        pages=pages,
        relations=relations,
        left_out=frontier.left_out_listed(),
        listing_faults=frontier.faults(),
        has_listing=bool(sitemaps),
        listing_is_whole=run.listed and all(sitemaps.values()),
        crawl_is_whole=not run.truncated and not frontier.has_pending(),
        site_wide=site_wide,
        redirects=redirects,
        clusters=matching.clusters,
        cluster_of=cluster_of,
        strongest=matching.strongest,
        keeper_similarity=matching.keeper_similarity,
        swapped_words=_swapped_words(matching.clusters, job.tools),
        held_by_canonical=_held_by_canonical(job, pages, cluster_of),
        links=_link_facts(job, pages, redirects) if job.options.follow_links else None,
    )
    if job.options.meaning:
        facts = replace(facts, meaning=find_meaning(job, facts))
    return Gathered(facts, served, matching)


def _load_pages(job: Job) -> dict[str, Page]:
    refresh_readings(job)
    pages = {page.url: page for page in job.store.pages.all()}
    probe_urls = [url for url, page in pages.items() if page.found_by is FoundBy.PROBE]
    settle_contents(job, pages)
    if len(pages) > _LARGE_SITE:
        # Signing is over. Its libraries are half of a worker's memory, and the comparison needs the room.
        job.workers.renew()
    probes = [pages.pop(url) for url in probe_urls]
    pages.update({page.url: page for page in soft_404s(pages, probes, job.store.texts)})
    return pages


def _follow(url: str, pages: Mapping[str, Page], limit: int) -> RedirectChain:
    seen = [url]
    while (page := pages.get(seen[-1])) and (target := page.signals.redirect):
        if target in seen or len(seen) > limit:
            return RedirectChain((*seen[1:], target), ends=False)
        seen.append(target)
    return RedirectChain(tuple(seen[1:]), ends=True)


def _swapped_words(clusters: Sequence[Cluster], tools: Tools) -> dict[str, list[str]]:
    def some_texts(cluster: Cluster) -> list[str]:
        first_with_text: dict[str | None, str] = {}
        for page in cluster.members:
            if len(first_with_text) < _TEXTS_DIFFED:
                first_with_text.setdefault(page.content_hash, page.url)
        return list(first_with_text.values())

    near = [cluster for cluster in clusters if cluster.weakest is MatchKind.NEAR_DUPLICATE]
    calls = ((tools.source, list(map(some_texts, batch))) for batch in batches(near, _PER_TASK // _TEXTS_DIFFED))
    found = (words for batch in tools.executor.map(swapped_words, calls) for words in batch)
    return {cluster.id: words for cluster, words in zip(near, found, strict=True) if words}


def _held_by_canonical(job: Job, pages: Mapping[str, Page], cluster_of: Mapping[str, Cluster]) -> dict[str, float]:
    pairs = sorted(
        (target, url)
        for url, page in pages.items()
        if (target := page.canonicalised_to) in pages
        and target
        and page.is_real
        and pages[target].is_real
        and page.words >= max(1, job.options.min_words)
        and (url not in cluster_of or cluster_of[url] is not cluster_of.get(target))
    )
    calls = ((job.store.texts, [(url, target) for target, url in batch]) for batch in batches(pairs, _PER_TASK))
    shares = (share for batch in job.workers.map(shares_held, calls) for share in batch)
    return {url: share for (_, url), share in zip(pairs, shares, strict=True)}


def _link_facts(job: Job, pages: Mapping[str, Page], redirects: Mapping[str, RedirectChain]) -> LinkFacts:
    non_canonical = {url for url, page in pages.items() if page.canonicalised_to or page.outcome is Outcome.REDIRECT}
    linked: set[str] = set()
    to_non_canonical = {}
    for url, links in job.store.pages.links():
        if url in pages and pages[url].is_real:
            targets = set(_selected(job, links)) - {url}
            linked.update(target for target in targets - linked if target in pages)
            if bad := targets & non_canonical:
                to_non_canonical[url] = (min(bad), len(bad))
    linked.update([hop for url, chain in redirects.items() if url in linked for hop in chain.hops])
    return LinkFacts(linked, to_non_canonical)


def _selected(job: Job, links: Iterable[str]) -> Iterable[str]:
    return (link if "?" not in link else job.scope.select(link) or link for link in links)
