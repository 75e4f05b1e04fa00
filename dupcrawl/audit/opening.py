"""Turns a command's arguments into a job. Whatever can be refused is refused here, before any request."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from dupcrawl.audit.inputs import load_baseline, load_url_list
from dupcrawl.audit.job import Job, Verb
from dupcrawl.audit.meaning import check_meaning
from dupcrawl.audit.shards import merged_run, open_shards
from dupcrawl.checks import CHECKS
from dupcrawl.model import urls
from dupcrawl.model.errors import AuditError
from dupcrawl.model.limits import Limits
from dupcrawl.model.options import CRAWL_ARGUMENTS, Options, parse_options, suggestion
from dupcrawl.model.run import Run
from dupcrawl.similarity.signature import warm_up
from dupcrawl.store.database import FILE_NAME
from dupcrawl.store.store import Store
from dupcrawl.workers.pool import WorkerPool

Arguments = Mapping[str, Any]


def open_crawl(arguments: Arguments, limits: Limits) -> Job:
    if "headers" not in arguments and os.environ.get("DUPCRAWL_HEADERS"):
        arguments = {**arguments, "headers": os.environ["DUPCRAWL_HEADERS"]}
    options = _checked(parse_options(arguments))
    names_a_site = bool(options.url or options.url_file)
    if not names_a_site and not (options.resume and options.out):
        raise AuditError("Give the site as -a url=https://example.com, or a list of pages as -a url_file=FILE.")
    _check_build_folder(options)
    baseline = load_baseline(options.baseline)
    run = _new_run(options) if names_a_site else None
    check_meaning(options)
    folder = Path(os.path.expanduser(options.out)) if options.out else _default_folder(run)
    with _closed_on_error(Store(folder, create=run is not None)) as store:
        last = store.latest_run()
        if options.resume and last and (not last.finished or run is None):
            given, options, run = options, _continued(arguments, last, folder), last
            _check_build_folder(options)
            if (options.meaning, options.meaning_model) != (given.meaning, given.meaning_model):
                check_meaning(options)
            if run.sent_headers and "headers" not in arguments:
                raise AuditError(
                    "The crawl was made with headers, which are never stored. "
                    "Give them again, or go on without them by -a headers={}."
                )
            baseline = baseline if given.baseline else _inherited_baseline(options, store)
            run.arguments, run.finished = options.to_store(), False
        elif run is None:
            raise AuditError(f"There is no run to resume in {folder}. Give url to start one.")
        else:
            if options.resume:
                run.note(f"There was no unfinished run in {folder}, so a new one was started.")
            store.begin_run(run)
        run.sent_headers = bool(options.headers)
        store.save_baseline(baseline)
        store.save_run(run)
        return Job(Verb.CRAWL, options, limits, store, run, WorkerPool(limits.workers, warm_up), baseline)


def open_analysis(arguments: Arguments, limits: Limits) -> Job:
    folder = _named_folder(arguments)
    with _closed_on_error(Store(folder)) as store:
        run = stored_run(store)
        options = _continued(arguments, run, folder)
        baseline = load_baseline(options.baseline) if "baseline" in arguments else _inherited_baseline(options, store)
        check_meaning(options)
        return Job(Verb.ANALYZE, options, limits, store, run, WorkerPool(limits.workers), baseline)


def open_merge(arguments: Arguments, shard_folders: Sequence[Path], limits: Limits) -> Job:
    folder = _named_folder(arguments)
    with open_shards(shard_folders, folder, arguments) as shards:
        run = merged_run(shards)
        options = _continued(arguments, run, shard_folders[0])
        run.arguments = options.to_store()
        is_given = "baseline" in arguments
        baseline = load_baseline(options.baseline) if is_given else _inherited_baseline(options, shards[0].store)
        check_meaning(options)
        with _closed_on_error(Store(folder, create=True)) as store:
            store.begin_run(run)
            for shard in shards:
                store.absorb(shard.store)
            store.save_baseline(baseline)
            store.save_run(run)
            return Job(Verb.MERGE, options, limits, store, run, WorkerPool(limits.workers), baseline)


def open_to_explain(arguments: Arguments) -> tuple[Store, Run, Options]:
    folder = _named_folder(arguments)
    with _closed_on_error(Store(folder, read_only=True)) as store:
        run = stored_run(store)
        run.arguments = store.last_analysis() or run.arguments
        return store, run, _continued(arguments, run, folder)


def stored_run(store: Store) -> Run:
    run = store.latest_run()
    if run is None:
        raise AuditError(f"{store.path} holds no crawl yet.")
    return run


def _inherited_baseline(options: Options, store: Store) -> frozenset[str]:
    """From the store, as the file may be gone by now, and `analyze` uses no network."""
    stored = store.baseline() if options.baseline else None
    return load_baseline(options.baseline) if stored is None else stored


def _checked(options: Options) -> Options:
    for code in options.ignore:
        if code not in CHECKS:
            raise AuditError(f"Bad value for ignore: {code} is not a code. {suggestion(code, CHECKS)}")
    return options


def _check_build_folder(options: Options) -> None:
    if options.fetch_from and not options.preview_origin and not Path(options.fetch_from).is_dir():
        raise AuditError(f"fetch_from={options.fetch_from} is not a folder. For a server, begin with http://.")


def _new_run(options: Options) -> Run:
    named = [*options.url, *(load_url_list(options.url_file).urls if options.url_file else ())]
    hosts = sorted({*map(urls.host_key, named), *options.hosts})
    start_url = options.url[0] if options.url else f"{urls.origin_of(named[0])}/"
    return Run(
        options.to_store(), start_url=start_url, hosts=hosts, named_hosts=sorted(set(map(urls.host_name, named)))
    )


def _default_folder(run: Run | None) -> Path:
    assert run, "a run without a site names its folder"
    return Path("audits", re.sub(r"[^\w.-]+", "_", urls.split(run.start_url).host).strip("_"))


def _named_folder(arguments: Arguments) -> Path:
    out = parse_options({name: value for name, value in arguments.items() if name not in CRAWL_ARGUMENTS}).out
    if not out:
        raise AuditError("Give the audit folder as -a out=DIR.")
    folder = Path(os.path.expanduser(out))
    return folder.parent if folder.name == FILE_NAME else folder


def _continued(arguments: Arguments, run: Run, folder: Path) -> Options:
    """The stored run's options, with the given arguments over them."""
    stored, options = parse_options(run.arguments), _checked(parse_options(arguments, run.arguments))
    for name in CRAWL_ARGUMENTS:
        if getattr(options, name) != getattr(stored, name):
            raise AuditError(
                f"{name} decides what is fetched, and the crawl in {folder} was made with another value. "
                "Leave it out, or start a new crawl."
            )
    return options


@contextlib.contextmanager
def _closed_on_error(store: Store) -> Iterator[Store]:
    try:
        with store.plain_errors():
            yield store
    except BaseException:
        store.close()
        raise
