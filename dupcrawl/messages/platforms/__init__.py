"""What is said about a site's platform. The steps themselves are in the data files beside this one."""

from collections.abc import Iterable

from dupcrawl.model.decisions import Action

NAMED_BY_THE_USER = "The audit was told to assume it."
FOR_ACTION = {
    Action.REDIRECT: "For the URLs to redirect",
    Action.CANONICAL: "For the canonicals",
    Action.NOINDEX: "For the pages to set to noindex",
    Action.ASK: "For the pages that need a decision",
    Action.EDIT: "For the pages to edit",
}


def generator(found: str) -> str:
    return f"a generator tag that names {found}"


def header(name: str, found: str) -> str:
    return f"the header `{name}: {found}`"


def asset(found: str) -> str:
    return f"scripts or styles under `{found}`"


def element(selector: str) -> str:
    return f"the element `{selector}`"


def script(found: str) -> str:
    return f"a script with `{found}`"


def comment(found: str) -> str:
    return f"the comment `{found}`"


def seen_on(pages: int, sampled: int, signs: Iterable[str]) -> str:
    return f"Seen on {pages} of {sampled} sampled pages: {'; '.join(signs)}."


def heading(action: str | None, platform: str | None) -> str:
    if action and platform:
        return f"{action}, in {platform}:"
    return f"{action}:" if action else f"In {platform}:"


def in_the_console(names: Iterable[str], has_causes: bool) -> str:
    steps = ". The steps for each cause are in the column how of causes.csv." if has_causes else ""
    return f"Platform: {', '.join(names)}{steps}"


def unknown_platform(word: str, known: Iterable[str]) -> str:
    return f"{word} is not a known platform. Choose from {', '.join(known)}, or give none alone"


def two_platforms(words: Iterable[str]) -> str:
    return f"it names {' and '.join(words)}. Give one platform, with any of its plugins"
