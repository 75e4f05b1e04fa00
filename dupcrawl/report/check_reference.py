"""Writes docs/checks.md from the checks: `python -m dupcrawl.report.check_reference > docs/checks.md`."""

from collections.abc import Iterator

from dupcrawl.checks import CHECKS, TOPICS
from dupcrawl.checks.check import Topic
from dupcrawl.messages import reference as say
from dupcrawl.messages.rule_layout import as_markdown, escaped
from dupcrawl.messages.rule_texts import rule_texts
from dupcrawl.model.causes import CauseKind


def checks_page() -> str:
    topics = (line for topic in TOPICS for line in _topic(topic))
    return "\n".join([say.INTRODUCTION, *_contents(), *topics, *_kinds_of_duplicate(), *_hints(), ""])


def _contents() -> Iterator[str]:
    yield "| Topic | Codes |\n|---|---|"
    for topic in TOPICS:
        yield f"| {topic.title} | {', '.join(f'[`{check.code}`](#{check.code})' for check in topic.checks)} |"
    yield ""


def _topic(topic: Topic) -> Iterator[str]:
    yield f"## {topic.title}\n"
    for check in topic.checks:
        yield f"### `{check.code}`\n\nSeverity: {check.severity or 'error/warning'}\n"
        yield f"{as_markdown(check.text, check.fix, check.raised_on)}\n"


def _kinds_of_duplicate() -> Iterator[str]:
    yield say.ABOUT_KINDS
    for kind in sorted(kind.value for kind in CauseKind if kind not in CHECKS):
        text = rule_texts()[kind]
        yield f"| `{kind}` | {escaped(text.means)} | {escaped(text.why)} [{text.docs_title}]({text.docs_url}) |"
    yield ""


def _hints() -> Iterator[str]:
    yield say.ABOUT_HINTS
    for check in CHECKS.values():
        if check.hint:
            yield f"| `{check.code}` | | {check.hint} |"
        yield from (f"| `{check.code}` | {words} | {hint} |" for words, hint in check.hints_by_evidence.items())


if __name__ == "__main__":
    print(checks_page(), end="")
