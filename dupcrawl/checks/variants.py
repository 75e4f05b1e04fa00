"""The check for spellings that nothing links to."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.decide.causes import Causes
from dupcrawl.facts.duplicates.served_spellings import ServedVariants
from dupcrawl.messages.checks import variants as say
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.SITE, Severity.WARNING, say.VARIANT_SERVED, separate_causes=2)
def variant_served(variants: ServedVariants, causes: Causes) -> Iterator[Hit]:
    for probe in variants.one_of_each_kind:
        hit = Hit(probe.url, say.served(probe.page, probe.kind, probe.canonical), probe.page)
        if probe.stray_canonical == probe.page:
            yield hit._replace(cause=Cause(CauseKind.CANONICAL_OUTSIDE_HEAD))
        elif probe.has_no_canonical:
            yield hit._replace(subject=say.NO_CANONICAL, cause=causes.missing_canonical)
        else:
            yield hit._replace(subject=say.OTHER_CANONICAL)
