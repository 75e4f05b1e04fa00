"""A finished audit: what the outputs are made from."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from dupcrawl.facts.site import Site
from dupcrawl.messages.phrases import counted
from dupcrawl.model.history import RunFigures
from dupcrawl.model.plan import Plan
from dupcrawl.model.tables import CauseRow, FindingRow, FixedRow


@dataclass(frozen=True, kw_only=True)
class AfterPlan:
    """What an audit would find once the plan is in place."""

    findings: dict[str, int]
    codes: dict[str, int]
    resolved: int
    raised: int
    """Of the findings, those that the site does not have today."""
    top_causes: list[CauseRow]

    @property
    def in_words(self) -> str:
        left = sum(self.findings.values())
        today = self.resolved + left - self.raised
        need = f"{left:,} need{'s' if left == 1 else ''} a person" if left else "none needs a person"
        new = f", of which {self.raised:,} would be new" if self.raised else ""
        return f"This plan resolves {self.resolved:,} of {counted(today, 'finding')}; {need}{new}"


@dataclass(frozen=True, kw_only=True)
class Summary:
    """summary.json."""

    complete: bool
    truncated: bool
    exit_code: int
    problem: str | None
    """Why there is no verdict."""
    site: list[str]
    pages: int
    clusters: int
    findings: dict[str, int]
    failing: int
    """The findings that count for `fail_on`."""
    codes: dict[str, int]
    causes: list[dict[str, str | int]]
    first_run: bool
    new: int
    fixed: int
    not_rechecked: int
    notes: list[str]
    seconds: float = 0
    top_causes: list[CauseRow]
    baseline_unmatched: int
    """The rows of the baseline that match no finding."""
    accepted: int
    repeated_share: float
    """Of the words of all indexable pages."""
    after_plan: AfterPlan | None
    finished: str

    @property
    def figures(self) -> RunFigures:
        errors, warnings, notices = self.findings.values()
        return RunFigures(self.finished, self.pages, self.clusters, errors, warnings, notices, self.new, self.fixed)


@dataclass(frozen=True, kw_only=True)
class Result:
    site: Site
    """As it was judged. Ask this one for facts."""
    served: Site
    """The same pages with the site-wide signals that `site` has set aside."""
    findings: Sequence[FindingRow]
    causes: Sequence[CauseRow]
    """The one most worth doing first."""
    cause_of_cluster: Mapping[str, str]
    """By ids, for the clusters that have a finding."""
    on_kept_pages: Container[str]
    """The ids of the findings whose URL their cause does not list, because it stays as it is."""
    fixed: Sequence[FixedRow]
    plan: Plan
    history: Sequence[RunFigures]
    summary: Summary

    @property
    def open_causes(self) -> list[CauseRow]:
        """Those with a finding that is not accepted."""
        return [cause for cause in self.causes if cause.accepted < cause.findings]

    @property
    def verdict(self) -> str:
        options, summary = self.site.options, self.summary
        if summary.problem:
            return f"No verdict: {summary.problem}"
        if options.fail_on == "never":
            return "Done (fail_on=never)."
        level = f"at or above {options.fail_on}" + (" outside the baseline" if options.baseline else "")
        accepted = f", apart from {summary.accepted:,} accepted" if summary.accepted else ""
        if summary.failing:
            return f"Failed: {counted(summary.failing, 'finding')} {level}{accepted}."
        return f"Passed: no finding {level}{accepted}."
