"""What the crawling spider and the offline ones share: a job, opened before Scrapy builds any component."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from scrapy.crawler import Crawler

from dupcrawl.audit.job import Job
from dupcrawl.crawl.feed_checks import check_feeds
from dupcrawl.crawl.session import Session, limits_from
from dupcrawl.model.limits import Limits
from dupcrawl.model.options import CRAWL_ARGUMENTS, parse_options


def open_session(crawler: Crawler, arguments: Mapping[str, Any], open_job: Callable[[Limits], Job]) -> Session:
    # Once on the arguments alone, so that a refusal leaves the audit folder untouched.
    given = parse_options({name: value for name, value in arguments.items() if name not in CRAWL_ARGUMENTS})
    check_feeds(crawler.settings, given.tables, Path(given.out).expanduser() if given.out else None)
    job = open_job(limits_from(crawler.settings))
    try:
        check_feeds(crawler.settings, job.options.tables, job.store.folder)
    except BaseException:
        job.close()
        raise
    return Session(crawler, job)
