"""Brings every stored page up to the current selectors and the final template.

Pages were hashed and signed as they arrived, against an estimate of the template. Only those that the final
template changes are done again.
"""

from collections.abc import Sequence
from dataclasses import replace

from dupcrawl.audit.job import Job
from dupcrawl.audit.site_template import SiteTemplate
from dupcrawl.extract.page import read_page
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import shortened
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import Content, Reading, TextSource
from dupcrawl.model.work import batches
from dupcrawl.similarity.signature import signed_content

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
    stored = job.store.pages
    template = SiteTemplate(stored.outlines(), pages, job.tools, stored.response, job.recipe)
    shared: dict[bytes, bytes] = {}
    changed = [
        (outline.url, shared.setdefault(left_out, left_out))
        for outline in stored.outlines()
        if (left_out := template.left_out(outline)) != outline.left_out
    ]
    job.progress.stage("Removing the template", len(changed))
    tasks = list(batches(changed, _PAGES_PER_TASK))
    for task, contents in zip(tasks, job.workers.map(_sign_all, ((job.store.texts, t) for t in tasks)), strict=True):
        for (url, _), content in zip(task, contents, strict=True):
            stored.put_content(url, content)
            pages[url] = with_content(pages[url], content)
        job.progress.advance(len(task))
    job.store.save_analysis(job.options.to_store(), template.everywhere)


def with_content(page: Page, content: Content) -> Page:
    return replace(page, content_hash=content.hash, words=content.words, text_bytes=content.text_bytes)


def _sign_all(source: TextSource, pages: Sequence[tuple[str, bytes]]) -> list[Content]:
    with source:
        return [signed_content(source.blocks(url), left_out) for url, left_out in pages]
