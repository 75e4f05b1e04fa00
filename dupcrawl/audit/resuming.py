"""Decides how much of a stored run is still fresh enough for `resume` to go on from."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from dupcrawl.audit.base_path import settle_base_path
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import Options
from dupcrawl.messages import runs as say
from dupcrawl.model.history import RunRecord
from dupcrawl.store.store import Store

_MOST_RENEWALS = 2
"""A job that reads a part of the site each night would never finish if it began again each night."""


def take_up(store: Store, record: RunRecord, options: Options, limits: Limits, last_written: float) -> RunRecord:
    """Returns the record to go on with. `last_written` dates the run of a release that stored no times."""
    now, began = time.time(), record.began or last_written
    times = [record.listed_at or began, *store.read_times.first_and_last()]
    read_at, pause, oldest = min(times), now - max(times), now - limits.resume_max_age
    record.notes = [note for note in record.notes if note not in (record.resume_note, say.started_anew(store.folder))]
    # No schedule makes a pause that is longer than all of the run before it. Such a run was left, and is taken up.
    may_renew = record.renewals < _MOST_RENEWALS or pause > now - pause - began
    is_stale = read_at < oldest
    if is_stale and record.finished:
        record = _from_the_start(replace(record, previous=None, previous_live=None, renewals=0), options)
        store.begin_run(record)
        began, note = now, say.started_anew(store.folder)
    elif is_stale and (may_renew or not record.listed):
        record = _from_the_start(replace(record, renewals=record.renewals + record.listed), options)
        store.read_times.reuse_those_since(oldest)
        store.save_shards("", [])
        note = say.resumed_and_read_again(_date(began), _date(oldest))
    else:
        note = say.resumed_with_old_pages(_date(read_at)) if is_stale else say.resumed(_date(began))
    record.began, record.resume_note = began, note
    record.note(note)
    return record


def _from_the_start(record: RunRecord, options: Options) -> RunRecord:
    """The sitemaps are read first, so they are the oldest part of a run, and all else follows from them."""
    anew = RunRecord(
        record.arguments,
        number=record.number,
        previous=record.previous,
        previous_live=record.previous_live,
        start_url=record.start_url,
        hosts=record.hosts,
        named_hosts=record.named_hosts,
        plain_hosts=record.plain_hosts,
        listed_at=time.time(),
        renewals=record.renewals,
    )
    settle_base_path(options, anew)
    return anew


def _date(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
