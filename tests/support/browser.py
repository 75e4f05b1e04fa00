"""Headless Chromium for tests of report.html."""

import contextlib
import csv
import io
import os
import shutil

import pytest

from dupcrawl.crawl.render.chromium import PROGRAMS

# Otherwise each tab also starts a spare renderer.
_THRIFTY = ["--process-per-site"]
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextlib.contextmanager
def chromium():
    lacking = pytest.fail if os.environ.get("CI") else pytest.skip
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        lacking("Chromium is not on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET + _THRIFTY)
        try:
            yield browser
        finally:
            browser.close()


@contextlib.contextmanager
def opened(browser, report, view="", **context):
    """A tab with the report in it. A script error, a dialog or any request to the network fails the test."""
    tab = browser.new_page(**{"viewport": {"width": 1440, "height": 900}, "offline": True} | context)
    tab.set_default_timeout(20_000)
    faults = []
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on("request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or faults.append(request.url))
    try:
        tab.goto(f"{report.as_uri()}#{view}")
        tab.wait_for_selector("#view h1")
        yield tab
    finally:
        tab.close()
        assert not faults, faults


def first_column(tab):
    return tab.locator("#view td.main .url").all_inner_texts()


def downloaded(tab):
    with tab.expect_download() as download:
        tab.click("text=Download CSV")
    content = download.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def following(tab, act):
    """Does what changes the address, and waits until the report has drawn it."""
    tab.evaluate("""() => {
      drawn = new Promise((done, fail) => {
        addEventListener("hashchange", () => done(), {once: true});
        setTimeout(fail, 60000, "The address did not change.");
      });
    }""")
    act()
    tab.evaluate("() => drawn")


def follow(tab, selector):
    following(tab, lambda: tab.click(selector))


def visit(tab, address):
    if tab.evaluate("location.hash") != f"#{address}":
        following(tab, lambda: tab.evaluate("address => { location.hash = address }", address))
