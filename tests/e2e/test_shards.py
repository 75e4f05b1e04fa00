import pytest

from sites import Answer, Site, prose, swapped


def fill(site):
    for number in range(30):
        site.add(
            f"/p{number}",
            swapped(prose(number // 3), {number % 2}),
            f"/target-{number % 4}" if number % 5 == 0 else None,
        )
    site.add("/target-0", prose(0), listed=False)
    site.serve("/moved", Answer(status=301, headers={"Location": "/p7"}))


@pytest.fixture(scope="module")
def sharded(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("shards"))
    fill(site)
    # Which pages meet in a shard, and so whether it has errors, depends on the site's port.
    for share in (1, 2):
        site.audit(shard=f"{share}/2", out=site.folder / str(share), fail_on="never")
    site.fetches = [len(site.asked(path)) for path in site.listed]
    site.audit("-sCLOSESPIDER_PAGECOUNT=1", shard="2/2", out=site.folder / "cut", exits=2)
    site.audit(shard="2/2", exclude="p1", out=site.folder / "narrower", fail_on="never")
    site.audit(shard="2/2", threshold=0.8, out=site.folder / "looser", fail_on="never")
    site.audit(shard="2/3", out=site.folder / "third", fail_on="never")
    site.audit(shard="1/2", _job="as-on-scrapyd", out=site.folder / "hosted", exits=0)
    site.whole = site.audit(out=site.folder / "whole", exits=1)
    site.listed.pop()
    site.audit(shard="2/2", out=site.folder / "later", fail_on="never")
    yield site
    site.close()


def test_merged_shards_equal_one_crawl(sharded):
    merged = sharded.audit(sharded.folder / "2", sharded.folder / "1", verb="merge", fail_on="error", exits=1)
    assert (merged.tables, merged.summary["truncated"]) == (sharded.whole.tables, False)
    assert set(sharded.fetches) == {1}


def test_a_merge_judges_by_its_own_arguments_and_not_by_a_hosts_default(sharded, tmp_path):
    merged = sharded.audit(
        sharded.folder / "hosted", sharded.folder / "looser", verb="merge", threshold=0.9, out=tmp_path / "out", exits=1
    )
    assert merged.tables == sharded.whole.tables


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ([], "Missing: shard 2/2"),
        (["1"], "given twice"),
        (["cut"], "cut is unfinished"),
        (["narrower"], "differ in exclude"),
        (["looser"], "differ in threshold"),
        (["third"], "differ in the number of shards"),
        (["later"], "sitemaps changed"),
        (["whole"], "whole is not a shard"),
        (["absent"], "no stored crawl"),
    ],
)
def test_a_wrong_set_is_refused_by_name(sharded, tmp_path, others, message):
    merged = sharded.audit(
        *(sharded.folder / name for name in ["1", *others]), verb="merge", out=tmp_path / "out", exits=2
    )
    assert (message in merged.said, (tmp_path / "out").exists()) == (True, False)


def test_a_merge_into_one_of_its_shards_is_refused(sharded):
    first, second = sharded.folder / "1", sharded.folder / "2"
    before = (first / "store.sqlite").read_bytes()
    assert "a folder of its own" in sharded.audit(first, second, verb="merge", out=first, exits=2).said
    assert (first / "store.sqlite").read_bytes() == before
