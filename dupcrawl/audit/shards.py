"""Checks that some audit folders are all the shards of one crawl."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dupcrawl.config.options import CRAWL_ARGUMENTS, Options, parse_options
from dupcrawl.messages import shards as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.errors import AuditError
from dupcrawl.model.history import RunRecord
from dupcrawl.model.work import Progress
from dupcrawl.store.store import Store

# Paths may differ from node to node; the digest of the listing shows whether they held the same.
_MAY_DIFFER = ("shard", "url_file", "fetch_from")
_JUDGING = (
    *("threshold", "jaccard_threshold", "min_words", "thin_words", "content_css", "drop_css", "ignore", "prefer"),
    *("meaning", "meaning_model", "meaning_threshold"),
)


class Shard(NamedTuple):
    store: Store
    record: RunRecord
    options: Options

    @property
    def name(self) -> str:
        return say.name(self.options.shard, self.store.folder)


@contextlib.contextmanager
def open_shards(
    folders: Sequence[Path], out: Path, given: Collection[str], progress: Progress
) -> Iterator[list[Shard]]:
    if not folders:
        raise AuditError(say.NO_FOLDERS)
    with contextlib.ExitStack() as opened:
        shards = []
        for folder in folders:
            if folder.resolve() == out.resolve():
                raise AuditError(say.out_is_a_shard(out))
            store = opened.enter_context(contextlib.closing(Store(folder, progress, read_only=True)))
            shards.append(_finished_shard(store))
        shards.sort(key=lambda shard: shard.options.shard_numbers)
        _check_together(shards, given)
        yield shards


def merged_record(shards: Sequence[Shard]) -> RunRecord:
    first = shards[0].record
    arguments = first.arguments | {"shard": None}
    return replace(first, arguments=arguments, number=1, previous=None, finished=False, has_verdict=False)


def _finished_shard(store: Store) -> Shard:
    record = store.history.latest_run()
    if record is None or not record.arguments.get("shard"):
        raise AuditError(say.not_a_shard(store.folder))
    shard = Shard(store, record, parse_options(record.arguments))
    if not record.listed or store.frontier.has_pending():
        raise AuditError(say.unfinished(shard.name))
    return shard


def _check_together(shards: Sequence[Shard], given: Collection[str]) -> None:
    """`given` names the arguments of the merge itself, which settle a difference in how to judge."""
    compared = [*CRAWL_ARGUMENTS, *(name for name in _JUDGING if name not in given)]
    first = shards[0]
    count = first.options.shard_numbers[1]
    seen: dict[int, Shard] = {}
    for shard in shards:
        share, its_count = shard.options.shard_numbers
        differing = [
            name
            for name in compared
            if name not in _MAY_DIFFER and getattr(shard.options, name) != getattr(first.options, name)
        ]
        if its_count != count or differing:
            what = some_of(differing) or say.NUMBER_OF_SHARDS
            raise AuditError(say.of_different_crawls(what, first.name, shard.name))
        if shard.record.listing_digest != first.record.listing_digest:
            raise AuditError(say.sitemaps_changed(first.name, shard.name))
        if seen.setdefault(share, shard) is not shard:
            raise AuditError(say.given_twice(seen[share].name, shard.name))
    missing = [f"{share}/{count}" for share in range(1, count + 1) if share not in seen]
    if missing:
        raise AuditError(say.missing(some_of(missing, 10)))
