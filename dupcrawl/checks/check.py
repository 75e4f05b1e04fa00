"""What a check is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, get_type_hints

from dupcrawl.config.options import Options
from dupcrawl.facts.site import Fact, Site
from dupcrawl.messages.checks import Wording
from dupcrawl.messages.rule_texts import rule_text
from dupcrawl.model.causes import Cause
from dupcrawl.model.rule_text import RuleText
from dupcrawl.model.tables import Severity

BY_MATCH = None
"""In place of a severity: an error on a page that has a copy, a warning on one with only near matches."""


class About(Enum):
    """Says how a check is called, and what a later run must have seen before it calls one of its findings fixed."""

    PAGE = auto()
    """The check is called with each page. A finding is fixed only if its URLs were read again."""
    CLUSTER = auto()
    """The check is called with each cluster. The member that tied the page to it must have been read again too."""
    LISTING = auto()
    """The check is called once, about sitemap entries. The sitemap must have been read again, but not the page."""
    SITEMAP = auto()
    """The check is called once, about the sitemap files. The finding's file must have been read again."""
    REDIRECT = auto()
    """The check is called once, about the list of redirects. The finding's redirect must have been seen to work."""
    SITE = auto()
    """The check is called once. The whole site must have been read again."""


class Hit(NamedTuple):
    url: str
    detail: str
    related_url: str | None = None
    fix: str | None = None
    """This replaces the check's usual fix where the page calls for other advice."""
    severity: Severity | None = None
    subject: str = ""
    """What many findings may have in common, such as a link's target. Enough of them are then a cause of their own."""
    cause: Cause | None = None
    """For a finding about duplicates. Any other is its check's cause."""
    cause_code: str | None = None
    """Another check whose cause it shares, because one edit mends both."""


Find = Callable[..., Iterable[Hit]]
_SUBJECTS = {About.PAGE: 1, About.CLUSTER: 2}
"""How many of a check's first parameters are what it is called with."""


@dataclass(frozen=True)
class Check:
    code: str
    about: About
    severity: Severity | None
    raised_on: str
    fix: str
    cause: str
    """As the list of causes names it. What is in [brackets] is said only of a hit's subject, which stands for {}."""
    yields_to: tuple[str, ...]
    """Where its URL has one of these codes too, that is the fault, and its own fix would be needless or contrary."""
    only_if_listed: bool
    """If this is true, removing the URL from the sitemap fixes the finding, whatever the URL returns."""
    compares_text: bool
    """If this is true, a finding counts as fixed only if the related page was read again too."""
    separate_causes: int
    """Up to this many subjects become a cause each, however few their pages. It suits unrelated subjects."""
    even_if_handled: bool
    """If this is true, the check also applies to a noindex or canonicalised page that is not in the sitemap."""
    find: Find
    _takes: tuple[type[Fact] | type[Site], ...]
    hint: str
    hints_by_evidence: Mapping[str, str]
    own_text: RuleText | None = None
    """A user's check brings its text along."""

    @property
    def text(self) -> RuleText:
        return self.own_text or rule_text(self.code) or RuleText()

    @property
    def needs(self) -> list[type[Fact]]:
        return [kind for kind in self._takes if issubclass(kind, Fact)]

    @property
    def is_about_a_page(self) -> bool:
        return self.about in _SUBJECTS

    def applies(self, options: Options) -> bool:
        return self.code not in options.ignore and all(fact.applies(options) for fact in self.needs)

    def cause_text(self, subject: str) -> str:
        general, _, specific = self.cause.partition("[")
        return general + specific.removesuffix("]").format(subject) if subject else general

    def hints_for(self, detail: str) -> Iterator[str]:
        """Yields what the person who runs the tool can do about a finding with this detail."""
        if self.hint:
            yield self.hint
        for words, hint in self.hints_by_evidence.items():
            if words in detail:
                yield hint

    def arguments(self, site: Site) -> list[Fact | Site]:
        """What `find` takes after its subject."""
        return [site.get(kind) if issubclass(kind, Fact) else site for kind in self._takes]


@dataclass
class Topic:
    title: str
    checks: list[Check] = field(default_factory=list)

    def check(
        self,
        about: About,
        severity: Severity | None,
        wording: Wording,
        *,
        yields_to: tuple[str, ...] = (),
        only_if_listed: bool = False,
        compares_text: bool = False,
        separate_causes: int = 0,
        even_if_handled: bool = False,
    ) -> Callable[[Find], Find]:
        """Registers a function as a check. Its name is the code, and so is public.

        The annotations of its parameters, after the subject, declare what it needs: facts, or the Site itself.
        """

        def register(find: Find) -> Find:
            kinds = [kind for name, kind in get_type_hints(find).items() if name != "return"]
            takes = tuple(kinds[_SUBJECTS.get(about, 0) :])
            words = (wording.raised_on, wording.fix, wording.cause or wording.raised_on)
            traits = (only_if_listed, compares_text or about is About.CLUSTER, separate_causes)
            hints = (wording.hint, wording.hints_by_evidence)
            self.checks.append(
                Check(find.__name__, about, severity, *words, yields_to, *traits, even_if_handled, find, takes, *hints)
            )
            return find

        return register
