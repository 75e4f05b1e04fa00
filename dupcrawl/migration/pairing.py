"""Chooses each old page's successor, and says how sure that is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dupcrawl.messages import migration as say
from dupcrawl.migration.candidates import SAME_TEXT, Candidate, Shortlists
from dupcrawl.migration.sides import NO_TEXT, Side
from dupcrawl.model.work import Executor, Progress, Tools
from dupcrawl.similarity.successors.profiles import Profile, read_profiles, share_in

_LEAST_COSINE = 0.4
_LEAST_COSINE_OF_A_NAMESAKE = 0.15
_SURE_COSINE = 0.6
_SURE_HELD = 0.8
_LEAST_HELD = 0.6
_LEAST_HELD_IF_REWORKED = 0.1
"""Two texts that only share their subject have fewer runs of words in common."""
_MARGIN = 0.02
_FEWEST_WORDS = 20
"""A shorter text may be any placeholder's."""
_MOSTLY = 0.7
_A_SMALL_PART = 0.35


class Pairing(NamedTuple):
    successor: Candidate | None
    is_merged: bool
    doubt: str | None
    runners_up: Sequence[Candidate]


def pair_pages(old: Side, new: Side, executor: Executor, progress: Progress) -> list[Pairing]:
    """Returns one pairing for each page of the old site."""
    progress.stage("Reading texts", len(old.texts) + len(new.texts))
    before, after = (read_profiles(side.texts, Tools(side.site.store.texts, executor, progress)) for side in (old, new))
    candidates = list(Shortlists(old, new, (before, after)).of_all(progress))
    return _Matchmaker(old, new, before, candidates).pairings()


class _Matchmaker:
    """Pages are known by their places in their sides."""

    def __init__(self, old: Side, new: Side, profiles: Sequence[Profile], candidates: list[list[Candidate]]) -> None:
        self._old, self._new, self._profiles = old.pages, new.pages, profiles
        self._candidates = list(map(self._largest_part_first, candidates))
        self._chosen: dict[int, Candidate] = {}
        self._first_claim: dict[int, int] = {}
        self._suitors: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)

    def pairings(self) -> list[Pairing]:
        self._pair_one_to_one()
        for page in range(len(self._old)):
            holder = None if page in self._chosen else self._holder_of(page)
            if holder:
                self._chosen[page] = holder
        texts_taken_in = Counter(
            other for other, _ in {(one.page, self._old[page].text) for page, one in self._chosen.items()}
        )
        return [self._pairing(page, texts_taken_in) for page in range(len(self._old))]

    def _largest_part_first(self, candidates: list[Candidate]) -> list[Candidate]:
        parts = [one for one in candidates if one.likeness.filled >= _MOSTLY and one.likeness.held < _SURE_HELD]
        if len(parts) < 2 or parts[0] is not candidates[0] or sum(one.likeness.held for one in parts) > 1.1:
            return candidates
        largest = max(parts, key=lambda one: one.likeness.filled * self._new[one.page].words)
        return [largest._replace(merit=parts[0].merit + 1e-6), *(one for one in candidates if one is not largest)]

    def _pair_one_to_one(self) -> None:
        """The best pairs first. An old page may share its successor with its own copies."""
        pairs = [(one, page) for page, its in enumerate(self._candidates) for one in its if _is_alike(one)]
        for one, page in sorted(pairs, key=lambda pair: -pair[0].merit):
            self._suitors[one.page].append((one.merit, page))
            if page not in self._chosen and self._first_claim.setdefault(one.page, page) == page:
                self._chosen[page] = one

    def _holder_of(self, page: int) -> Candidate | None:
        """A page that has its text, though it may succeed another page too."""
        holders = [one for one in self._candidates[page] if one.likeness.held >= _LEAST_HELD]
        return next((one for one in holders if one.likeness.filled >= _MOSTLY or not self._new[one.page].is_list), None)

    def _pairing(self, page: int, texts_taken_in: Counter[int]) -> Pairing:
        chosen = self._chosen.get(page)
        others = [one for one in self._candidates[page] if one is not chosen]
        if chosen is None:
            return self._without_a_text_to_go_by(page, others)
        is_shared = texts_taken_in[chosen.page] > 1
        is_part = chosen.likeness.filled < (_MOSTLY if is_shared else _A_SMALL_PART)
        is_merged = is_part and chosen.likeness.held >= _LEAST_HELD
        return Pairing(chosen, is_merged, self._doubt(page, chosen, others, is_merged), others)

    def _without_a_text_to_go_by(self, page: int, others: list[Candidate]) -> Pairing:
        ours, free = self._old[page], [one for one in others if one.page not in self._first_claim]
        for one in free:
            if self._new[one.page].address == ours.address:
                is_as_before = ours.text == NO_TEXT == self._new[one.page].text
                doubt = None if is_as_before else say.OTHER_TEXT
                return Pairing(one, False, doubt, [other for other in others if other is not one])
        if free and free[0].has_same_name and ours.words < _FEWEST_WORDS:
            return Pairing(free[0], False, say.ONLY_THE_TITLE, [one for one in others if one is not free[0]])
        # Only the first few are shown, and a reviewer needs those that raised the doubt.
        near = [one for one in others if _is_alike(one) or (one.has_same_name and one in free)]
        rest = [one for one in others if one not in near]
        return Pairing(None, False, say.SOMEWHAT_ALIKE if near else None, near + rest)

    def _doubt(self, page: int, chosen: Candidate, others: Sequence[Candidate], is_merged: bool) -> str | None:
        ours, theirs, likeness = self._old[page], self._new[chosen.page], chosen.likeness
        if ours.address == theirs.address and likeness.cosine >= _LEAST_COSINE:
            return None
        if ours.words < _FEWEST_WORDS and not chosen.has_same_name:
            return say.TOO_LITTLE_TEXT
        first = self._first_claim.get(chosen.page, page)
        if self._old[first].text != ours.text:
            runs, earlier = (self._profiles[self._old[one].text].runs for one in (page, first))
            if likeness.held < _SURE_HELD or share_in(runs, earlier) >= _LEAST_HELD:
                return say.SUCCEEDS_ANOTHER
            rivals = [one for one in others if one.likeness.held >= _SURE_HELD]
            return say.SEVERAL_HOLD_IT if rivals else None
        is_whole = is_merged and likeness.held >= _SURE_HELD
        is_backed = chosen.has_same_name or self._is_reworked(page, chosen, others)
        if likeness.cosine < (_LEAST_COSINE if is_backed else _SURE_COSINE) and not is_whole:
            return say.MUCH_CHANGED
        return self._close_call(page, chosen, others, is_merged)

    def _is_reworked(self, page: int, chosen: Candidate, others: Sequence[Candidate]) -> bool:
        """Some of its wording is left, and neither page has another that is half as like it."""
        return (
            chosen.likeness.held >= _LEAST_HELD_IF_REWORKED
            and all(2 * one.likeness.cosine < chosen.likeness.cosine for one in others)
            and all(suitor == page for _, suitor in self._suitors[chosen.page])
        )

    def _close_call(self, page: int, chosen: Candidate, others: Sequence[Candidate], is_merged: bool) -> str | None:
        theirs, least = self._new[chosen.page], chosen.merit - _MARGIN
        if any(one.merit > least and self._new[one.page].text != theirs.text for one in others):
            return say.RIVAL_NEW_PAGE
        if chosen.likeness == SAME_TEXT:
            # A near copy on the old site is no rival of the page whose very text this is.
            return None
        suitors = (other for merit, other in self._suitors[chosen.page] if merit > least)
        if not is_merged and any(self._old[other].text != self._old[page].text for other in suitors):
            return say.RIVAL_OLD_PAGE
        return None


def _is_alike(candidate: Candidate) -> bool:
    return candidate.likeness.cosine >= (_LEAST_COSINE_OF_A_NAMESAKE if candidate.has_same_name else _LEAST_COSINE)
