"""`decide`: checks a person's answers against the stored crawl, and merges them into the site's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from dupcrawl import urls
from dupcrawl.audit.decisions_file import path_of, write_decisions
from dupcrawl.audit.judging import served_site
from dupcrawl.audit.opening import Arguments, open_analysis
from dupcrawl.audit.run import Run
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.config.inputs import load_file
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import is_web_address
from dupcrawl.extract.tabular.decisions import read_decisions
from dupcrawl.facts.answers import Answers, DecisionRows, Obstacle, PageAnswer
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import RedirectList, main_origin
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.messages import answers as say
from dupcrawl.model.answers import WITH_A_TARGET, Choice, DecisionRow, DecisionsFile, Despite
from dupcrawl.model.errors import AuditError
from dupcrawl.model.work import Progress

_OfRow = Mapping[str, Mapping[str, PageAnswer]]
"""By a row's `url`: the pages that it is about."""


def open_decided(file: str, arguments: Arguments, limits: Limits, progress: Progress) -> Run:
    """Opens an analysis with the answers in `file` merged in."""
    given = read_decisions(*load_file("answers file", file))
    if not given:
        raise AuditError(say.no_answers(file))
    return open_with_answers(given, arguments, limits, progress)


def open_with_answers(given: Sequence[DecisionRow], arguments: Arguments, limits: Limits, progress: Progress) -> Run:
    """If a row is refused, nothing has changed."""
    run = open_analysis(arguments, limits, progress, to_decide=True)
    try:
        with run.store.plain_errors():
            location, earlier = run.store.decisions()
            # A folder that was copied from another machine names a file there.
            if location and not (arguments.get("decisions") or is_web_address(location) or Path(location).exists()):
                location = None
            path = path_of(location, run.store.folder)
            rows = _merged(as_judged(served_site(run, {})), _with_their_own_columns(earlier, path), given, run)
            write_decisions(path, rows)
            run.store.save_decisions(DecisionsFile(location, rows))
    except BaseException:
        run.close()
        raise
    return run


def _with_their_own_columns(stored: Sequence[DecisionRow], path: Path) -> Sequence[DecisionRow]:
    return read_decisions(*load_file("decisions file", str(path))) if path.exists() else stored


def _merged(site: Site, earlier: Sequence[DecisionRow], given: Sequence[DecisionRow], run: Run) -> list[DecisionRow]:
    origin, replacing = main_origin(site.store, site.record), dict[str, DecisionRow]()
    for row in given:
        if replacing.setdefault(urls.on_origin(row.url, origin), row) is not row:
            raise AuditError(say.two_answers(row.where, row.url))
    staying = [row for row in earlier if urls.on_origin(row.url, origin) not in replacing]
    new = [row for row in given if row.action is not Choice.FORGET]
    alone = _of_row(site, new)
    new = [_with_what_is_so(site, row, alone[row.url]) for row in new]
    staying = _without_overruled(site, staying, new)
    together = _of_row(site, [*staying, *new])
    for row in new:
        for url, answer in together[row.url].items():
            if problem := _problem(site, url, answer):
                raise AuditError(say.refused(row.where, problem))
    _note_the_pages_meant(site, (url for row in new if row.action is Choice.REDIRECT for url in together[row.url]))
    known = site.get(RedirectList).of_source
    unmatched = [row.url for row in new if not any(url in site.pages or url in known for url in together[row.url])]
    run.record.notes += [say.recorded(len(given), len(staying) + len(new)), *say.unmatched(unmatched)]
    return [*staying, *new]


def _of_row(site: Site, rows: Sequence[DecisionRow]) -> _OfRow:
    answers = Answers.compute(site.knowing(DecisionRows(rows)))
    of_row: defaultdict[str, dict[str, PageAnswer]] = defaultdict(dict)
    for url, answer in (*answers.holding.items(), *answers.outdated.items()):
        of_row[answer.row.url][url] = answer
    return of_row


def _with_what_is_so(site: Site, row: DecisionRow, pages: Mapping[str, PageAnswer]) -> DecisionRow:
    """Notes what the person could see when deciding, so that only a later change outdates the decision."""
    if pages and all(answer.obstacle is Obstacle.OTHER_TEXT for answer in pages.values()):
        return row._replace(despite=Despite.OTHER_TEXT)
    if len(pages) != 1:
        return row
    ((url, answer),) = pages.items()
    listed, kept = site.get(RedirectList).of_source.get(url), site.pages.find(answer.target or url)
    if row.action is Choice.LEAVE and listed and "*" not in row.url:
        return row._replace(target=listed.end)
    if answer.obstacle is Obstacle.TARGET_FAILS and kept and (named := site.pages.id_of(kept.canonicalised_to or "")):
        cluster = site.get(Clusters).of(kept.id)
        if cluster and named in cluster.pages and (row.action is Choice.KEEP or kept.canonicalised_to == url):
            return row._replace(despite=Despite.CANONICAL)
    ends_a_redirect = listed and row.action is not Choice.REDIRECT and "*" not in row.url
    return row._replace(despite=Despite.REDIRECT) if ends_a_redirect else row


def _note_the_pages_meant(site: Site, ordered: Iterable[str]) -> None:
    """A redirect that is decided anew is about the page that its URL serves now."""
    texts = {page.url: page.content_hash for page in map(site.pages.find, ordered) if page and page.content_hash}
    listed = site.store.redirects()
    site.store.save_redirects([one._replace(text=texts.get(one.source, one.text)) for one in listed])


def _without_overruled(site: Site, earlier: Sequence[DecisionRow], new: Sequence[DecisionRow]) -> list[DecisionRow]:
    """A cluster has one keeper, so a new `keep` ends an earlier one."""
    keeping = [[row for row in rows if row.action is Choice.KEEP and "*" not in row.url] for rows in (earlier, new)]
    if not all(keeping):
        return list(earlier)
    clusters = site.get(Clusters)
    old, now = (
        {key: clusters.of(site.pages.id_of(url)) for key, pages in _of_row(site, rows).items() for url in pages}
        for rows in keeping
    )
    taken = {cluster.id for cluster in now.values() if cluster}
    return [row for row in earlier if not ((cluster := old.get(row.url)) and cluster.id in taken)]


def _problem(site: Site, url: str, answer: PageAnswer) -> str | None:
    """A glob's pages that are not alike get a finding, and the others are moved."""
    row, kept = answer.row, answer.target or url
    if answer.obstacle is Obstacle.LOOP:
        return say.leads_back(url, kept)
    if row.action not in (*WITH_A_TARGET, Choice.KEEP):
        return None
    page = site.pages.find(kept)
    if page is None:
        return say.not_in_the_audit(kept)
    if answer.obstacle is Obstacle.TARGET_FAILS or not (page.was_read or page.indexable):
        return say.cannot_be_kept(kept, why_not_indexable(page))
    return None
