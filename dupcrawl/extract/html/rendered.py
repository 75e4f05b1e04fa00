"""Joins the readings of a page's served HTML and of its rendered document."""

from dupcrawl.extract.html.expiry import earliest
from dupcrawl.messages import rendering as say
from dupcrawl.model.response import Outcome, Rendering
from dupcrawl.model.signals import CanonicalFault, CanonicalState, Served, Signals
from dupcrawl.model.text import Reading


def joined(served: Reading, declared: Signals, shown: Reading | None, rendering: Rendering) -> Reading:
    """`declared` is what the served HTML says of itself, even as a shell. `shown` is None when rendering failed."""
    is_shell = served.signals.outcome is Outcome.NEEDS_JAVASCRIPT
    problem = rendering.problem
    if shown and shown.signals.outcome is not Outcome.NEEDS_JAVASCRIPT:
        reading = shown._replace(signals=_with_served_signals(shown.signals, declared))
    else:
        if shown:
            if not problem and rendering.missed:
                problem = say.could_not_load(rendering.missed)
            problem = say.shows_no_text(problem).strip()
        reading = _as_served(served, shown, problem)
        problem = "" if is_shell else say.served_html_audited(problem)
    signals = reading.signals._replace(
        render_problem=problem,
        expires=earliest(reading.signals.expires, declared.expires),
        unseen=served.signals.unseen,
    )
    # A page that says that it is missing, or leads elsewhere, has no text to lose.
    if signals.outcome in (Outcome.PAGE, Outcome.NEEDS_JAVASCRIPT):
        signals = signals._replace(disallowed=rendering.disallowed)
    if rendering.document is not None:
        words = served.blocks.word_count
        has_served_text = reading.blocks is served.blocks
        signals = signals._replace(
            served=Served(declared.title, declared.canonical, bool(declared.noindex), words, is_shell),
            rendered_size=0 if has_served_text else len(rendering.document),
        )
    return reading._replace(signals=signals)


def _as_served(served: Reading, shown: Reading | None, problem: str) -> Reading:
    signals = served.signals
    if shown and not signals.noindex:
        signals = signals._replace(noindex=shown.signals.noindex)
    if signals.outcome is Outcome.NEEDS_JAVASCRIPT:
        signals = signals._replace(detail=f"{signals.detail} {problem}")
    return served._replace(signals=signals)


def _with_served_signals(shown: Signals, declared: Signals) -> Signals:
    if shown.outcome not in (Outcome.PAGE, Outcome.NO_CONTENT):
        return shown
    # A crawler that finds noindex in the HTML may never run the script that removes it.
    if declared.noindex and not shown.noindex:
        shown = shown._replace(noindex=say.in_served_html(declared.noindex))
    if (shown.canonical, shown.canonical_state) != (declared.canonical, declared.canonical_state):
        evidence = say.canonical_changed(_named(declared), _named(shown))
        shown = shown._replace(canonical_faults=(*shown.canonical_faults, (CanonicalFault.CHANGED_BY_JS, evidence)))
    return shown


def _named(signals: Signals) -> str:
    if signals.canonical:
        return say.the_canonical(signals.canonical)
    if signals.canonical_state is CanonicalState.CONFLICTING:
        return say.CONFLICTING_CANONICALS
    if signals.canonical_state is CanonicalState.INVALID:
        return say.INVALID_CANONICAL
    return say.NO_CANONICAL
