"""`auth`, `headers` and signed addresses: where they go, and that they are never kept."""

import base64
from contextlib import closing

import pytest

from certificates import self_signed
from dupcrawl.config.credentials import plain_hosts
from dupcrawl.config.inputs import check_can_be_read_again, load_url_list
from dupcrawl.config.options import parse_options
from dupcrawl.model.errors import AuditError
from sites import Answer, Site, prose, run

LOGIN = "zoë:hush:hush"
BASIC = f"Basic {base64.b64encode(LOGIN.encode()).decode()}"
WHO_ARE_YOU = Answer("Log in", 401, {"WWW-Authenticate": 'Basic realm="staging"'})


def lock(site, *open_paths):
    unlocked = site.answer_for

    def answer_for(path):
        return lambda request: (
            unlocked(path) if path in open_paths or request.headers["Authorization"] == BASIC else WHO_ARE_YOU
        )

    site.answer_for = answer_for


def everything_kept(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_a_login_is_sent_asked_for_again_and_never_kept(site):
    site.add_unique(12)
    lock(site)
    cut = site.audit("-sCLOSESPIDER_ITEMCOUNT=1", "-sCONCURRENT_REQUESTS=1", "-LDEBUG", auth=LOGIN, exits=2)
    assert "made with auth" in site.audit(url=None, resume=True, exits=2).said
    done = site.audit(url=None, resume=True, env={"DUPCRAWL_AUTH": LOGIN})
    assert [row["status"] for row in done.pages.values()] == ["200"] * 12
    kept = everything_kept(site.out) + cut.said.encode()
    assert (b"hush" in kept, BASIC[6:].encode() in kept) == (False, False)


@pytest.mark.parametrize(
    ("start", "open_paths", "auth", "advice"),
    [
        ("/", (), None, "-a auth=user:password"),
        ("/sitemap.xml", (), "zoë:wrong", "were not accepted. Check the value of auth."),
        ("/sitemap.xml", ("/sitemap.xml",), None, "-a auth=user:password"),
    ],
)
def test_a_401_says_that_credentials_are_needed(site, start, open_paths, auth, advice):
    site.add_unique(1)
    lock(site, *open_paths)
    said = site.audit(url=site.url(start), auth=auth, exits=2).said
    assert ("credentials are needed" in said, advice in said, "follow_links" in said) == (True, True, False)


@pytest.mark.parametrize(
    "arguments", [{"auth": "hush"}, {"auth": "a:hush\nb"}, {"auth": "a:hush", "headers": {"authorization": "hush"}}]
)
def test_a_bad_login_is_refused_without_being_shown(arguments):
    with pytest.raises(AuditError, match="auth") as refusal:
        parse_options(arguments)
    assert "hush" not in str(refusal.value)


def test_the_secrets_of_an_https_site_do_not_go_over_http(tmp_path, other_site):
    other_site.add("/plain", prose("plain"))
    lock(other_site)
    with closing(Site(tmp_path, self_signed(tmp_path / "site.pem"))) as site:
        site.add_unique(2)
        site.listed.append(other_site.url("/plain"))
        secrets = {"auth": LOGIN, "headers": '{"X-Token": "t"}'}
        audit = site.audit("-sDOWNLOAD_VERIFY_CERTIFICATES=0", hosts=other_site.origin, **secrets, exits=1)
    assert {(sent["Authorization"], sent["X-Token"]) for _, sent in site.requests} == {(BASIC, "t")}
    assert {(sent["Authorization"], sent["X-Token"]) for _, sent in other_site.requests} == {(None, None)}
    assert "only over https" in audit.said


@pytest.mark.parametrize(
    ("starts", "listed", "hosts"),
    [
        ("http://a/", "http://b/", None),
        ("https://a/", "http://www.a/old", []),
        ("", "http://a/old https://a/ http://b/", ["b"]),
        ("http://a/ https://b/", "https://a/", ["a"]),
    ],
)
def test_which_hosts_were_named_with_http(starts, listed, hosts):
    assert plain_hosts(starts.split(), listed.split()) == hosts


def test_a_signed_list_is_stored_without_its_signature_and_resumed_with_a_new_one(site):
    site.add_unique(12)
    for signature in ("hush1", "hush2"):
        site.serve_file(f"/list.txt?sig={signature}", "\n".join(map(site.url, site.listed)))
    slowly = ("-sCLOSESPIDER_ITEMCOUNT=1", "-sCONCURRENT_REQUESTS=1")
    site.audit(*slowly, url=None, url_file=site.url("/list.txt?sig=hush1"), exits=2)
    assert b"hush" not in everything_kept(site.out)
    site.serve_file("/other.txt", site.url("/unique-1"))
    assert "another value" in site.audit(url=None, url_file=site.url("/other.txt"), resume=True, exits=2).said
    done = site.audit(url=None, url_file=site.url("/list.txt?sig=hush2"), resume=True)
    assert (len(done.pages), len(site.asked("/list.txt?sig=hush2"))) == (12, 1)
    assert b"hush" not in everything_kept(site.out)
    assert len(site.audit(verb="analyze").pages) == 12


def test_a_list_behind_a_login(site):
    site.serve_file("/list.txt", site.url("/a"))
    lock(site)
    address = site.url("/list.txt").replace("//", "//zo%C3%AB:hush:hush@")
    assert load_url_list(address).urls == [site.url("/a")]
    assert "hush" not in parse_options({"url_file": address}).to_store()["url_file"]
    for bad, cause in (
        (address.replace("zo", "jo"), "credentials are needed"),
        (f"{address}?hush hush", "not a valid"),
    ):
        with pytest.raises(AuditError, match=cause) as refusal:
            load_url_list(bad)
        assert "hush" not in str(refusal.value)


def test_a_list_from_a_pipe(site):
    site.add_unique(2)
    done = run(site.command(url=None, url_file="/dev/stdin"), input="\n".join(map(site.url, site.listed)))
    assert (done.returncode, "2 pages" in done.stdout) == (0, True)


def test_a_stored_list_that_cannot_be_read_again_is_asked_for():
    def stored(location):
        return parse_options({"url_file": location}).to_store()["url_file"]

    for location in ("/dev/stdin", "/dev/fd/63", "https://files.example/list.csv?sig=1"):
        with pytest.raises(AuditError, match="Give url_file again"):
            check_can_be_read_again(stored(location))
    for location in (__file__, "https://files.example/list.csv"):
        check_can_be_read_again(stored(location))
