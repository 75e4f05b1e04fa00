import re

import pytest

from dupcrawl.config.arguments import FIELDS
from dupcrawl.config.options import parse_options
from dupcrawl.model.errors import AuditError
from sites import PROJECT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"treshold": "1"}, "nearest valid name is threshold"),
        ({"threshold": "90"}, "threshold=90"),
        ({"threshold": "nan"}, "threshold"),
        ({"min_words": "-1"}, "min_words"),
        ({"follow_links": "maybe"}, "true or false"),
        ({"tables": "pages,page"}, "findings"),
        ({"include": "("}, "regular expression"),
        ({"content_css": "div >"}, "CSS selector"),
        ({"drop_css": "a::text"}, "elements"),
        ({"url": "ftp://x.example"}, "http"),
        ({"shard": "3/2"}, "K/N"),
        ({"shard": "1/2", "follow_links": "1"}, "follow_links"),
        ({"fetch_from": "http://localhost/app?x=1"}, "preview's root"),
        ({"fetch_from": "http://localhost/sitemap.xml"}, "preview's root"),
        ({"host_style": "s3"}, "netlify"),
    ],
)
def test_refused(arguments, message):
    with pytest.raises(AuditError, match=message):
        parse_options(arguments)


@pytest.mark.parametrize(
    "arguments", [{"headers": "X-Token: hush"}, {"headers": '{"X": "hush\\n"}'}, {"url": "https://me:hush@x.example"}]
)
def test_a_refusal_does_not_repeat_a_secret(arguments):
    with pytest.raises(AuditError) as refusal:
        parse_options(arguments)
    assert "hush" not in str(refusal.value)


def test_as_people_type_them():
    options = parse_options(
        {"url": "X.example\n http://y.example:81/m.xml", "resume": "Yes", "_job": "1", "hosts": "www.Z.example, "}
    )
    assert options.url == ("https://x.example/", "http://y.example:81/m.xml")
    assert (options.resume, options.hosts) == (True, ("z.example",))


def test_every_argument_is_documented():
    manual = (PROJECT / "docs/interface.md").read_text("utf-8")
    assert [name for name in FIELDS if not re.search(rf"^\| [^|]*`{name}`", manual, re.MULTILINE)] == []


@pytest.mark.parametrize(
    ("feed", "arguments", "message"),
    [
        ("rows.jsonl", {"ignore": "http_eror"}, "http_error"),
        ("rows.jsonl", {"baseline": "absent.csv"}, "absent.csv"),
        ("rows.jsonl", {"fetch_from": "absent"}, "not a folder"),
        ("rows.jsonl", {"host_style": "netlify"}, "fetch_from=FOLDER"),
        ("rows.csv", {"tables": "pages,findings"}, "several tables"),
        ("file/rows.csv", {}, "not a folder"),
    ],
)
def test_refused_before_any_request(site, feed, arguments, message):
    (site.folder / "file").touch()
    audit = site.audit("-O", site.folder / feed, **arguments, exits=2)
    assert (site.requests, len(audit.said.splitlines())) == ([], 1)
    assert message in audit.said and not site.out.exists()
