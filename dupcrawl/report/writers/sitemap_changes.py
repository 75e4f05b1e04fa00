"""plan/sitemap_changes.csv: what to change in the site's own sitemaps."""

from dupcrawl.model.plan import SitemapChange
from dupcrawl.plan.sitemap_changes import sitemap_changes
from dupcrawl.report.csv_files import write_csv
from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import Writer

_FILE = "plan/sitemap_changes.csv"


def _write(result: Result, staging: Staging) -> None:
    edits = result.plan.sitemap
    write_csv(staging, _FILE, SitemapChange._fields, sitemap_changes(result.site, edits) if edits else ())


WRITER = Writer((_FILE,), _write, needs_verdict=True)
