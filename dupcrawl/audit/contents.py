"""Brings every stored page up to the current selectors and the final template.

Pages were hashed and signed as they arrived, against an estimate of the template. Only those that the final
template changes, or that were not signed, are done again.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from dupcrawl.audit.run import Run
from dupcrawl.audit.worker_tasks import read_and_sign
from dupcrawl.extract.page import read_page
from dupcrawl.facts.text.template import SiteTemplate
from dupcrawl.messages import reading as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.ids import PageId
from dupcrawl.model.pdfs import PdfState, is_pdf
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import Content, Reading
from dupcrawl.model.work import Steps, batches, tracked
from dupcrawl.similarity.body_language import languages_of
from dupcrawl.similarity.signature import signed_contents
from dupcrawl.store.frontier import State
from dupcrawl.store.pages import BlockKeys

T = TypeVar("T")

_PAGES_PER_TASK = 100
_BYTES_AT_ONCE = 32 * 2**20
_MEMORY_FOR_A_PDF = 2**30
"""A small file can unpack to any size."""
_NOT_SIGNED = Content(left_out=bytes(8))
"""Equal to no real list of left-out blocks, so the page is signed when the template is known."""


def start_reading(response: Response, run: Run) -> Future[Reading]:
    return _start(read_page, response, run)


def start_reading_and_signing(response: Response, run: Run) -> Future[tuple[Reading, Content]]:
    """The text is signed without the site's template, as far as that is known yet."""
    return _start(read_and_sign, response, run, run.estimate.template)


def _start(task: Callable[..., Steps[T] | T], response: Response, run: Run, *more: object) -> Future[T]:
    memory = _MEMORY_FOR_A_PDF if is_pdf(response) else None
    return run.workers.submit(task, response, run.recipe, *more, timeout=run.limits.read_timeout, memory=memory)


def unreadable(error: BaseException, time_limit: float, response: Response | None = None) -> Reading:
    detail = say.failed(shortened(str(error) or type(error).__name__))
    pdf = PdfState.TOO_COSTLY if response and is_pdf(response) else None
    return Reading(Signals(Outcome.UNREADABLE, detail, time_limit=time_limit, pdf=pdf))


def refresh_readings(run: Run) -> None:
    pages, timeout = run.store.pages, run.limits.read_timeout
    # With no more time than before, a page would only use it up again. A limit of 0 is none.
    given_less = [page for page, signals in pages.unreadable() if 0 < signals.time_limit < (timeout or math.inf)]
    stale = sorted({*pages.read_by_another_recipe(run.recipe_key), *given_less})
    if stale:
        run.progress.stage("Reading stored pages", len(stale))
    for batch in _stored_responses(stale, run):
        futures = [start_reading(response, run) for response in batch.values()]
        for (page, response), future in zip(batch.items(), futures, strict=True):
            error = future.exception()
            pages.put_reading(page, run.recipe_key, unreadable(error, timeout, response) if error else future.result())
            pages.put_content(page, _NOT_SIGNED)
        run.store.commit()
        run.progress.advance(len(batch))


def _stored_responses(pages: Sequence[PageId], run: Run) -> Iterator[dict[PageId, Response]]:
    batch: dict[PageId, Response] = {}
    size = 0
    for page in pages:
        response = run.store.pages.response(page)
        assert response, "a page that is done has one"
        batch[page] = response
        size += len(response.body)
        if len(batch) == _PAGES_PER_TASK or size > _BYTES_AT_ONCE or page == pages[-1]:
            yield batch
            batch, size = {}, 0


def settle_contents(run: Run) -> None:
    pages, count = run.store.pages, run.store.frontier.count(State.DONE)
    with _telling_languages(run):
        template = SiteTemplate.learn(
            lambda: tracked(run.progress, "Learning the template", pages.signals_with_keys(), count),
            run.tools,
            pages.response,
            run.recipe,
        )
    changed = _changed_by(template, tracked(run.progress, "Applying the template", pages.block_keys(), count))
    run.progress.stage("Removing the template", len(changed))
    tasks = list(batches(changed, _PAGES_PER_TASK))
    results = run.workers.map(signed_contents, ((run.store.texts, task) for task in tasks))
    for task, contents in zip(tasks, results, strict=True):
        for (page, _), content in zip(task, contents, strict=True):
            pages.put_content(page, content)
        run.progress.advance(len(task))
    run.store.save_analysis(run.options.to_store(), template.everywhere)


@contextmanager
def _telling_languages(run: Run) -> Iterator[None]:
    """Meanwhile, one worker tells the languages that the crawl put off. So only that one loads a second detector."""
    put_off = run.store.pages.without_a_language()
    telling = run.workers.submit(languages_of, run.store.texts, put_off) if put_off else None
    yield
    for page, language in zip(put_off, telling.result() if telling else (), strict=True):
        run.store.pages.put_content(page, run.store.pages.content(page)._replace(language=language or ""))


def _changed_by(template: SiteTemplate, pages: Iterable[BlockKeys]) -> Sequence[tuple[PageId, bytes]]:
    changed = []
    # Most pages lose the same blocks, and so can share one object.
    shared: dict[bytes, bytes] = {}
    for blocks in pages:
        left_out = template.left_out(blocks)
        if left_out != blocks.left_out:
            changed.append((blocks.page, shared.setdefault(left_out, left_out)))
    return changed
