"""Carries a template over to a language that has too few pages to prove its own."""

import heapq
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from xxhash import xxh3_64_intdigest

from dupcrawl import urls
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import TextSource, unpack_keys
from dupcrawl.similarity.template import DistinctText, Template
from dupcrawl.urls.locales import first_folder_if_locale

_PAIRS_A_LANGUAGE = 40
_LEAST_PAIRS = 2


def language_of(url: str, signals: Signals) -> str:
    """Many sites declare one language on all pages, so the first folder counts as well."""
    return sys.intern(f"{signals.language or ''}/{first_folder_if_locale(url)}")


def translation_key(url: str, signals: Signals) -> int:
    """By hreflang, or else by the URL without its language's folder."""
    if signals.alternates:
        return xxh3_64_intdigest(min(url, *(target for _, target in signals.alternates)).encode())
    if folder := first_folder_if_locale(url):
        origin = urls.origin_of(url)
        url = origin + url[len(origin) :].removeprefix(f"/{folder}")
    return xxh3_64_intdigest(url.encode())


def translated_template(
    languages: Iterable[Sequence[DistinctText]], template: Template, source: TextSource
) -> set[int]:
    """The blocks that stand, on several pages, just where a larger language has its template."""
    originals: dict[int, DistinctText] = {}
    found: set[int] = set()
    for texts in sorted(languages, key=lambda texts: (-len(texts), texts[0].language)):
        translations = heapq.nsmallest(_PAIRS_A_LANGUAGE, (text for text in texts if text.translation_key in originals))
        pairs = Counter(
            key
            for text in translations
            for key in set(_in_place_of_template(text, originals[text.translation_key], template, source))
        )
        found.update(key for key, count in pairs.items() if count >= _LEAST_PAIRS)
        for text in texts:
            originals.setdefault(text.translation_key, text)
    return found


def _in_place_of_template(
    translation: DistinctText, original: DistinctText, template: Template, source: TextSource
) -> Iterator[int]:
    original_keys = original.keys(source)
    ours, theirs = unpack_keys(translation.keys(source)), unpack_keys(original_keys)
    if len(ours) != len(theirs):
        return
    left_out = set(unpack_keys(template.left_out(original_keys, original.sections, original.words)))
    untranslated = set(theirs)
    # An untranslated block is judged where it was learned: a section's box is not template everywhere.
    yield from (key for key, other in zip(ours, theirs, strict=True) if other in left_out and key not in untranslated)
