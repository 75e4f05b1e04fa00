"""Which member of a cluster is kept, whether the cluster is handled, and what may be redirected to the keeper."""

from sites import Answer, html_page, markup, prose, urlset
from stored import ORIGIN, Audited, hreflang, page, raw, short

TEXT = prose("text")
NOINDEX = '<meta name="robots" content="noindex">'


def test_a_url_without_a_query_is_kept_before_a_shorter_one():
    (cluster,) = Audited({"/?p=1": page(TEXT), "/green-tea": page(TEXT)}).rows["clusters"]
    assert short(cluster.keeper) == "/green-tea"


def test_a_noindex_members_canonical_makes_no_conflict():
    audit = Audited({"/a": page(TEXT, "/a"), "/hidden": page(TEXT, "/hidden", NOINDEX)})
    assert audit.pages["/a"].cluster_state == "handled"


def test_hreflang_handles_regional_copies_and_not_untranslated_ones():
    def state(**paths):
        return Audited({path: page(TEXT, head=hreflang(**paths)) for path in paths.values()}).pages["/a"].cluster_state

    assert (state(en_us="/a", en_gb="/b"), state(en="/a", de="/b")) == ("handled", "unhandled")


def redirects(audit):
    return [(row["from"], row["to"]) for row in audit.tables["redirects"]]


def test_nothing_is_redirected_to_a_keeper_that_is_not_indexable(site):
    site.add("/a", TEXT, "/a", NOINDEX)
    site.add("/b", TEXT, "/a")
    hidden = site.audit(exits=1)
    assert (hidden.pages["/b"]["keeper"], redirects(hidden)) == ("/a", [])
    site.add("/a", TEXT, "/a")
    site.add("/b", TEXT)
    assert redirects(site.audit(exits=1)) == [("/b", "/a")]


def test_nothing_is_redirected_from_https_to_http(site):
    keeper, plain_copy = "http://shop.example/a", "http://shop.example/plain-copy"
    listed = [keeper, plain_copy, "https://shop.example/secure-copy"]
    site.serve_file("/sitemap.xml", urlset(listed))
    site.answers |= dict.fromkeys(("/a", "/plain-copy", "/secure-copy"), Answer(html_page(TEXT)))
    audit = site.audit(url="https://shop.example/sitemap.xml", fetch_from=site.origin, prefer="/a$", exits=1)
    assert (audit.clusters, redirects(audit)) == ([listed], [(plain_copy, keeper)])


def test_a_handled_cluster_is_not_among_the_worst(site):
    site.add("/handled", TEXT, "/handled")
    site.add("/handled-copy", TEXT, "/handled")
    site.add("/open", prose("open"))
    site.add("/open-copy", prose("open"))
    said = site.audit(exits=1).said
    assert site.url("/open") in said and site.url("/handled") not in said


def test_the_folder_that_related_boxes_link_into_is_kept():
    def product(number):
        cards = (
            f'<li><a href="/products/{other % 8}">Product {other % 8}</a></li>' for other in (number + 2, number + 5)
        )
        box = f'<aside class="related"><h2>Related</h2><ul>{"".join(cards)}</ul></aside>'
        return raw(f"<title>Product {number}</title><main>{markup(prose(number))}</main>{box}")

    audit = Audited({f"/products/{number}": product(number) for number in range(8)} | {"/sale/3": product(3)})
    (cluster,) = audit.rows["clusters"]
    assert (cluster.keeper, "teasers" in cluster.keeper_reason) == (f"{ORIGIN}/products/3", True)
