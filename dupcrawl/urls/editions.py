"""What a URL says about its edition: a version's folder, a revision's number or a year."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl import urls

NO_FOLDER = ""
_CURRENT = ("stable", "current", "lts", "release", NO_FOLDER, "latest")
"""The best first. Where a site has both, `latest` is often the one that is not released yet."""
_UNRELEASED = ("next", "dev", "devel", "develop", "development", "master", "main", "nightly", "beta", "unstable")
_NAMED = "|".join(filter(None, _CURRENT + _UNRELEASED))
_FOLDER = re.compile(
    rf"(?<=/)(?:(?:[a-z]+[-_])?v?\d+(?:\.(?:\d+|x))+(?:[-.]?[a-z]+\d*)?|v\d+|\d{{1,3}}|{_NAMED})(?=/)", re.IGNORECASE
)
_PRERELEASE = re.compile(r"\d[-.]?(?:a|b|rc|alpha|beta|dev|pre)\d*$", re.IGNORECASE)
_OF_A_MANUAL = re.compile(r"/(?:docs?|documentation|manuals?|guides?|reference|help|api)/$", re.IGNORECASE)
_IN_A_MANUAL = re.compile(r"[/.-](?:docs?|documentation|manuals?|reference|api|developers?|readthedocs)[/.]", re.I)
YEAR = re.compile(r"(?<!\d)(?:19[89]|20\d)\d(?!\d)")
_MONTH_FOLDER = re.compile(r"\d{4}[/-][01]?\d(?:[/-][0-3]?\d)?(?=[/-])")
_REVISION_WORD = r"(?:rev(?:ision)?s?|versions?|history)"
_REVISION = re.compile(
    rf"[?&](?:rev|revision|rev_?id|oldid|version|page_?version)=\w|/{_REVISION_WORD}[/_-]?\d+(?:/(?:view/?)?)?$",
    re.IGNORECASE,
)
_NUMBER_AT_THE_END = re.compile(r"/\d+$")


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


def versions_in(url: str) -> Iterator[Version]:
    address = url.partition("?")[0]
    for folder in _FOLDER.finditer(address, len(urls.origin_of(url))):
        yield Version(url[: folder.start()], folder[0], url[folder.end() + 1 :])


def are_versions(root: str, rest: str, labels: set[str]) -> bool:
    """Release notes have a number each but no pages below it, and a bare number is more often an id."""
    if len(labels) < 2 or urls.without_index_file(f"/{rest}") == "/":
        return False
    folders = labels - {NO_FOLDER}
    if all(label.isdigit() for label in folders):
        return _OF_A_MANUAL.search(root) is not None
    return len(folders) > 1 or any(character.isdigit() for label in folders for character in label)


def is_a_manual(root: str) -> bool:
    """Whether the folder that holds the versions is named like documentation, or lies on such a host."""
    return _IN_A_MANUAL.search(root) is not None


def names_a_revision(url: str) -> bool:
    """As /wiki/Setup?version=3 and /node/5/revisions/9/view do."""
    return _REVISION.search(url) is not None


def without_number(url: str) -> str | None:
    """The `address_of` of /wiki/Setup for /wiki/Setup/3. None if the path does not end in a number."""
    bare, found = _NUMBER_AT_THE_END.subn("", urls.address_of(url))
    return bare if found else None


def year_and_rest(url: str) -> tuple[int | None, str]:
    """The year in /guide-2024 or /2024/report, and the address without it. A post's /2024/05/ is only its date."""
    address = urls.address_of(url)
    host, _, path = address.partition("/")
    if _MONTH_FOLDER.search(path):
        path = _MONTH_FOLDER.sub("", path)
    years = YEAR.findall(path)
    rest = "-".join(re.findall(r"[^\W_]+", YEAR.sub("", path)))
    return max(map(int, years), default=None), f"{host}/{rest}" if rest.removesuffix("html") else address
