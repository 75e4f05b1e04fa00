"""What the checks say: a module for each topic."""

from typing import NamedTuple


class Wording(NamedTuple):
    """What is said of one code, wherever it is raised."""

    raised_on: str
    """For the reference of checks."""
    fix: str
    """The usual one. A finding may have its own."""
    cause: str = ""
    """Its name in the list of causes. What is in [brackets] is said only of a subject, which stands for {}."""
