"""The project installed outside the checkout, and the examples that install it."""

import os
import re
import shutil
import sys

import pytest
import yaml

from dupcrawl import __version__
from hosts import BIN, source_copy
from manual import blocks
from sites import PROJECT, html_page, prose, run, urlset


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a site's checkout. pip installs into a folder of its own, from no index."""
    source, installed, checkout = source_copy(tmp_path / "source"), tmp_path / "installed", tmp_path / "checkout"
    shutil.copytree(PROJECT / "examples", source / "examples")
    (checkout / "public").mkdir(parents=True)
    for name in "ab":
        (checkout / f"public/{name}.html").write_text(html_page(["Lorem", "ipsum", *prose(1)]))
    (checkout / "public/sitemap.xml").write_text(urlset(f"https://x.example/{name}" for name in "ab"))
    # pip reads a 0 in this variable as the switch being given.
    pip = {"PIP_TARGET": installed, "PIP_NO_DEPS": 1, "PIP_NO_INDEX": 1, "PIP_NO_BUILD_ISOLATION": 0, "PIP_COMPILE": 0}
    paths = {"PYTHONPATH": installed, "PATH": f"{installed}/bin:{BIN}:{os.environ['PATH']}", "SOURCE": source}

    def run_script(script, **variables):
        env = {name: str(value) for name, value in (pip | paths | variables).items()}
        return run(["bash", "-eo", "pipefail", "-c", script], cwd=checkout, env=env)

    return run_script


def assert_the_api_and_a_plugin_work(shell, tmp_path):
    assert shell('python -m pip install --quiet "$SOURCE/examples/plugin"').returncode == 0
    code = "import dupcrawl; print(dupcrawl.__file__, dupcrawl.run(fetch_from='public').summary['codes'])"
    said = shell(f'python -c "{code}"').stdout
    assert said.startswith(str(tmp_path / "installed")) and "'my_placeholder_text': 2" in said


def test_from_a_wheel(shell, tmp_path):
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    assert run([sys.executable, "-c", build], cwd=tmp_path / "source").returncode == 0
    said = shell('python -m pip install --quiet "$SOURCE"/dist/*.whl; dupcrawl --version').stdout
    assert said == f"dupcrawl {__version__}\n"
    files = {file.relative_to(PROJECT) for file in (PROJECT / "dupcrawl").rglob("*.*") if file.suffix != ".pyc"}
    assert {file for file in files if not (tmp_path / "installed" / file).exists()} == set()
    assert_the_api_and_a_plugin_work(shell, tmp_path)


def test_from_a_git_url_in_the_gitlab_job(shell, tmp_path):
    commit = 'cd "$SOURCE"; git init -q; git add .; git -c user.name=test -c user.email=test@x.example commit -qm All'
    assert shell(commit).returncode == 0
    (job,) = yaml.safe_load((PROJECT / "examples/gitlab/dupcrawl.yml").read_text()).values()
    assert shell("\n".join(job["script"]), DUPCRAWL_REPOSITORY=(tmp_path / "source").as_uri()).returncode == 1
    kept = [*job["artifacts"]["paths"], *job["artifacts"]["reports"].values()]
    assert [name for name in kept if not (tmp_path / "checkout" / name).is_file()] == []
    assert_the_api_and_a_plugin_work(shell, tmp_path)


def test_the_github_action_as_the_docs_use_it(shell, tmp_path):
    (workflow,) = (yaml.safe_load(code) for language, code in blocks("ci.md") if language == "yaml")
    use = workflow["jobs"]["audit"]["steps"][-1]
    folder = tmp_path / "source" / use["uses"].removeprefix("OWNER/dupcrawl/").partition("@")[0]
    action = yaml.safe_load((folder / "action.yml").read_text())
    assert use["with"].keys() <= action["inputs"].keys()
    inputs = {name: one["default"] for name, one in action["inputs"].items()} | use["with"]

    def filled(text):
        return re.sub(r"\$\{\{ inputs\.([\w-]+) }}", lambda name: inputs[name[1]], text)

    def outputs():
        return dict(line.split("=") for line in (tmp_path / "out").read_text().splitlines())

    runner = {"GITHUB_ACTION_PATH": folder, "GITHUB_OUTPUT": tmp_path / "out", "GITHUB_STEP_SUMMARY": tmp_path / "md"}
    steps = action["runs"]["steps"]
    codes = [
        shell(step["run"], **runner, **{name: filled(text) for name, text in step.get("env", {}).items()}).returncode
        for step in steps
        if "run" in step
    ]
    first = outputs()
    assert (codes, first["exit-code"], first["category"]) == ([0, 1, 0], "1", "dupcrawl-x.example-audit")
    shell(steps[-3]["run"], **runner, OUT="audit")
    assert outputs()["category"] == first["category"] and outputs()["artifact"] != first["artifact"]
    assert steps[-1]["with"]["name"] == "${{ steps.names.outputs.artifact }}"
    assert "unresolved_duplicate" in (tmp_path / "md").read_text()
    assert (tmp_path / "checkout" / filled(steps[-2]["with"]["sarif_file"])).is_file()
