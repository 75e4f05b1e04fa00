"""What a platform's data file holds: the signs that it leaves in a page, and its steps for each cause."""

import re
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dupcrawl.model.decisions import Action

FIX = "%FIX%"
"""In a step's text, this stands for the cause's own fix."""


class Owner(StrEnum):
    """The values are public."""

    DEVELOPER = auto()
    EDITOR = auto()
    SERVER = auto()


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Signs(_Data):
    """Any one of them marks a page as the platform's."""

    generator: re.Pattern[str] | None = None
    headers: dict[str, re.Pattern[str]] = {}
    assets: re.Pattern[str] | None = None
    """The path of a script or a style sheet on the site's own host."""
    elements: tuple[str, ...] = ()
    """CSS selectors."""
    script: re.Pattern[str] | None = None
    """The start of a line in an inline script."""
    comment: re.Pattern[str] | None = None
    """The start of a comment in the head."""
    only_on_home_page: bool = False


class Step(_Data):
    causes: tuple[str, ...] = ()
    """Kinds of causes, or groups of them. Only general steps may name none, and then suit every cause."""
    actions: tuple[Action, ...] = (Action.EDIT,)
    """The decisions that the step carries out. A cause that has no decisions counts as an edit."""
    urls: tuple[str, ...] = ()
    """Globs for path and query. If there are any, each of the cause's URLs must match one."""
    related_urls: tuple[str, ...] = ()
    """The same for the findings' related URLs, such as the targets of links."""
    without_seo_plugin: bool = False
    """Whether an SEO plugin would override or double what the step adds."""
    change: Annotated[str, Field(pattern=r"^[a-z][a-z-]*$")] | None = None
    """Steps with the same word here are one change, which fixes all their causes."""
    owner: Owner
    docs: Annotated[str, Field(pattern=r"^https://\S+$")] | None = None
    """General steps have none, and take the page that explains the cause."""
    how: str = Field(min_length=1)


class Platform(_Data):
    name: str
    plugin_of: str | None = None
    is_seo_plugin: bool = False
    signs: Signs
    steps: tuple[Step, ...]


class GeneralSteps(_Data):
    groups: dict[str, tuple[str, ...]]
    steps: tuple[Step, ...]
