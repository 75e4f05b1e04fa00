from pathlib import Path

import pytest

from dupcrawl.messages import verdict
from dupcrawl.report.hints import without_hints

EXAMPLE = "No real page could be read. For example https://shop.example/DOWNLOAD_AREA."


@pytest.mark.parametrize("advice", [verdict.RENDER, *verdict.ADVICE.values()])
def test_advice_about_settings_is_parted_from_the_problem(advice):
    problem, hints = without_hints(f"{EXAMPLE} {advice}")
    assert (problem, " ".join(hints).replace("`", "")) == (EXAMPLE, advice)


def test_a_cut_run_tells_only_its_operator_how_to_go_on():
    problem, (hint,) = without_hints(verdict.crawl_cut("a signal", 3, Path("audits/shop")))
    assert problem.endswith("are incomplete.")
    assert hint.endswith("out=audits/shop")
