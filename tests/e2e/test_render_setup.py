"""Finding the browser, refusing early, and costing nothing where no page needs it."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from scrapy.settings import Settings

from dupcrawl.crawl.render.chromium import find_chromium
from dupcrawl.crawl.render.network import Resource, ResourceCache
from rendering import need_browser, shell, showing


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def assert_refused(site, audit, *phrases):
    assert [phrase for phrase in phrases if phrase not in audit.said] == []
    assert (site.requests, site.out.exists()) == ([], False)


def test_a_missing_extra_is_refused_with_its_install_command(site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['scrapy_playwright'] = None\n")
    assert_refused(
        site,
        site.audit(render="auto", env={"PYTHONPATH": str(tmp_path)}, forked=False, exits=2),
        'pip install ".[render]"',
    )


def test_a_missing_chromium_is_refused_with_its_install_command(site, tmp_path):
    need_browser()
    audit = site.audit(render="always", env={"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}, exits=2)
    assert_refused(site, audit, "playwright install", "DUPCRAWL_CHROMIUM")


@pytest.mark.parametrize("setting", ["DUPCRAWL_RENDER_PAGES=0", "DUPCRAWL_RENDER_TIMEOUT=soon", "DUPCRAWL_CHROMIUM=/"])
def test_a_bad_setting_is_refused(site, setting):
    need_browser()
    assert_refused(site, site.audit("-s", setting, render="auto", exits=2), setting.partition("=")[0])


def test_chromium_is_taken_from_the_setting_then_the_path_then_playwright(tmp_path, monkeypatch):
    installed = need_browser()
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with sync_playwright() as playwright:
        own = Path(playwright.chromium.executable_path)
    own.parent.mkdir(parents=True)
    program(own, f'PATH="{os.environ["PATH"]}" exec {installed["executable_path"]} "$@"')
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_chromium(Settings()) == {"channel": "chromium"}
    on_path, named = program(tmp_path / "google-chrome", ""), program(tmp_path / "mine", "")
    assert find_chromium(Settings()) == {"executable_path": str(on_path)}
    assert find_chromium(Settings({"DUPCRAWL_CHROMIUM": str(named)})) == {"executable_path": str(named)}


def test_a_chromium_that_does_not_start_ends_the_run_plainly(site, tmp_path):
    need_browser()
    site.serve("/page", shell(showing(1)))
    audit = site.audit("-s", f"DUPCRAWL_CHROMIUM={program(tmp_path / 'broken', 'exit 1')}", render="auto", exits=2)
    assert audit.written == set()
    assert "Chromium could not start" in audit.said
    assert "Traceback" not in audit.said


def audit_as_user(site, uid, complaint, *extra, exits=0):
    """With a Chromium that fails with `complaint` when asked for its sandbox. Also says whether each start asked."""
    starts, chromium = site.folder / "starts", need_browser()["executable_path"]
    script = f"""case "$*" in *--no-sandbox*) echo False >> {starts}; exec {chromium} "$@";; esac
        echo True >> {starts}; echo '{complaint}' >&2; exit 1"""
    site.serve("/page", shell(showing(1)))
    command = site.command("-s", f"DUPCRAWL_CHROMIUM={program(site.folder / 'browser', script)}", *extra, render="auto")
    as_user = f"import os; from scrapy.cmdline import execute; os.geteuid = lambda: {uid}; execute()"
    return site.audit_with([sys.executable, "-c", as_user, *command[3:]], exits=exits), starts.read_text().split()


@pytest.mark.parametrize(
    ("uid", "complaint", "starts", "why"),
    [
        (1000, "No usable sandbox! Update your kernel.", ["True", "False"], "this system does not allow"),
        (1000, "[7:7:0101/1.2:FATAL:setuid_sandbox_host.cc:166] Aborting.", ["True", "False"], "does not allow"),
        (0, "", ["False"], "as root"),
    ],
)
def test_the_summary_says_when_the_sandbox_had_to_go(site, uid, complaint, starts, why):
    audit, started = audit_as_user(site, uid, complaint)
    (note,) = audit.summary["notes"]
    assert (started, "without its sandbox" in note, why in note, note in audit.said) == (starts, True, True, True)


def test_the_sandbox_stays_when_something_else_is_wrong(site):
    audit, started = audit_as_user(site, 1000, "error while loading shared libraries: libnss3.so", exits=2)
    assert started == ["True"]
    assert "could not start (error while loading shared libraries: libnss3.so)" in audit.said


def test_a_sandbox_that_the_user_demands_is_never_dropped(site):
    demand = '-sPLAYWRIGHT_LAUNCH_OPTIONS={"chromium_sandbox": true}'
    audit, started = audit_as_user(site, 1000, "No usable sandbox!", demand, exits=2)
    assert (started, "sandbox" in audit.said) == (["True"], True)


def test_auto_does_not_even_import_playwright_for_a_site_without_shells(site):
    need_browser()
    site.add_unique()
    audit = site.audit(render="auto", env={"PYTHONPROFILEIMPORTTIME": "1"}, forked=False)
    assert {row["rendered"].lower() for row in audit.pages.values()} == {"false"}
    assert "dupcrawl.crawl.render.chromium" in audit.said
    assert "playwright" not in audit.said


def test_the_cache_drops_what_was_used_longest_ago():
    cache, resource = ResourceCache(room=1500), Resource.of(200, [], b"x" * 300)
    for key in "ab":
        cache.offer(key, resource)
    cache.get("a")
    cache.offer("c", resource)
    cache.offer("too large", Resource.of(200, [], b"x" * 1500))
    assert [cache.get(key) for key in ("a", "b", "c", "too large")] == [resource, None, resource, None]
