"""How a site says "slow down"."""

import time
from email.utils import mktime_tz, parsedate_tz

from scrapy.http import Response

from dupcrawl.extract.html.interstitials import CHALLENGE_HEADERS


def is_challenge(response: Response) -> bool:
    return any(name in response.headers for name in CHALLENGE_HEADERS)


def asks_to_wait(response: Response) -> bool:
    """A 503 without Retry-After may just as well be one broken page."""
    return response.status == 429 or (response.status == 503 and "Retry-After" in response.headers)


def retry_after(response: Response) -> float:
    """In seconds; 0 when the header is missing or makes no sense."""
    value = _header(response, "Retry-After")
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    until = _timestamp(value)
    # By the server's own clock, which may not be ours.
    return max(0.0, until - (_timestamp(_header(response, "Date")) or time.time())) if until else 0


def _header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1").strip()


def _timestamp(date: str) -> float | None:
    try:
        parsed = parsedate_tz(date)
        return mktime_tz(parsed) if parsed else None
    except (ValueError, OverflowError):
        return None
