"""A crawl does not act on the site, and what is private stays out of its outputs."""

from sites import markup, prose

LOGIN = {"headers": '{"Cookie": "session=abc"}'}


def links(*paths, rel=""):
    return "".join(f'<a rel="{rel}" href="{path}">Open</a>' for path in paths)


def requested(site):
    return {path for path, _ in site.requests}


def test_no_way_leads_to_an_action_and_the_summary_counts_them(site):
    actions = ["/logout", "/shop?add-to-cart=1", "/address/delete/id/7", "/cart/add/5", "/?add-to-cart=2"]
    site.add_unique(2)
    site.add("/", markup(prose("home")) + links(*actions[:2]), actions[2])
    site.add("/docs/logout", prose("manual"))
    site.listed.append(actions[4])
    (export := site.folder / "ga4.csv").write_text(f"Landing page,Sessions\n/unique-1,5\n{actions[3]},2\n")
    audit = site.audit(follow_links=True, traffic=export)
    assert requested(site).isdisjoint(actions) and "/docs/logout" in audit.pages
    assert audit.summary["withheld"] == 5 and "did not request 5 URLs" in audit.said


def test_a_url_list_does_not_vouch_for_an_action(site):
    site.add_unique(2)
    (listed := site.folder / "urls.txt").write_text("\n".join(map(site.url, [*site.listed, "/cart/add/5"])))
    assert site.audit(url=None, url_file=listed).summary["withheld"] == 1
    assert "/cart/add/5" not in requested(site)


def test_a_login_skips_nofollow_links_and_tokens_but_no_page_that_is_also_linked_plainly(site):
    site.add("/", markup(prose("home")) + links("/first", "/draft?token=1") + links("/tool", "/late", rel="nofollow"))
    site.add("/first", markup(prose("first")) + links("/second"), listed=False)
    site.add("/second", markup(prose("second")) + links("/late"), listed=False)
    site.add("/late", prose("late"), listed=False)
    audit = site.audit(follow_links=True, **LOGIN)
    assert (sorted(audit.pages), audit.summary["withheld"]) == (["/", "/first", "/late", "/second"], 2)
    assert {"/tool", "/draft?token=1"} <= set(site.audit(follow_links=True).pages)


def test_a_logged_in_crawl_publishes_no_unlisted_page(site):
    unlisted = ["/invoices", "/members/guide", "/invoices?sort=date"]
    site.add("/", markup(prose("home")) + links(*unlisted))
    site.add("/guide", prose("guide"))
    site.add("/members/guide", prose("guide"), "/members/guide", listed=False)
    for path in unlisted[::2]:
        site.add(path, prose("invoices"), listed=False)
    audit = site.audit(follow_links=True, **LOGIN, exits=1)
    planned = (site.out / "plan/sitemap.xml").read_text()
    assert "invoices" not in planned and "members" not in planned and "/guide<" in planned
    assert audit.pages["/guide"]["action"] == "ask"
    assert "without logging in" in audit.findings["not_in_sitemap", "/invoices"]["fix"]


def test_a_page_that_only_an_export_names_is_not_added_to_the_sitemap(site):
    site.add_unique(2)
    site.add("/thank-you", prose("thanks"), listed=False)
    (export := site.folder / "ga4.csv").write_text("Landing page,Sessions\n/unique-1,5\n/thank-you,2\n")
    assert "/thank-you" in site.audit(follow_links=True, traffic=export).pages
    assert "thank-you" not in (site.out / "plan/sitemap.xml").read_text()


def test_a_visitors_url_in_an_export_is_neither_requested_nor_stored(site):
    site.add_unique(2)
    rows = "/unique-1,5\n/bye?token=T0K3N,1\n/checkout/order-received/T0K3N,1\n/unique-1?mc_eid=T0K3N,1\n"
    (export := site.folder / "ga4.csv").write_text(f"Landing page,Sessions\n{rows}".replace("d/T0K3N", "d/7?key=T0K3N"))
    audit = site.audit(traffic=export)
    assert audit.pages["/unique-1"]["clicks"] == "6" and "2 rows were left out" in audit.said
    assert [path for path in requested(site) if "T0K3N" in path] == []
    assert [file.name for file in site.out.rglob("*.*") if b"T0K3N" in file.read_bytes()] == []
