"""When a run passes, fails, or has no verdict."""

import pytest

from sites import prose


@pytest.mark.parametrize(("fail_on", "failing", "exits"), [("error", 0, 0), ("warning", 1, 1), ("notice", 2, 1)])
def test_fail_on_counts_its_severity_and_those_above(site, fail_on, failing, exits):
    site.add("/warning", prose("warning"), head='<meta name="robots" content="noindex">')
    site.add("/notice", prose("notice"), head='<link rel="canonical" href="/notice">')
    assert site.audit(fail_on=fail_on, exits=exits).summary["failing"] == failing


def test_a_listed_login_page_is_no_gate(site):
    site.add("/login", prose("login"))
    assert list(site.audit(exits=0).pages) == ["/login"]


def test_a_shard_with_nothing_to_do_passes(site):
    site.add_unique(1)
    shards = [site.audit(shard=f"{share}/2", out=site.folder / str(share), exits=0) for share in (1, 2)]
    assert sorted(len(shard.pages) for shard in shards) == [0, 1]
