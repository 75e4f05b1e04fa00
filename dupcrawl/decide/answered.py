"""Puts what a person has decided, or accepted, in place of what the evidence suggests."""

from collections.abc import Iterator, Mapping
from datetime import date

from dupcrawl.facts.answers import Answers, PageAnswer
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import page_at
from dupcrawl.messages import answers as say
from dupcrawl.model.answers import Choice, Despite
from dupcrawl.model.decisions import CHANGES, MOVES, UNDECIDED, Action, Decision
from dupcrawl.model.page import Page

_OPEN = (*CHANGES, Action.ASK)


def as_answered(site: Site, decided: Mapping[str, Decision]) -> dict[str, Decision]:
    answers = site.get(Answers)
    changed = dict(_accepted(site, decided))
    for url, answer in answers.holding.items():
        if answer.row.despite is Despite.CANONICAL:
            changed |= _turned_round(site, answer.target or url, answer, decided)
    for url in answers.targets - answers.holding.keys() - changed.keys():
        if url in decided and decided[url].action in _OPEN and _leads_its_cluster(site, url):
            changed[url] = _staying(decided[url], say.IS_A_TARGET)._replace(is_open=False)
    for url, answer in answers.holding.items():
        page, was = page_at(site, url), changed.get(url) or decided.get(url) or UNDECIDED
        if page and not site.scope.excludes(url) and (decision := _as_chosen(site, page, answer, was)):
            changed[url] = decision
    for url, answer in answers.outdated.items():
        if url in decided and decided[url].action in MOVES and answer.row.action is not Choice.KEEP:
            changed[url] = decided[url].asking(say.HAS_AN_OUTDATED_DECISION)
    return changed


def _accepted(site: Site, decided: Mapping[str, Decision]) -> Iterator[tuple[str, Decision]]:
    entries = [entry for entry in site.options.accept if entry.holds_on(date.today())]
    for url, decision in decided.items() if entries else ():
        if decision.action in _OPEN:
            code = "unresolved_duplicate" if site.get(Clusters).of(site.pages.id_of(url)) else "indexable_view"
            entry = next((one for one in entries if one.matches(code, url)), None)
            if entry:
                yield url, _staying(decision, say.is_accepted(entry.reason))


def _staying(decision: Decision, reason: str) -> Decision:
    return decision._replace(action=Action.NONE, target=None, suggestion=None, reason=reason, is_decided=True)


def _leads_its_cluster(site: Site, url: str) -> bool:
    page = site.pages.id_of(url)
    cluster = site.get(Clusters).of(page)
    return cluster is None or cluster.keeper == page


def _as_chosen(site: Site, page: Page, answer: PageAnswer, was: Decision) -> Decision | None:
    """None if the decision is about a page that is no longer there."""
    action, reason = answer.row.action, say.reason(answer.row.action, answer.row.reason)
    chosen = was._replace(reason=reason, suggestion=None, follows=None, is_decided=True)
    if action is Choice.REDIRECT:
        is_deployed = page.signals.redirect == answer.target and not page.redirects_temporarily
        return _staying(was, reason) if is_deployed else chosen._replace(action=Action.REDIRECT, target=answer.target)
    if page.status != 200:
        is_unwanted = action is Choice.LEAVE and answer.target is not None and answer.target == was.target
        return _staying(was, reason) if is_unwanted else None
    if action is Choice.CANONICAL and page.canonicalised_to != answer.target:
        return chosen._replace(action=Action.CANONICAL, target=answer.target)
    if action is Choice.NOINDEX and not page.signals.noindex:
        return chosen._replace(action=Action.NOINDEX, target=None)
    if action is Choice.EDIT:
        return chosen._replace(action=Action.EDIT)
    if action is Choice.KEEP and page.canonicalised_to:
        return chosen._replace(action=Action.CANONICAL, target=page.url)
    if action is Choice.KEEP and _leads_its_cluster(site, page.url):
        return _staying(was, reason)._replace(is_open=False)
    return _staying(was, reason)


def _turned_round(
    site: Site, url: str, answer: PageAnswer, decided: Mapping[str, Decision]
) -> Iterator[tuple[str, Decision]]:
    """The page to keep is canonicalised to its duplicate, so the canonicals have to point the other way."""
    kept = site.pages.find(url)
    cluster = site.get(Clusters).of(site.pages.id_of(url))
    if kept is None or cluster is None or not kept.canonicalised_to:
        return
    reason = say.canonicals_turn_round(url, answer.row.reason)
    for page in site.get(Clusters).members(cluster):
        if kept.canonicalised_to in (page.url, page.canonicalised_to):
            was = decided.get(page.url) or UNDECIDED
            moved = was._replace(action=Action.CANONICAL, target=url, reason=reason, suggestion=None, is_decided=True)
            yield page.url, moved
