"""Tries the plan: runs the checks again on the site as the plan would leave it, and drops the moves that do harm."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dupcrawl.audit.causes import TOP_CAUSES, ranked_causes
from dupcrawl.audit.findings import run_checks
from dupcrawl.audit.history.moved_keepers import keeper_moves
from dupcrawl.audit.judging import Judged
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.decisions import Decisions, Vetoes
from dupcrawl.facts.duplicates.families import Families
from dupcrawl.facts.duplicates.identities import Identities
from dupcrawl.facts.duplicates.matches import Matches, PagesToMatch
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.remembered import Remembered
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.bot_hits import BotHits
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.links import LinkEdits, Links
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.text.passages import EarlierPassages, Passages
from dupcrawl.model.decisions import CHANGES, Decision
from dupcrawl.model.findings import Finding, count_by_severity
from dupcrawl.model.listing import Fault
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.plan import SitemapEdits
from dupcrawl.model.tables import Severity
from dupcrawl.model.work import Within
from dupcrawl.plan.links import link_edits
from dupcrawl.plan.moved import as_moved
from dupcrawl.plan.sitemap import edit_sitemap
from dupcrawl.report.result import AfterPlan

_CAREFUL_ROUNDS = 4
"""To drop one move can make another harmful. After so many rounds, a plan that still does harm loses all its moves."""


class Proven(NamedTuple):
    judged: Judged
    """With the decisions that passed."""
    sitemap: SitemapEdits | None
    links: LinkEdits
    after: AfterPlan | None
    """None if the plan changes nothing."""


def untried(judged: Judged) -> Proven:
    """For a run that was cut, and so publishes no plan."""
    return Proven(judged, planned_sitemap(judged), LinkEdits({}), None)


def planned_sitemap(judged: Judged) -> SitemapEdits | None:
    return edit_sitemap(judged.site, (finding.url for finding in judged.findings if finding.code == "not_in_sitemap"))


def prove(judged: Judged) -> Proven:
    rounds = 0
    while True:
        sitemap, now = planned_sitemap(judged), judged.site
        moves = {url: one for url, one in now.get(Decisions).of_url.items() if one.action in CHANGES}
        links = link_edits(now, moves)
        site = _deployed(judged, moves, sitemap, links)
        if site is None:
            return Proven(judged, sitemap, links, None)
        findings = run_checks(site, judged.findings)
        is_new = ~np.isin(_ids(findings), _ids(judged.findings))
        harms = _harms(site, [findings[at] for at in np.flatnonzero(is_new).tolist()], judged.findings)
        earlier = now.get(Vetoes)
        vetoes = _with_culprits(earlier, now, harms, moves, sitemap)
        if vetoes == earlier:
            after = _after_plan(site, findings, len(judged.findings), int(is_new.sum()))
            return Proven(judged, sitemap, links, after)
        del site, findings
        rounds += 1
        if rounds > _CAREFUL_ROUNDS:
            vetoes = replace(vetoes, moves={**dict.fromkeys(moves, harms[0].code), **vetoes.moves})
        now = now.forgetting(Decisions, Causes).knowing(vetoes)
        judged = judged._replace(site=now, findings=run_checks(now, judged.findings))


def _after_plan(site: Site, findings: Sequence[Finding], before: int, raised: int) -> AfterPlan:
    return AfterPlan(
        findings=count_by_severity(findings),
        codes=dict(Counter(finding.code for finding in findings)),
        resolved=before - (len(findings) - raised),
        raised=raised,
        top_causes=[cause for cause, _ in ranked_causes(site, findings)[:TOP_CAUSES]],
    )


def _harms(site: Site, new: Sequence[Finding], before: Sequence[Finding]) -> list[Finding]:
    """The new errors and warnings, less those that have only changed places with a cluster's keeper."""
    harms = [finding for finding in new if finding.severity != Severity.NOTICE]
    if not harms:
        return []
    known = {finding.id: finding.related_url for finding in before if finding.cluster}
    swapped = keeper_moves(site, harms, known).earlier_id
    return [finding for finding in harms if finding.id not in swapped]


def _with_culprits(
    earlier: Vetoes, now: Site, harms: Sequence[Finding], moves: Mapping[str, Decision], sitemap: SitemapEdits | None
) -> Vetoes:
    """Blames the changes of the URLs that a harm names, else the moves to those URLs, else the moves beside them."""
    families, leading_to, in_family = now.get(Families), defaultdict(list), defaultdict(list)
    for url, decision in moves.items() if harms else ():
        leading_to[decision.target].append(url)
        if page := now.pages.id_of(url):
            in_family[families[page]].append(url)
    vetoed, entries = dict(earlier.moves), dict(earlier.entries)
    for finding in harms:
        named = [url for url in (finding.url, finding.related_url) if url]
        culprits = [url for url in named if url in moves and moves[url].follows is None]
        edited = [url for url in named if sitemap and (url in sitemap.added or url in sitemap.dropped)]
        if not culprits and edited:
            entries |= dict.fromkeys(edited, finding.code)
            continue
        culprits += filter(None, (moves[url].follows for url in named if url in moves))
        culprits = culprits or [url for one in named for url in leading_to.get(one, ())]
        near = (families[page] for page in map(now.pages.id_of, named) if page)
        for url in culprits or [url for family in near for url in in_family.pop(family, ())]:
            vetoed.setdefault(url, finding.code)
    return Vetoes(vetoed, entries)


def _ids(findings: Sequence[Finding]) -> NDArray[np.bytes_]:
    """A set of them would take several times the memory."""
    return np.fromiter((finding.id for finding in findings), "S16", len(findings))


def _deployed(
    judged: Judged, moves: Mapping[str, Decision], sitemap: SitemapEdits | None, links: LinkEdits
) -> Site | None:
    """None if the plan changes nothing."""
    now, pages = judged.site, judged.served.pages
    sitemaps, edits = now.get(Sitemaps), sitemap or SitemapEdits(frozenset(), {})
    # An audit that follows no links has no findings about them, and finds no page by them.
    unlinked = links.targets if now.options.follow_links else {}
    changed = pages.mask_of(filter(None, map(pages.id_of, [*moves, *edits.dropped, *edits.added, *unlinked])))
    if sitemap and not now.options.url_file:
        changed |= pages.columns["listings"] > 1
    if sitemap and sitemap.is_whole:
        # The plan's changes include the repairs.
        blocked = [one for one in sitemaps.faults if one.code == Fault.BLOCKED and one.url.endswith("/sitemap.xml")]
        sitemaps = replace(sitemaps, faults=blocked)
    if not changed.any() and sitemaps == now.get(Sitemaps):
        return None
    ways = _other_ways(now, moves, edits.dropped, unlinked)
    site = judged.served.with_changes(
        lambda page: _relisted(as_moved(page, moves), edits, unlinked, ways), changed
    ).knowing(links)
    tools = site.tools._replace(progress=Within("Trying the plan", site.tools.progress))
    site = as_judged(replace(site, tools=tools))
    matched, passages = PagesToMatch(now.get(Matches).has_a_near_match), EarlierPassages(now.get(Passages))
    site = site.knowing(sitemaps, matched, passages, now.get(Identities), _remembered(site, judged.findings))
    return site.knowing(now.get(Meaning).among_the_indexable(site))


def _relisted(page: Page, edits: SitemapEdits, unlinked: Container[str], ways: Mapping[str, FoundBy]) -> Page:
    if page.url in edits.added:
        return replace(page, listings=1, found_by=FoundBy.SITEMAP)
    if page.url in edits.dropped or (page.url in unlinked and page.found_by.is_link):
        return replace(page, listings=0, sitemap=None, found_by=ways.get(page.url, FoundBy.HISTORY))
    return replace(page, listings=min(1, page.listings))


def _other_ways(
    now: Site, moves: Mapping[str, Decision], dropped: Collection[str], unlinked: Mapping[str, str]
) -> dict[str, FoundBy]:
    """How a page would still be found without its entry and its links. History alone leads to the others."""
    ways = {url: FoundBy.LOG for url in dropped if now.get(BotHits).of(url)}
    ways |= dict.fromkeys(now.get(Traffic).clicks, FoundBy.TRAFFIC)
    columns = now.pages.columns
    if now.options.follow_links:
        linked = (now.pages.urls[place] for place in now.get(Links).counts.nonzero()[0].tolist())
        ways |= {unlinked.get(url, url): FoundBy.LINK for url in linked}
    kinds, unlisted = now.get(Kinds), filter(None, map(now.pages.find, dropped))
    ways |= {page.url: FoundBy.AMP for page in unlisted if kinds.is_declared_format(page)}
    for page in now.pages.where(columns["canonicalised"] | columns["redirects"] | columns["has_alternates"]):
        signals = as_moved(page, moves).signals
        is_cut_off = page.url in dropped or (page.url in unlinked and page.found_by.is_link)
        if not is_cut_off or page.url in ways:
            ways |= {one.url: FoundBy.HREFLANG for one in signals.alternates if one.url != page.url}
            ways[signals.redirect or signals.canonical or ""] = FoundBy.CANONICAL
    return ways


def _remembered(site: Site, findings: Sequence[Finding]) -> Remembered:
    """This run will be the next one's history."""
    codes: dict[str, set[str]] = {page.url: set() for page in site.pages.where(site.pages.columns["from_history"])}
    for finding in findings:
        if finding.url in codes:
            codes[finding.url].add(finding.code)
    return Remembered(codes)
