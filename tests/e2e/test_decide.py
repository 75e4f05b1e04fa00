"""`decide`, and where the decisions are kept."""

import csv
import shutil

import pytest

from sites import prose

REDIRECT = "/guide-2024,redirect,/guide-2026,Superseded\n"


@pytest.fixture
def asked(site):
    site.add_unique()
    for year in (2024, 2026):
        site.add(f"/guide-{year}", prose("guide"), f"/guide-{year}", title=f"Guide {year}")
    site.add("/hidden", prose("hidden"), head='<meta name="robots" content="noindex">')
    site.audit(exits=1)
    return site


def decide(site, rows, *more, exits=1):
    (site.folder / "answers.csv").write_text(f"url,action,target,reason\n{rows}", "utf-8")
    return site.dupcrawl("decide", "--out", site.out, "answers.csv", *more, exits=exits)


def moves(audit):
    return {row["from"]: row["to"] for row in audit.table("redirects")}


def stored(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(line for line in file if not line.startswith("#")))


def test_a_review_file_from_a_spreadsheet_is_recorded_with_the_last_analysis_and_lasts(asked):
    asked.audit(verb="analyze", server="nginx", exits=1)
    rows = stored(asked.out / "plan/review.csv")
    with (asked.folder / "answers.csv").open("w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(row | {"action": f" {row['suggestion'].title()}"} for row in rows)
    asked.requests.clear()
    decided = asked.dupcrawl("decide", "--out", asked.out, "answers.csv", exits=1)
    assert (asked.requests, "Recorded 2 answers" in decided.said) == ([], True)
    assert "guide-2024" in (asked.out / "plan/nginx-http.conf").read_text()
    later = asked.audit(exits=1)
    assert (moves(later), stored(asked.out / "plan/review.csv")) == ({"/guide-2024": "/guide-2026"}, [])
    assert moves(decide(asked, "/guide-2024,forget\n")) == {}


def test_a_bad_row_is_refused_with_its_line_and_changes_nothing(asked):
    decide(asked, REDIRECT)
    before = {file: file.read_bytes() for file in asked.out.glob("*.csv")}
    for row, problem in (
        ("/guide-2026,redirect,/guide-2024", "would form a loop"),
        ("/unique-0,merge,/unique-1", '"merge" is not an action'),
        ("/unique-0,redirect,/uniqe-1", "is not a page of this audit"),
        ("/unique-0,canonical,/hidden", "because it is set to noindex"),
    ):
        said = " ".join(decide(asked, f"/unique-2,leave\n{row}\n", exits=2).said.split())
        assert "answers.csv, line 3" in said and problem in said
    assert before == {file: file.read_bytes() for file in asked.out.glob("*.csv")}


def test_a_teams_file_keeps_its_own_columns_and_applies_in_any_folder(asked):
    team = asked.folder / "team.csv"
    team.write_text("# Agreed with the client\nurl,action,owner\n/unique-0,leave,SEO\n")
    decide(asked, REDIRECT + "/unique-1,redirect,/unique-2,=Merged\n", "--decisions", "team.csv")
    assert team.read_text("utf-8-sig").startswith("# Agreed with the client")
    assert [(row["owner"], row["despite"], row["reason"]) for row in stored(team)] == [
        ("SEO", "", ""),
        ("", "", "Superseded"),
        ("", "other_text", "'=Merged"),
    ]
    expected = {"/guide-2024": "/guide-2026", "/unique-1": "/unique-2"}
    assert not (asked.out / "decisions.csv").exists() and moves(asked.audit(exits=1)) == expected
    shutil.rmtree(asked.out)
    asked.serve_file("/team.csv?key=secret", team.read_bytes(), "text/csv")
    assert moves(asked.audit(decisions=asked.url("/team.csv?key=secret"), exits=1)) == expected
    assert moves(asked.audit(verb="analyze", exits=1)) == expected
    assert b"key=secret" not in (asked.out / "store.sqlite").read_bytes()


def test_a_target_that_nothing_leads_to_any_more_is_requested(asked):
    decide(asked, REDIRECT)
    asked.listed.remove("/guide-2026")
    del asked.answers["/guide-2026"]
    for _ in range(3):
        audit = asked.audit()
        assert "decision_outdated" in audit.issues("/guide-2024") and "/guide-2024" not in moves(audit)


def test_a_page_that_was_decided_to_leave_the_index_is_not_reported_as_lost(asked):
    decide(asked, "/unique-0,noindex\n")
    for path in ("/unique-0", "/unique-1"):
        asked.add(path, prose(path), head='<meta name="robots" content="noindex">')
    assert {url for code, url in asked.audit(exits=1).findings if code == "became_non_indexable"} == {"/unique-1"}
