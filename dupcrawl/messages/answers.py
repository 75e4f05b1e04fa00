"""What is said about a person's decisions, and about the files that hold them."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted, some_of
from dupcrawl.model.answers import Choice

IS_A_TARGET = "It was decided to move another page to this one, so this one stays."
HAS_AN_OUTDATED_DECISION = "But an earlier decision about this page said otherwise, and no longer applies."
LEFT_ON_PURPOSE = "It was decided to leave this page as it is."
_DECIDED = {
    Choice.KEEP: "It was decided to keep this page.",
    Choice.REDIRECT: "It was decided to redirect this page.",
    Choice.CANONICAL: "It was decided to canonicalise this page.",
    Choice.NOINDEX: "It was decided to set this page to noindex.",
    Choice.LEAVE: LEFT_ON_PURPOSE,
    Choice.EDIT: "It was decided to give this page text of its own.",
}
_ACTIONS = "keep, redirect, canonical, noindex, leave, edit or forget"


def reason(choice: Choice, given: str) -> str:
    return _with_the_reason(_DECIDED[choice], given)


def canonicals_turn_round(kept: str, given: str) -> str:
    return _with_the_reason(f"It was decided to keep {kept}, so the canonicals have to point there.", given)


def is_accepted(given: str) -> str:
    return _with_the_reason("This duplicate is accepted, so the plan leaves it.", given)


def _with_the_reason(sentence: str, given: str) -> str:
    return f'{sentence} The reason given: "{given}"' if given else sentence


def not_a_decisions_file(name: str) -> str:
    return f"{name} lacks the columns url and action. Give a decisions file, or plan/review.csv with your answers."


def is_another_table(where: str) -> str:
    return f"{where}: this table's column action is dupcrawl's own. Put your answers into a copy of plan/review.csv."


def no_answers(file: str) -> str:
    return f"{file} has no answers. Fill its column action with {_ACTIONS}."


def unknown_action(where: str, word: str, nearest: str | None) -> str:
    return f'{where}: "{word}" is not an action. ' + (f"Did you mean {nearest}?" if nearest else f"Use {_ACTIONS}.")


def lacks_a_target(where: str, action: str, column: str) -> str:
    return f"{where}: the action {action} needs the URL to keep in the column {column}."


def not_an_address(where: str, cell: str) -> str:
    return f'{where}: "{cell}" is not a URL, nor a path that begins with a slash.'


def too_many_stars(where: str) -> str:
    return f"{where}: the target has more * than the url, so there is nothing to fill them with."


def two_answers(where: str, url: str) -> str:
    return f"{where}: {url} has two different decisions."


def loop(where: str, way: Sequence[str]) -> str:
    return f"{where}: these decisions form a loop: {' → '.join(way[:6])}{' …' * (len(way) > 6)}"


def refused(where: str, problem: str) -> str:
    return f"{where}: {problem} No decision was recorded."


def leads_back(url: str, target: str) -> str:
    return f"moving {url} to {target} would form a loop, with other decisions or with the site's own redirects."


def not_in_the_audit(url: str) -> str:
    return f"{url} is not a page of this audit. Check its spelling, or audit again so that the crawl reads it."


def cannot_be_kept(url: str, why: str | None) -> str:
    return f"{url} cannot be the page to keep, because it {why or 'is to be set to noindex'}."


def recorded(given: int, total: int) -> str:
    return f"Recorded {counted(given, 'answer')}. The site now has {counted(total, 'decision')}."


def unmatched(addresses: Sequence[str]) -> list[str]:
    return [f"No page of this audit matches {some_of(addresses)}. Check the spelling."] if addresses else []


def as_last_read(location: str) -> str:
    return f"This run did not read {location}, so it uses the decisions that the file held when it was last read."


def cannot_write_to_an_address(location: str) -> str:
    return f"The decisions are at {location}, which decide cannot write to. Give a local copy with --decisions."


def would_raise(url: str, code: str, others: int) -> str:
    more = f", and so do {counted(others, 'more decision')}" if others else ""
    return f"The plan follows the decision about {url}, although it would cause a new fault, {code}{more}."


def own_file_unused(file: str) -> str:
    return f"{file} is not used, as another decisions file is named. To carry its rows over, run decide with it."
