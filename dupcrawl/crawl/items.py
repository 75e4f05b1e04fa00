"""The item that travels through the pipelines up to the store. The rows that follow are in model/tables.py."""

import math
from dataclasses import dataclass, field

from scrapy.exceptions import DropItem

from dupcrawl.model.page import ShutOut
from dupcrawl.model.response import Response
from dupcrawl.model.text import Content, Reading
from dupcrawl.store.frontier import Pending


@dataclass(slots=True, repr=False)
class PageItem:
    """Users' pipelines may rely on `url`, `status` and `body`."""

    pending: Pending
    response: Response
    shut_out: ShutOut = ShutOut.NOBODY
    reading: Reading | None = None
    served_reading: Reading | None = None
    """Of a page that went to a browser, before it did."""
    is_confirmed: bool = False
    """The site answered 304."""
    is_unchanged: bool = False
    """The stored reading holds too, so there is nothing to work out or to store again."""
    html_hash: str | None = None
    content: Content = field(default_factory=Content)
    words: str = ""
    seconds: float = math.inf
    """How long the site took to answer, where that is known."""

    @property
    def url(self) -> str:
        return self.response.url

    @property
    def status(self) -> int | None:
        return self.response.status

    @property
    def body(self) -> bytes:
        return self.response.body

    def __repr__(self) -> str:
        return f"<PageItem {self.url}>"


class Stored(DropItem):
    """Keeps a raw page out of the feeds. Its row is exported when the audit is done."""


class Unfinished(DropItem):
    """The run stopped before the page was through. It stays queued, for `resume`."""
