import argparse
import importlib
import sys
from pathlib import Path

from scrapy.commands import runspider
from scrapy.exceptions import UsageError
from scrapy.utils.spider import iter_spider_classes

from dupcrawl.crawl.command import AuditCommand
from dupcrawl.messages import commands as say
from dupcrawl.spiders.audit import AuditSpider


class Command(runspider.Command, AuditCommand):
    """Scrapy's, with an audit's summary and exit code when the file holds a subclass of the audit spider."""

    requires_project = False
    _spider: type[AuditSpider] | None = None

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) == 1 and Path(args[0]).is_file():
            self._spider = _audit_spider_in(Path(args[0]))
        if self._spider:
            super().process_options(args, opts)
        else:
            super(AuditCommand, self).process_options(args, opts)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if self._spider:
            self.crawl(self._spider, opts.spargs, self._spider.split_arguments(opts.spargs)[1])
        else:
            super().run(args, opts)


def _audit_spider_in(file: Path) -> type[AuditSpider] | None:
    """Like Scrapy, this takes the file's last spider."""
    # As Scrapy imports it, so that the file can name its own pipelines by its name.
    sys.path.insert(0, str(file.resolve().parent))
    try:
        spiders = list(iter_spider_classes(importlib.import_module(file.stem)))
    except Exception as error:
        raise UsageError(say.cannot_load_spider(file, error), print_help=False) from error
    finally:
        del sys.path[0]
    if spiders and issubclass(spiders[-1], AuditSpider):
        return spiders[-1]
    return None
