from typing import Any

from scrapy import Spider
from scrapy.http import Response
from scrapy.logformatter import LogFormatter, LogFormatterResult
from twisted.python.failure import Failure

from dupcrawl.crawl.items import Stored


class QuietLogFormatter(LogFormatter):
    def dropped(  # type: ignore[override]
        self, item: Any, exception: BaseException, response: Response | Failure | None, spider: Spider
    ) -> LogFormatterResult | None:
        """A stored page is no dropped item."""
        return None if isinstance(exception, Stored) else super().dropped(item, exception, response, spider)
