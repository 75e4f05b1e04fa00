"""Puts a site's plan together from its decisions."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from dupcrawl.decide.decisions import Decisions, Vetoes
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.clicks import Clicks
from dupcrawl.facts.structure.links import LinkEdits
from dupcrawl.facts.structure.redirects import permanent_end
from dupcrawl.messages import advice
from dupcrawl.messages import plan as say
from dupcrawl.messages.answers import would_raise
from dupcrawl.model.decisions import CHANGES, Action, Decision
from dupcrawl.model.findings import Finding
from dupcrawl.model.plan import LIVE, Move, NoindexRow, Plan, Question, SitemapEdits
from dupcrawl.model.tables import CauseRow
from dupcrawl.plan.competition import doubts_about_rivals
from dupcrawl.plan.headers import next_headers
from dupcrawl.plan.links import link_rows
from dupcrawl.plan.redirects import next_list, notes_on_the_list, to_deploy
from dupcrawl.plan.rules import rule_for
from dupcrawl.plan.sitemap import doubts_about, why_no_sitemap
from dupcrawl.servers.files import SERVERS, SiteHeaders, server_files

_CAUSES_WITH_A_RULE = 20
_TELLING_CODES = ("unresolved_duplicate", "moved_without_redirect", "canonical_not_indexable", "canonical_chain")
"""Of a URL's findings, these have the cause that its move ends."""


def make_plan(site: Site, findings: Sequence[Finding], sitemap: SitemapEdits | None, links: LinkEdits) -> Plan:
    """The findings have their `cause_id` by now."""
    decisions = site.get(Decisions)
    cause_of = _causes_by_url(findings, decisions, sitemap)

    def cause_id(url: str, decision: Decision) -> str | None:
        return cause_of.get(decision.follows or "") or cause_of.get(url)

    def moves(action: Action) -> list[Move]:
        decided = decisions.with_action(action).items()
        return [Move(url, one.target or url, one.reason, cause_id(url, one)) for url, one in decided]

    questions = [
        Question(
            url, one.target, advice.question(one), one.suggestion and one.suggestion.value, cause_id=cause_id(url, one)
        )
        for url, one in decisions.with_action(Action.ASK).items()
    ]
    questions += doubts_about_rivals(site, findings)
    listed = next_list(site, moves(Action.REDIRECT))
    redirects, canonicals, noindex = to_deploy(listed), moves(Action.CANONICAL), moves(Action.NOINDEX)
    notes = [*notes_on_the_list(site, listed), *_notes_on_decisions(site, decisions)]
    if sitemap:
        questions += (one._replace(cause_id=cause_of.get(one.url)) for one in doubts_about(sitemap, site))
        if findings and (why := why_no_sitemap(site)):
            notes.append(say.no_sitemap(why))
    # Where a server takes only so many, those with clicks should be among them.
    by_worth = sorted(redirects, key=lambda move: -site.get(Clicks).of(move.url))
    targets = {move.url: move.target for move in by_worth}
    live, staying = {move.url for move in redirects if move.status == LIVE}, _staying(site, decisions, targets)
    headers, to_send = None, None
    if any(SERVERS[name].headers for name in site.options.server):
        headers, on_headers = next_headers(site, canonicals, noindex)
        notes += on_headers
        # Where a server takes only so many, it keeps those that it has.
        in_order = sorted(headers, key=lambda one: (not one.sent, -site.get(Clicks).of(one.url)))
        values = {one.url: one.value for one in in_order}
        to_send = SiteHeaders(values, _staying(site, decisions, targets.keys() | values.keys()))
    files = server_files(
        site.options.server, targets, staying, start_url=site.record.start_url, live=live, headers=to_send
    )
    cause_of_move = {move.url: move.cause_id for move in redirects} if files.left_out else {}
    questions += (one._replace(cause_id=cause_of_move[one.url]) for one in files.left_out)
    return Plan(
        redirects=redirects,
        redirect_list=listed,
        canonicals=canonicals,
        noindex=[NoindexRow(move.url, move.reason, move.cause_id) for move in noindex],
        links=link_rows(site, links, targets, findings, cause_of),
        headers=headers,
        questions=sorted(questions, key=lambda one: (one.url, one.question)),
        sitemap=sitemap,
        server_files=files.texts,
        notes=[*notes, *files.notes],
    )


def offer_rules(site: Site, plan: Plan, causes: Sequence[CauseRow]) -> None:
    """Adds to the fixes of the causes."""
    sources, redirects = defaultdict(list), {move.url: move.target for move in plan.redirects}
    for move in plan.redirects:
        if move.status != LIVE:
            sources[move.cause_id].append(move.url)
    for cause in [cause for cause in causes if cause.id in sources][:_CAUSES_WITH_A_RULE]:
        if rule := rule_for(site, sources[cause.id], redirects):
            cause.fix += f" {advice.one_rule(*rule)}"


def _notes_on_decisions(site: Site, decisions: Decisions) -> Iterator[str]:
    """The proof does not overrule a person."""
    vetoed = site.get(Vetoes).moves
    harmful = sorted(url for url in vetoed if (one := decisions.get(url)) and one.is_decided and one.action in CHANGES)
    if harmful:
        yield would_raise(harmful[0], vetoed[harmful[0]], len(harmful) - 1)


def _causes_by_url(
    findings: Sequence[Finding], decisions: Decisions, sitemap: SitemapEdits | None
) -> Mapping[str, str | None]:
    dropped = sitemap.dropped if sitemap else ()
    cause_of: dict[str, str | None] = {}
    for finding in findings:
        if (finding.url in decisions.of_url or finding.url in dropped) and (
            finding.code in _TELLING_CODES or finding.url not in cause_of
        ):
            cause_of[finding.url] = finding.cause_id
    return cause_of


def _staying(site: Site, decisions: Decisions, redirected: Container[str]) -> Iterator[tuple[str, str | None]]:
    for page in site.each_page("Checking the redirects"):
        decision = decisions.get(page.url)
        action = decision and decision.action
        if page.url in site.scope and page.url not in redirected and not page.is_gone:
            planned = decision.target if decision and action is Action.CANONICAL else None
            yield page.url, planned or page.canonicalised_to or permanent_end(site, page)
