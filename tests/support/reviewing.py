"""What a reader does in the report's review queue."""

import csv
import io
import shlex


def asked(tab):
    return tab.inner_text(".question h2")


def progress(tab):
    return tab.inner_text(".progress b")


def tab_to(tab, selector):
    """Moves the focus with the Tab key alone."""
    tab.wait_for_selector(selector)
    for _ in range(60):
        if tab.locator(selector).first.evaluate("control => control === document.activeElement"):
            return
        tab.keyboard.press("Tab")
    raise AssertionError(f"The keyboard does not reach {selector}.")


def is_cut_off(tab):
    """Whether the page scrolls sideways, or a card hides some of its content."""
    return tab.evaluate("""() => [document.documentElement, ...document.querySelectorAll("#view .card")]
      .some(box => box.scrollWidth > box.clientWidth + 1)""")


def saved(tab, act):
    """The name and the bytes of the file that `act` downloads."""
    with tab.expect_download() as download:
        act()
    return download.value.suggested_filename, download.value.path().read_bytes()


def rows_in(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def shown_command(tab):
    return shlex.split(tab.inner_text(".to-paste code"))
