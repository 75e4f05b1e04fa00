"""Small helpers for messages."""

from collections.abc import Mapping, Sequence


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def some_of(names: Sequence[str], most: int = 3) -> str:
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return f"{shown} and {len(names) - most:,} more"


def shortened(text: str, length: int = 200) -> str:
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    return f"{text[: length - 1]}…"


def percent(share: float) -> str:
    """Rounded down, so that only identical texts are 100% alike."""
    return f"{int(share * 100 + 1e-9)}%"


def megabytes(size: int) -> str:
    if size < 2**20:
        return f"{size:,} bytes"
    return f"{size / 2**20:.3g} MB"


def with_hints(problem: str, hints_by_evidence: Mapping[str, str]) -> str:
    """Adds the hints whose key the problem contains. Only the person who runs the tool can act on such a problem."""
    hints = [hint.replace("`", "") for words, hint in hints_by_evidence.items() if words in problem]
    return " ".join([problem, *hints])
