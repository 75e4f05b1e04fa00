"""A site's stored list of redirects. Earlier releases stored none, so the folder's last plan stands in for it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dupcrawl import urls
from dupcrawl.config.inputs import load_file
from dupcrawl.extract.tabular.redirects import read_redirects
from dupcrawl.messages import redirects as say
from dupcrawl.model.redirects import ListedRedirect, RedirectFile
from dupcrawl.report.earlier_files import looks_like_an_output
from dupcrawl.report.last_verdict import LAST_VERDICT
from dupcrawl.store.store import Store


def prepare_list(store: Store, files: Sequence[RedirectFile] | None) -> None:
    """Call it once the store has the run's record. Without `files`, those of the stored run stay."""
    if not store.has_redirects():
        store.save_redirects(list(_from_the_last_plan(store)))
    if files is not None:
        store.save_redirect_files(files)


def known_redirects(store: Store) -> dict[str, str]:
    """Gives the target of each redirect that the audit's last plan held, by its source."""
    listed = store.redirects() if store.has_redirects() else _from_the_last_plan(store)
    return {one.source: one.end for one in listed if not one.is_withdrawn}


def _from_the_last_plan(store: Store) -> Iterator[ListedRedirect]:
    record, file = store.history.latest_run(), _last_plan(store.folder)
    if record is None or file is None:
        return
    planned = record.number if record.finished else record.number - 1
    for row in read_redirects(*load_file("earlier plan", str(file)), file.name, is_a_plan=True).rows:
        entry = row.listed(urls.origin_of(record.start_url), say.FROM_AN_EARLIER_PLAN)
        if urls.host_key(entry.source) in record.hosts or urls.host_key(entry.target) in record.hosts:
            yield entry._replace(planned=planned)


def _last_plan(out: Path) -> Path | None:
    files = (folder / "redirects.csv" for folder in (out / LAST_VERDICT, out))
    return next((file for file in files if looks_like_an_output(file.parent, file)), None)
