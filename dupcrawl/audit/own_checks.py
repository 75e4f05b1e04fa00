"""Loads a user's own checks, which then run beside dupcrawl's."""

import importlib
import importlib.util
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import entry_points
from typing import NamedTuple

from dupcrawl.checks import CHECKS
from dupcrawl.checks.check import About, Check, Hit, Topic
from dupcrawl.extract.html import parsing
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.messages import own_checks as say
from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError
from dupcrawl.model.own_checks import ENTRY_POINTS, CheckedPage, OwnCheck
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

_CODE = re.compile(r"[a-z][a-z0-9_]*")
_LONGEST_DETAIL = 2000


def checks_with(sources: tuple[str, ...]) -> dict[str, Check]:
    """By code: dupcrawl's checks, those that are installed, and those in `sources`."""
    checks, places = dict(CHECKS), dict[str, object]()
    for name, found in (*_installed(), *map(_named, sources)):
        for own in found:
            code, function = own.function.__name__, inspect.unwrap(own.function).__code__
            if not _CODE.fullmatch(code):
                raise AuditError(say.bad_code(name, code))
            # One check may be both installed and named.
            place = (os.path.realpath(function.co_filename), function.co_firstlineno)
            if code in checks and places.get(code) != place:
                raise AuditError(say.code_taken(name, code))
            checks[code], places[code] = _as_check(own), place
    return checks


class _Source(NamedTuple):
    name: str
    checks: list[OwnCheck]


@cache
def _installed() -> list[_Source]:
    return [_load(say.entry_point(entry.name, entry.value), entry.load) for entry in entry_points(group=ENTRY_POINTS)]


def _named(source: str) -> _Source:
    if not source.endswith(".py"):
        return _load(say.module(source), partial(_import_from, os.getcwd(), importlib.import_module, source))
    path = os.path.abspath(os.path.expanduser(source))
    if not os.path.isfile(path):
        raise AuditError(say.no_file(source))
    return _in_file(source, path, os.stat(path).st_mtime_ns)


@cache
def _in_file(source: str, path: str, _changed_at: int) -> _Source:
    """The file is run once, and again after an edit, as a notebook may analyse many times."""
    return _load(say.file(source), partial(_import_from, os.path.dirname(path), _run_file, path))


def _import_from(folder: str, load: Callable[[str], object], name: str) -> object:
    """Last on the path, so that its neighbours can be imported and none of them hides a library."""
    if folder not in sys.path:
        sys.path.append(folder)
    return load(name)


def _run_file(path: str) -> object:
    spec = importlib.util.spec_from_file_location(f"dupcrawl_checks_{len(sys.modules)}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _load(name: str, load: Callable[[], object]) -> _Source:
    try:
        loaded = load()
    except (Exception, SystemExit) as error:
        raise AuditError(say.cannot_load(name, _described(error))) from error
    found = [loaded] if isinstance(loaded, OwnCheck) else list(getattr(loaded, "__dict__", {}).values())
    found = [one for one in found if isinstance(one, OwnCheck)]
    if not found:
        raise AuditError(say.no_check(name))
    return _Source(name, found)


def _as_check(own: OwnCheck) -> Check:
    code = own.function.__name__
    description = inspect.getdoc(own.function) or code.replace("_", " ")
    cause = description.splitlines()[0].rstrip(".")

    def find(page: Page, site: Site) -> Iterator[Hit]:
        if not page.is_real or site.stop.cut_by:
            return
        try:
            detail = _evidence(own.function(_as_given(page, site)))
        except (Exception, SystemExit) as error:
            site.stop.cut_analysis(say.check_failed(code, page.url, _described(error)))
            return
        if detail:
            yield Hit(page.url, shortened(detail, _LONGEST_DETAIL))

    find.__name__, topic = code, Topic("Your own")
    # In a cause's wording, a bracket would begin the part for its subject.
    wording = cause.replace("[", "(").replace("]", ")")
    topic.check(About.PAGE, Severity(own.severity), Wording(wording, own.fix or say.DEFAULT_FIX))(find)
    return replace(topic.checks[0], own_text=own.text._replace(means=" ".join(description.split())))


def _evidence(result: object) -> str:
    parts = [result] if isinstance(result, str) or not isinstance(result, Iterable) else list(result)
    for part in parts:
        if part and not isinstance(part, str):
            raise TypeError(say.wrong_result(type(part).__name__))
    return " ".join(str(part) for part in parts if part)


def _as_given(page: Page, site: Site) -> CheckedPage:
    def text() -> str:
        with site.tools.texts:
            return site.tools.texts.text(page.id)

    def document() -> str:
        response = site.store.pages.response(page.id)
        if response is None or page.is_pdf:
            return ""
        if response.rendered is not None:
            return response.rendered.decode(errors="replace")
        return parsing.as_utf8(response.body, response.header("content-type")).decode(errors="replace")

    signals, kind, cluster = page.signals, site.get(Kinds)[page.id], site.get(Clusters).of(page.id)
    return CheckedPage(
        url=page.url,
        indexable=page.indexable,
        in_sitemap=page.in_sitemap,
        canonical=signals.canonical,
        title=signals.title,
        description=signals.description,
        heading=signals.heading,
        words=page.words,
        kind=kind.value if kind else None,
        keeper=site.pages.url(cluster.keeper) if cluster else None,
        _read_text=text,
        _read_html=document,
    )


def _described(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename != __file__ and "importlib" not in frame.filename]
    place = f" ({theirs[0].filename}, line {theirs[0].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"
