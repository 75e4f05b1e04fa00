"""Judges where each old URL leads, from the answers that a spider brings."""

from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.config.credentials import basic_login
from dupcrawl.config.limits import Limits
from dupcrawl.messages import migration as say
from dupcrawl.migration.comparison import Comparison
from dupcrawl.model.moves import MoveRow, Verified
from dupcrawl.model.page import TEMPORARY_STATUSES
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals

_SAY_NOTHING = (401, 403, 429)


class Hop(NamedTuple):
    status: int = 0
    target: str | None = None
    is_temporary: bool = False
    problem: str | None = None
    """Why it tells nothing about the redirect."""

    @classmethod
    def of(cls, status: int, signals: Signals) -> Self:
        if signals.outcome is Outcome.BOT_CHALLENGE:
            return cls(problem=say.CHALLENGES)
        if status in _SAY_NOTHING or status >= 500:
            return cls(problem=say.returns_status(status))
        return cls(status, signals.redirect, status in TEMPORARY_STATUSES or signals.delay > 0)


class Verifier:
    def __init__(self, comparison: Comparison, limits: Limits) -> None:
        self._comparison, self._most_hops = comparison, limits.max_redirects
        self._rows = [row for row in comparison.rows if row.needs_redirect]
        self.starts = list(dict.fromkeys(comparison.on_the_new_site(row.old_url) for row in self._rows))
        self.preview = None if comparison.own.launch_url else comparison.new.site.record.preview
        self.hops: dict[str, Hop] = {}
        self._hosts = {*map(urls.host_key, (*self.starts, *comparison.new_pages))}

    def should_follow(self, url: str, depth: int) -> bool:
        return urls.host_key(url) in self._hosts and depth < self._most_hops

    def address_of(self, url: str) -> str:
        return (self.preview and self.preview.stand_in(url)) or url

    def secrets_for(self, url: str) -> dict[str, str]:
        """Secrets go only to the new site, and for an https site only over https."""
        options, origin = self._comparison.options, f"{self._comparison.origin}/"
        is_safe = bool(self.preview) or url.startswith("https:") or origin.startswith("http:")
        if not is_safe or urls.host_key(url) != urls.host_key(origin):
            return {}
        return options.headers | ({"Authorization": basic_login(options.auth)} if options.auth else {})

    def judge(self) -> str | None:
        """Fills `redirect` in the rows. Returns why there is no verdict, if any could not be judged."""
        unjudged = []
        for row in self._rows:
            row.redirect, evidence = self._verdict(row)
            if row.redirect is not Verified.RIGHT:
                row.note = " ".join(filter(None, (evidence, row.note)))
            if row.redirect is None:
                unjudged.append(f"{row.old_url}: {evidence}")
        if self.preview:
            self._comparison.notes.append(say.verified_on_preview(self.preview.origin))
        return say.not_verified(len(unjudged), unjudged[0]) if unjudged else None

    def _verdict(self, row: MoveRow) -> tuple[Verified | None, str]:
        way, is_temporary = [self._comparison.on_the_new_site(row.old_url)], False
        while True:
            hop = self.hops.get(way[-1])
            if hop is None and len(way) > 1 and urls.host_key(way[-1]) not in self._hosts:
                break
            if hop is None or hop.problem:
                return None, say.request_failed(way[-1], hop.problem if hop else say.CUT_SHORT)
            if hop.target is None:
                break
            if hop.target in way or len(way) > self._most_hops:
                return Verified.LOOP, say.endless(" → ".join([*way, hop.target][:4]))
            way.append(hop.target)
            is_temporary = is_temporary or hop.is_temporary
        if hop and len(way) == 1:
            return Verified.MISSING, say.no_redirect(hop.status)
        hops = " → ".join(way[1:])
        if hop and hop.status != 200:
            return Verified.WRONG, say.leads_to_an_error(hops, hop.status)
        if row.new_url not in way[1:]:
            return Verified.WRONG, say.leads_to(hops)
        if is_temporary:
            return Verified.TEMPORARY, say.leads_temporarily(hops)
        return Verified.CHAIN if len(way) > 2 else Verified.RIGHT, say.leads_to(hops)
