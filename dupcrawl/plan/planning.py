"""Puts a site's plan together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.model.plan import Plan
from dupcrawl.model.tables import CauseRow, FindingRow
from dupcrawl.plan.moves import Moves, permanent_end, plan_moves
from dupcrawl.plan.rules import rule_for
from dupcrawl.plan.sitemap import doubts_about, edit_sitemap, why_no_sitemap
from dupcrawl.servers.files import server_files

_CAUSES_WITH_A_RULE = 20


def make_plan(site: Site, findings: Sequence[FindingRow]) -> Plan:
    moves, obstacle, sitemap = plan_moves(site), why_no_sitemap(site), None
    questions, notes = list(moves.questions.values()), []
    if obstacle is None:
        sitemap = edit_sitemap(site, moves, (row.url for row in findings if row.code == "not_in_sitemap"))
        questions += doubts_about(sitemap, site)
    elif findings and site.get(Sitemaps).states:
        notes.append(f"The plan has no sitemap: {obstacle}.")
    # Where a server takes only so many, those with clicks should be among them.
    by_worth = sorted(moves.redirects.items(), key=lambda move: (-site.get(Traffic).of(move[0]), move[0]))
    files = server_files(site.options.server, dict(by_worth), _staying(site, moves))
    return Plan(
        redirects=dict(sorted(moves.redirects.items())),
        canonicals=dict(sorted(moves.canonicals.items())),
        questions=sorted([*questions, *files.left_out], key=lambda one: (one.url, one.question)),
        sitemap=sitemap,
        server_files=files.texts,
        notes=[*notes, *files.notes],
    )


def offer_rules(site: Site, plan: Plan, causes: Sequence[CauseRow], findings: Sequence[FindingRow]) -> None:
    """Adds to the fixes of the causes."""
    sources: defaultdict[str | None, dict[str, None]] = defaultdict(dict)
    for finding in findings:
        if finding.url in plan.redirects:
            sources[finding.cause_id][finding.url] = None
    for cause in [cause for cause in causes if cause.id in sources][:_CAUSES_WITH_A_RULE]:
        rule = rule_for(site, list(sources[cause.id]), plan.redirects)
        if rule:
            words, count = rule
            cause.fix += (
                f" One redirect rule is right for all {count:,} crawled URLs that it matches: {words}. "
                "Before you adopt it, make sure that it spares assets and APIs, which the audit does not see."
            )


def _staying(site: Site, moves: Moves) -> Iterator[tuple[str, str | None]]:
    for page in site.each_page("Checking the redirects"):
        if page.url in site.scope and page.url not in moves.redirects and not page.is_gone:
            stands_for = moves.canonicals.get(page.url) or page.canonicalised_to or permanent_end(site, page)
            yield page.url, stands_for
