"""Every platform's data file is well formed, and its steps hang on causes that exist."""

import re
import tomllib

import pytest
from parsel import css2xpath

from dupcrawl.audit.steps import kinds_of
from dupcrawl.checks import CHECKS
from dupcrawl.config.options import parse_options
from dupcrawl.config.platforms import general_steps, known_platforms
from dupcrawl.model.causes import CauseKind
from dupcrawl.model.decisions import Action
from dupcrawl.model.errors import AuditError
from dupcrawl.model.platforms import Platform
from dupcrawl.model.response import KEPT_HEADERS
from sites import PROJECT

KINDS = {*CHECKS, *(kind.value for kind in CauseKind)}
STEPS = {word: platform.steps for word, platform in known_platforms().items()} | {"general": general_steps().steps}


@pytest.mark.parametrize("word", STEPS)
def test_steps_name_only_known_causes(word):
    assert {kind for step in STEPS[word] for kind in kinds_of(step)} - KINDS == set()
    assert word == "general" or all(step.causes and step.docs for step in STEPS[word])


@pytest.mark.parametrize("word", STEPS)
def test_steps_are_numbered_from_one(word):
    for step in STEPS[word]:
        numbers = re.findall(r"^(\d+)\. ", step.how, re.MULTILINE)
        assert numbers and numbers == [str(number + 1) for number in range(len(numbers))], step.how


@pytest.mark.parametrize("word", STEPS)
def test_a_step_for_a_canonical_or_a_question_never_speaks_of_a_redirect(word):
    steps = [step for step in STEPS[word] if {Action.CANONICAL, Action.ASK} & set(step.actions)]
    assert [step.how for step in steps if re.search("redirect|301", step.how, re.IGNORECASE)] == []


@pytest.mark.parametrize("word", known_platforms())
def test_signs_can_be_looked_for(word):
    platform = known_platforms()[word]
    assert platform.signs.model_fields_set - {"only_on_home_page"}
    assert set(platform.signs.headers) <= set(KEPT_HEADERS)
    assert all(map(css2xpath, platform.signs.elements))
    assert platform.plugin_of is None or known_platforms()[platform.plugin_of].plugin_of is None


def test_every_action_has_general_steps_for_any_cause():
    steps = [step for step in general_steps().steps if not step.causes]
    assert {action for step in steps for action in step.actions} == set(Action) - {Action.NONE}


def test_the_docs_list_every_platform_and_their_example_is_valid():
    listed = re.findall(r"^\| `(\w+)` \|", (PROJECT / "docs/platforms.md").read_text("utf-8"), re.MULTILINE)
    assert set(known_platforms()) <= set(listed)
    (example,) = re.findall(r"```\n(name.*?)```", (PROJECT / "docs/development.md").read_text("utf-8"), re.DOTALL)
    assert kinds_of(Platform.model_validate(tomllib.loads(example)).steps[0]) <= KINDS


@pytest.mark.parametrize(
    ("given", "problem"),
    [("wordpres", "Choose from docusaurus"), ("none,hugo", "give none alone"), ("yoast,ghost", "ghost and wordpress")],
)
def test_a_bad_platform_is_refused(given, problem):
    with pytest.raises(AuditError, match=problem):
        parse_options({"platform": given})
