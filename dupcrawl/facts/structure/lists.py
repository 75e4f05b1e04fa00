"""Which pages belong to one paginated list. A number in a URL counts pages only where the site bears that out."""

from collections.abc import Callable, Collection, Iterable

from dupcrawl.model.work import Progress, tracked
from dupcrawl.urls.pagination import Numbered, Position, Proof, read_number


def list_positions(
    pages: Iterable[str],
    targets: Iterable[str],
    neighbours_of: Callable[[str], Iterable[str] | None],
    progress: Progress,
) -> dict[str, Position]:
    """The place of every page, and of every canonical target, that is part of a paginated list.

    `neighbours_of` gives a page's rel=prev and rel=next, and None for a URL that is only a target.
    """
    candidates = _in_numbered_lists([*pages, *targets], progress)
    unnumbered, linked, linked_from_first = set(), set(), set()
    for url, here in candidates.items():
        neighbours = neighbours_of(url)
        if neighbours is None:
            continue
        if not here.number:
            unnumbered.add(here.list_key)
        for there in map(read_number, neighbours):
            low, high = sorted((here.number, there.number))
            if there.list_key == here.list_key and high - max(low, 1) == 1:
                linked.add(here.list_key)
                if low == 0:
                    linked_from_first.add(here.list_key)
    # Post ids do not start with the second.
    counted_up = {found.list_key for found in candidates.values() if found.number == 2} & unnumbered
    proven = {
        Proof.NONE: {found.list_key for found in candidates.values()},
        Proof.NEIGHBOUR: linked | counted_up,
        Proof.NEIGHBOUR_OR_LIST: linked | {key for key in unnumbered if "/" in key},
        Proof.FIRST_STEP: linked_from_first,
    }
    numbered = {url for url, found in candidates.items() if found.number and found.list_key in proven[found.proof]}
    real_lists = {candidates[url].list_key for url in numbered}
    return {
        url: Position(found.list_key, found.number)
        for url, found in candidates.items()
        if url in numbered or (not found.number and found.list_key in real_lists)
    }


def _in_numbered_lists(addresses: Collection[str], progress: Progress) -> dict[str, Numbered]:
    """Read twice, so that nothing is held for the many URLs that belong to no list."""
    first_reading = tracked(progress, "Looking for lists", map(read_number, addresses), len(addresses))
    lists = {found.list_key for found in first_reading if found.number}
    if not lists:
        return {}
    second_reading = tracked(progress, "Finding the pages of lists", map(read_number, addresses), len(addresses))
    return {url: found for url, found in zip(addresses, second_reading, strict=True) if found.list_key in lists}
