"""How two spellings of one address differ, and what to do about each difference."""

from typing import NamedTuple
from urllib.parse import unquote

from dupcrawl.model import urls


class Difference(NamedTuple):
    name: str
    fix: str


def spelling_differences(url: str, other: str, blamed: list[str] | None = None) -> list[Difference]:
    """For two URLs with one `variant_key`. `blamed` names some of the parameters in place of all."""
    ours, theirs = urls.split(url), urls.split(other)
    our_path, their_path = (unquote(urls.without_index_file(parts.path)) for parts in (ours, theirs))
    found = []
    if ours.scheme != theirs.scheme:
        found.append(Difference("the scheme (http and https)", "redirect http to https"))
    if ours.host != theirs.host:
        found.append(Difference("`www.`", "redirect one host to the other"))
    if our_path.rstrip("/") != their_path.rstrip("/"):
        found.append(Difference("letter case", "redirect every other case to one spelling"))
    if our_path == their_path and unquote(ours.path) != unquote(theirs.path):
        found.append(Difference("an index file (`index.html`)", "redirect it to its folder"))
    elif len(our_path) != len(their_path):
        found.append(Difference("a trailing slash", "redirect one form to the other"))
    if ours.query != theirs.query:
        found.append(_query_difference(blamed or differing_parameters(url, other)))
    return found or [Difference("the spelling of the URL", "redirect one form to the other")]


def differing_parameters(url: str, other: str) -> list[str]:
    return sorted({name for name, _ in set(urls.parameters(url)) ^ set(urls.parameters(other))})


def _query_difference(names: list[str]) -> Difference:
    if not names:
        return Difference("the order of the query parameters", "name one order as the canonical")
    it = "it" if len(names) == 1 else "them"
    return Difference(f"`?{'=&'.join(names)}=`", f"point their canonical at the URL without {it}")
