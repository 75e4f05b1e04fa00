import argparse

from scrapy.exceptions import UsageError

from dupcrawl.crawl.command import AuditCommand
from dupcrawl.spiders.offline import OfflineSpider


class Command(AuditCommand):
    def syntax(self) -> str:
        return "-a out=DIR [-a NAME=VALUE ...] [-O FILE]"

    def short_desc(self) -> str:
        return "Audit a stored crawl again with other arguments, with no network"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if args:
            raise UsageError(f"unexpected {args[0]}; give the audit folder as -a out=DIR")
        self.audit(OfflineSpider, opts.spargs)
