"""Marks a short page that shows a paywall, a gate or a notice in place of its content."""

from dupcrawl import urls
from dupcrawl.extract.html.gates import wall
from dupcrawl.extract.html.interstitials import has_an_empty_mount
from dupcrawl.extract.html.paywalls import LONGEST_PREVIEW, SHORT, teaser
from dupcrawl.extract.html.short_page import ShortPage, Sign
from dupcrawl.extract.html.vacated import closing_date, vacated
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.signals import Signals
from dupcrawl.model.stand_ins import StandIn


def as_it_stands(page: ShortPage, signals: Signals) -> Signals:
    """`signals` are those that it has as a real page."""
    if page.words > LONGEST_PREVIEW:
        return signals
    sign = _sign(page, signals)
    if sign and sign.evidence:
        return signals.standing_in(page.response.url, sign.kind, sign.evidence)
    closes = closing_date(page) if page.words <= SHORT else None
    return signals._replace(stand_in=sign and sign.kind, closes=closes) if sign or closes else signals


def is_only_a_gate(page: ShortPage) -> bool:
    """A gate has scripts and few words, like a shell. But a shell may have a gate over the place that it will fill."""
    sign = wall(page) if page.words <= SHORT else None
    return bool(sign and sign.evidence) and not has_an_empty_mount(page.root)


def _sign(page: ShortPage, signals: Signals) -> Sign | None:
    is_home = urls.is_home(page.response.url)
    is_a_list = is_home or signals.kind in (PageKind.LIST, PageKind.ARCHIVE) or len(signals.teased) > 1
    signs = [teaser(page, is_a_list and signals.kind is not PageKind.ARTICLE)]
    if page.words <= SHORT:
        signs += [wall(page), None if is_home else vacated(page, signals)]
    if not page.head.heading and has_an_empty_mount(page.root):
        signs.append(Sign(StandIn.SHELL))
    return max(filter(None, signs), key=lambda sign: bool(sign.evidence), default=None)
