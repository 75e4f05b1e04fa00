"""How two spellings of one address differ."""

from collections.abc import Sequence
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.model.causes import Cause, CauseKind, Remedy


def spelling_differences(url: str, other: str, blamed: Sequence[str] = ()) -> list[Cause]:
    """For two URLs with one `variant_key`. `blamed` names some of the parameters in place of all."""
    ours, theirs = urls.split(url), urls.split(other)
    our_path, their_path = (unquote(urls.without_index_file(parts.path)) for parts in (ours, theirs))
    found = []
    if ours.scheme != theirs.scheme:
        found.append(Cause(CauseKind.SCHEME, Remedy.REDIRECT_TO_HTTPS))
    if ours.host != theirs.host:
        found.append(Cause(CauseKind.WWW, Remedy.REDIRECT_HOST))
    if our_path.rstrip("/") != their_path.rstrip("/"):
        found.append(Cause(CauseKind.LETTER_CASE, Remedy.REDIRECT_CASE))
    if our_path == their_path and unquote(ours.path) != unquote(theirs.path):
        found.append(Cause(CauseKind.INDEX_FILE, Remedy.REDIRECT_TO_FOLDER))
    elif len(our_path) != len(their_path):
        found.append(Cause(CauseKind.TRAILING_SLASH, Remedy.REDIRECT_FORM))
    if ours.query != theirs.query:
        found.append(_query_difference(blamed or differing_parameters(url, other)))
    return found or [Cause(CauseKind.OTHER_SPELLING, Remedy.REDIRECT_FORM)]


def differing_parameters(url: str, other: str) -> list[str]:
    return sorted({name for name, _ in set(urls.parameters(url)) ^ set(urls.parameters(other))})


def _query_difference(names: Sequence[str]) -> Cause:
    if not names:
        return Cause(CauseKind.PARAMETER_ORDER, Remedy.CANONICAL_TO_ONE_ORDER)
    return Cause(CauseKind.PARAMETERS, Remedy.CANONICAL_WITHOUT_PARAMETERS, tuple(names))
