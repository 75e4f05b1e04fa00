"""Brings every stored page up to the current selectors and the final template.

Pages were hashed and signed as they arrived, against an estimate of the template. Only those that the final
template changes are done again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from xxhash import xxh3_64_intdigest

from dupcrawl.audit.job import Job
from dupcrawl.extract.page import read_page
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import shortened
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import Content, Reading, TextSource
from dupcrawl.model.work import batches
from dupcrawl.similarity.sections import DistinctText, learn_template, sections_of
from dupcrawl.similarity.signature import signed_content
from dupcrawl.similarity.template import Template

_PAGES_PER_TASK = 100
_NOT_SIGNED = Content(left_out=b"?")
"""Equal to no real list of left-out blocks, so the page is signed when the template is known."""


def unreadable(error: BaseException) -> Reading:
    return Reading(Signals(Outcome.UNREADABLE, f"Reading it failed: {shortened(str(error) or type(error).__name__)}."))


def refresh_readings(job: Job) -> None:
    pages = job.store.pages
    stale = pages.read_by_another_recipe(job.recipe_key)
    if stale:
        job.progress.stage("Reading stored pages", len(stale))
    for batch in batches(stale, _PAGES_PER_TASK):
        timeout = job.limits.read_timeout
        futures = [job.workers.submit(read_page, pages.response(url), job.recipe, timeout=timeout) for url in batch]
        for url, future in zip(batch, futures, strict=True):
            error = future.exception()
            pages.put_reading(url, job.recipe_key, unreadable(error) if error else future.result())
            pages.put_content(url, _NOT_SIGNED)
        job.store.commit()
        job.progress.advance(len(batch))


def settle_contents(job: Job, pages: dict[str, Page]) -> None:
    """Learns the template, and updates both the store and `pages` to it."""
    job.progress.stage("Learning the template")
    texts = _distinct_texts(job, pages)
    template = learn_template(list(texts.values()), job.store.texts, job.workers)
    changed = list(_changed_by(template, job, texts))
    job.progress.stage("Removing the template", len(changed))
    tasks = list(batches(changed, _PAGES_PER_TASK))
    for task, contents in zip(tasks, job.workers.map(_sign_all, ((job.store.texts, t) for t in tasks)), strict=True):
        for (url, _), content in zip(task, contents, strict=True):
            job.store.pages.put_content(url, content)
            pages[url] = replace(
                pages[url], content_hash=content.hash, words=content.words, text_bytes=content.text_bytes
            )
        job.progress.advance(len(task))
    job.store.save_analysis(job.options.to_store(), template.everywhere)


def _distinct_texts(job: Job, pages: Mapping[str, Page]) -> dict[int, DistinctText]:
    texts: dict[int, DistinctText] = {}
    for url, keys, all_words, _ in job.store.pages.outlines():
        if pages[url].is_real:
            text = DistinctText(xxh3_64_intdigest(keys), url, all_words, sections_of(url, pages[url].signals.layout))
            twin = texts.setdefault(text.digest, text)
            if isinstance(twin.sections, set):
                twin.sections.update(text.sections)
            elif twin.sections != text.sections:
                texts[text.digest] = twin._replace(sections={*twin.sections, *text.sections})
    return texts


def _changed_by(template: Template, job: Job, texts: Mapping[int, DistinctText]) -> Iterator[tuple[str, bytes]]:
    shared: dict[bytes, bytes] = {}
    for url, keys, all_words, was_left_out in job.store.pages.outlines():
        text = texts.get(xxh3_64_intdigest(keys))
        left_out = template.left_out(keys, text.sections if text else (), all_words)
        if left_out != was_left_out:
            yield url, shared.setdefault(left_out, left_out)


def _sign_all(source: TextSource, pages: Sequence[tuple[str, bytes]]) -> list[Content]:
    with source:
        return [signed_content(source.blocks(url), left_out) for url, left_out in pages]
