"""Divides a site into sections, and learns the template of the whole, of each language and of each section."""

import heapq
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from dupcrawl import urls
from dupcrawl.model.signals import Signals
from dupcrawl.model.work import Tools, batches, tracked
from dupcrawl.similarity.languages import language_of, translated_template
from dupcrawl.similarity.template import (
    KEPT_A_BOX,
    SECTION_RULE,
    SITE_RULE,
    DistinctText,
    Sample,
    Template,
    learn_sections,
)

_SITE_SAMPLE = 400
_LANGUAGE_SAMPLE = 100
_LEAST_TEXTS_OF_A_LANGUAGE = 10
_SECTION_SAMPLE = 40
_SECTIONS_PER_TASK = 20
_DEEPEST = 12
_STEM = re.compile(r"[^\W\d_]+(?=[-_.?\d])")


def sections_of(url: str, signals: Signals) -> tuple[str, ...]:
    """The folders above a page; and for sites without folders, the first word of its name and its layout."""
    folder, _, name = (urls.origin_of(url) + (urls.split(url).path.rstrip("/") or "/")).rpartition("/")
    if "?" in url:
        name += "?"
    stem = _STEM.match(name)
    sections = _sections(folder, stem[0] if stem else "", signals.layout, language_of(url, signals))
    return (*sections, KEPT_A_BOX) if signals.kept_a_box else sections


@lru_cache(maxsize=50_000)
def _sections(folder: str, stem: str, layout: int, language: str) -> tuple[str, ...]:
    parts = folder.partition("://")[2].split("/")
    folders = ["/".join(parts[:depth]) + "/" for depth in range(1, min(len(parts), _DEEPEST) + 1)]
    return *folders, folders[-1] + stem, f"layout {layout}", f"layout {layout} in {language}"


def learn_template(texts: Sequence[DistinctText], tools: Tools) -> Template:
    """Samples are chosen by hash, so the template does not depend on the order in which pages arrived."""
    source, executor, _ = tools
    if len(texts) < SITE_RULE.least_texts:
        return Template()
    ((site_wide,),) = executor.map(learn_sections, [(source, [_sample(texts, _SITE_SAMPLE)], SITE_RULE, ())])
    languages: defaultdict[str, list[DistinctText]] = defaultdict(list)
    for text in texts:
        languages[text.language].append(text)
    everywhere = frozenset(site_wide)
    if len(languages) == 1:
        return _with_sections(everywhere, texts, tools)
    # No label stands on half of a site in three languages, so each language is taken for a site of its own.
    large = [group for group in languages.values() if len(group) >= _LEAST_TEXTS_OF_A_LANGUAGE]
    calls = ((source, [_sample(group, _LANGUAGE_SAMPLE)], SITE_RULE, everywhere) for group in large)
    everywhere = everywhere.union(*(learned for (learned,) in executor.map(learn_sections, calls)))
    template = _with_sections(everywhere, texts, tools)
    with source:
        template.everywhere |= translated_template(languages.values(), template, source)
    return template


def _sample(texts: Sequence[DistinctText], size: int) -> Sample:
    by_length = sorted({text.words: text for text in sorted(texts, reverse=True)}.items())
    step = len(by_length) // (size // 4) + 1
    return _sample_of(heapq.nsmallest(size, texts), [text for _, text in by_length[::step]])


def _sample_of(typical: Sequence[DistinctText], unusual: Sequence[DistinctText] = ()) -> Sample:
    boxes = {text.page: text.boxes for text in (*typical, *unusual) if text.boxes}
    return Sample([text.page for text in typical], [text.page for text in unusual], boxes)


def _with_sections(everywhere: frozenset[int], texts: Sequence[DistinctText], tools: Tools) -> Template:
    source, executor, progress = tools
    members: defaultdict[str, list[DistinctText]] = defaultdict(list)
    for text in tracked(progress, "Sampling the sections", sorted(texts), len(texts)):
        for section in set(text.sections):
            if len(members[section]) < _SECTION_SAMPLE:
                members[section].append(text)
    sections_by_sample = defaultdict(list)
    for section, sample in sorted(members.items()):
        if len(sample) >= SECTION_RULE.least_texts:
            sections_by_sample[tuple(text.page for text in sample)].append(section)
    tasks = batches((_sample_of(members[alike[0]]) for alike in sections_by_sample.values()), _SECTIONS_PER_TASK)
    results = executor.map(learn_sections, ((source, task, SECTION_RULE, everywhere) for task in tasks))
    templates = tracked(progress, "Learning the sections", chain.from_iterable(results), len(sections_by_sample))
    by_section, sizes = {}, {}
    for sections, learned in zip(sections_by_sample.values(), templates, strict=True):
        if learned:
            by_section.update(dict.fromkeys(sections, frozenset(learned)))
            sizes.update(learned)
    return Template(everywhere, by_section, sizes)
