"""What an answer looks like from afar. All that a site answers while it is down looks alike."""

from enum import Enum, auto
from typing import NamedTuple

from dupcrawl.extract.html.maintenance import FULL_PAGE_WORDS, says_it_is_down, without_numbers
from dupcrawl.messages import crawling as say
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.text import Reading

_OPENING = 400
_EMPTY_BYTES = 30
_FAILED = (Outcome.FETCH_FAILED, Outcome.BOT_CHALLENGE)
_PASSING_ERRORS = (408, 429)


class Health(Enum):
    FULL = auto()
    """A page with more text than a notice has."""
    SLIGHT = auto()
    """A short page, a redirect, a 4xx or a file, each of which a site that is down may also answer."""
    BAD = auto()
    """No answer, a 5xx, an empty body, or a page that says that the site is down."""


class Symptom(NamedTuple):
    health: Health
    status: int | None
    outcome: Outcome
    mark: str = ""
    size: int = 0

    def describe(self) -> str:
        if self.outcome is Outcome.FETCH_FAILED:
            return say.NO_RESPONSE
        if self.outcome is Outcome.BOT_CHALLENGE:
            return say.CHALLENGES
        if self.outcome is Outcome.REDIRECT:
            return say.redirects_to(self.mark)
        if self.status != 200:
            return say.returns_status(self.status)
        return say.SHOWS_ANOTHER_PAGE if self.size else say.IS_EMPTY


def unchanged(url: str) -> Symptom:
    """Only a site that is up confirms a stored page."""
    return Symptom(Health.FULL, 304, Outcome.PAGE, url)


def symptom_of(response: Response, reading: Reading) -> Symptom:
    """`reading` is of the HTML as it was served."""
    signals, status = reading.signals, response.status
    outcome = signals.outcome
    if outcome in _FAILED or status in _PASSING_ERRORS or (status or 0) >= 500:
        return Symptom(Health.BAD, status, outcome)
    if signals.redirect:
        return Symptom(Health.SLIGHT, status, outcome, signals.redirect.partition("?")[0])
    if response.failure or outcome in (Outcome.HTTP_ERROR, Outcome.UNREADABLE):
        return Symptom(Health.SLIGHT, status, outcome)
    if response.size < _EMPTY_BYTES:
        return Symptom(Health.BAD, status, outcome)
    if outcome is Outcome.NOT_HTML:
        return Symptom(Health.SLIGHT, status, outcome, size=response.size)
    return symptom_of_page(response.status, reading)


def symptom_of_page(status: int | None, reading: Reading) -> Symptom:
    signals, blocks, _ = reading
    words, title = blocks.word_count, without_numbers(signals.title or "")
    if words >= FULL_PAGE_WORDS:
        opening = without_numbers(blocks.words[:_OPENING])[: _OPENING // 2]
        return Symptom(Health.FULL, status, signals.outcome, f"{title}\n{opening}", words)
    health = Health.BAD if says_it_is_down(signals.title, blocks.text) else Health.SLIGHT
    return Symptom(health, status, signals.outcome, title, words)
