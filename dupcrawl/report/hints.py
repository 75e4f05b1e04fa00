"""Parts the problem of a run, which a client reads, from the hints about dupcrawl's settings that follow it."""

import re

from dupcrawl.messages import sitemaps

_NAMES_A_SETTING = re.compile(r"\s(?:-[as] \w+=|fetch_from\b|(?:DOWNLOAD|DUPCRAWL)_[A-Z])")


def without_hints(problem: str | None) -> tuple[str | None, list[str]]:
    if not problem:
        return None, []
    hints = []
    for hint in sitemaps.HINTS.values():
        plain = " " + hint.replace("`", "")
        if plain in problem:
            problem = problem.replace(plain, "")
            hints.append(hint)
    first, *later = re.split(r"(?<=\.) (?=[A-Z])", problem)
    advice = [sentence for sentence in later if _NAMES_A_SETTING.search(sentence)]
    return " ".join([first, *(sentence for sentence in later if sentence not in advice)]), [*advice, *hints]
