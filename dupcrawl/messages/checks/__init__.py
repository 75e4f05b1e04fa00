"""What the checks say: a module for each topic."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Wording(NamedTuple):
    """What is said of one code, wherever it is raised."""

    raised_on: str
    """This completes "Raised on" in the reference of checks."""
    fix: str
    """This is the usual fix. A finding may have its own."""
    cause: str = ""
    """Its name in the list of causes. What is in [brackets] is said only of a subject, which stands for {}."""
    hint: str = ""
    """Clients read the fix and the cause, so advice that names a setting or an argument belongs here."""
    hints_by_evidence: Mapping[str, str] = MappingProxyType({})
    """Each of these hints is shown only when a finding's detail contains its key."""
