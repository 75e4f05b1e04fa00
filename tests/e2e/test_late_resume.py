"""A run that is resumed long after it was cut."""

import json
import shutil
import sqlite3
from contextlib import closing

from sites import markup, prose

NOINDEX = '<meta name="robots" content="noindex">'
CUT = ("-sCLOSESPIDER_PAGECOUNT=15", "-sCONCURRENT_REQUESTS=1")
HOUR = 3600


def let_hours_pass(site, hours):
    """Moves every time in the store back."""
    with closing(sqlite3.connect(site.out / "store.sqlite")) as store, store:
        store.execute(
            "UPDATE meta SET key = printf('read at %012d', substr(key, 9) - ?) WHERE key LIKE 'read at %'",
            (hours * HOUR,),
        )
        record = json.loads(store.execute("SELECT record FROM runs WHERE record IS NOT NULL").fetchone()[0])
        record |= {name: record[name] - hours * HOUR for name in ("began", "listed_at") if record[name]}
        store.execute("UPDATE runs SET record = ? WHERE record IS NOT NULL", (json.dumps(record),))


def read(audit):
    return set(audit.pages)


def test_a_late_resume_reads_the_site_as_it_is_now(site):
    site.add_unique(30)
    first = site.audit(*CUT, resume=True, exits=2)
    assert "a new one was started" in first.said
    for number in range(8):
        site.add(f"/unique-{number}", prose(f"unique {number}"), head=NOINDEX)
    site.listed.remove("/unique-1")
    site.add("/new", prose("new"))
    let_hours_pass(site, 7 * 24)
    resumed = site.audit(resume=True)
    assert resumed.tables == site.audit(out=site.folder / "unbroken").tables
    (note,) = resumed.summary["notes"]
    assert "was resumed" in note and "requested again" in note


def test_only_what_is_too_old_is_requested_again(site):
    site.add_unique(40)
    site.add("/linked", prose("linked"), listed=False)
    site.add("/unique-16", markup(prose("unique 16")) + "<a href=/linked>more</a>")
    old = read(site.audit(*CUT, follow_links=True, exits=2))
    let_hours_pass(site, 20)
    both = site.audit(*CUT, follow_links=True, resume=True, exits=2)
    fresh = read(both) - old
    assert "/unique-16" in fresh and "requested again" not in both.said
    let_hours_pass(site, 20)
    site.requests.clear()
    resumed = site.audit(follow_links=True, resume=True)
    assert {path for path in old | fresh if site.asked(path)} == old
    assert resumed.tables == site.audit(follow_links=True, out=site.folder / "unbroken").tables


def test_a_run_that_is_resumed_every_other_day_finishes_and_says_how_old_it_is(site):
    site.add_unique(30)
    for _ in range(3):
        site.audit(*CUT, resume=True, exits=2)
        let_hours_pass(site, 48)
    shutil.copytree(site.out, site.folder / "copy")
    last = site.audit(resume=True, out=site.folder / "copy")
    assert len(last.pages) == 30 and "may have changed by now" in last.said
    let_hours_pass(site, 24 * 30)
    assert "requested again" in site.audit(resume=True).said


def test_to_resume_an_old_finished_run_starts_a_new_one(site):
    site.add_unique()
    site.audit()
    site.add("/unique-0", prose("other"), head=NOINDEX)
    let_hours_pass(site, 48)
    again = site.audit(url=None, resume=True)
    assert ("sitemap_lists_noindex" in again.codes, len(again.table("history"))) == (True, 2)


def test_a_page_that_changes_after_the_cut_has_a_text_change(site):
    site.add_unique(30)
    site.audit()
    assert "/unique-0" in read(site.audit(*CUT, exits=2))
    site.add("/unique-0", prose("other"), "/unique-0")
    assert float(site.audit("-sDUPCRAWL_RESUME_MAX_AGE=0", resume=True).pages["/unique-0"]["text_change"]) > 0.5
