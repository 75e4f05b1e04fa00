"""One fault is one cause, which lists the pages that have to change."""

import pytest

from dupcrawl.model.page import FoundBy
from shapes import linking, links, listing, others, product, shown
from sites import html_page, markup, prose, urlset
from stored import Audited, absolute, canonical, page, raw, redirect, short


def added(audit):
    return sorted(map(short, audit.result.plan.sitemap.added))


def test_all_that_one_missing_canonical_lets_through_is_one_cause():
    audit = Audited({path: shown() for path in ("/a", "/a/", "/A", "/a?ref=1", "/a?PHPSESSID=1")} | linking("/a"))
    (cause,) = audit.result.causes
    assert (cause.kind, cause.pages, len(audit.redirects), len(audit.canonicals)) == ("missing_canonical", 4, 2, 2)
    assert {move.cause_id for move in (*audit.result.plan.redirects, *audit.result.plan.canonicals)} == {cause.id}


def test_what_follows_from_a_canonical_in_the_body_has_its_cause():
    def misplaced(target, colour, **more):
        return shown(main=f"<p>In {colour}</p>", text=markup(prose(target, 20)), side=canonical(target), **more)

    pages = {"/tent": misplaced("/tent", "green"), "/tent?colour=red": misplaced("/tent", "red", listings=0)}
    pages |= {path: shown("List", side=canonical("/shop")) for path in ("/shop", "/shop?page=1")}
    audit = Audited(pages, follow_links=True, ignore="orphan")
    assert {"unresolved_duplicate", "duplicate_title", "no_canonical"} < {row.code for row in audit.rows["findings"]}
    assert (audit.kinds, audit.canonicals) == (["canonical_outside_head"], [])


def test_canonicals_that_redirect_back_are_one_cause():
    pages = {}
    for n in range(4):
        pages |= {f"/{n}": redirect(f"/{n}/"), f"/{n}/": page(prose(n), f"/{n}", listings=0, found_by=FoundBy.REDIRECT)}
    audit = Audited(pages)
    (cause,) = audit.result.causes
    assert (cause.kind, cause.pages, cause.findings) == ("canonical_redirects_back", 4, 8)
    assert [target for _, target in audit.canonicals] == added(audit) == [f"/{n}/" for n in range(4)]


def test_a_build_for_another_host_is_told_so_and_gets_no_plan(site):
    build = site.folder / "build"
    for n in range(4):
        (build / str(n)).mkdir(parents=True)
        (build / f"{n}/index.html").write_text(html_page(prose(n), canonical(f"/{n}")))
    (build / "sitemap.xml").write_text(urlset(absolute(f"/{n}") for n in range(4)))
    audit = site.audit(url=absolute("/"), fetch_from=build, exits=1)
    assert ([row["kind"] for row in audit.table("causes")], audit.summary["after_plan"]["resolved"]) == (
        ["host_style"],
        0,
    )
    assert "host_style=vercel" in audit.said and audit.summary["after_plan"]["raised"] == 0
    assert site.audit(url=absolute("/"), fetch_from=build, host_style="vercel").codes == set()


def test_an_orphan_whose_duplicate_has_the_links_belongs_to_that_cause():
    pages = {"/shirt": product(), "/tops/shirt": product(listings=0)} | linking("/tops/shirt", "/index-page")
    audit = Audited(pages | {"/": shown("Home", links("/index-page"), text=markup(prose(0)))}, follow_links=True)
    assert (audit.kinds, list(audit.raised("orphan")), audit.result.causes[0].pages) == (
        ["category_paths"],
        ["/shirt"],
        1,
    )


def test_links_by_category_path_are_one_cause_however_many_lists_have_them():
    pages = {}
    for n in range(3):
        item = product(f"Thing {n}", str(n), text=markup(prose(n)), names=f"/products/{n}-a")
        pages |= {f"/products/{n}-a": item, f"/collections/c/products/{n}-a": (item[0], 0, *item[2:])}
        linked = links(f"/collections/c/products/{n}-a")
        pages |= {f"/list-{n}-{m}": shown(f"List {n} {m}", linked, text=markup(prose((n, m)))) for m in range(3)}
    audit = Audited(pages, follow_links=True, ignore="orphan")
    assert [(cause.kind, cause.pages) for cause in audit.result.causes] == [("links_to_non_canonical", 9)]


def test_a_fault_of_the_whole_site_counts_all_its_pages():
    (cause,) = Audited({f"/{n}": page(prose(n), f"https://else.example/{n}") for n in range(11)}).result.causes
    assert (cause.kind, cause.pages, cause.findings) == ("site_canonicalised", 11, 1)


def test_probes_are_one_cause_below_the_duplicates_that_were_found(site):
    for n in range(4):
        site.add(f"/p{n}", prose(n))
    site.add("/near", [*prose(0), "more"])
    for path in list(site.listed):
        for spelling in (f"{path}/", path.replace("p", "P"), f"{path}?dupcrawl_probe=1"):
            site.answers.setdefault(spelling, site.answers[path])
    audit = site.audit()
    assert [row["kind"] for row in audit.table("causes")][1:] == ["variant_served"]
    assert audit.summary["codes"]["variant_served"] == 3


@pytest.mark.parametrize(("status", "login"), [(302, "/index.php?view=signin"), (301, "/login")])
def test_a_redirect_to_a_login_page_is_no_fault_of_the_link(status, login):
    pages = others(menu=links("/index.php?view=account")) | {
        "/index.php?view=account": redirect(login, status, listings=0)
    }
    pages[login] = raw('<h1>Sign in</h1><form><input type="password"></form>', listings=0)
    assert Audited(pages, follow_links=True, ignore="orphan").rows["findings"] == []


def test_the_sitemap_gains_what_the_canonicals_name_and_no_view():
    unlisted = {
        "/ropes": listing("Ropes", range(12)),
        "/ropes?sort=price": listing("Ropes", range(12)),
        "/ropes/colour/red": listing("Red ropes", range(20, 30)),
        "/tag/knots": listing("Knots", range(40, 52)),
        "/tag/knots?ref=a": listing("Knots", range(40, 52)),
    }
    audit = Audited(others() | {path: (one[0], 0, *one[2:]) for path, one in unlisted.items()}, follow_links=True)
    assert (len(audit.canonicals), added(audit)) == (2, ["/ropes"])
