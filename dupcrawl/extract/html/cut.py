"""The part of an HTML file that Googlebot reads, and what a page loses with the rest."""

from dupcrawl.model.googlebot import HTML_LIMIT, Unseen
from dupcrawl.model.text import Reading

_LONGEST_CHARACTER = 4


def as_googlebot_gets_it(body: bytes) -> bytes:
    """Half a character at the end would make the whole file pass for another charset."""
    if len(body) <= HTML_LIMIT:
        return body
    ends = range(HTML_LIMIT, HTML_LIMIT - _LONGEST_CHARACTER, -1)
    return body[: next((end for end in ends if body[end] & 0xC0 != 0x80), HTML_LIMIT)]


def unseen(seen: Reading, whole: Reading) -> tuple[Unseen, ...]:
    ours, theirs = seen.signals, whole.signals
    differs = {
        Unseen.NOINDEX: theirs.noindex and not ours.noindex,
        Unseen.CANONICAL: (ours.canonical, ours.canonical_state) != (theirs.canonical, theirs.canonical_state),
        Unseen.HREFLANG: ours.alternates != theirs.alternates,
        Unseen.TITLE: ours.title != theirs.title,
        Unseen.TEXT: not set(whole.blocks.words.split("\n")) <= {"", *seen.blocks.words.split("\n")},
        Unseen.LINKS: not set(whole.links.followed) <= set(seen.links.followed),
    }
    return tuple(part for part, is_lost in differs.items() if is_lost)
