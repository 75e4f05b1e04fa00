"""Checks of what scripts do to a page."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.extras import BrowserVisits, ScriptEffects
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.messages.checks import rendering as say
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Disallowed, Outcome
from dupcrawl.model.signals import CanonicalFault
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_FEW_WORDS = 20


@TOPIC.check(About.PAGE, Severity.WARNING, say.CANONICAL_CHANGED_BY_JS)
def canonical_changed_by_js(page: Page, _effects: ScriptEffects) -> Iterator[Hit]:
    signals = page.signals
    evidence = dict(signals.canonical_faults).get(CanonicalFault.CHANGED_BY_JS)
    if signals.served and evidence:
        yield Hit(page.url, evidence, signals.canonical or signals.served.canonical)


@TOPIC.check(About.PAGE, Severity.WARNING, say.RENDER_INCOMPLETE)
def render_incomplete(page: Page, _visits: BrowserVisits) -> Iterator[Hit]:
    if page.signals.render_problem:
        yield Hit(page.url, page.signals.render_problem)


@TOPIC.check(About.PAGE, Severity.WARNING, say.SCRIPTS_BLOCKED_BY_ROBOTS)
def scripts_blocked_by_robots(page: Page, clusters: Clusters, kinds: Kinds, _effects: ScriptEffects) -> Iterator[Hit]:
    disallowed, served = page.signals.disallowed, page.signals.served
    if not disallowed or not served or _is_not_for_google(page) or kinds[page.id] is PageKind.UTILITY:
        return
    lost = disallowed.words_with - disallowed.words_without
    # A short page of its own may well be whole. An app's error message is the same on every page.
    has_own_text = page.is_real and page.words > 0 and not clusters.of(page.id)
    if lost >= max(_FEW_WORDS, disallowed.words_without) and page.outcome is not Outcome.SOFT_404:
        detail = say.loses_text(_named(disallowed), disallowed.words_with, disallowed.words_without)
    elif disallowed.alone_missing and served.is_shell and page.words < _FEW_WORDS and not has_own_text:
        detail = say.shows_no_text(_named(disallowed))
    else:
        return
    folders = sorted({url.partition("?")[0].rpartition("/")[0] + "/" for url in disallowed.urls})
    yield Hit(page.url, detail, subject=", ".join(folders))


def _is_not_for_google(page: Page) -> bool:
    return bool(page.signals.noindex or page.blocked_for_google or page.canonicalised_to)


def _named(disallowed: Disallowed) -> str:
    named, more = ", ".join(disallowed.urls), disallowed.total - len(disallowed.urls)
    return f"{named} and {more:,} more" if more else named
