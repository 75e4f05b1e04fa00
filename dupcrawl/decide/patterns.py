"""Names the cause of a duplicate by how its URL differs from the URL that it gives way to."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from dupcrawl import urls
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.urls.locales import without_locale
from dupcrawl.urls.paths import PathDifference, compare_paths, internal_route
from dupcrawl.urls.queries import differing_parameters, session_ids
from dupcrawl.urls.spellings import Spelling, spelling_differences

_WORDS_NAMED = 4
_NUMBERS_OR_A_DATE = re.compile(r"[\W\d]*|(?:\d\d? )?\w+ (?:\d\d? )?(?:19|20)\d\d")


def by_spelling(url: str, other: str) -> Cause:
    """For two URLs with one `address_of`."""
    if sessions := session_ids(url):
        return Cause(CauseKind.SESSION_IDS, tuple(sessions))
    first, *others = (
        _by_query(url, other) if spelling is Spelling.PARAMETERS else Cause(CauseKind(spelling))
        for spelling in spelling_differences(url, other)
    )
    return first._replace(also=tuple(others))


def by_path(url: str, other: str) -> Cause | None:
    """None if the URLs are unrelated."""
    if urls.address_of(url) == urls.address_of(other):
        return by_spelling(url, other)
    if urls.host_key(url) != urls.host_key(other):
        return _by_hosts(url, other)
    route = internal_route(url)
    if route and not internal_route(other):
        return Cause(CauseKind.INTERNAL_ROUTES, (route,))
    paths = compare_paths(url, other)
    if paths.adds_folders and (paths.before or paths.after):
        return _extra_folders(paths)
    if paths.after:
        return Cause(CauseKind.PARALLEL_FOLDERS, ("/".join(["", *paths.before, ""]),))
    return Cause(CauseKind.URL_ENDING, (paths.ending,)) if paths.ending else None


def by_locale(url: str, other: str) -> Cause:
    if urls.host_key(url) != urls.host_key(other):
        return _by_hosts(url, other)
    if without_locale(url) != without_locale(other):
        return Cause(CauseKind.LOCALE_FOLDERS, ("/",))
    ours, theirs = urls.split(url).path, urls.split(other).path
    parent = ours[: Prefix.similarity(ours, theirs)].rpartition("/")[0]
    return Cause(CauseKind.LOCALE_FOLDERS, (f"{parent}/",))


def by_swapped_words(swapped: Sequence[str]) -> Cause:
    # Versions and dates differ from cluster to cluster, and naming them would split one cause into many.
    if all(map(_NUMBERS_OR_A_DATE.fullmatch, swapped)):
        return Cause(CauseKind.SWAPPED_NUMBERS)
    return Cause(CauseKind.SWAPPED_WORDS, tuple(shortened(words, 30) for words in swapped[:_WORDS_NAMED]))


def _by_hosts(url: str, other: str) -> Cause:
    return Cause(CauseKind.HOSTS, tuple(sorted(map(urls.host_key, (url, other)))))


def _by_query(url: str, other: str) -> Cause:
    names = differing_parameters(url, other)
    # Even the best spelling has such a parameter, so it is the value that makes no difference.
    shared = sorted({name for name, _ in urls.parameters(other) if name in names and not urls.is_tracking(name)})
    if shared:
        return Cause(CauseKind.PARAMETER_VALUES, tuple(shared))
    return Cause(CauseKind.PARAMETERS, tuple(names)) if names else Cause(CauseKind.PARAMETER_ORDER)


def _extra_folders(paths: PathDifference) -> Cause:
    later = CauseKind.PATH_PART if paths.after else CauseKind.PATH_ENDING
    kind = later if paths.before else CauseKind.PATH_PREFIX
    return Cause(kind, tuple(paths.ours or paths.theirs), is_reversed=not paths.ours)
