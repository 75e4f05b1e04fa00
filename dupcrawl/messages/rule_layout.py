"""Lays out a rule's text for the terminal and as Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from dupcrawl.model.rule_text import RuleText

_WIDTH = 100
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\.md[^)]*\)")
_CODE_OR_ANGLE = re.compile(r"(`[^`]*`)|<")

DUPLICATE_CAUSES = "Causes of duplicates"
YOUR_OWN = "Your own checks"
ONE_IN_FULL = "`dupcrawl rule CODE` explains one of these in full."
ONE_CODE = "Give rule one code, or none to list them all."


def unknown(word: str, nearest: Sequence[str]) -> str:
    guess = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    return f"{word} is not the code of a check or a kind of cause.{guess} `dupcrawl rule` lists them all."


def without_links(text: str) -> str:
    """A link to another page of the manual leads nowhere outside the manual."""
    return _LINK.sub(r"\1", text)


def as_plain_text(text: RuleText, fix: str = "", raised_on: str = "") -> str:
    prose = {"What it means": text.means, "Why it matters": text.why, "Usual fix": fix}
    parts = {title: _wrapped(words) for title, words in prose.items()}
    parts |= {"Before": text.before, "After": text.after, "Raised on": _wrapped(raised_on)}
    parts[text.docs_title or "Read more"] = text.docs_url
    return "\n\n".join(f"{title}:\n{textwrap.indent(part, '  ')}" for title, part in parts.items() if part)


def as_markdown(text: RuleText, fix: str = "", raised_on: str = "") -> str:
    return "\n\n".join(filter(None, _paragraphs(text, fix, raised_on)))


def in_brief(name: str, text: RuleText, indent: int) -> str:
    first_sentence = re.split(r"(?<=\.) (?=[A-Z])", text.means)[0]
    opening = f"  {name} ".ljust(indent)
    return textwrap.fill(first_sentence, _WIDTH + 10, initial_indent=opening, subsequent_indent=" " * indent)


def escaped(prose: str) -> str:
    """Markdown would take a tag outside backticks for HTML, and hide it."""
    return _CODE_OR_ANGLE.sub(lambda found: found[1] or "&lt;", prose)


def _paragraphs(text: RuleText, fix: str, raised_on: str) -> Iterator[str]:
    yield escaped(text.means)
    yield text.why and f"**Why it matters.** {escaped(text.why)}"
    yield fix and f"**Usual fix.** {escaped(fix)}"
    for title, example in (("Before", text.before), ("After", text.after)):
        yield example and f"{title}:\n\n{textwrap.indent(example, '    ')}"
    yield raised_on and f"**Raised on:** {raised_on}."
    yield text.docs_url and f"[{text.docs_title or 'Read more'}]({text.docs_url})"


def _wrapped(prose: str) -> str:
    return textwrap.fill(without_links(prose), _WIDTH, break_on_hyphens=False, break_long_words=False)
