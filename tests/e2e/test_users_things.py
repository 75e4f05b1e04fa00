"""A run leaves the user's files alone, and keeps one site's configuration from another site."""

import json

import pytest

from dupcrawl.config.files import configured
from dupcrawl.model.errors import AuditError
from dupcrawl.report.own_files import LEDGER
from dupcrawl.servers.files import SERVER_FILES, SERVERS
from sites import Site, prose

OPTIONAL = ["junit.xml", "summary.md", "audit.xlsx", "findings.sarif", "codequality.json"]
OPTIONAL += [f"plan/{name}" for name in SERVER_FILES]
EVERYTHING = {"formats": "sarif,junit,codequality,markdown,xlsx", "server": ",".join(SERVERS)}
FILE = """url = "https://shop.example"
hosts = ["blog.shop.example"]
fetch_from = "https://stage.example"
auth = "stage:hunter2"
headers = {Cookie = "a=b"}
out = "audit"
content_css = "main"
min_words = 7
[settings]
DOWNLOAD_DELAY = 2
ROBOTSTXT_OBEY = false
"""


def put(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


def test_the_users_files_stay_and_are_never_written_over(site):
    site.add_unique(2)
    names = [*OPTIONAL, "plan/sitemap-1.xml", "last-verdict/junit.xml"]
    put(site.out, names)
    site.audit()
    site.audit(verb="analyze")
    site.requests.clear()
    assert "junit.xml was not written by dupcrawl" in site.audit(formats="junit", exits=2).said
    assert ({(site.out / name).read_text() for name in names}, site.requests) == ({"mine"}, [])


@pytest.mark.parametrize("has_ledger", [True, False])
def test_stale_outputs_go_also_from_a_folder_of_an_earlier_release(site, has_ledger):
    site.add_unique(2)
    site.add("/a.html", prose("a"))
    site.add("/a/index.html", prose("a"))
    site.add("/a/", prose("a"))
    site.audit(fail_on="never", **EVERYTHING)
    assert all((site.out / name).exists() for name in OPTIONAL)
    put(site.out, ["plan/sitemap-1.xml"])
    if not has_ledger:
        (site.out / LEDGER).unlink()
    site.audit(fail_on="never")
    staying = {name for name in [*OPTIONAL, "plan/sitemap-1.xml"] if (site.out / name).exists()}
    assert staying == {"plan/sitemap-1.xml", *(f"plan/{name}" for name in SERVER_FILES)}
    assert list(site.out.rglob("*.edited-*")) == []


def test_answers_in_the_review_are_kept(site):
    site.add_unique(2)
    site.audit()
    put(site.out, ["plan/review.csv"])
    assert "is kept as plan/review.edited-1.csv" in site.audit().summary["notes"][-1]
    assert (site.out / "plan/review.edited-1.csv").read_text() == "mine"


def test_a_comparison_leaves_the_users_files_too(site):
    site.add_unique(2)
    site.audit()
    out = site.folder / "moves"
    put(out, ["plan/review.csv", "plan/vercel.json"])
    command = ("compare", str(site.out), str(site.out), "--out", str(out))
    site.dupcrawl(*command)
    (out / LEDGER).unlink()
    site.dupcrawl(*command)
    assert "review.csv was not written by dupcrawl" in site.dupcrawl(*command, "--server", "nginx", exits=2).said
    assert [file.read_text() for file in (out / "plan").iterdir()] == ["mine", "mine"]


def test_another_site_gets_no_login_and_a_folder_of_its_own(site):
    other = Site(site.folder)
    other.add_unique(2)
    (site.folder / "dupcrawl.toml").write_text(f'url = "{site.origin}"\nauth = "a:b"\nout = "audit"\n')
    try:
        audit = site.dupcrawl(other.origin, out=site.folder / f"audits/127.0.0.1_{other.port}")
    finally:
        other.close()
    assert {headers["Authorization"] for _, headers in other.requests} == {None}
    assert "from the file: auth, out" in audit.said and not site.out.exists()


@pytest.fixture
def taken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dupcrawl.toml").write_text(FILE)
    for name in ("shop", "rival"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "summary.json").write_text(json.dumps({"site": [f"{name}.example"]}))
        (tmp_path / f"{name}.txt").write_text(f"https://{name}.example/a")

    def keys(command="crawl", folders=(), **given):
        arguments, settings = configured(command, given, looks_for_a_file=True, folders=folders)
        return {*arguments, *settings} - {*given, "config"}

    return keys


@pytest.mark.parametrize(
    ("given", "is_own", "has_login"),
    [
        ({}, True, True),
        ({"url": "www.shop.example/posts.xml"}, True, True),
        ({"url": "blog.shop.example"}, True, True),
        ({"url_file": "shop.txt"}, True, True),
        ({"fetch_from": "https://pr-7.example"}, True, True),
        ({"url": "http://shop.example"}, True, False),
        ({"url": "shop.example rival.example"}, True, False),
        ({"url": "shop.example", "url_file": "rival.txt"}, True, False),
        ({"url_file": "https://lists.example/a.txt"}, True, False),
        ({"url": "stage.example"}, False, True),
        ({"url": "rival.example"}, False, False),
        ({"url": "shop.example:8443"}, False, False),
        ({"url_file": "rival.txt"}, False, False),
    ],
)
def test_what_a_crawl_takes_from_the_file(taken, given, is_own, has_login):
    expected = {"min_words", "DOWNLOAD_DELAY"} | ({"auth", "headers"} if has_login else set())
    if is_own:
        expected |= {"url", "hosts", "fetch_from", "out", "content_css", "ROBOTSTXT_OBEY"}
    assert taken(**given) == expected - set(given)


def test_commands_that_read_audits_go_by_their_site(taken):
    assert taken("analyze", out="rival") == taken("merge", ["rival"]) == {"min_words", "DOWNLOAD_DELAY"}
    assert {"content_css", "accept"} <= taken("analyze", out="shop")
    assert "auth" in taken("compare", ["rival", "shop"])
    assert "auth" not in taken("compare", ["shop", "rival"])
    assert "auth" not in taken("compare", ["shop", "shop"], launch_url="https://rival.example")


def test_a_password_in_an_unclear_encoding_is_refused_and_not_shown(taken, tmp_path):
    (tmp_path / "dupcrawl.toml").write_text('auth = "me:čaj"', "cp1250")
    with pytest.raises(AuditError, match=r"not saved as UTF-8, so the letters in auth cannot"):
        taken()
