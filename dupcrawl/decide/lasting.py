"""What becomes of each redirect in the site's list, given what this run saw.

A redirect that was live, or that the user gave, stays for good. One that was only proposed stays until the live site
shows that it was not deployed and is no longer needed.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.decide.routes import Routes
from dupcrawl.facts.answers import Answers
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import RedirectList
from dupcrawl.messages import answers as answers_say
from dupcrawl.messages import decisions as decisions_say
from dupcrawl.messages import redirects as say
from dupcrawl.model.answers import Choice, DecisionRow, Despite
from dupcrawl.model.decisions import UNDECIDED, Action, Decision, Relation
from dupcrawl.model.redirects import ListedRedirect

_ONE_PAGE = (Relation.ALIAS, Relation.VIEW, Relation.COPY)


class RedirectFault(Enum):
    LOST = auto()
    CHAIN = auto()
    DEAD_END = auto()


class Reviewed(NamedTuple):
    entry: ListedRedirect
    """As the next run is to know it."""
    fault: RedirectFault | None = None
    evidence: str = ""
    question: str | None = None
    """Why a person has to say whether the URL is to be redirected."""


def review_list(site: Site, decided: Mapping[str, Decision], vetoed: Mapping[str, str]) -> dict[str, Reviewed]:
    """By source. It lacks those that leave the list, and those that this run's own evidence proposes anew."""
    return {one.entry.source: one for one in _Review(site, decided, vetoed).of_all()}


def decisions_for(
    site: Site, reviewed: Mapping[str, Reviewed], decided: Mapping[str, Decision]
) -> Iterator[tuple[str, Decision]]:
    """The questions, and the moves of those pages of the site that do not yet redirect as the list says."""
    for url, (entry, _, _, question) in reviewed.items():
        page, was = site.pages.find(url), decided.get(url) or UNDECIDED
        if was.is_decided and (question or not entry.is_ordered):
            was = was._replace(is_decided=False)
        if question:
            yield url, was._replace(action=Action.ASK, target=entry.end, reason=question, suggestion=Action.NONE)
        elif page and not entry.is_withdrawn and (page.status == 200 or (page.was_read and not entry.is_live)):
            yield url, was._replace(action=Action.REDIRECT, target=entry.end, reason=reason_of(entry), suggestion=None)


def reason_of(entry: ListedRedirect) -> str:
    return entry.reason if entry.end == entry.target else f"{entry.reason} {say.target_has_moved(entry.target)}"


class _Review:
    def __init__(self, site: Site, decided: Mapping[str, Decision], vetoed: Mapping[str, str]) -> None:
        self._site, self._decided, self._vetoed = site, decided, vetoed
        self._routes, self._answers = Routes(site, decided), site.get(Answers)
        # A preview or a build lacks the live server's rules, so it shows nothing about what is deployed.
        self._is_live_site = not site.options.fetch_from

    def of_all(self) -> Iterator[Reviewed]:
        routes, served, others = self._routes, [], []
        for entry in map(self._with_its_hop_noted, self._as_answered()):
            if routes.is_served(entry.source):
                served.append(entry)
            elif self._is_ordered(entry) or self._is_still_meant(entry):
                others.append(entry)
            else:
                yield from self._out_of_the_plan(entry)
        routes.deploy({entry.source: self._start_of(entry) for entry in others})
        others = list(map(self._with_the_sites_choice, others))
        copies = {entry.source for entry in served if self._is_as_ordered(entry) or self._is_still_a_copy(entry)}
        held = [*others, *(entry for entry in served if entry.source in copies)]
        routes.deploy({entry.source: self._start_of(entry) for entry in held})
        for entry in held:
            yield from self._held(entry)
        for entry in served:
            if entry.source not in copies:
                yield from self._of_a_page(entry)

    def _as_answered(self) -> Iterable[ListedRedirect]:
        """The list, with the redirects that a person has decided on, and without those that a person has ended."""
        listed = self._site.get(RedirectList).of_source
        entries = {url: self._unless_no_longer_ordered(entry) for url, entry in listed.items()}
        for url, (row, target, _) in self._answers.holding.items():
            entry = listed.get(url)
            if row.action is Choice.REDIRECT and target:
                entry = entry or ListedRedirect(url, target, target, "")
                if not self._leads_to(entry, target):
                    entry = entry._replace(target=target, end=target)
                reason, number = answers_say.reason(row.action, row.reason), self._site.record.number
                entries[url] = entry._replace(reason=reason, planned=number, is_ordered=True)
            elif entry and self._is_ended_by(row, target, entry):
                del entries[url]
        return entries.values()

    def _leads_to(self, entry: ListedRedirect, target: str) -> bool:
        """The list may have followed the target further since the person chose it."""
        onward = self._site.get(RedirectList).of_source.get(target)
        has_moved_on = onward and not onward.is_withdrawn and not self._routes.is_served(target)
        return target in (entry.target, entry.end) or bool(onward and has_moved_on and onward.end == entry.end)

    def _unless_no_longer_ordered(self, entry: ListedRedirect) -> ListedRedirect:
        """Without the decision, the redirect is again the one that the site has."""
        if not entry.is_ordered or self._is_ordered(entry):
            return entry
        target = entry.seen or entry.given or entry.target
        return entry._replace(target=target, end=target, reason=say.FROM_AN_EARLIER_PLAN, is_ordered=False)

    def _is_ended_by(self, row: DecisionRow, target: str | None, entry: ListedRedirect) -> bool:
        """A settled redirect ends only by an answer that was given in view of it."""
        if row.action is Choice.LEAVE and target in (entry.target, entry.end):
            return True
        return self._routes.is_served(entry.source) and (row.despite is Despite.REDIRECT or not entry.is_settled)

    def _is_as_ordered(self, entry: ListedRedirect) -> bool:
        """Where the texts never were alike, only the page's own text shows that it is the page that was meant."""
        answer, page = self._answers.holding.get(entry.source), self._routes.answer(entry.source)
        if answer is None or page is None or not self._is_ordered(entry):
            return False
        return not entry.was_live or answer.row.despite is not Despite.OTHER_TEXT or page.content_hash == entry.text

    def _is_ordered(self, entry: ListedRedirect) -> bool:
        return self._answers.choice(entry.source) is Choice.REDIRECT

    def _with_its_hop_noted(self, entry: ListedRedirect) -> ListedRedirect:
        routes, source = self._routes, entry.source
        if not self._is_live_site or routes.answer(source) is None:
            return entry
        hop = routes.first_hop(source, entry.target, entry.end)
        if hop is None and not (routes.is_served(source) or routes.is_vacant(source)):
            return entry._replace(asked=self._site.record.number)
        seen = hop.target if hop and hop.is_permanent and hop.target in (entry.target, entry.end, entry.seen) else None
        number = self._site.record.number
        return entry._replace(seen=seen, was_live=entry.was_live or bool(seen), asked=number, checked=number)

    def _is_checked(self, entry: ListedRedirect) -> bool:
        return entry.checked == self._site.record.number

    def _is_still_meant(self, entry: ListedRedirect) -> bool:
        """For a URL that serves no page."""
        if entry.is_settled:
            is_unmet = self._routes.answer(entry.source) is None and self._site.crawl_is_whole
            is_out_of_the_build = not self._is_live_site and (is_unmet or self._routes.is_vacant(entry.source))
            return not entry.is_withdrawn or self._is_checked(entry) or is_out_of_the_build
        if entry.is_withdrawn or entry.source in self._decided or entry.planned == self._site.record.number:
            return False
        is_taken_back = entry.file is not None
        return not (is_taken_back and self._is_checked(entry))

    def _out_of_the_plan(self, entry: ListedRedirect) -> Iterator[Reviewed]:
        decision = self._decided.get(entry.source)
        is_proposed_anew = decision and decision.action is Action.REDIRECT
        was_not_deployed = self._is_checked(entry) and entry.planned < entry.checked
        if entry.is_settled:
            yield self._asking(entry, say.is_still_left_out(entry.end))
        elif not (is_proposed_anew or was_not_deployed):
            yield Reviewed(entry._replace(is_withdrawn=True))

    def _start_of(self, entry: ListedRedirect) -> str:
        """The last plan may have sent it on past a target whose own move was then not made."""
        routes, target = self._routes, entry.target
        return target if routes.is_served(target) and entry.seen != entry.end else entry.end

    def _with_the_sites_choice(self, entry: ListedRedirect) -> ListedRedirect:
        """A working redirect to another page was someone's choice, unless the list knows better."""
        routes = self._routes
        first = routes.first_hop(entry.source) if self._is_checked(entry) and entry.seen is None else None
        if first is None or not first.is_permanent:
            return entry
        hop = first.target
        end, chosen = routes.end_of(entry.source), routes.end_of(hop)
        if chosen is None or (chosen == end and not entry.was_live and hop != end):
            return entry
        works = routes.is_served(chosen) and not urls.is_home(chosen, self._site.record.base_path)
        if chosen == end or (
            works and (not (entry.is_settled or self._is_ordered(entry)) or end is None or routes.is_dead(end))
        ):
            reason = entry.reason if chosen == end else say.IS_THE_SITES_CHOICE
            return entry._replace(target=hop, end=hop, seen=hop, was_live=True, reason=reason)
        return entry

    def _is_still_a_copy(self, entry: ListedRedirect) -> bool:
        """Whether the page that the URL serves is the one at its target, so that the redirect hides nothing."""
        site, decision = self._site, self._decided.get(entry.source)
        page, end = self._routes.answer(entry.source), self._routes.end_of(self._start_of(entry))
        if page is None or end in (None, entry.source):
            return False
        if not entry.is_settled:
            # On the live site it was plainly not deployed, and this run's own decision counts.
            is_open = decision and decision.action is Action.CANONICAL and entry.planned < site.record.number
            if self._is_live_site or entry.is_withdrawn or not is_open:
                return False
        if page.canonicalised_to and self._routes.end_of(page.canonicalised_to) == end:
            return True
        cluster = site.get(Clusters).of(site.pages.id_of(entry.source))
        if cluster is None or cluster is not site.get(Clusters).of(site.pages.id_of(end or "")) or decision is None:
            return False
        return decision.relation in _ONE_PAGE or not (entry.was_live or decision.relation is Relation.DISTINCT)

    def _held(self, entry: ListedRedirect) -> Iterator[Reviewed]:
        routes, end = self._routes, self._routes.end_of(entry.source)
        code = None if entry.was_live or self._is_ordered(entry) else self._vetoed.get(entry.source)
        if end is None:
            yield self._asking(entry, say.would_be_a_loop(entry.end))
        elif not entry.was_live and routes.is_dead(end) and not self._may_be_mended_in_the_next_build(entry):
            yield from [self._asking(entry, say.target_fails(end))] if entry.given else self._out_of_the_plan(entry)
        elif code:
            yield self._asking(entry, f"{entry.reason} {decisions_say.would_raise(code)}")
        else:
            entry = entry._replace(end=end, target=end if entry.seen == end else entry.target, is_withdrawn=False)
            fault, evidence = self._fault(entry) if entry.was_live else (None, "")
            is_faulty = bool(fault) or (entry.is_faulty and not self._is_checked(entry))
            page = routes.answer(entry.source)
            text = page.content_hash if page and entry.is_ordered and page.content_hash else entry.text
            yield Reviewed(entry._replace(is_faulty=is_faulty, text=text), fault, evidence)

    def _may_be_mended_in_the_next_build(self, entry: ListedRedirect) -> bool:
        """A redirect from a URL that has no page can do no harm meanwhile."""
        return not (self._is_live_site or entry.given or self._routes.is_served(entry.source))

    def _fault(self, entry: ListedRedirect) -> tuple[RedirectFault | None, str]:
        routes = self._routes
        if routes.is_dead(entry.end):
            return RedirectFault.DEAD_END, say.leads_to_a_dead_page(entry.end)
        if not self._is_checked(entry) or entry.is_live:
            return None, ""
        if entry.seen is None:
            return RedirectFault.LOST, self._what_it_does(entry)
        if routes.is_dead(entry.seen):
            return RedirectFault.DEAD_END, say.leads_to_a_moved_page(entry.seen, entry.end)
        if way := routes.way_today(entry.seen):
            return RedirectFault.CHAIN, say.leads_on([entry.seen, *(page.signals.redirect or "" for page in way)])
        return None, ""

    def _what_it_does(self, entry: ListedRedirect) -> str:
        page, hop = self._routes.answer(entry.source), self._routes.first_hop(entry.source, entry.end)
        assert page, "it was checked in this run"
        if hop is None:
            return say.no_longer_redirects(entry.end, page.status, self._routes.is_served(entry.source))
        return say.redirects_elsewhere(entry.end, *hop)

    def _of_a_page(self, entry: ListedRedirect) -> Iterator[Reviewed]:
        """For a URL that serves a page which the redirect would hide."""
        answer = self._answers.holding.get(entry.source)
        if answer and "*" not in answer.row.url and not self._is_ordered(entry):
            return
        if entry.is_settled or self._may_be_deployed_unseen(entry):
            asked = self._asking(entry, say.serves_a_page(entry.end, entry.was_live, entry.file))
            is_lost = entry.was_live and self._is_checked(entry)
            yield asked._replace(fault=RedirectFault.LOST, evidence=self._what_it_does(entry)) if is_lost else asked
        else:
            yield from self._out_of_the_plan(entry)

    def _may_be_deployed_unseen(self, entry: ListedRedirect) -> bool:
        """In a preview. A page that the site keeps out of the index, or that is decided anew, needs no question."""
        page, decision = self._routes.answer(entry.source), self._decided.get(entry.source)
        if self._is_live_site or entry.planned == self._site.record.number or not (page and page.indexable):
            return False
        is_decided_anew = decision and (decision.is_decided or decision.action in (Action.REDIRECT, Action.ASK))
        return not is_decided_anew and (entry.is_faulty or not entry.is_withdrawn)

    def _asking(self, entry: ListedRedirect, question: str) -> Reviewed:
        return Reviewed(entry._replace(is_withdrawn=True, is_faulty=True), question=question)
