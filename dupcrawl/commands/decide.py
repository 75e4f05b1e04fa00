import argparse
from functools import partial

from scrapy.exceptions import UsageError

from dupcrawl.audit.deciding import open_decided
from dupcrawl.crawl.command import OfflineCommand
from dupcrawl.crawl.running import Launch
from dupcrawl.messages import commands as say
from dupcrawl.spiders.offline import OfflineSpider


class Command(OfflineCommand):
    def syntax(self) -> str:
        return "-a out=DIR [-a NAME=VALUE ...] FILE"

    def short_desc(self) -> str:
        return say.DECIDE_IN_SCRAPY

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise UsageError(say.DECIDE_USAGE)
        self.audit(OfflineSpider, opts.spargs, Launch(), partial(open_decided, args[0]))
