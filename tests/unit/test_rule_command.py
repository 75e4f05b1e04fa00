"""`dupcrawl rule` explains a code with no audit."""

import re
import subprocess
import sys

import pytest

from dupcrawl.checks import CHECKS
from dupcrawl.cli.rule import explain_rule
from dupcrawl.model.causes import CauseKind
from dupcrawl.model.errors import AuditError

OWN = '''
import dupcrawl

@dupcrawl.check(why="Shoppers leave.", before="<p>Tea</p>", after="<p>Tea, 4 €</p>", docs_url="https://wiki.example/p")
def my_no_price(page):
    """Products without a price.

    A price has a euro sign.
    """

@dupcrawl.check
def my_bare(page): ...
'''


@pytest.fixture(autouse=True)
def in_an_empty_project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


def test_the_list_has_every_code_and_kind_once():
    assert sorted(re.findall(r"^  (\w+) +\S", explain_rule([]), re.MULTILINE)) == sorted({*CHECKS, *CauseKind})


def test_a_code_is_explained_with_its_own_text_and_fix():
    for code, check in CHECKS.items():
        said = " ".join(explain_rule([code]).split())
        parts = (*check.text, check.fix.partition("[")[0])
        assert [part for part in parts if " ".join(part.split()) not in said] == []
        assert ".md" not in said


def test_a_kind_of_cause_is_explained_however_it_is_typed():
    said = explain_rule(["Trailing-Slash"])
    assert "Why it matters:" in said and "to-slash-or-not-to-slash" in said and "Before" not in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["canonical_chian"], "Did you mean canonical_chain?"),
        (["hreflang"], "Did you mean hreflang_no_return or "),
        (["orphan", "gated"], "one code"),
        (["--check", "x.py"], "--checks"),
        (["my_code", "--checks", "gone.py"], "gone.py"),
    ],
)
def test_a_mistake_is_named(words, message):
    with pytest.raises(AuditError, match=re.escape(message)):
        explain_rule(words)


def test_own_checks_are_explained_with_what_they_give(tmp_path):
    (tmp_path / "own.py").write_text(OWN, "utf-8")
    said = explain_rule(["my_no_price", "--checks", "own.py"])
    assert all(part in said for part in ("euro sign", "Shoppers leave.", "<p>Tea, 4 €</p>", "https://wiki.example/p"))
    (tmp_path / "dupcrawl.toml").write_text('url = "https://shop.example"\nchecks = ["own.py"]')
    assert "Why it matters" not in explain_rule(["my_bare"])
    assert "my_no_price" in explain_rule([])
    assert "my_no_price" not in explain_rule(["--no-config"])


def test_a_link_that_is_no_web_address_is_refused(tmp_path):
    (tmp_path / "own.py").write_text(OWN.replace("https://wiki.example/p", "javascript:go()"), "utf-8")
    with pytest.raises(AuditError, match="docs_url should begin"):
        explain_rule(["--checks", "own.py"])


def test_a_code_is_explained_without_loading_the_audit():
    script = "import sys; from dupcrawl.cli import main; main(); print({'scrapy', 'numpy'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script, "rule", "orphan"], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("orphan (Links)") and done.stdout.endswith("set()\n")
