"""An audit folder belongs to one site."""


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and "store" not in file.name}


def test_another_site_is_refused_and_nothing_is_lost(site, other_site):
    site.add_unique(2)
    other_site.add_unique(2)
    site.audit()
    before, shard = files(site.out), site.folder / "shard"
    assert f"holds the audit of {site.origin}" in site.audit(url=other_site.origin, exits=2).said
    assert other_site.requests == []
    site.audit(url=other_site.origin, shard="1/1", out=shard)
    assert f"holds the audit of {site.origin}" in site.audit(shard, verb="merge", exits=2).said
    assert files(site.out) == before
    site.audit(fetch_from=other_site.origin, url=site.origin, fail_on="never")
    assert len(site.audit().table("history")) == 2


def test_a_mistyped_address_does_not_claim_the_folder(site, other_site):
    site.add_unique(2)
    site.audit(url=other_site.origin, exits=2)
    assert site.audit().summary["first_run"]
