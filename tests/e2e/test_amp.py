"""The AMP views that pages name are requested."""

from sites import prose


def naming(site, path):
    return f'<link rel="amphtml" href="{site.url(path)}">'


def test_amp_views_are_audited_run_after_run(site):
    site.add("/story", prose("story"), "/story", naming(site, "/story/amp/") + '<a href="/story/amp/"></a>')
    site.add("/story/amp/", prose("story"), head=naming(site, "/story/amp/amp/"), listed=False)
    site.add("/right", prose("right"), "/right", naming(site, "/right/amp/"))
    site.add("/right/amp/", prose("right"), "/right", listed=False)
    first = site.audit(follow_links=True, fail_on="never")
    assert {path: row["found_by"] for path, row in first.pages.items() if "amp" in path} == {
        "/right/amp/": "amp",
        "/story/amp/": "amp",
    }
    assert (first.pages["/story/amp/"]["action"], first.issues("/right/amp/")) == ("canonical", set())
    site.add("/story/amp/", prose("story"), "/story", listed=False)
    fixed = site.audit(follow_links=True, fail_on="never").tables["fixed"]
    assert {row["resolution"] for row in fixed if row["code"] == "unresolved_duplicate"} == {"canonicalised"}


def test_amp_views_that_are_excluded_or_of_a_variant_are_not_requested(site):
    site.add("/story", prose("story"), "/story", naming(site, "/amp/story"))
    site.add("/story?ref=a", prose("story"), "/story", naming(site, "/story?ref=a&amp=1"))
    assert set(site.audit(exclude="/amp/").pages) == {"/story", "/story?ref=a"}
