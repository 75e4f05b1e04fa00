import argparse
from pathlib import Path

from dupcrawl.crawl.command import AuditCommand
from dupcrawl.spiders.offline import OfflineSpider


class Command(AuditCommand):
    def syntax(self) -> str:
        return "-a out=DIR [-O FILE] SHARD_DIR..."

    def short_desc(self) -> str:
        return "Join the shards of one crawl and audit the whole"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        self.audit(OfflineSpider, opts.spargs, [Path(folder) for folder in args])
