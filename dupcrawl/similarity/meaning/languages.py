"""The language of a page. Its text decides, since a theme often gives every page the same lang attribute."""

from collections import Counter
from functools import cache
from math import ceil
from typing import Any

from dupcrawl.similarity.meaning.encoder import import_from_extra
from dupcrawl.similarity.meaning.passages import split_passages

_PASSAGES_READ = 24
_SURE = 0.5
_PLAUSIBLE = 0.1
_LEAST_SHARE = 0.2
_NO_LANGUAGE = "zxx"
_DETECTORS_NAME = {"nb": "no", "iw": "he", "in": "id", "fil": "tl"}


@cache
def load_detector() -> Any:
    library = import_from_extra("py3langid.langid")
    return library.LanguageIdentifier.from_model_file(library.MODEL_FILE, norm_probs=True)


def languages_of(text: str, declared: str | None) -> frozenset[str]:
    """Those that make up a good part of the text: a page that is half translated has two. Empty when unknown."""
    declared = (declared or "").replace("_", "-").partition("-")[0]
    declared = _DETECTORS_NAME.get(declared, declared)
    passages = split_passages(text)
    lengths: Counter[str] = Counter()
    for passage in passages[:: ceil(len(passages) / _PASSAGES_READ) or 1]:
        if language := _language_of(passage, declared):
            lengths[language] += len(passage)
    found = [language for language, length in lengths.items() if length >= _LEAST_SHARE * lengths.total()]
    return frozenset(found or filter(None, [declared]))


def _language_of(passage: str, declared: str) -> str | None:
    """The declared language settles a doubt, as between Danish and Norwegian."""
    ranked: list[tuple[str, float]] = load_detector().rank(passage)
    if dict(ranked).get(declared, 0) >= _PLAUSIBLE:
        return declared
    language, chance = ranked[0]
    return language if chance >= _SURE and language != _NO_LANGUAGE else None
