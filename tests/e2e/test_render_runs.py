"""Hangs, crashes, signals and repeated runs."""

import contextlib
import os
import signal
import threading
import time

import psutil
import pytest

from rendering import need_browser, shell, showing, text_of
from sites import Answer, Running, html_page, prose


@pytest.fixture(autouse=True)
def _browser():
    need_browser()


def started(site, *extra):
    return Running(site, site.command(*extra, render="auto", include_text=True))


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def descendants(process, mark=""):
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            found += [child] * (mark in " ".join(child.cmdline()))
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_page_that_hangs_costs_a_finding_and_not_the_audit(site):
    released = threading.Event()
    site.serve("/never", lambda _: released.wait(100) and None, listed=False)
    site.serve("/spinning-shell", shell("for (;;);"))
    site.serve("/spinning-page", Answer(html_page(prose(1), "<script>for (;;);</script>")))
    site.serve("/waiting", shell(f"{showing(2)} for (let i = 0; i < 20; i++) fetch('/never')"))
    site.serve("/sound", shell(f"await fetch('/sitemap.xml'); {showing(3)}"))
    site.serve("/blocked", Answer(html_page(prose(4), "<script src='/never'></script>")))
    audit = site.audit("-s", "DUPCRAWL_RENDER_TIMEOUT=10", render="always", include_text=True)
    released.set()
    assert "hung the browser" in audit.findings["needs_javascript", "/spinning-shell"]["detail"]
    assert "hung the browser" in audit.findings["render_incomplete", "/spinning-page"]["detail"]
    assert "/never (no " in audit.findings["render_incomplete", "/waiting"]["detail"]
    assert "still loading" in audit.findings["render_incomplete", "/blocked"]["detail"]
    assert (text_of(audit, "/spinning-page"), text_of(audit, "/blocked")) == (prose(1), prose(4))
    assert (text_of(audit, "/waiting"), text_of(audit, "/sound")) == (prose(2, 80), prose(3, 80))


def test_a_page_goes_on_without_a_third_party_that_hangs(site, other_site):
    released = threading.Event()
    other_site.serve("/never", lambda _: released.wait(100) and None)
    site.serve("/page", shell(showing(1), f"<script src='{other_site.url('/never')}'></script>"))
    audit = site.audit(render="auto", include_text=True)
    released.set()
    assert text_of(audit, "/page") == prose(1, 80)


@pytest.mark.parametrize("victim", ["--type=renderer", "--remote-debugging-pipe", "run-driver"])
def test_a_crash_is_tried_again_and_a_second_one_costs_a_finding(site, victim):
    def crash(_):
        if len(site.asked("/crash")) <= 3:
            for child in descendants(process, victim):
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
        return Answer()

    site.serve("/crash", crash, listed=False)
    for number in range(2):
        site.serve(f"/page-{number}", shell(f"await fetch('/crash'); {showing(1)}"))
    with started(site, "-s", "DUPCRAWL_RENDER_PAGES=1") as process:
        audit = process.finished()
    (failed,) = [row for (code, _), row in audit.findings.items() if code == "needs_javascript"]
    assert "The browser failed on the page twice" in failed["detail"]
    assert [row["text"].split() for path, row in audit.pages.items() if path != failed["url"]] == [prose(1, 80)]


@pytest.mark.parametrize(
    "signals", [[signal.SIGTERM], [signal.SIGINT, signal.SIGINT], [signal.SIGKILL]], ids=["term", "two ctrl-c", "kill"]
)
def test_no_browser_process_outlives_the_run(site, signals):
    site.serve("/spinning", shell("await fetch('/running'); for (;;);"))
    with started(site) as process:
        wait_for(lambda: site.asked("/running"))
        assert descendants(process, "--type=renderer")
        children = descendants(process)
        for number in signals:
            # A terminal sends Ctrl-C to the whole group.
            (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
            time.sleep(0.02)
        assert process.wait(90) in (2, -signal.SIGKILL)
        wait_for(lambda: not any(map(is_alive, children)))


def test_pages_that_wait_for_the_browser_hold_the_crawl_back_and_stay_queued_on_ctrl_c(site):
    endless = shell("await fetch('/running'); setInterval(() => fetch('/tick') && show(Math.random()), 200)")

    def once_the_browser_runs(_):
        wait_for(lambda: site.asked("/running"))
        return endless

    for number in range(500):
        site.serve(f"/page-{number:03}", endless if number < 40 else once_the_browser_runs)
    with started(site, "-s", "DUPCRAWL_RENDER_TIMEOUT=1000", "-s", "CONCURRENT_REQUESTS=4") as process:
        wait_for(lambda: len(site.asked("/running")) >= 4 and len(site.asked("/tick")) >= 60)
        children = descendants(process)
        os.killpg(process.pid, signal.SIGINT)
        audit = process.finished(exits=2)
    assert audit.pages == {}
    assert "resume=true" in audit.said
    assert len(site.asked("/running")) == 4
    assert sum(path.startswith("/page-") for path, _ in site.requests) < 60
    assert not any(map(is_alive, children))


def test_a_resumed_run_inherits_rendering(site, tmp_path):
    site.serve("/page", shell("await fetch('/running'); setInterval(() => show(Math.random()), 50)"))
    with started(site) as process:
        wait_for(lambda: site.asked("/running"))
        process.send_signal(signal.SIGTERM)
        process.finished(exits=2)
    refused = site.audit("-s", f"DUPCRAWL_CHROMIUM={tmp_path / 'gone'}", resume=True, exits=2)
    assert "needs Chromium" in refused.said
    site.serve("/page", shell(showing(1)))
    assert text_of(site.audit(resume=True), "/page") == prose(1, 80)


def test_a_304_on_the_shell_does_not_stand_for_the_rendered_text(site):
    def conditional(request):
        page = shell("show(await (await fetch('/text')).text())").body
        return Answer("", 304) if request.headers["If-None-Match"] else Answer(page, headers={"ETag": '"same"'})

    site.add_unique(1)
    site.serve("/page", conditional)
    assert site.audit().issues("/page") == {"needs_javascript"}
    for text in ("first text", "second text"):
        site.serve_file("/text", text)
        assert site.audit(render="auto", include_text=True).pages["/page"]["text"] == text
    # A short page whose text has changed gets a second look.
    assert [headers["If-None-Match"] for headers in site.asked("/page")] == [None, '"same"', None, None]
    assert site.audit().issues("/page") == {"needs_javascript"}


def test_waiting_for_download_delay_does_not_use_up_the_timeout(site):
    site.serve_file("/part", "")
    site.serve("/page", shell(f"for (let i = 0; i < 12; i++) await fetch('/part'); {showing(1)}"))
    settings = ("DOWNLOAD_DELAY=1", "DOWNLOAD_DELAY_JITTER=0", "DUPCRAWL_RENDER_TIMEOUT=8")
    audit = site.audit(*(f"-s{setting}" for setting in settings), render="auto", include_text=True)
    assert (text_of(audit, "/page"), audit.issues("/page")) == (prose(1, 80), set())


def test_what_was_not_rendered_whole_is_not_fixed(site):
    site.serve("/a", shell(showing("same")))
    site.serve("/b", shell(f"if ((await fetch('/api')).ok) {{ {showing('same')} }} else {{ show('Try again later') }}"))
    site.serve_file("/api", "fine")
    adds_canonical = "document.head.insertAdjacentHTML('beforeend', `<link rel=canonical href=${location}>`)"
    site.add("/c", prose("c"), head=f"<script>{adds_canonical}</script>")
    first = site.audit(render="always", ignore="no_canonical", exits=1)
    assert set(first.findings) == {("unresolved_duplicate", "/b"), ("canonical_changed_by_js", "/c")}
    site.serve("/api", Answer(status=500), listed=False)
    second = site.audit(render="auto", ignore="no_canonical")
    assert (second.summary["fixed"], second.summary["not_rechecked"]) == (0, 2)
