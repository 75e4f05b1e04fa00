import argparse

from scrapy.exceptions import UsageError

from dupcrawl.audit.opening import open_analysis
from dupcrawl.crawl.command import OfflineCommand
from dupcrawl.crawl.running import Launch
from dupcrawl.messages import commands as say
from dupcrawl.spiders.offline import OfflineSpider


class Command(OfflineCommand):
    def syntax(self) -> str:
        return "-a out=DIR [-a NAME=VALUE ...] [-O FILE]"

    def short_desc(self) -> str:
        return say.ANALYZE_IN_SCRAPY

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if args:
            raise UsageError(say.unexpected_word(args[0]))
        self.audit(OfflineSpider, opts.spargs, Launch(), open_analysis)
