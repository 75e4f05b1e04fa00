"""The item that travels through the pipelines. The rows that reach the feeds are in model/tables.py."""

from dataclasses import dataclass, field

from scrapy.exceptions import DropItem

from dupcrawl.model.page import ShutOut
from dupcrawl.model.response import Response
from dupcrawl.model.text import Content, Reading


@dataclass(slots=True, repr=False)
class PageItem:
    response: Response
    hops: int = 0
    shut_out: ShutOut = ShutOut.NOBODY
    reading: Reading | None = None
    is_unchanged: bool = False
    """The site confirmed the stored page, so there is nothing to work out or to store again."""
    html_hash: str | None = None
    content: Content = field(default_factory=Content)
    words: str = ""

    def __repr__(self) -> str:
        return f"<PageItem {self.response.url}>"


class Stored(DropItem):
    """Keeps a raw page out of the feeds. Its row is exported when the audit is done."""
