"""The language of a page. Its text decides, since a theme often gives every page the same lang attribute."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil

from dupcrawl.similarity.meaning.encoder import import_from_extra
from dupcrawl.similarity.meaning.passages import split_passages
from dupcrawl.similarity.written_language import thorough_detector

_PASSAGES_READ = 24
_GUESSES = 10
_SURE = 0.6
_PLAUSIBLE = 0.1
_LEAST_SHARE = 0.2
_NO_LANGUAGE = "zxx"
_DETECTORS_NAME = {"nb": "no", "iw": "he", "in": "id", "fil": "tl"}
_FAMILY = {"ary": "ar", "arz": "ar", "bs": "hr", "sr": "hr", "ms": "id", "nn": "no", "wuu": "zh", "yue": "zh"}
"""The detector wavers among these from one passage to the next."""


def languages_of(text: str, declared: str | None) -> frozenset[str]:
    """Those that make up a good part of the text: a page that is half translated has two. Empty when unknown."""
    declared = (declared or "").replace("_", "-").partition("-")[0]
    declared = _DETECTORS_NAME.get(declared, declared)
    passages = split_passages(text)
    lengths: Counter[str] = Counter()
    step = max(1, ceil(len(passages) / _PASSAGES_READ))
    for passage in passages[::step]:
        if language := _language_of(passage, declared):
            lengths[language] += len(passage)
    found = [language for language, length in lengths.items() if length >= _LEAST_SHARE * lengths.total()]
    if not found and declared:
        return frozenset([declared])
    return frozenset(found)


def stop_words(languages: Iterable[str]) -> set[str]:
    words: set[str] = import_from_extra("stopwordsiso").stopwords(languages)
    return words


def _language_of(passage: str, declared: str) -> str | None:
    """The declared language settles a doubt, as between Danish and Norwegian."""
    chances: dict[str, float] = defaultdict(float)
    for language, chance in thorough_detector().rank(passage)[:_GUESSES]:
        chances[_FAMILY.get(language, language)] += chance
    if chances[_FAMILY.get(declared, declared)] >= _PLAUSIBLE:
        return declared
    likeliest = max(chances, key=chances.__getitem__)
    if chances[likeliest] >= _SURE and likeliest != _NO_LANGUAGE:
        return likeliest
    return None
