"""`compare` gives every known old URL a row, and deploys only what is sure or was decided."""

import csv
from types import SimpleNamespace

import pytest

from dupcrawl.config.limits import Limits
from dupcrawl.migration.comparison import compared
from dupcrawl.migration.outputs import summary_of, write_outputs
from dupcrawl.migration.totals import Totals
from dupcrawl.model.errors import AuditError
from dupcrawl.model.redirects import ListedRedirect
from dupcrawl.model.work import NO_PROGRESS
from sites import markup, prose
from stored import NOINDEX, ORIGIN, Audited, absolute, page, raw, redirect, short

STAYS = {"/stays": page(prose("stays"))}


def linking(name, *paths):
    return page(markup(prose(name)) + "".join(f'<a href="{path}">more</a>' for path in paths))


def file(content):
    return raw(b"%PDF-1.4 " + content, content_type="application/pdf")


class Migration:
    def __init__(self, folder, old, new, old_list=None, new_list=None, **of_the_new_audit):
        self.folder, self.out = folder, folder / "moves"
        self.audits = [Audited(STAYS | old), Audited(STAYS | new, **of_the_new_audit)]
        for audit, listed in zip(self.audits, (old_list, new_list), strict=True):
            entries = [ListedRedirect(*map(absolute, (one, to, to)), "") for one, to in (listed or {}).items()]
            audit.site.store.save_redirects(entries)
            audit.site.store.commit()

    def compare(self, **arguments):
        """An argument with a line break is a file's content."""
        for name, value in arguments.items():
            if "\n" in str(value):
                (self.folder / f"{name}.csv").write_text(value)
                arguments[name] = str(self.folder / f"{name}.csv")
        folders = [audit.folder for audit in self.audits]
        with compared(folders, arguments | {"out": str(self.out)}, Limits(workers=0), NO_PROGRESS) as comparison:
            totals = Totals.of(comparison, None)
            write_outputs(comparison, totals)
            said = [line.plain for line in summary_of(comparison, totals)]
        rows = {short(row["old_url"]): row for row in self._table("moves")}
        told = {
            path: (row["was"], short(row["new_url"]), row["outcome"], row["confidence"]) for path, row in rows.items()
        }
        redirects = {short(row["from"]): short(row["to"]) for row in self._table("redirects")}
        return SimpleNamespace(rows=rows, told=told, redirects=redirects, totals=totals, said=said)

    def _table(self, name):
        with (self.out / f"{name}.csv").open(encoding="utf-8-sig", newline="") as lines:
            return list(csv.DictReader(lines))


def copy_of(found, changes=None):
    rows = [row | (changes or {}).get(path, {}) for path, row in found.rows.items()]
    return "".join(";".join(cells) + "\n" for cells in (rows[0], *(row.values() for row in rows)))


def test_each_kind_of_old_url_follows_the_page_that_it_led_to(tmp_path):
    old = {
        "/a": linking("a", "/unread", "/logout", "/a?sort=price", "/files/terms.docx"),
        "/first": redirect("/second"),
        "/second": redirect("/a"),
        "/offer": redirect("/a", 302),
        "/partner": redirect("https://partner.example/"),
        "/loop": redirect("/loop"),
        "/print/a": page(prose("a"), "/a"),
        "/misnamed": page(prose("misnamed"), "/stays"),
        "/stays?sort=1": page(prose("stays"), "/stays"),
        "/hidden": page(prose("hidden"), head=NOINDEX),
        "/failing": raw(status=500),
    }
    new = {"/b": page(prose("a")), "/c": page(prose("misnamed")), "/d": page(prose("hidden"), head=NOINDEX)}
    traffic = "Page,Clicks\n/landing,5\n/a/,7\n/reset?token=abc123,1\n/?add-to-cart=7,1\n"
    found = Migration(tmp_path, old, new).compare(traffic=traffic)
    unknown = ("unread", "", "unknown", "review")
    assert found.told == {
        "/stays": ("page", "/stays", "kept", "sure"),
        "/a": ("page", "/b", "moved", "sure"),
        "/a/": ("unread", "/b", "moved", "sure"),
        "/first": ("redirect", "/b", "moved", "sure"),
        "/second": ("redirect", "/b", "moved", "sure"),
        "/offer": ("redirect", "/b", "moved", "review"),
        "/partner": ("redirect", "https://partner.example/", "moved", "sure"),
        "/loop": ("redirect", "", "unknown", "review"),
        "/print/a": ("canonicalised", "/b", "moved", "sure"),
        "/misnamed": ("canonicalised", "/c", "moved", "sure"),
        "/stays?sort=1": ("canonicalised", "/stays?sort=1", "kept", "sure"),
        "/hidden": ("noindex", "/d", "moved", "sure"),
        "/files/terms.docx": ("file", "", "unknown", "review"),
        **dict.fromkeys(("/failing", "/unread", "/landing"), unknown),
    }
    assert found.redirects == {path: to for path, (_, to, *rest) in found.told.items() if rest == ["moved", "sure"]}


def test_a_file_is_sure_by_its_bytes_and_suggested_by_its_name(tmp_path):
    old = {"/f/a.pdf": file(b"one"), "/2023/report.pdf": file(b"two"), "/f/stays.pdf": file(b"three")}
    new = {"/g/renamed.pdf": file(b"one"), "/2024/report.pdf": file(b"other"), "/f/stays.pdf": file(b"changed")}
    found = Migration(tmp_path, old, new).compare()
    assert [found.told[path] for path in old] == [
        ("file", "/g/renamed.pdf", "moved", "sure"),
        ("file", "/2024/report.pdf", "moved", "review"),
        ("file", "/f/stays.pdf", "kept", "sure"),
    ]


def test_listed_redirects_go_straight_to_their_new_end(tmp_path):
    old, new = {"/a": page(prose("a"))}, {"/b": linking("a", "/1")}
    migration = Migration(tmp_path, old, new, {"/1": "/a", "/2": "/stays", "/b": "/a"}, {"/3": "/b"})
    found = migration.compare(redirects="from,to\n/4,/1\n", server="nginx")
    assert found.redirects == dict.fromkeys(("/a", "/1", "/3", "/4"), "/b") | {"/2": "/stays"}
    assert {found.rows[path]["was"] for path in ("/1", "/2", "/3", "/4")} == {"redirect"}


def test_a_redirect_stays_while_its_target_is_under_review(tmp_path):
    migration = Migration(tmp_path, {"/a": page(prose("a"))}, {"/b": linking("a", "/a")}, {"/1": "/a"})
    found = migration.compare()
    assert (found.told["/a"], found.redirects) == (("page", "/b", "moved", "review"), {"/1": "/a"})
    confirmed = migration.compare(overrides=copy_of(found, {"/a": {"confidence": "confirmed"}}))
    assert confirmed.redirects == {"/a": "/b", "/1": "/b"}


def test_a_listed_redirect_hides_no_new_page_but_a_copy(tmp_path):
    new = {"/own": page(prose("own")), "/copy": page(prose("stays"))}
    found = Migration(tmp_path, {}, new, {"/own": "/stays", "/copy": "/stays"}).compare()
    assert (found.redirects, found.totals.to_review) == ({"/copy": "/stays"}, 2)


def test_a_file_of_the_new_build_is_not_redirected_unasked(tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "build/a.html").write_text("<html>")
    old, new = {"/a.html": page(prose("a"))}, {"/b": page(prose("a"))}
    found = Migration(tmp_path, old, new, fetch_from=str(tmp_path / "build")).compare()
    assert (found.redirects, found.rows["/a.html"]["confidence"]) == ({}, "review")


@pytest.mark.parametrize(
    ("changes", "redirects"),
    [
        ({}, {"/sure": "/c"}),
        ({"/a": {"note": "ask the editors", "confidence": ""}}, {"/sure": "/c"}),
        ({"/a": {"fingerprint": ""}}, {"/sure": "/c"}),
        ({"/a": {"confidence": "Sure"}}, {"/a": "/b", "/sure": "/c"}),
        ({"/a": {"new_url": "/stays"}}, {"/a": "/stays", "/sure": "/c"}),
        ({"/sure": {"confidence": "review"}}, {}),
    ],
)
def test_only_an_edit_decides_a_row_and_it_lasts_through_a_second_copy(tmp_path, changes, redirects):
    old = {"/a": page(prose("a")), "/sure": page(prose("c"))}
    migration = Migration(tmp_path, old, {"/b": linking("a", "/a"), "/c": page(prose("c"))})
    found = migration.compare(overrides=copy_of(migration.compare(), changes))
    assert found.redirects == redirects == migration.compare(overrides=copy_of(found)).redirects


def test_an_unedited_row_of_an_outdated_copy_decides_nothing(tmp_path):
    old = {"/a": page(prose("a"))}
    copy = copy_of(Migration(tmp_path, old, {"/draft": linking("a", "/a")}).compare())
    found = Migration(tmp_path, old, {"/final": linking("a", "/a"), "/draft": page(prose("x"))}).compare(overrides=copy)
    assert (found.told["/a"], found.redirects) == (("page", "/final", "moved", "review"), {})
    assert "outdated suggestion" in " ".join(found.said)


def test_no_confirmation_hides_the_successor_of_another_page(tmp_path):
    old, new = ({f"/ch{n + shift}": page(prose(n)) for n in (1, 2)} for shift in (0, 1))
    found = Migration(tmp_path, old, new).compare(overrides="old_url,new_url\n/ch1,/ch2\n/ch2,/ch3\n")
    assert found.redirects == {"/ch1": "/ch2"}


def test_overrides_that_form_a_loop_are_refused(tmp_path):
    pages = {"/a": page(prose("a"))}
    with pytest.raises(AuditError, match="loop"):
        Migration(tmp_path, pages, pages).compare(overrides="old_url,new_url\n/a,/stays\n/stays,/a\n")


def test_the_lost_home_page_and_the_clicks_come_first(tmp_path):
    migration = Migration(tmp_path, {"/": page(prose("home"))}, {})
    found = migration.compare(traffic="Page,Clicks\n/,100\n/stays,20\n/landing,3\n")
    assert found.said[0].startswith(f"The home page is lost: {ORIGIN}/ ")
    assert found.said[1] == "123 clicks: 20 kept, 3 at risk, 100 lost"
    assert "<h1>The home page is lost" in (migration.out / "report.html").read_text()


def test_verifying_keeps_a_row_held_back(tmp_path):
    migration = Migration(tmp_path, {"/a": page(prose("a"))}, {"/b": page(prose("a"))})
    held = migration.compare(overrides=copy_of(migration.compare(), {"/a": {"confidence": "review"}}))
    verified = migration.compare(verify=True)
    assert (held.redirects, verified.redirects, verified.rows) == ({}, {}, held.rows)


def test_verifying_remembers_what_was_deployed_and_takes_nothing_from_it(tmp_path):
    migration = Migration(tmp_path, {path: page(prose(path)) for path in ("/a", "/gone")}, {})
    files = {"traffic": "Page,Clicks\n/gone,9\n", "redirects": "from,to\n/1,/stays\n"}
    deployed = migration.compare(overrides="old_url,new_url\n/a,/stays\n/gone,\n", server="nginx", **files)
    rules = (migration.out / "plan/nginx-http.conf").read_bytes()
    assert migration.compare(verify=True).rows == deployed.rows
    other = migration.compare(verify=True, overrides="old_url,new_url\n/a,\n", server="nginx")
    assert (other.redirects, (migration.out / "plan/nginx-http.conf").read_bytes()) == (deployed.redirects, rules)
    assert "lacks 2 redirects" in " ".join(migration.compare().said)


def test_verifying_leaves_a_row_under_review_whose_old_redirect_is_deployed(tmp_path):
    old, new = {"/x": redirect("/a"), "/a": page(prose("a"))}, {"/a": page(prose("other")), "/b": page(prose("a"))}
    migration = Migration(tmp_path, old, new)
    before = migration.compare()
    after = migration.compare(verify=True)
    assert before.told["/x"][-1] == "review" and (after.told["/x"], after.redirects) == (
        before.told["/x"],
        before.redirects,
    )
