"""The checks, one module a topic. Each owns its code, severity, wording and logic, and judges facts that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl.checks.check import Check, Topic
from dupcrawl.facts.site import Fact, Site
from dupcrawl.messages.rule_texts import rule_text
from dupcrawl.model.modules import defined_in
from dupcrawl.model.rule_text import RuleText

TOPICS = sorted(defined_in(__name__, Topic), key=lambda topic: topic.title.lower())
CHECKS: dict[str, Check] = {check.code: check for topic in TOPICS for check in topic.checks}


@dataclass(frozen=True)
class Checks(Fact):
    """The checks that judge this site. A run adds the user's own."""

    of_code: Mapping[str, Check]
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(CHECKS)

    def text_of(self, kind: str) -> RuleText | None:
        """Explains a cause's `kind` or a finding's code, also if the check is the user's own."""
        return self.of_code[kind].text if kind in self.of_code else rule_text(kind)
