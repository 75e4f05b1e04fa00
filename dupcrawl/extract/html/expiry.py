"""The date in a robots rule `unavailable_after`."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_RULE = re.compile(r"unavailable_after\s*+:\s*+((?:[a-z]{3,9},|[a-z]{3,9}\.? \d\d?,)?[^,;]{1,60})", re.IGNORECASE)
_END_OF_DAY = " 23:59:59"


def expiry(rules: str) -> str | None:
    """The earliest, in ISO 8601 and UTC. Google ignores a date that it cannot read."""
    return earliest(*(moment(written) for written in _RULE.findall(rules)))


def earliest(*moments: str | None) -> str | None:
    return min(filter(None, moments), default=None)


def moment(written: str) -> str | None:
    """In ISO 8601 and UTC. A date without a time lasts to the end of its day."""
    written = written.strip().upper()
    if ":" not in written and not re.search(r"\dT\d", written):
        written += _END_OF_DAY
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            parsed = parse(written)
            return parsed.replace(tzinfo=parsed.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
        except (ValueError, OverflowError):
            continue
    return None
