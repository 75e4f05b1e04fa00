import argparse

from scrapy.exceptions import UsageError

from dupcrawl.crawl.command import AuditCommand


class Command(AuditCommand):
    def syntax(self) -> str:
        return "audit -a url=URL [-a NAME=VALUE ...] [-O FILE]"

    def short_desc(self) -> str:
        return "Crawl and audit a site"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if args != ["audit"]:
            raise UsageError(f"expected the spider's name, audit, but got: {' '.join(args) or 'nothing'}")
        self.audit("audit", opts.spargs)
