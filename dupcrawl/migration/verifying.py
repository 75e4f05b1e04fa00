"""Judges where each old URL leads, from the answers that a spider brings."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.config.credentials import basic_login
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import without_secret
from dupcrawl.messages import migration as say
from dupcrawl.migration.comparison import Comparison
from dupcrawl.model.moves import PlannedMove, Verified
from dupcrawl.model.page import TEMPORARY_STATUSES
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.urls.actions import is_withheld
from dupcrawl.urls.private import is_private

CAMPAIGN = "utm_source=dupcrawl"
_SAY_NOTHING = (401, 403, 429)

_Verdict = tuple[Verified | None, str]


class Hop(NamedTuple):
    status: int = 0
    target: str | None = None
    is_temporary: bool = False
    problem: str | None = None
    """Why it tells nothing about the redirect."""
    is_soft_404: bool = False

    @classmethod
    def of(cls, status: int, signals: Signals) -> Self:
        if signals.outcome is Outcome.BOT_CHALLENGE:
            return cls(problem=say.CHALLENGES)
        if status in _SAY_NOTHING or status >= 500:
            return cls(problem=say.returns_status(status))
        is_temporary = status in TEMPORARY_STATUSES or signals.delay > 0
        return cls(status, signals.redirect, is_temporary, is_soft_404=signals.outcome is Outcome.SOFT_404)


class _Way(NamedTuple):
    urls: list[str]
    is_temporary: bool = False
    error: str | None = None
    """What the last URL answers, if that is no content."""
    is_endless: bool = False
    problem: str | None = None
    """Why its end is not known."""

    @property
    def fails(self) -> bool:
        return self.is_endless or self.error is not None

    @property
    def hops(self) -> str:
        return " → ".join(self.urls[1:])

    @property
    def described(self) -> str:
        if self.is_endless:
            return say.endless(" → ".join(self.urls[:4]))
        if len(self.urls) == 1:
            return say.no_redirect(self.error or say.CONTENT)
        return say.leads_to_an_error(self.hops, self.error) if self.error else say.leads_to(self.hops)


class Verifier:
    def __init__(self, comparison: Comparison, limits: Limits) -> None:
        self._comparison, self._launch, self._most_hops = comparison, comparison.launch, limits.max_redirects
        self.preview = None if comparison.own.launch_url else self._launch.new.site.record.preview
        self.hops: dict[str, Hop] = {}
        sources = dict.fromkeys(self._launch.on_the_new_site(row.old_url) for row in comparison.rows)
        self._hosts = {*map(urls.host_key, (*sources, *self._launch.pages))}
        self._withheld = {url for url in sources if not self._may_request(url)}
        self.starts = list(dict.fromkeys(one for url in sources if url not in self._withheld for one in _forms(url)))

    def should_follow(self, url: str, depth: int) -> bool:
        return depth < self._most_hops and self._is_followed(url)

    def address_of(self, url: str) -> str:
        return (self.preview and self.preview.stand_in(url)) or url

    def secrets_for(self, url: str) -> dict[str, str]:
        """Secrets go only to the new site, and for an https site only over https."""
        options, origin = self._comparison.options, f"{self._launch.origin}/"
        is_safe = bool(self.preview) or url.startswith("https:") or origin.startswith("http:")
        if not is_safe or urls.host_key(url) != urls.host_key(origin):
            return {}
        return options.headers | ({"Authorization": basic_login(options.auth)} if options.auth else {})

    def judge(self) -> str | None:
        """Fills `redirect` in the rows. Returns why there is no verdict, if any that counts could not be judged."""
        unjudged, notes = [], self._comparison.notes
        for row in self._comparison.rows:
            source = self._launch.on_the_new_site(row.old_url)
            if source in self._withheld:
                row.note = _joined(say.NOT_REQUESTED, row.note)
                continue
            way = self._way_from(source)
            row.ends_in_error = way.fails
            if way.problem and self._has_to_work(row):
                unjudged.append(f"{row.old_url}: {way.problem}")
            row.redirect, evidence = (None, way.problem) if way.problem else self._verdict(row, way)
            if not (way.fails or way.problem or row.is_faulty) and self._has_to_work(row) and not is_private(source):
                tagged = self._way_from(_with_campaign(source))
                if tagged.problem:
                    row.redirect, evidence = None, tagged.problem
                    unjudged.append(f"{row.old_url}: {tagged.problem}")
                elif not _end_alike(way, tagged):
                    row.redirect, evidence = Verified.CAMPAIGN, say.with_a_campaign(CAMPAIGN, tagged.described)
            if row.redirect is not Verified.RIGHT:
                row.note = _joined(evidence, row.note)
        if self._withheld:
            notes.append(say.not_requested(len(self._withheld), min(self._withheld)))
        if self.preview:
            notes.append(say.verified_on_preview(self.preview.origin))
        return say.not_verified(len(unjudged), unjudged[0]) if unjudged else None

    def _is_followed(self, url: str) -> bool:
        return urls.host_key(url) in self._hosts and self._may_request(url)

    def _may_request(self, url: str) -> bool:
        """The rules of a crawl hold, and what either audit found listed counts as listed."""
        launch, options = self._launch, self._comparison.options
        is_logged_in = bool(options.headers or options.auth)
        if not is_withheld(url, is_logged_in) and not is_private(url):
            return True
        plain = urls.without_tracking(url)
        for side, page in ((launch.new, launch.page_at(plain)), (launch.old, launch.page_before(plain))):
            if page and page.in_sitemap:
                is_offered = page.sitemap != without_secret(side.site.options.url_file or "")
                return not is_withheld(url, is_logged_in, is_listed=True, is_offered=is_offered)
        return False

    def _has_to_work(self, row: PlannedMove) -> bool:
        """Whether an error at the URL fails the migration."""
        if row.is_decided:
            return row.new_url is not None
        source = self._launch.on_the_new_site(row.old_url)
        is_kept_page = row.new_url == source and source in self._launch.pages
        is_home = row.old_url == self._launch.old.home
        return bool(row.needs_redirect or row.clicks or is_kept_page or is_home)

    def _way_from(self, start: str) -> _Way:
        way, is_temporary = [start], False
        while True:
            hop = self.hops.get(way[-1])
            if hop is None and len(way) > 1 and not self._is_followed(way[-1]):
                return _Way(way, is_temporary)
            if hop is None or hop.problem:
                return _Way(way, problem=say.request_failed(way[-1], hop.problem if hop else say.CUT_SHORT))
            if hop.target is None:
                error = say.SOFT_404 if hop.is_soft_404 else None
                return _Way(way, is_temporary, error if 200 <= hop.status < 300 else say.http(hop.status))
            if hop.target in way or len(way) > self._most_hops:
                return _Way([*way, hop.target], is_endless=True)
            way.append(hop.target)
            is_temporary = is_temporary or hop.is_temporary

    def _verdict(self, row: PlannedMove, way: _Way) -> _Verdict:
        if row.needs_redirect:
            return _verdict_on_a_redirect(row, way)
        if not self._has_to_work(row):
            return None, way.described if way.fails and row.new_url else ""
        if way.fails:
            return Verified.LOOP if way.is_endless else Verified.BROKEN, way.described
        source, end = way.urls[0], way.urls[-1]
        is_hidden = row.new_url == source and urls.address_of(end) != urls.address_of(source)
        # Google takes a catch-all redirect to the home page for a soft 404.
        is_swept_away = row.new_url != end and urls.is_home(end)
        if (is_hidden or is_swept_away) and not urls.is_home(source):
            return Verified.WRONG, way.described
        return None, way.described if len(way.urls) > 1 else ""


def _verdict_on_a_redirect(row: PlannedMove, way: _Way) -> _Verdict:
    if way.is_endless:
        return Verified.LOOP, way.described
    if len(way.urls) == 1:
        return Verified.MISSING, way.described
    if way.error or row.new_url not in way.urls[1:]:
        return Verified.WRONG, way.described
    if way.is_temporary:
        return Verified.TEMPORARY, say.leads_temporarily(way.hops)
    return Verified.CHAIN if len(way.urls) > 2 else Verified.RIGHT, way.described


def _end_alike(plain: _Way, tagged: _Way) -> bool:
    return not tagged.fails and urls.without_tracking(tagged.urls[-1]) == urls.without_tracking(plain.urls[-1])


def _with_campaign(url: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{CAMPAIGN}"


def _forms(url: str) -> Iterator[str]:
    """As in a crawl, no other form of a private URL is made up."""
    yield url
    if not is_private(url):
        yield _with_campaign(url)


def _joined(*sentences: str | None) -> str | None:
    return " ".join(filter(None, sentences)) or None
