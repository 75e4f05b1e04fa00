"""Fixes that fit the kind of page, silence about what is handled, and one cause for each thing to change."""

import pytest

from dupcrawl.urls.globs import glob_of
from sites import markup, prose, swapped
from stored import NOINDEX, ORIGIN, Audited, absolute, canonical, hreflang, page, raw, short

T = prose("t")
ENGLISH = (
    "The harbour office opens at seven in the morning and closes when the last boat has come in. Visitors who wish to "
    "stay for the night should bring their papers to the desk, where they will be given a berth and a key to the "
    "showers. Water and power are included in the price, but fuel has to be paid for at the pump on the northern pier."
)


def typed(body_class, content=T, head="", **more):
    text = content if isinstance(content, str) else markup(content)
    return raw(f'<html><head>{head}</head><body class="{body_class}"><main>{text}</main></body></html>', **more)


def linking(seed, *paths, **more):
    return page(markup(prose(seed)) + "".join(f'<p>See <a href="{path}">this</a>.</p>' for path in paths), **more)


def dated(day):
    return f'<meta property="article:published_time" content="{day}T09:00:00Z">'


def findings_on(audit, path):
    return [row for row in audit.rows["findings"] if short(row.url) == path]


def kept(audit):
    (cluster,) = audit.rows["clusters"]
    return short(cluster.keeper), cluster.keeper_basis


@pytest.mark.parametrize(
    ("pages", "basis"),
    [
        ({"/keep-this": page(T), "/a": page(T, head=NOINDEX)}, "only"),
        ({"/keep-this": page(T), "/a": page(T), "/b": page(T, "/keep-this")}, "canonical"),
        ({"/keep-this": typed("single-post"), "/a": typed("archive tag", head=canonical("/a"))}, "original"),
        ({"/keep-this": page(T, "/keep-this"), "/a": page(T)}, "self_canonical"),
        ({"/keep-this": page(T), "/a": page(T, listings=0)}, "sitemap"),
        ({"/keep-this": page(T), "/a?b": page(T)}, "plain"),
        ({"/keep-this": page(T), "/a": page(T), "/post": linking(1, "/keep-this")}, "links"),
        ({"/keep-this": page(T, head=dated("2024-01-01")), "/a": page(T, head=dated("2025-01-01"))}, "date"),
        ({"/keep-this": page(T), "/and-not-this": page(T)}, "url"),
    ],
)
def test_the_first_rule_that_tells_the_members_apart_chooses_the_keeper(pages, basis):
    assert kept(Audited(pages)) == ("/keep-this", basis)


@pytest.mark.parametrize(
    ("versions", "best"),
    [(("1.9", "1.10"), "1.10"), (("2.0", "3.0rc1", "dev"), "2.0"), (("v9", "latest", "stable"), "stable")],
)
def test_versions_are_one_cause_and_stay_online(versions, best):
    audit = Audited({f"/docs/{version}/{n}-a": page(prose(n)) for version in versions for n in range(3)})
    assert {(short(row.keeper).split("/")[2], row.keeper_basis) for row in audit.rows["clusters"]} == {
        (best, "version")
    }
    assert ([cause.kind for cause in audit.result.causes], audit.redirects) == (["versions"], [])


def test_prefer_goes_by_its_earliest_pattern():
    pages = {path: page(T) for path in ("/a", "/b%C3%BCcher/x", "/c/x")}
    assert kept(Audited(pages, prefer="/none/ /bücher/ /c/")) == ("/b%C3%BCcher/x", "preferred")


def test_text_is_kept_in_the_folder_of_its_language():
    audit = Audited(
        {f"/{folder}/harbour": page(f"<p>{ENGLISH}</p>") for folder in ("ar-MA", "ca-ES", "de-DE", "en-US", "id-ID")}
    )
    assert kept(audit) == ("/en-US/harbour", "language")


def test_a_box_of_recent_posts_does_not_make_the_repost_the_original():
    pages = {f"/post-{n}": linking(n, "/again") for n in range(12)}
    pages["/blog"] = typed("blog hfeed", '<a href="/again">The newest</a>')
    pages |= {"/the-first": page(T, head=dated("2024-01-01")), "/again": page(T, head=dated("2025-01-01"))}
    audit = Audited(pages)
    assert kept(audit) == ("/the-first", "date")
    assert (audit.pages["/again"].inlinks, audit.pages["/again"].published) == (13, "2025-01-01")


@pytest.mark.parametrize(
    ("path", "answer", "kind"),
    [
        (
            "/tag/a-brand-of-tea",
            page(T, head='<script type="application/ld+json">{"@type":"Product"}</script>'),
            "product",
        ),
        (
            "/x",
            page(T, head='<script type="application/ld+json">{"@graph":[{"@type":["BlogPosting"]}]}</script>'),
            "article",
        ),
        ("/x", page(T, head='<script type="application/ld+json">{"@type":</script>'), None),
        ("/x", typed("archive author author-2"), "archive"),
        ("/2024/05/", page(T), "archive"),
        ("/category/tea/", page(T), "list"),
        ("/x", page("".join(f'<h2><a href="/{n}">Post {n}</a></h2><p>It begins so.</p>' for n in range(4))), "list"),
        ("/x", page('<h1>Enter</h1><form><input type="password"></form>'), "utility"),
        ("/index.php?title=Tea&action=edit", page(T), "utility"),
        ("/tea/reviews/add/", page(T), "utility"),
        ("/docs/search", page(prose(1, 200)), None),
        ("/detail.php?media=wiki:logo.png", page(T), "attachment"),
        ("/a.pdf", raw("%PDF-1.4", content_type="application/pdf"), "file"),
    ],
)
def test_kinds_of_page(path, answer, kind):
    assert Audited({path: answer}).pages[path].kind == kind


MOBILE = f'<link rel="alternate" media="only screen and (max-width: 640px)" href="{ORIGIN}/small">'


@pytest.mark.parametrize(
    ("original", "path", "copy", "kind", "word", "never"),
    [
        (typed("single-post"), "/tag/a/", typed("archive tag"), "archives", "noindex", "canonical"),
        (typed("single-post"), "/tag/a/page/2/", typed("archive tag"), "archives", "excerpts", "noindex"),
        (typed("single-product"), "/mugs", typed("template-collection"), "lists_in_full", "excerpts", "noindex"),
        (typed("hfeed"), "/mugs-and-cups", typed("template-collection"), "same_items", "of its own", "noindex"),
        (typed("hfeed"), "/original?colour=red", typed("hfeed"), "facets", "can stay", "noindex"),
        (page(T), "/original?page=1", page(swapped(T, {3})), "first_page", "canonical", "noindex"),
        (page(T), "/original?PHPSESSID=1f", page(T), "session_ids", "cookie", "noindex"),
        (page(T), "/original;jsessionid=1f", page(T), "session_ids", "cookie", "noindex"),
        (page(T, head=MOBILE), "/small", page(T), "mobile_pages", "desktop", "noindex"),
        (page(T), "/p", typed("attachment"), "attachment_pages", "noindex", "canonical"),
        (page(T), "/w?action=history", page(T), "utility_pages", "noindex", "canonical"),
    ],
)
def test_a_page_with_a_purpose_gets_one_fix_and_no_redirect(original, path, copy, kind, word, never):
    audit = Audited({"/original": original, path: copy})
    (cause,), (fix,) = audit.result.causes, {row.fix for row in findings_on(audit, path)}
    assert (kept(audit)[0], cause.kind, cause.example_url, audit.redirects) == ("/original", kind, absolute(path), [])
    assert word in f"{fix} {cause.fix}" and never not in fix and "redirect" not in f"{fix} {cause.fix}".lower()


def test_all_facets_are_one_cause_and_none_is_sent_to_the_sitemap():
    views = {f"/shoes?{name}=1": typed("hfeed", listings=0) for name in ("colour", "size", "sort")}
    audit = Audited(
        {"/shoes": typed("hfeed"), "/shoes?brand=x": typed("hfeed", prose(2), listings=0)} | views,
        follow_links=True,
        ignore="orphan",
    )
    (cause,) = audit.result.causes
    assert (cause.kind, cause.pattern, audit.raised("not_in_sitemap")) == ("facets", f"{ORIGIN}/shoes?*", {})


def test_handled_pages_that_are_not_listed_raise_nothing():
    pages = {"/": linking(0, "/post", "/post?replytocom=1", "/post?sort=new", "/Special:Random"), "/post": page(T)}
    pages["/post?replytocom=1"] = page(T, "/post", NOINDEX, listings=0)
    pages["/post?sort=new"] = page(T, head='<link rel="canonical" href="/post">', listings=0)
    pages["/Special:Random"] = raw(status=302, location="/post", listings=0)
    pages["/wanted"] = page("<h1>Page not found</h1>", head=NOINDEX, title="Page not found", listings=0)
    pages |= {f"/w?action=edit&n={n}": page(prose("edit"), head=NOINDEX, listings=0) for n in range(30)}
    audit = Audited(pages, follow_links=True)
    assert (audit.rows["findings"], audit.result.causes) == ([], [])
    assert {row.cause_id for row in audit.rows["clusters"]} == {None}


def test_an_unlisted_page_is_still_told_of_a_wrong_canonical_or_of_being_named():
    pages = {"/gone": raw(status=404, listings=0), "/stray": page(prose(1), "/gone", listings=0)}
    pages |= {"/en": page(T, head=hreflang(en="/en", de="/de")), "/de": page(prose(2), head=NOINDEX, listings=0)}
    raised = {(row.code, short(row.url)) for row in Audited(pages).rows["findings"]}
    assert raised == {("canonical_not_indexable", "/stray"), ("hreflang_bad_target", "/de")}


@pytest.mark.parametrize("listed", [1, 0])
def test_the_pages_that_are_wanted_decide_site_noindex(listed):
    hidden = {f"/{n}": page(prose(n), head=NOINDEX, listings=listed) for n in range(10)}
    tools = {f"/w?action=edit&n={n}": page(prose(f"e{n}"), listings=0) for n in range(10)}
    assert Audited(hidden | tools).raised("site_noindex")


def test_an_excluded_target_has_no_findings_and_no_redirect():
    pages = {"/a": page(T), "/old/a": page(T, head=canonical("/old/a#top"), listings=2)}
    included = Audited(pages, prefer="example/a")
    assert findings_on(included, "/old/a") and included.redirects
    audit = Audited(pages, prefer="example/a", exclude="/old/")
    assert (findings_on(audit, "/old/a"), audit.redirects) == ([], [])


@pytest.mark.parametrize(("other", "is_raised"), [("en_GB", False), ("de", True)])
def test_a_regional_copy_may_be_canonicalised(other, is_raised):
    names = hreflang(**{"en_US": "/us", other: "/uk"})
    audit = Audited({"/us": page(T, "/us", names), "/uk": page(T, "/us", names, listings=0)})
    assert bool(audit.raised("hreflang_bad_target")) is is_raised


@pytest.mark.parametrize(
    ("host", "severity"),
    [
        ("staging.shop.example", "warning"),
        ("shop.vercel.app", "warning"),
        ("blog.shop.example", "notice"),
        ("staging.other.example", "notice"),
    ],
)
def test_a_canonical_to_staging_is_a_fault(host, severity):
    audit = Audited({"/a": page(T, f"https://{host}/a")})
    finding = audit.raised("canonical_external")["/a"]
    assert (finding.severity, finding.fix.startswith("No change")) == (severity, severity == "notice")
    assert not any(row.fix.startswith("No change") for row in audit.rows["findings"] if row.severity != "notice")


@pytest.mark.parametrize(
    ("ours", "theirs", "severity"),
    [
        ("www.shop.co.uk", "staging.shop.co.uk", "warning"),
        ("help.eu.shop.co.uk", "dev.shop.co.uk", "warning"),
        ("shop.co.uk", "localhost:3000", "warning"),
        ("shop.co.uk", "test-kitchen.co.uk", "notice"),
        ("shop.github.io", "dev-notes.github.io", "notice"),
        ("pull-7--shop.netlify.app", "shop.netlify.app", "notice"),
        ("192.0.2.1", "localhost:3000", "notice"),
    ],
)
def test_a_neighbour_under_one_public_suffix_is_no_staging_host(ours, theirs, severity):
    audit = Audited({f"https://{ours}/a": page(T, f"https://{theirs}/a")}, host=ours.removeprefix("www."))
    assert [row.severity for row in audit.raised("canonical_external").values()] == [severity]


def test_short_pages_that_name_the_home_page_are_one_cause_with_one_fix():
    audit = Audited({"/": page(T, "/")} | {f"/p{n}": page(prose(n, 20), "/") for n in range(3)})
    (cause,) = audit.result.causes
    assert (cause.kind, cause.pages, cause.findings) == ("canonical_content_mismatch", 3, 6)
    assert {row.fix for row in audit.rows["findings"]} == {cause.fix}


def test_a_page_is_untranslated_when_its_body_is():
    names = hreflang(en="/en", de="/de", fr="/fr")
    french = "Le bureau du port ouvre à sept heures du matin et ferme quand le dernier bateau est rentré. " * 4
    bodies = {"/en": ("Harbour", ENGLISH), "/de": ("Der Hafen und seine Gebühren", ENGLISH), "/fr": ("Port", french)}
    audit = Audited({path: page(f"<h1>{top}</h1><p>{body}</p>", path, names) for path, (top, body) in bodies.items()})
    assert set(audit.raised("untranslated_alternate")) == {"/de"}
    assert [cause.kind for cause in audit.result.causes] == ["untranslated"]


def test_an_untranslated_category_is_not_set_to_noindex():
    names = hreflang(en="/en", de="/de")
    audit = Audited({path: typed("template-collection", f"<p>{ENGLISH}</p>", names) for path in ("/en", "/de")})
    (fix,) = {row.fix for row in findings_on(audit, "/de")}
    assert fix.startswith("Translate") and "noindex" not in fix


def test_a_form_that_repeats_a_page_needs_no_translation():
    forms = hreflang(en="/en/reviews/add/", de="/de/reviews/add/")
    audit = Audited({f"/{code}/reviews/add/": page(f"<p>{ENGLISH}</p>", head=forms) for code in ("en", "de")})
    assert [cause.kind for cause in audit.result.causes] == ["utility_pages"]


def test_a_page_with_a_copy_is_not_given_up_for_a_keeper_that_is_only_near():
    torch = swapped(T, {3})
    audit = Audited({"/lamp": page(T), "/torch": page(torch), "/torch/reviews/add/": page(torch, listings=0)})
    assert "text of its own" in audit.raised("unresolved_duplicate")["/torch"].fix


def test_one_menu_link_is_one_cause_and_stray_links_share_another():
    pages = {f"/p{n}": linking(n, "/about") for n in range(5)} | {
        f"/q{n}": linking(f"q{n}", f"/old{n}") for n in range(4)
    }
    moved = {
        path: raw(status=301, location="/p0", listings=0) for path in ("/about", "/old0", "/old1", "/old2", "/old3")
    }
    audit = Audited(pages | moved, follow_links=True, ignore="orphan")
    assert [(cause.pages, "/about" in cause.cause) for cause in audit.result.causes] == [(5, True), (4, False)]
    assert {row.cause_id for row in audit.rows["findings"]} == {cause.id for cause in audit.result.causes}


def test_a_long_tail_of_causes_is_joined():
    tails = {n: ("", f"?tag{chr(97 + n % 15)}=1") for n in range(30)}
    pages = {f"/{n}{tail}": page(prose(n), f"/{n}{tail}") for n in tails for tail in tails[n]}
    pages |= {f"/x{n}{tail}": page(prose(f"x{n}"), f"/x{n}{tail}") for n in range(20) for tail in ("", "?ref=1")}
    audit = Audited(pages)
    assert [cause["pages"] for cause in audit.result.summary.causes] == [24, 20, 2, 2, 2]
    assert [cause.pattern for cause in audit.result.causes[:2]] == [None, f"{ORIGIN}/*ref=*"]


def test_a_cause_keeps_its_id_when_it_grows_or_its_keeper_moves():
    pages = {"/a": page(T), "/bb": page(T), "/x": page(prose(1)), "/x/": page(prose(1))}
    before = {cause.kind: cause.id for cause in Audited(pages).result.causes}
    after = Audited(pages | {"/c": page(prose(2)), "/c/": page(prose(2))}, prefer="/bb").result.causes
    assert {cause.kind: cause.id for cause in after} == before and len(before) == 2


@pytest.mark.parametrize(
    ("paths", "pattern"),
    [
        (["/a"], "/a"),
        (["/print/one", "/print/other"], "/print/*"),
        (["/one/amp/", "/two/amp/"], "/*/amp/"),
        (["/en/shop/a", "/de/shop/b"], "/*/shop/*"),
        (["/one.html", "/two.html"], None),
    ],
)
def test_patterns(paths, pattern):
    assert short(glob_of(list(map(absolute, paths)))) == pattern


def test_products_with_one_description_are_not_called_versions():
    shared = markup(prose("from the maker"))
    product = '<script type="application/ld+json">{"@type":"Product"}</script>'
    audit = Audited({f"/{name}": page(f"<h1>{name}</h1>{shared}", head=product) for name in ("kettle", "boiler-2000")})
    assert [row.kind for row in audit.rows["causes"]] == ["shared_description"]
    assert "description of its own" in audit.raised("unresolved_duplicate")["/boiler-2000"].fix
