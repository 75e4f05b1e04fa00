"""`dupcrawl rule`. It reads the checks' wording without importing the checks, so that it answers at once."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from importlib.metadata import entry_points
from typing import NamedTuple

from dupcrawl.cli.flags import arguments_and_words
from dupcrawl.messages import checks
from dupcrawl.messages import rule_layout as say
from dupcrawl.messages.checks import Wording
from dupcrawl.messages.rule_texts import rule_texts
from dupcrawl.model.causes import CauseKind
from dupcrawl.model.errors import AuditError
from dupcrawl.model.own_checks import ENTRY_POINTS
from dupcrawl.model.rule_text import RuleText

_INDENT = 32
_SUGGESTIONS = 3


class _Entry(NamedTuple):
    topic: str
    text: RuleText
    fix: str = ""
    raised_on: str = ""


def explain_rule(words: Sequence[str]) -> str:
    """Returns the text to print."""
    arguments, codes = arguments_and_words("rule", words)
    if len(codes) > 1:
        raise AuditError(say.ONE_CODE)
    entries = _built_in()
    code = codes[0].strip().lower().replace("-", "_").replace(" ", "_") if codes else None
    # The user's own code runs only if the answer depends on it.
    if code not in entries:
        entries |= _own(arguments)
    if code is None:
        return "\n".join(_listing(entries))
    if code not in entries:
        raise AuditError(say.unknown(codes[0], _nearest(code, list(entries))))
    topic, text, fix, raised_on = entries[code]
    return f"{code} ({topic})\n\n{say.as_plain_text(text, fix, raised_on)}"


def _built_in() -> dict[str, _Entry]:
    """A wording's name is its check's code in capitals."""
    names = (module.name for module in pkgutil.iter_modules(checks.__path__))
    modules = [importlib.import_module(f"{checks.__name__}.{name}") for name in names]
    texts, entries = rule_texts(), {}
    for module in sorted(modules, key=lambda module: module.TITLE.lower()):
        for name, wording in vars(module).items():
            if isinstance(wording, Wording):
                text = texts.get(name.lower(), RuleText())
                entries[name.lower()] = _Entry(module.TITLE, text, wording.fix, wording.raised_on)
    kinds = sorted(kind.value for kind in CauseKind if kind not in entries)
    return entries | {kind: _Entry(say.DUPLICATE_CAUSES, texts[kind]) for kind in kinds}


def _own(arguments: Mapping[str, str]) -> dict[str, _Entry]:
    from dupcrawl.config.files import configured
    from dupcrawl.config.options import parse_options

    named = configured("rule", arguments, looks_for_a_file=True).arguments.get("checks")
    if not named and not entry_points(group=ENTRY_POINTS):
        return {}
    from dupcrawl.audit.own_checks import checks_with

    found = checks_with(parse_options({"checks": named or ()}).checks)
    return {code: _Entry(say.YOUR_OWN, check.own_text, check.fix) for code, check in found.items() if check.own_text}


def _nearest(code: str, known: Sequence[str]) -> list[str]:
    """A word such as `hreflang` is no slip of the finger, but is part of several codes."""
    slips = get_close_matches(code, known, n=1, cutoff=0.8)
    containing = [one for one in known if code in one][:_SUGGESTIONS]
    return slips or containing or get_close_matches(code, known, n=1, cutoff=0)


def _listing(entries: Mapping[str, _Entry]) -> Iterator[str]:
    for topic in dict.fromkeys(entry.topic for entry in entries.values()):
        yield f"{topic}:"
        yield from (say.in_brief(code, one.text, _INDENT) for code, one in entries.items() if one.topic == topic)
        yield ""
    yield say.ONE_IN_FULL
