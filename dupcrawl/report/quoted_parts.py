"""The parts of the report that quote pages. The main process chooses the quotes, and a worker reads and cuts them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dupcrawl.messages import summary as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.similarity.passages.quoting import Span, character_spans

_MARKED_CHARACTERS = 3_000_000
_LONGEST_PIECE = 1500


class Piece(NamedTuple):
    """A part of a page's text. The browser counts characters otherwise, so it gets no offsets."""

    text: str
    other_pages: int = 0
    examples: Sequence[int] = ()
    """The rows of some of those."""


class PageToMark(NamedTuple):
    row: int
    page: PageId
    spans: Sequence[Span]
    """Its first passages, in words."""
    holders: Sequence[tuple[int, Sequence[int]]]
    """For each of those, `other_pages` and `examples`."""
    unmarked: int
    """The number of its further passages."""


class HeldPage(NamedTuple):
    row: int
    page: PageId
    spans: Sequence[Span]
    """The parts of its container that repeat it, in words."""


class ListedPassage(NamedTuple):
    page: PageId
    characters: slice
    facts: Mapping[str, object]
    """All that the report has of it but its text."""


def marked_texts(source: TextSource, pages: Sequence[PageToMark]) -> dict[int, list[Piece]]:
    """Gives as many of the pages as there is room for, by their rows."""
    marked, room = {}, _MARKED_CHARACTERS
    with source:
        for page in pages:
            pieces = marked[page.row] = [piece for piece in _pieces(source, page) if piece.text]
            room -= sum(len(piece.text) for piece in pieces)
            if room <= 0:
                break
    return marked


def _pieces(source: TextSource, page: PageToMark) -> Iterator[Piece]:
    text, shown = source.text(page.page), 0
    spans = character_spans(text, source.words(page.page), page.spans)
    for (start, end), holders in zip(spans, page.holders, strict=True):
        yield Piece(_abridged(text[shown:start]))
        yield Piece(_abridged(text[start:end]), *holders)
        shown = end
    yield Piece(say.more_marks(page.unmarked) if page.unmarked else _abridged(text[shown:]))


def _abridged(text: str) -> str:
    half = _LONGEST_PIECE // 2
    return text if len(text) <= _LONGEST_PIECE else f"{text[:half]} […] {text[-half:]}"


def overlaps(source: TextSource, held_by: Mapping[PageId, Sequence[HeldPage]]) -> dict[int, tuple[str, str]]:
    """Gives each held page's text and its container's parts, by its row."""
    found = {}
    with source:
        for container, pages in held_by.items():
            whole, spans = source.text(container), [span for held in pages for span in held.spans]
            as_shown = iter(character_spans(whole, source.words(container), spans))
            for held in pages:
                parts = "\n[…]\n".join(whole[slice(*next(as_shown))] for _ in held.spans)
                found[held.row] = (source.text(held.page), parts)
    return found


def passage_contents(source: TextSource, passages: Sequence[ListedPassage]) -> list[dict[str, object]]:
    contents: list[dict[str, object]] = [dict(passage.facts) for passage in passages]
    on_page = defaultdict(list)
    for passage, content in zip(passages, contents, strict=True):
        on_page[passage.page].append((passage.characters, content))
    with source:
        for page, wanted in on_page.items():
            whole = source.text(page)
            for characters, content in wanted:
                content["text"] = whole[characters]
    return contents


def excerpts(source: TextSource, page_at_row: Mapping[int, PageId], passages: object) -> dict[str, object]:
    with source:
        return {"texts": {row: source.text(page) for row, page in page_at_row.items()}, "passages": passages}
