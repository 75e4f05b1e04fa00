"""The evidence for a fault in how a page declares its canonical."""

from collections.abc import Mapping

from dupcrawl.messages.phrases import shortened, some_of

IN_THE_BODY = "in the body"


def after_element(tag: str) -> str:
    return f"after <{tag}>, which ends the head"


def in_body_after(opener: str) -> str:
    return f"in the body, which begins with {opener} (anything but metadata ends the head)"


def stray(href: str, place: str) -> str:
    return f'The canonical "{href}" stands {place}.'


def has_attribute(href: str, source: str, attribute: str) -> str:
    return f"{_written(href, source)} has a {attribute} attribute."


def not_a_web_url(href: str, source: str) -> str:
    return f"{_written(href, source)} is not an http or https URL."


def relative(href: str, source: str) -> str:
    return f"{_written(href, source)} is relative."


def has_fragment(href: str, source: str) -> str:
    return f"{_written(href, source)} has a fragment."


def conflicting(source_of: Mapping[str, str]) -> str:
    both = some_of([f"{target} in {source}" for target, source in source_of.items()])
    return f"The page has {len(source_of)} different canonicals: {both}."


def _written(href: str, source: str) -> str:
    return f'The canonical "{shortened(href)}" in {source}'
