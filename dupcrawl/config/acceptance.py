"""An entry of `accept`: findings that are known, and do not fail the audit."""

import fnmatch
import re
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, model_validator

from dupcrawl import urls
from dupcrawl.messages import arguments as say


def _codes(value: Any) -> Any:
    return [code.strip().lower() for code in value.split(",")] if isinstance(value, str) else value


class Acceptance(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    code: Annotated[tuple[str, ...], BeforeValidator(_codes)] = ()
    url: str | None = None
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    until: date | None = None
    """The last day on which it holds."""

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.code or self.url):
            raise ValueError(say.ACCEPTS_NOTHING)
        return self

    def __str__(self) -> str:
        return f'{" on ".join(filter(None, (", ".join(self.code), self.url)))} ("{self.reason}")'

    def holds_on(self, day: date) -> bool:
        return self.until is None or day <= self.until

    def matches(self, code: str, url: str) -> bool:
        if self.code and code not in self.code:
            return False
        forms = [url]
        if url.startswith(("http://", "https://")) and "/" in url[8:]:
            forms += [urls.without_origin(url), urls.split(url).path]
        return any(self._glob.fullmatch(spelling) for form in forms for spelling in urls.as_typed(form))

    @cached_property
    def _glob(self) -> re.Pattern[str]:
        """Brackets are common in queries, so they stand for themselves."""
        return re.compile(fnmatch.translate((self.url or "*").replace("[", "[[]")))
