"""The links to edit: those to a URL that only leads on to another, today or once the plan is deployed."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.link_faults import is_detour
from dupcrawl.facts.structure.links import LinkEdits, Links, link_targets
from dupcrawl.model.decisions import Decision
from dupcrawl.model.findings import Finding
from dupcrawl.model.page import Page
from dupcrawl.model.plan import LinkRow
from dupcrawl.model.work import batches
from dupcrawl.plan.moved import as_moved
from dupcrawl.similarity.components import Indices
from dupcrawl.urls.pagination import Proof, read_number

_CODE = "links_to_non_canonical"
_MOST_PAGES_FOR_A_LINK = 100
"""A link on more pages was written by a template, if only by that of one section."""
_AIMED_ROWS = 1_000_000
_LEAST_TEMPLATE_PAGES = 3
_NEARLY_ALL = 0.8
_NAMES_THE_HOME_PAGE = re.compile(
    r"/(?:home|homepage|index|default|start|startseite|front|frontpage|welcome|accueil|inicio|node)(?:\.\w+)?/?$", re.I
)
_SAFE_IN_A_FRAGMENT = "%/?:@!$&()*+,;="


def link_edits(site: Site, moves: Mapping[str, Decision]) -> LinkEdits:
    pages = site.pages
    leads_on = pages.columns["canonicalised"] | pages.columns["redirects"]
    leads_on |= pages.mask_of(filter(None, map(pages.id_of, moves)))
    linked = pages.where(leads_on & (site.get(Links).counts > 0))
    return LinkEdits({page.url: end for page in linked if (end := _end_of(site, page, moves))})


def _end_of(site: Site, start: Page, moves: Mapping[str, Decision]) -> str | None:
    """None if the link is right as it is, or if it leads to no working page, so that there is nothing to put in."""
    page, seen = as_moved(start, moves), {start.url}
    while (onward := page.signals.redirect or page.canonicalised_to) and is_detour(page, site):
        found = site.pages.find(onward)
        if found is None or onward in seen:
            return None
        page = as_moved(found, moves)
        seen.add(onward)
    works = page.was_read and not page.is_gone and (page.status == 200 or page.redirects_temporarily)
    return page.url if works and page.url != start.url and not _is_a_fallback(site, start, page.url) else None


def _is_a_fallback(site: Site, start: Page, end: str) -> bool:
    """Sites send a deleted page to the home page, and a page past a list's end to its first. Such a link has to go."""
    if not start.signals.redirect:
        return False
    base, ours, theirs = site.record.base_path, read_number(start.url), read_number(end)
    if ours.proof is Proof.NONE and ours.list_key == theirs.list_key and ours.number > max(1, theirs.number):
        return True
    is_its_name = urls.is_home(start.url.partition("?")[0], base) or _NAMES_THE_HOME_PAGE.search(
        urls.split(start.url).path
    )
    return urls.is_home(end, base) and not (is_its_name or ours.list_key == theirs.list_key)


def _with_fragment(site: Site, link: str, target: str) -> str:
    """A redirect may lead to one section of its target, and then so must the link."""
    page, fragment = site.pages.find(link), ""
    for _ in range(site.limits.max_redirects):
        response = site.store.pages.response(page.id) if page and page.signals.redirect and page.url != target else None
        if page is None or response is None:
            break
        fragment = "".join(response.headers.get("location", ())[:1]).partition("#")[2].strip() or fragment
        page = site.pages.find(page.signals.redirect)
    return f"{target}#{quote(fragment, safe=_SAFE_IN_A_FRAGMENT)}" if fragment else target


@dataclass(frozen=True)
class LinkRows:
    """Sorted by link and page. A large site has many, so the rows are made only when they are read."""

    _urls: Sequence[str]
    _places: Indices
    """Each row has the places of its link and its page, and its number of pages."""
    _targets: Mapping[str, str]
    _cause_of_link: Mapping[str, str | None]
    _cause_of_page: Mapping[str, str | None]

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[LinkRow]:
        for batch in batches(range(len(self)), 1000):
            for link_place, place, pages in self._places[batch].tolist():
                url, link = self._urls[place], self._urls[link_place]
                cause = self._cause_of_link.get(link) or self._cause_of_page.get(url)
                yield LinkRow(url, link, self._targets[link], pages, cause)


def link_rows(
    site: Site,
    edits: LinkEdits,
    redirected: Mapping[str, object],
    findings: Sequence[Finding],
    cause_of_move: Mapping[str, str | None],
) -> LinkRows:
    """A page that the plan redirects needs no edit. A link belongs to its own finding, or else to its URL's move."""
    places = _places(site, edits, redirected) if edits.targets else np.empty((0, 3), np.intp)
    of_link = {link: cause_of_move.get(link) for link in edits.targets}
    of_page = {}
    for finding in findings if edits.targets else ():
        if finding.code == _CODE:
            of_link[finding.related_url or ""] = of_page[finding.url] = finding.cause_id
    targets = {link: _with_fragment(site, link, target) for link, target in edits.targets.items()}
    return LinkRows(site.pages.urls, places, targets, of_link, of_page)


def _places(site: Site, edits: LinkEdits, redirected: Mapping[str, object]) -> Indices:
    pages, links = site.pages, site.get(Links)
    is_edited = pages.mask_of(filter(None, map(pages.id_of, edits.targets)))
    most = _most_rows_for_a_link(links.counts[is_edited])
    counts, first, pairs = np.zeros(len(pages), np.intp), np.full(len(pages), len(pages)), array("i")
    for page, targets in link_targets(site):
        wrong = targets[is_edited[targets]]
        if len(wrong) and pages.url(page) not in redirected:
            place = pages.place(page)
            counts[wrong] += 1
            first[wrong] = np.minimum(first[wrong], place)
            for link in wrong[counts[wrong] <= most].tolist():
                pairs.extend((link, place, 1))
    on_nearly_all = max(_LEAST_TEMPLATE_PAGES, _NEARLY_ALL * links.real_pages)
    is_one_row = (counts > most) | (counts >= min(links.pages_of_a_template, on_nearly_all))
    single, joined = np.asarray(pairs).reshape(-1, 3), np.flatnonzero(is_one_row)
    rows = np.vstack([single[~is_one_row[single[:, 0]]], np.column_stack([joined, first[joined], counts[joined]])])
    return rows[np.lexsort((rows[:, 1], rows[:, 0]))]


def _most_rows_for_a_link(counts: Indices) -> int:
    """Where a site writes all its links in the wrong form, even a link on a few pages becomes one row."""
    most = _MOST_PAGES_FOR_A_LINK
    while most > 1 and np.minimum(counts, most).sum() > _AIMED_ROWS:
        most //= 2
    return most
