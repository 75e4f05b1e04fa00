"""The figures of a comparison, which are also its summary.json."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from dupcrawl import urls
from dupcrawl.audit import verdict
from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.launch import Relaunch
from dupcrawl.model.moves import REVIEW, Fate, PlannedMove, Verified, Was

KEPT, AT_RISK, LOST = "kept", "at_risk", "lost"


@dataclass(frozen=True, kw_only=True)
class Totals:
    complete: bool
    exit_code: int
    problem: str | None
    old_site: str
    new_site: str
    old_urls: int
    outcomes: dict[str, int]
    was: dict[str, int]
    redirects: int
    to_review: int
    verified: dict[str, int] | None
    clicks: dict[str, int] | None
    """None without figures."""
    lost_home_pages: list[str]
    notes: list[str]
    """This is the comparison's own list, to which writing the files still adds."""

    @classmethod
    def of(cls, comparison: Comparison, problem: str | None) -> Self:
        """`problem` is why there is no verdict."""
        rows, launch = comparison.rows, comparison.launch
        outcomes, kinds = Counter(row.outcome for row in rows), Counter(row.was for row in rows)
        verified, clicks = Counter(row.redirect for row in rows), dict.fromkeys((KEPT, AT_RISK, LOST), 0)
        for row in rows:
            clicks[_fate_of_its_clicks(row)] += row.clicks or 0
        return cls(
            complete=problem is None,
            exit_code=verdict.exit_code(problem, len(comparison.faults)),
            problem=problem,
            old_site=launch.old.origin,
            new_site=launch.origin,
            old_urls=len(rows),
            outcomes={one: outcomes[one] for one in Fate},
            was={one: kinds[one] for one in Was},
            redirects=len(comparison.redirects),
            to_review=sum(row.confidence == REVIEW for row in rows),
            verified={one: verified[one] for one in Verified} if comparison.own.verify else None,
            clicks=clicks if any(row.clicks is not None for row in rows) else None,
            lost_home_pages=sorted(row.old_url for row in rows if _is_a_lost_home_page(row, launch)),
            notes=comparison.notes,
        )


def _fate_of_its_clicks(row: PlannedMove) -> str:
    if row.ends_in_error:
        return LOST
    if row.redirect == Verified.RIGHT:
        return KEPT
    if row.confidence == REVIEW or row.is_faulty:
        return AT_RISK
    return KEPT if row.new_url else LOST


def _is_a_lost_home_page(row: PlannedMove, launch: Relaunch) -> bool:
    """A home page with a new text is no loss."""
    if row.old_url != launch.old.home and not (row.was == Was.PAGE and urls.is_home(row.old_url)):
        return False
    if row.ends_in_error or row.deployed_to:
        return row.ends_in_error
    address = launch.same_address(row.old_url)
    page = launch.page_at(address)
    if page and page.was_read:
        was_indexable = row.was == Was.PAGE
        return not (page.indexable or page.signals.redirect or (not was_indexable and launch.serves(address)))
    return not launch.may_hold(address)
