"""What a URL can show in place of its content."""

from enum import StrEnum


class StandIn(StrEnum):
    TEASER = "teaser"
    """The page itself, with its own head and links, but with a paywall where its text would go on."""
    LOGIN = "login"
    AGE = "age"
    CONSENT = "consent"
    REGION = "region"
    QUESTION = "question"
    """A form with only a choice to make, whose markup does not say what it is about."""
    EXPIRED = "expired"
    EMPTY_LIST = "empty_list"
    NOTICE = "notice"
    """A heading and one highlighted message, in words that dupcrawl does not know."""
    SHELL = "shell"
    """An empty element for a script to fill, beside text that no markup sets apart."""


WALLS = frozenset({StandIn.LOGIN, StandIn.AGE, StandIn.CONSENT, StandIn.REGION, StandIn.QUESTION})
"""These replace the whole page, so not even its head is known."""
