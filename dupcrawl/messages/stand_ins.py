"""The evidence that a URL shows a gate or a notice in place of its content."""

from dupcrawl.messages.phrases import counted
from dupcrawl.model.stand_ins import StandIn

NAMES = {
    StandIn.TEASER: "a paywall or a members' teaser",
    StandIn.LOGIN: "a login form",
    StandIn.AGE: "an age gate",
    StandIn.CONSENT: "a consent gate",
    StandIn.REGION: "a region gate",
    StandIn.QUESTION: "a form that must be answered first",
    StandIn.EXPIRED: "a notice that it has expired",
    StandIn.NOTICE: "a short notice",
    StandIn.SHELL: "an empty element for a script to fill",
}


def breaks_off(text: str) -> str:
    says = f', which says "{text}"' if text else ""
    return f"The page's text breaks off at a paywall or a members' box{says}."


def marked_as_paywalled(words: int) -> str:
    return f"The page's structured data marks it as paywalled, and it shows only {counted(words, 'word')}."


def text_is_missing(words: int) -> str:
    return f"The page shows {counted(words, 'word')}, without the paywalled text that its structured data describes."


def shows_a_gate(kind: StandIn, text: str) -> str:
    return f'The URL shows {NAMES[kind]} in place of its content: "{text}"'


def shown_by_many(kind: StandIn, urls: int) -> str:
    return f"The URL shows {NAMES[kind]} in place of its content. {urls:,} unrelated URLs give that same answer."


def redirects_to_a_gate(kind: StandIn, target: str) -> str:
    return f"The URL redirects to {NAMES[kind]} at {target}."


def has_expired(text: str) -> str:
    return f'The page returns 200, but shows little more than the notice "{text}"'


def has_closed(day: str) -> str:
    return f"The page returns 200, but has hardly any text, and its structured data says that it expired on {day}."


def has_no_items(text: str) -> str:
    return f'The page returns 200, but is a list without items: "{text}"'
