"""Manuals and the like that are published in several versions, each in a folder of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import tracked

_NO_FOLDER = ""
_CURRENT = ("stable", "current", "lts", "release", _NO_FOLDER, "latest")
"""The best first. Where a site has both, `latest` is often the one that is not released yet."""
_UNRELEASED = ("next", "dev", "devel", "develop", "development", "master", "main", "nightly", "beta", "unstable")
_NAMED = "|".join(filter(None, _CURRENT + _UNRELEASED))
_FOLDER = re.compile(
    rf"(?<=/)(?:(?:[a-z]+[-_])?v?\d+(?:\.(?:\d+|x))+(?:[-.]?[a-z]+\d*)?|v\d+|\d{{1,3}}|{_NAMED})(?=/)", re.IGNORECASE
)
_PRERELEASE = re.compile(r"\d[-.]?(?:a|b|rc|alpha|beta|dev|pre)\d*$", re.IGNORECASE)
_OF_A_MANUAL = re.compile(r"/(?:docs?|documentation|manuals?|guides?|reference|help|api)/$", re.IGNORECASE)


class Version(NamedTuple):
    root: str
    """The URL of the folder that holds the versions."""
    label: str
    rest: str
    """What follows the version's folder, which is equal for the versions of one page."""

    @property
    def rank(self) -> tuple[int, ...]:
        """The lowest is the one to keep."""
        label = self.label.lower()
        if label in _CURRENT:
            return 0, _CURRENT.index(label)
        if label in _UNRELEASED:
            return (3,)
        numbers = [-int(number) for number in re.findall(r"\d+", label)]
        # The 1 at the end puts 2.0.1 before 2.0.
        return 2 if _PRERELEASE.search(label) else 1, *numbers, 1


@dataclass(frozen=True)
class Versions(Fact):
    of_page: Mapping[PageId, Version]

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages = site.pages
        real = list(compress(pages.urls, pages.columns["is_real"]))
        labels: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for url in tracked(site.tools.progress, "Looking for versions", real, len(real)):
            for root, label, rest in _readings(url):
                labels[root, rest].add(label)
                if root + rest in pages:
                    labels[root, rest].add(_NO_FOLDER)
        roots = {root for (root, rest), found in labels.items() if _are_versions(root, rest, found)}
        of_page = {}
        for (root, rest), found in labels.items():
            unversioned = pages.id_of(root + rest)
            if root in roots and _NO_FOLDER in found and unversioned and rest:
                of_page[unversioned] = Version(root, _NO_FOLDER, rest)
        if roots:
            for url in real:
                version = next((one for one in _readings(url) if one.root in roots), None)
                if version:
                    of_page[pages.id_at(pages.place_of_url(url))] = version
        return cls(of_page)


def _readings(url: str) -> Iterator[Version]:
    address = url.partition("?")[0]
    for folder in _FOLDER.finditer(address, len(urls.origin_of(url))):
        yield Version(url[: folder.start()], folder[0], url[folder.end() + 1 :])


def _are_versions(root: str, rest: str, labels: set[str]) -> bool:
    """Release notes have a number each but no pages below it, and a bare number is more often an id."""
    if len(labels) < 2 or urls.without_index_file(f"/{rest}") == "/":
        return False
    folders = labels - {_NO_FOLDER}
    if all(label.isdigit() for label in folders):
        return _OF_A_MANUAL.search(root) is not None
    return len(folders) > 1 or any(character.isdigit() for label in folders for character in label)
