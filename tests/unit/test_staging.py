"""Optional files and sub-folders are published with the rest, or not at all."""

import os

import pytest

from dupcrawl.model.errors import AuditError
from dupcrawl.report import last_verdict
from dupcrawl.report.own_files import LEDGER
from dupcrawl.report.staging import Staging

NAMES = ("summary.json", "plan/rules.conf", "plan/part-*.xml")
EARLIER = dict.fromkeys(("summary.json", "plan/rules.conf", "plan/part-1.xml", "plan/part-12.xml"), "old")
USERS_OWN = dict.fromkeys(("plan/part-1-edited.xml", "plan/notes.txt", "plan/part-7.xml"), "mine")


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def published(folder, files):
    staging = Staging(folder, replacing=NAMES)
    for name, text in files.items():
        with staging.open(name) as file:
            file.write(text)
    staging.publish()


def held(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != LEDGER)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def drafted(folder, *names):
    staging = Staging(folder, replacing=NAMES)
    for name in names:
        with staging.open(name) as file:
            file.write("new")
    return staging


def test_files_that_are_not_written_again_go(tmp_path):
    published(tmp_path, EARLIER)
    put(tmp_path, USERS_OWN)
    drafted(tmp_path, "summary.json", "plan/part-1.xml").publish()
    assert held(tmp_path) == {"summary.json": "new", "plan/part-1.xml": "new"} | USERS_OWN


def test_no_empty_folder_stays(tmp_path):
    drafted(tmp_path, "plan/rules.conf").discard()
    assert os.listdir(tmp_path) == []
    published(tmp_path, EARLIER)
    drafted(tmp_path, "summary.json").publish()
    assert sorted(os.listdir(tmp_path)) == [LEDGER, "summary.json"]


@pytest.mark.parametrize("locked", ["summary.json", "plan/part-12.xml"])
def test_a_failure_puts_removed_files_back(tmp_path, monkeypatch, locked):
    def refuse_one(source, target, replace=os.replace):
        if source == tmp_path / locked:
            raise PermissionError(13, "In use")
        replace(source, target)

    published(tmp_path, EARLIER)
    staging = drafted(tmp_path, "plan/part-2.xml", "summary.json")
    monkeypatch.setattr(os, "replace", refuse_one)
    with pytest.raises(AuditError, match=locked):
        staging.publish()
    staging.discard()
    assert held(tmp_path) == EARLIER


def test_the_last_verdict_has_its_sub_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(last_verdict, "FILES", NAMES)
    outputs = EARLIER | {"summary.json": '{"complete": true}'}
    published(tmp_path, outputs)
    put(tmp_path, USERS_OWN)
    last_verdict.keep_last_verdict(tmp_path)
    assert held(tmp_path / "last-verdict") == outputs
    last_verdict.drop_last_verdict(tmp_path)
    assert sorted(os.listdir(tmp_path)) == [LEDGER, "plan", "summary.json"]


def test_a_file_of_the_users_is_not_written_over(tmp_path):
    put(tmp_path, USERS_OWN)
    with pytest.raises(AuditError, match=r"part-7\.xml was not written by dupcrawl"):
        drafted(tmp_path, "plan/part-7.xml")
    assert held(tmp_path) == USERS_OWN


def test_every_edit_of_an_output_is_kept(tmp_path):
    published(tmp_path, EARLIER)
    put(tmp_path, {"plan/part-1.xml": "no longer written"})
    for edit in ("first", "second"):
        put(tmp_path, {"plan/rules.conf": edit})
        drafted(tmp_path, "plan/rules.conf").publish()
    assert held(tmp_path / "plan") == {
        "rules.conf": "new",
        "rules.edited-1.conf": "first",
        "rules.edited-2.conf": "second",
        "part-1.xml": "no longer written",
    }
