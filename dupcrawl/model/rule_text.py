"""How a check or a kind of duplicate explains itself."""

from typing import NamedTuple


class RuleText(NamedTuple):
    """A built-in check has every part. A kind of duplicate has no example, and a user's check may lack any part."""

    means: str = ""
    why: str = ""
    """In this and in `means`, backticks mark code."""
    before: str = ""
    after: str = ""
    """In both examples, a line such as `# /tea` says which URL the lines below it belong to."""
    docs_url: str = ""
    docs_title: str = ""
