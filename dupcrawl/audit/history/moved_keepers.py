"""When a cluster's keeper changes, its findings change places. That is neither a fix nor a new fault."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.site import Site
from dupcrawl.model.findings import Finding
from dupcrawl.model.ids import PageId
from dupcrawl.model.tables import finding_id

_ON_THE_OTHERS = ("unresolved_duplicate", "same_meaning", "url_variant")
_ON_THE_KEEPER = ("canonicals_disagree", "not_in_sitemap")
_FOLLOW_THE_KEEPER = (*_ON_THE_OTHERS, *_ON_THE_KEEPER)


class KeeperMoves(NamedTuple):
    earlier_id: dict[str, str]
    """For each finding that only looks new, the one whose place it has taken."""
    handed_over: set[str]
    """The earlier findings that only look fixed."""


def keeper_moves(site: Site, findings: Sequence[Finding], known: Mapping[str, str | None]) -> KeeperMoves:
    """`known` has the ids of the earlier findings, each with its related URL if that is known."""
    moves = KeeperMoves({}, set())
    if not known:
        return moves
    # Only these codes are looked up, and the ids of all findings would take much memory.
    following = [finding for finding in findings if finding.code in _FOLLOW_THE_KEEPER]
    current = {finding.id for finding in following}
    unknown: defaultdict[PageId, list[Finding]] = defaultdict(list)
    for finding in following:
        if finding.id not in known:
            for page in _keepers_of(site, finding):
                unknown[page].append(finding)

    def gone(codes: Sequence[str], url: str) -> list[str]:
        ids = (finding_id(code, url) for code in codes)
        return [one for one in ids if one in known and one not in current]

    for page, rows in unknown.items():
        keeper = site.pages.url(page)
        members = _members(site, page)
        of_keeper = gone(_ON_THE_OTHERS, keeper)
        candidates = [url for url in members if gone(_ON_THE_KEEPER[:1], url)]
        if of_keeper:
            named = known[of_keeper[0]]
            candidates += [named] if named else [finding.url for finding in rows if finding.code in _ON_THE_OTHERS]
        former = next((url for url in candidates if url in members and url != keeper), None)
        if former is None:
            continue
        vanished = of_keeper + gone(_ON_THE_KEEPER, former)
        for finding in rows:
            if finding.url == (keeper if finding.code in _ON_THE_KEEPER else former):
                counterpart = finding_id(finding.code, former if finding.url == keeper else keeper)
                if counterpart in known or finding.code != "canonicals_disagree":
                    moves.earlier_id[finding.id] = counterpart if counterpart in known else vanished[0]
                    moves.handed_over.update(vanished)
    return moves


def _keepers_of(site: Site, finding: Finding) -> Iterator[PageId]:
    page = site.pages.id_of(finding.url)
    if page is None:
        return
    if finding.code == "same_meaning":
        yield site.get(Meaning).group_of[page].pages[0]
    elif cluster := site.get(Clusters).of(page):
        yield cluster.keeper


def _members(site: Site, keeper: PageId) -> dict[str, None]:
    groups = (site.get(Clusters).of(keeper), site.get(Meaning).group_of.get(keeper))
    return dict.fromkeys(site.pages.url(page) for group in groups if group for page in group.pages)
