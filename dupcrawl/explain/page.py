"""Explains one page: its signals, and each block of its text with what became of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.explain.repeats import marked_lines, repeat_lines
from dupcrawl.explain.selectors import suggest_selectors
from dupcrawl.explain.trial import Trial, sample_of
from dupcrawl.extract.page import main_text_of
from dupcrawl.extract.pdf.text import read_pdf
from dupcrawl.facts.extras import check_pdf
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.facts.text.passages import Passages
from dupcrawl.messages.phrases import counted, shortened, some_of
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.words import count_words, normalised_words

_TEMPLATE = "site template"
_RUNNING = "headers, footers and page numbers"
_PAGES_TRIED = 30
_NOT_A_PAGE = {
    Outcome.REDIRECT: "a redirect",
    Outcome.HTTP_ERROR: "an HTTP error",
    Outcome.FETCH_FAILED: "a URL that did not answer",
    Outcome.BLOCKED: "forbidden by robots.txt",
    Outcome.FOREIGN: "outside the site",
    Outcome.NOT_HTML: "not HTML",
    Outcome.TOO_LARGE: "too large",
    Outcome.UNREADABLE: "unreadable",
    Outcome.BOT_CHALLENGE: "a bot challenge",
    Outcome.SOFT_404: "a soft 404",
    Outcome.NEEDS_JAVASCRIPT: "an empty JavaScript shell",
}
_HAS_TEXT = (Outcome.PAGE, Outcome.SOFT_404, Outcome.NEEDS_JAVASCRIPT)


class _Block(NamedTuple):
    text: str
    words: int
    reason: str | None
    is_from_script: bool


def heading(title: str, rest: str = "") -> Text:
    return Text.assemble("\n", (title, "bold"), rest)


def fact_lines(facts: Mapping[str, str | None]) -> Iterator[Text]:
    return (Text.assemble((f"  {name:<12}", "dim"), value) for name, value in facts.items() if value)


def what_it_is_instead(page: Page) -> str:
    """For a URL that is not a real page."""
    signals = page.signals
    target = f" to {signals.redirect}" if signals.redirect else ""
    what = "a PDF whose text was not read" if page.is_pdf else _NOT_A_PAGE[page.outcome]
    return what + target + (f" ({signals.detail.rstrip('.')})" if signals.detail else "")


def page_lines(trial: Trial, asked: PageId) -> Iterator[Text]:
    site = trial.site
    page, response = site.pages[asked], site.store.pages.response(asked)
    yield Text(page.url, "bold")
    yield from fact_lines(_signals(site, page))
    if not page.is_real:
        yield heading("Not compared", f": it is {what_it_is_instead(page)}.")
    if page.outcome in _HAS_TEXT and response:
        judged = as_judged(site)
        # A sample cannot tell what stands on other pages.
        marks = judged.get(Passages).marks(asked) if page.is_real and trial.is_whole else []
        kept = marked_lines(site.tools.texts.text(asked), marks) if marks else []
        yield from _text_lines(list(_blocks(trial, page, response)), iter(kept), page.is_real)
        if marks:
            yield from repeat_lines(judged, asked, marks)
        if page.is_real and not page.is_pdf:
            yield from _selector_lines(trial, page, response)


def _indexable(page: Page) -> str:
    if page.indexable:
        return "yes"
    why_not = why_not_indexable(page)
    if why_not:
        return f"no, it {why_not}"
    return "no, it is canonicalised" if page.canonicalised_to else "no"


def _noindex(page: Page) -> str | None:
    if page.signals.noindex:
        return f"yes, by {page.signals.noindex}"
    return "no" if page.is_real else None


def _signals(site: Site, page: Page) -> dict[str, str | None]:
    signals, state = page.signals, page.signals.canonical_state
    shut_out = [name for name in ("dupcrawl", "Googlebot") if ShutOut[name.upper()] in page.shut_out]
    facts = {
        "status": str(page.status or "no response") + (f", {page.size / 1024:,.1f} KB" if page.size else ""),
        "title": signals.title,
        "listed": f"in {page.sitemap}" if page.sitemap else f"no, found by {page.found_by.name.lower()}",
        "canonical": f"{signals.canonical} ({state})" if signals.canonical else state,
        "faults": "; ".join(f"{fault}: {evidence}" for fault, evidence in signals.canonical_faults),
        "noindex": _noindex(page),
        "robots.txt": f"forbids it to {' and '.join(shut_out)}" if shut_out else None,
        "indexable": _indexable(page),
        "language": signals.language,
        "hreflang": some_of([f"{one.hreflang} {one.url}" for one in signals.alternates], 6),
        "prev/next": ", ".join(signals.neighbours),
    }
    if page.is_real:
        words = f"{page.words:,}"
        if page.words < site.options.min_words:
            words += f", under min_words={site.options.min_words}: it can only be an exact or same-content duplicate"
        facts["words"] = words
    served = signals.served
    if served:
        facts["rendered"] = "yes; the lines above are what the browser left"
        facts["as served"] = (
            f"{'an empty shell, ' if served.is_shell else ''}{counted(served.words, 'word')}, "
            f"title {served.title or 'missing'}, canonical {served.canonical or 'missing'}, "
            f"{'noindex' if served.noindex else 'no noindex'}"
        )
    return facts | {"rendering": signals.render_problem}


def _blocks(trial: Trial, page: Page, response: Response) -> Iterator[_Block]:
    texts = trial.site.tools.texts
    blocks = served = _with_reasons(trial, page, response)
    if response.rendered:
        served = _with_reasons(trial, page, replace(response, rendered=None))
    served_blocks = {text for text, _ in served}
    template = set(texts.blocks(page.id).words.split("\n")) - set(texts.words(page.id).split("\n"))
    for text, reason in blocks:
        words = normalised_words(text)
        if reason is None and words in template:
            reason = _TEMPLATE
        if words:
            yield _Block(text, count_words(words), reason, text not in served_blocks)


def _with_reasons(trial: Trial, page: Page, response: Response) -> list[tuple[str, str | None]]:
    if not page.is_pdf:
        main = main_text_of(response, trial.recipe)
        return list(zip(main.blocks, main.reasons, strict=True))
    check_pdf(trial.site.options)
    text = read_pdf(response.body)
    return [*((line, _RUNNING) for line in text.running), *((paragraph, None) for paragraph in text.paragraphs)]


def _text_lines(blocks: list[_Block], marked: Iterator[Text], is_compared: bool) -> Iterator[Text]:
    words: Counter[str | None] = Counter()
    for block in blocks:
        words[block.reason] += block.words
    kept = words.pop(None, 0)
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in words.most_common())
    yield heading(
        "Text", f": {counted(kept, 'word')} kept, {words.total():,} dropped{f' ({reasons})' if words else ''}"
    )
    for (reason, is_from_script), run in groupby(blocks, lambda block: (block.reason, block.is_from_script)):
        origin = ", added by a script" if is_from_script else ""
        if reason:
            text = " · ".join(block.text for block in run)
            yield Text.assemble((f"- dropped ({reason}{origin}): ", "yellow"), (text, "dim"))
        else:
            label = f"+ kept ({origin[2:]}): " if origin else "+ kept: "
            yield from (Text.assemble((label, "green"), next(marked, block.text)) for block in run)
    if is_compared and not kept:
        yield Text("No text is left, so this page can match only one with exactly the same HTML.")


def _selector_lines(trial: Trial, page: Page, response: Response) -> Iterator[Text]:
    site = trial.site
    if page.signals.content_css_missed:
        yield heading(f"content_css={site.options.content_css} matches nothing here", ", so the usual rules applied.")
    others = sample_of(site.pages.where(site.pages.is_html), _PAGES_TRIED)
    responses = filter(None, (site.store.pages.response(other.id) for other in others))
    suggestions = suggest_selectors(response, responses, trial.recipe)
    if not suggestions:
        return
    yield heading("Selectors to try", " as -a content_css=... (words before the site template is dropped)")
    width = max(len(one.css) for one in suggestions)
    for css, words, found_on, opening in suggestions:
        figures = f"{words:>6,} words  on {found_on:>2} of {counted(len(others), 'page')}"
        yield Text.assemble("  ", (css.ljust(width), "cyan"), f" {figures}  ", (shortened(opening, 50), "dim"))
