"""Judges where each old URL leads, from the answers that a spider brings."""

from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.config.credentials import basic_login
from dupcrawl.config.limits import Limits
from dupcrawl.messages.phrases import counted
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
            return cls(problem="it answers with a bot challenge")
        if status in _SAY_NOTHING or status >= 500:
            return cls(problem=f"it answers HTTP {status}")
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
        """Only for the new site, and for an https site only over https."""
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
            self._comparison.notes.append(f"The redirects were asked of {self.preview.origin}, as the new audit was.")
        return (
            f"{counted(len(unjudged), 'redirect')} could not be verified, such as {unjudged[0]}" if unjudged else None
        )

    def _verdict(self, row: MoveRow) -> tuple[Verified | None, str]:
        way, is_temporary = [self._comparison.on_the_new_site(row.old_url)], False
        while True:
            hop = self.hops.get(way[-1])
            if hop is None and len(way) > 1 and urls.host_key(way[-1]) not in self._hosts:
                break
            if hop is None or hop.problem:
                return None, f"Asking for {way[-1]} failed: {hop.problem if hop else 'the run was cut short'}."
            if hop.target is None:
                break
            if hop.target in way or len(way) > self._most_hops:
                return Verified.LOOP, f"Its redirects never end: {' → '.join([*way, hop.target][:4])}."
            way.append(hop.target)
            is_temporary = is_temporary or hop.is_temporary
        if hop and len(way) == 1:
            return Verified.MISSING, f"It answers HTTP {hop.status}."
        leads = f"It leads to {' → '.join(way[1:])}"
        if hop and hop.status != 200:
            return Verified.WRONG, f"{leads}, which answers HTTP {hop.status}."
        if row.new_url not in way[1:]:
            return Verified.WRONG, f"{leads}."
        if is_temporary:
            return Verified.TEMPORARY, f"{leads}, but not with 301 or 308."
        return Verified.CHAIN if len(way) > 2 else Verified.RIGHT, f"{leads}."
