"""The repeated stretches of all texts, and for each company the texts that belong to it."""

import numpy as np
from numpy.typing import NDArray

from dupcrawl.similarity.components import Indices, ranges
from dupcrawl.similarity.passages.corpus import OVERHANG, Corpus, Flags
from dupcrawl.similarity.tokens import starts_of_runs

NO_TEXT = -1
STRETCH = np.dtype([("text", "i4"), ("start", "i4"), ("windows", "i4"), ("company", "u8")])
FoundStretches = NDArray[np.void]


class Stretches:
    """Each attribute without a docstring has an entry for each stretch, in the order of text and start."""

    def __init__(self, corpus: Corpus, found: FoundStretches) -> None:
        self.corpus = corpus
        self.text, self.start, self.windows = (found[name].copy() for name in ("text", "start", "windows"))
        self.company: Indices = np.unique(found["company"], return_inverse=True)[1]
        self._texts = max(1, len(corpus.pages))
        memberships = np.sort(self.company * self._texts + self.text)
        self._memberships = memberships[starts_of_runs(memberships)]
        companies = self._memberships // self._texts
        self._first_member = np.append(np.flatnonzero(starts_of_runs(companies)), len(companies))
        self._first_stretch = np.searchsorted(self.text, np.arange(self._texts + 1))
        self.sizes = np.diff(self._first_member)
        """Of each company."""

    def of(self, text: int) -> Indices:
        return np.arange(self._first_stretch[text], self._first_stretch[text + 1])

    def ends(self, stretches: Indices) -> Indices:
        """The first word after each."""
        ends: Indices = self.start[stretches] + self.windows[stretches] + OVERHANG
        return ends

    def members(self, company: int) -> Indices:
        texts: Indices = self._memberships[self._first_member[company] : self._first_member[company + 1]] % self._texts
        return texts

    def first_members(self, companies: Indices, most: int) -> tuple[Indices, Indices]:
        """The longest texts of each, and for each text the place of its company in `companies`."""
        counts = np.minimum(self.sizes[companies], most)
        whose = np.repeat(np.arange(len(companies)), counts)
        return self._memberships[ranges(self._first_member[companies], counts)] % self._texts, whose

    def are_members(self, texts: Indices, companies: Indices) -> Flags:
        """The two are broadcast against each other."""
        wanted = companies * self._texts + texts
        found: Flags = self._memberships.take(np.searchsorted(self._memberships, wanted), mode="clip") == wanted
        return found

    def may_repeat_in(self, later: Corpus, same_text: Indices) -> Flags:
        """The texts that can have a stretch in a corpus made of some of these, whose numbers here are `same_text`.

        One without a stretch shares words only within its group, so it gets one only if that falls apart.
        """
        earlier_group = self.corpus.group[same_text]
        one_part = np.zeros(earlier_group.max(initial=0) + 1, np.intp)
        one_part[earlier_group] = later.group
        fell_apart = np.isin(earlier_group, earlier_group[one_part[earlier_group] != later.group])
        may_repeat: Flags = fell_apart | (np.diff(self._first_stretch)[same_text] > 0)
        return may_repeat

    def first_of_each(self, among: Flags) -> tuple[Indices, Indices]:
        """For each company, its first member `among` the texts, and the first in another group than that one."""
        companies, texts = np.divmod(self._memberships, self._texts)
        companies, texts = companies[among[texts]], texts[among[texts]]
        first = self._first(companies, texts)
        is_other = self.corpus.group[texts] != self.corpus.group[first[companies]]
        return first, self._first(companies[is_other], texts[is_other])

    def partners(self, among: Flags) -> Indices:
        """For each stretch, the first text `among` those that holds it outside its own group, or NO_TEXT."""
        first, second = (texts[self.company] for texts in self.first_of_each(among))
        return np.where(self.corpus.group[first] == self.corpus.group[self.text], second, first)

    def words_covered(self, chosen: Flags) -> Indices:
        """For each text, the words that lie in the chosen stretches."""
        stretches = np.flatnonzero(chosen)
        texts, ends = self.text[stretches], self.ends(stretches)
        earlier_end = np.where(starts_of_runs(texts), 0, np.roll(ends, 1))
        new_words = ends - np.maximum(self.start[stretches], earlier_end)
        return np.bincount(texts, new_words, len(self.corpus.pages)).astype(np.intp)

    def _first(self, companies: Indices, texts: Indices) -> Indices:
        first, is_first = np.full(len(self.sizes), NO_TEXT), starts_of_runs(companies)
        first[companies[is_first]] = texts[is_first]
        return first
