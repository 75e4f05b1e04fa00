"""What a list of 100,000 redirects adds to an audit."""

from benchmarks import generated
from benchmarks.running import Measured, dupcrawl, empty_folder, table
from benchmarks.sites import Sites

_PAGES = 1000


def measure(sites: Sites, count: int) -> str:
    sitemap = sites.generated(f"mixed-{_PAGES}", generated.mixed(_PAGES))
    with empty_folder() as out, empty_folder() as own:

        def audit(**arguments: object) -> Measured:
            return dupcrawl("crawl audit", out, watch_memory=True, feed=False, url=sitemap, server="nginx", **arguments)

        audit()
        runs = {"without a list": audit()}
        pages = [row["url"] for row in table(out, "pages") if not row["cluster"]]
        rows = (
            f"/old/section-{number % 50}/page-{number}.html,{pages[number % len(pages)]}\n" for number in range(count)
        )
        (own / "own.csv").write_text("from,to\n" + "".join(rows))
        runs["reading the file"] = audit(redirects=own / "own.csv")
        runs["a later run"] = audit()
        held = len(table(out, "redirects"))
    lines = (
        f"{name}: {run.stat('downloader/request_count'):,.0f} requests, {run.seconds:.1f} s, {run.megabytes:.0f} MB"
        for name, run in runs.items()
    )
    return "\n  ".join([f"{_PAGES:,} pages, {held:,} redirects in the plan", *lines])
