"""Whether two short pages say the same, judged by their sentences.

One vector for a whole short page tells its subject and little more, so a rewording can lie as far off as another
product of the same kind. But in a rewording each sentence has a counterpart, and has it in other words.
"""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import regex

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.similarity.meaning.agreement import best_matches
from dupcrawl.similarity.meaning.languages import languages_of
from dupcrawl.similarity.meaning.passages import length_in_letters, split_sentences
from dupcrawl.similarity.meaning.vectors import PageVectors
from dupcrawl.similarity.scoring import Text, similarity

LONGEST = 1700
"""In letters, which is about 280 words."""
SHOWN_MATCH = 0.7
"""The least cosine of two sentences that are shown side by side."""
_LANGUAGES = frozenset(["ar", "cs", "de", "en", "es", "fr", "it", "ja", "ko", "nl", "pt", "zh"])
"""Those that the default model was trained on. In others it scores unrelated sentences too high."""
LENGTH_RATIO = 0.6
_FEWEST_SENTENCES = 3
MOST_SIMILARITY = 0.4
"""Over this, sentences line up whatever they say, and only the words that changed can tell a rewording."""
_FEWEST_FIGURES = 3
_LEAST_LEAD = 0.08
"""Where a text keeps to one narrow subject, all sentences match, and none better than another."""
_LEAST_SCORE = 0.86
_LEAST_SCORE_OF_NEAREST = 0.835
_FIGURE = regex.compile(r"\d+")


class Phrasing(NamedTuple):
    words: str
    sentences: list[str]

    @classmethod
    def of(cls, source: TextSource, page: PageId) -> Self:
        return cls(source.words(page), split_sentences(source.text(page)))

    def is_in_known_language(self) -> bool:
        return is_in_known_language(" ".join(self.sentences))


def is_in_known_language(text: str) -> bool:
    languages = languages_of(text, None)
    return bool(languages) and languages <= _LANGUAGES


def figures_in(words: str) -> set[str]:
    return set(_FIGURE.findall(words))


def may_be_rewording(ours: Phrasing, theirs: Phrasing) -> bool:
    """What can be told before any sentence is embedded."""
    shorter, longer = sorted(sum(map(length_in_letters, wording.sentences)) for wording in (ours, theirs))
    return (
        LENGTH_RATIO * longer <= shorter
        and longer <= LONGEST
        and min(len(ours.sentences), len(theirs.sentences)) >= _FEWEST_SENTENCES
        and similarity(Text(ours.words), Text(theirs.words)) <= MOST_SIMILARITY
        and not _figures_differ(ours.words, theirs.words)
    )


def sentences_agree(ours: PageVectors, theirs: PageVectors, shared_wording: float, *, is_nearest: bool) -> bool:
    """The model rewards shared wording as well as shared meaning, so that is taken off the score."""
    match, lead = np.mean([_match_and_lead(ours, theirs), _match_and_lead(theirs, ours)], axis=0)
    least = _LEAST_SCORE_OF_NEAREST if is_nearest else _LEAST_SCORE
    return bool(lead >= _LEAST_LEAD and match + lead - shared_wording >= least)


def shared_word_pairs(our_words: str, their_words: str) -> float:
    ours, theirs = set(pairwise(our_words.split())), set(pairwise(their_words.split()))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def _match_and_lead(ours: PageVectors, theirs: PageVectors) -> tuple[float, float]:
    """How well our sentences match their counterparts, and how much better than they match any sentence of theirs."""
    _, matches = best_matches(ours, theirs)
    cosines = ours.passages @ theirs.passages.T
    leads = cosines.max(axis=1) - cosines.mean(axis=1)
    return float(np.average(matches, weights=ours.lengths)), float(np.average(leads, weights=ours.lengths))


def _figures_differ(our_words: str, their_words: str) -> bool:
    """A rewording keeps most sizes, prices and dates, and another product has its own."""
    ours, theirs = figures_in(our_words), figures_in(their_words)
    fewer = min(len(ours), len(theirs))
    return fewer >= _FEWEST_FIGURES and 2 * len(ours & theirs) < fewer
