"""What a duplicate is to the page that is kept, and what is done with it."""

import pytest

from shapes import TEXT, data, linking, links, listing, others, product, published, shown
from sites import markup, prose, swapped
from stored import NOINDEX, Audited, absolute, hreflang, redirect, short

EDITED = markup(swapped(prose("shared text"), {50}))
KEPT = {"names": "/kept"}


def beside(kept, other, path="/second", more=None, **arguments):
    return Audited({"/kept": kept, path: other} | (more or others()), **arguments)


def hidden(**fields):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in fields.items())
    return f'<form method="post">{inputs}</form>'


ANOTHER_THING = {
    "sku": ("variants", {"head": data("Product", sku="{}")}),
    "price": ("variants", {"head": data("Product", offers={"price": "1{}"})}),
    "microdata": ("variants", {"side": '<div itemscope><meta itemprop="sku" content="{}"></div>'}),
    "order form": ("variants", {"main": hidden(product_id="{}")}),
    "event": ("events", {"head": data("Event", startDate="2040-0{}-01")}),
    "day and time": ("events", {"main": "<p>Saturday {} May 2040, 9:00 to 16:00</p>"}),
    "venue": ("locations", {"head": data("Event", location={"name": "Hall {}"})}),
    "job": ("locations", {"head": data("JobPosting", jobLocation={"address": {"addressLocality": "Town {}"}})}),
    "address": ("locations", {"side": "<aside><address>{} Quay Street</address></aside>"}),
    "telephone": ("locations", {"side": "<header>Call 0113 496 000{}</header>"}),
    "video": ("own_media", {"main": '<iframe src="https://video.example/embed/{}"></iframe>'}),
    "map": ("own_media", {"side": '<aside><iframe src="https://maps.example/?ll=5{}"></iframe></aside>'}),
    "audio": ("own_media", {"main": '<audio><source src="/{}.mp3"></audio>'}),
    "background": ("own_media", {"main": '<div style="background-image:url(/{}.jpg)"></div>'}),
    "picture": ("own_media", {"main": '<div class="gallery"><img data-src="/{}.jpg"></div>'}),
}
SOMETHING_OF_ITS_OWN = {
    "opening hours": {"side": "<aside><p>Open until {} in the evening</p></aside>"},
    "comment": {"side": '<div class="comments"><p>Reader number {} liked this knot very much</p></div>'},
    "date in the text": {"main": '<p><time datetime="2040-0{0}-01">1 May 204{0}</time></p>'},
    "booking form": {"main": hidden(session_of_course="x", tour="{}")},
    "download": {"main": '<p><a href="/files/setup-{}.zip">Download</a></p>'},
    "telephone link": {"main": '<p><a href="tel:0113496000{}">Call us</a></p>'},
    "map's data": {"main": '<div data-lat="5{}.1"></div>'},
    "widget": {"main": '<script src="https://forms.example/f/{}.js"></script>'},
    "options": {"main": "<select><option>{}0 cm</option></select>"},
    "og:image": {"head": '<meta property="og:image" content="https://cdn.example/{}.png">'},
    "other data": {"head": data("Course", courseCode="K{}")},
}
NOTHING_OF_ITS_OWN = {
    "token": {"main": hidden(csrfmiddlewaretoken="{}", x="a{}f3c9e0b7d2a4c6e8f1", made="176000000{}")},
    "clock": {"side": "<p>Made at 12:00:0{}</p>"},
    "counter": {"side": "<p>{}4 views</p>"},
    "byline": {"main": '<p class="entry-meta">By Writer {}</p>'},
    "byline without a class": {"main": "<p>Posted on {} May 2024 at 10:15</p><p>Ann, {} years ago</p>"},
    "breadcrumb": {"side": '<ol class="breadcrumb"><li>Home</li><li>Section {}</li></ol>'},
    "related": {"side": '<div class="related"><p>Also read part {0}</p><img src="/{0}.jpg"></div>'},
    "teaser": {"side": '<ul><li><a href="/p{0}"><img src="/{0}.jpg"></a><p>Only {0} euros</p></li></ul>'},
    "cache buster": {"main": '<img src="/knot.jpg?v=17{}">'},
    "advertisement": {"side": '<aside><img src="/banner-{}.jpg"></aside>'},
    "comment form": {"side": f'<div id="comments">{hidden(comment_post_ID="{}")}</div>'},
    "modified": {"head": data("WebPage", dateModified="2025-0{}-01")},
}


def filled(parts, number):
    return {name: text.replace("{}", str(number)).replace("{0}", str(number)) for name, text in parts.items()}


@pytest.mark.parametrize("path", ["/second", "/kept-2", "/old/kept"])
@pytest.mark.parametrize("what", ANOTHER_THING)
def test_another_thing_with_the_same_name_and_text_stays(what, path):
    kind, parts = ANOTHER_THING[what]
    audit = beside(shown(**filled(parts, 1), **KEPT), shown(**filled(parts, 2)), path)
    expected = ("variant", "ask") if kind == "variants" else ("distinct", "edit")
    assert (audit.decided(path)[:2], audit.kinds, audit.redirects, audit.canonicals) == (expected, [kind], [], [])


@pytest.mark.parametrize("path", ["/second", "/old/kept"])
@pytest.mark.parametrize("what", SOMETHING_OF_ITS_OWN)
def test_a_page_with_something_of_its_own_is_a_question(what, path):
    parts = SOMETHING_OF_ITS_OWN[what]
    audit = beside(shown(**filled(parts, 1), **KEPT), shown(**filled(parts, 2)), path)
    assert (audit.pages[path].action, list(audit.questions)) == ("ask", [path])
    assert "This page has" in audit.questions[path].question and audit.questions[path].suggestion


@pytest.mark.parametrize("path", ["/second", "/kept/"])
@pytest.mark.parametrize("what", NOTHING_OF_ITS_OWN)
def test_what_only_surrounds_a_page_or_changes_by_request_does_not_hold_up_a_redirect(what, path):
    parts = NOTHING_OF_ITS_OWN[what]
    assert beside(shown(**filled(parts, 1), **KEPT), shown(**filled(parts, 2)), path).redirects == [(path, "/kept")]


@pytest.mark.parametrize(
    "box",
    [
        lambda n: f"<aside><p>{('Tea is good for you', 'Ropes need care', 'Mind the gap')[n % 3]}</p></aside>",
        lambda n: f"<p>Served by web{n} in 0.0{n} seconds</p>",
        lambda n: f"<div>{hidden(page=n)}</div>",
        lambda n: f'<div><img src="/hero-{n % 2}.jpg"></div>',
    ],
    ids=["pool of quotes", "server's note", "feedback form", "pool of pictures"],
)
def test_what_the_rest_of_the_site_has_too_is_template(box):
    pair = shown(side=box(1), **KEPT), shown(side=box(2))
    assert beside(*pair, more=others(8, box)).redirects == [("/second", "/kept")]
    assert beside(*pair).redirects == []


def test_a_page_that_echoes_its_url_is_still_the_same_page():
    def echoing(path, **more):
        head = f'<meta property="og:url" content="{absolute(path)}">' + data("WebPage", significantLink=absolute(path))
        share = f'<a href="https://social.example/share?u={absolute(path)}">Share</a>'
        return shown(
            main=f'<form action="{path}">{share}</form>{hidden(came=path)}<p>From {absolute(path)}</p>',
            head=head,
            **more,
        )

    assert beside(echoing("/kept", **KEPT), echoing("/second")).redirects == [("/second", "/kept")]


def test_relative_pictures_are_other_pictures_in_another_folder_only():
    album = shown(main='<img src="photo.jpg">')
    assert Audited({"/trips/one/": album, "/trips/two/": album}, prefer="one").decided("/trips/two/")[1] == "edit"
    pages = {path: shown(main='<img src="photo.jpg">', names=path) for path in ("/trips/one", "/trips/one/")}
    assert Audited(pages).redirects == [("/trips/one/", "/trips/one")]


def test_text_that_only_one_branch_shares_is_that_branchs_own():
    def branch(town, name):
        return shown(name, text=markup(prose(name)), side=f"<aside><p>Our {town} shop is by the river</p></aside>")

    audit = Audited(
        {f"/{town}/{name}": branch(town, name) for town in ("york", "leeds") for name in "ab"}, prefer="york"
    )
    assert (audit.redirects, audit.canonicals, sorted(audit.questions)) == ([], [], ["/leeds/a", "/leeds/b"])


@pytest.mark.parametrize(
    ("path", "is_linked", "expected", "kind"),
    [
        ("/kept/", True, ("alias", "redirect"), "trailing_slash"),
        ("/Kept", True, ("alias", "redirect"), "letter_case"),
        ("/index.php/kept", True, ("alias", "redirect"), "front_controller"),
        ("/old/kept", False, ("alias", "redirect"), "path_prefix"),
        ("/old/kept", True, ("alias", "canonical"), "path_prefix"),
        ("/node/7", True, ("alias", "canonical"), "internal_routes"),
        ("/?p=7", False, ("alias", "redirect"), "internal_routes"),
        ("/kept?utm_source=mail", False, ("view", "canonical"), "parameters"),
        ("/kept?whatever=1", False, ("view", "canonical"), "parameters"),
        ("/kept?replytocom=4", True, ("view", "canonical"), "parameters"),
        ("/kept/amp/", False, ("view", "canonical"), "path_ending"),
        ("/kept-print", False, ("view", "canonical"), "print_views"),
        ("/kept/post-12", False, ("view", "canonical"), "permalinks"),
        ("/kept/3", False, ("edition", "canonical"), "revisions"),
        ("/kept?version=3", True, ("edition", "canonical"), "revisions"),
        ("/w/index.php?title=Kept&oldid=9", True, ("edition", "canonical"), "revisions"),
        ("/kept-2", True, ("copy", "redirect"), "published_copies"),
        ("/kept?id=7", False, ("unknown", "ask"), "parameters"),
        ("/cy/kept", False, ("unknown", "ask"), "path_prefix"),
        ("/kept?lang=de", False, ("translation", "edit"), "locale_folders"),
    ],
)
def test_the_same_page_at_another_url(path, is_linked, expected, kind):
    audit = beside(shown(**KEPT), shown(), path, others() | linking("/kept", *[path] * is_linked))
    assert (audit.decided(path), audit.kinds) == ((*expected, "/kept"), [kind])


@pytest.mark.parametrize("name", ["Knots (Copy)", "Copy of Knots", "Knots - copy", "Knots (Kopie)", "Knots (copy 2)"])
def test_a_marked_copy_is_redirected_although_it_has_more_links_and_the_shorter_url(name):
    audit = beside(shown(head=published("2024-01-01")), shown(name, head=published("2025-01-01")), "/k", linking("/k"))
    assert (audit.decided("/k"), audit.kinds) == (("copy", "redirect", "/kept"), ["published_copies"])


@pytest.mark.parametrize(
    ("other", "expected", "suggestion"),
    [
        (shown("Knots (Copy)", text=EDITED), ("copy", "ask"), "redirect"),
        (shown("Knots (Copy)", '<img src="/new.jpg">'), ("copy", "ask"), "redirect"),
        (shown("How to tie up", head=published("2025-01-01")), ("copy", "ask"), "redirect"),
        (shown(title="Tying up"), ("copy", "ask"), "redirect"),
        (shown("Harbour", title="Knots"), ("copy", "ask"), "redirect"),
        (shown(text=EDITED), ("unknown", "ask"), "edit"),
        (shown("Splices", text=EDITED), ("distinct", "edit"), None),
        (shown(lang="cy"), ("translation", "edit"), None),
        (shown(main='<input type="password">', text=TEXT), ("unknown", "ask"), "none"),
    ],
)
def test_what_is_not_plainly_the_same_page_is_not_moved(other, expected, suggestion):
    audit = beside(shown(lang="en", **KEPT), other)
    question = audit.questions.get("/second")
    assert (audit.decided("/second")[:2], question and question.suggestion) == (expected, suggestion)


def test_many_unrelated_urls_with_one_answer_may_be_a_gate():
    audit = Audited({"/gin": shown(names="/gin")} | {path: shown() for path in ("/rum", "/port", "/wine", "/gin/")})
    assert (audit.redirects, sorted(audit.questions)) == ([("/gin/", "/gin")], ["/port", "/rum", "/wine"])


@pytest.mark.parametrize(
    ("name", "relation", "kind"),
    [
        ("Shirt navy", "variant", "variants"),
        ("Shirt XL", "variant", "variants"),
        ("Blouse", "distinct", "shared_description"),
    ],
)
def test_products_with_one_description(name, relation, kind):
    audit = beside(product("Shirt white", **KEPT), product(name, "2"))
    assert (audit.pages["/second"].relation, audit.kinds) == (relation, [kind])


def test_each_variant_keeps_its_own_category_path():
    pages = {
        f"{folder}/{sku}": product(sku=sku) for sku in ("navy", "white") for folder in ("", "/shirts", "/sale/men")
    }
    audit = Audited(pages | linking(*pages))
    assert audit.canonicals == sorted((path, "/" + path.rpartition("/")[2]) for path in pages if path.count("/") > 1)
    assert (audit.kinds, audit.result.causes[0].pages) == (["category_paths", "variants"], 4)


def test_one_product_with_its_category_in_the_title_gets_a_canonical_and_no_redirect():
    audit = beside(
        product(**KEPT), product(title="Shirt - Tops", side="<aside>All our tops are cotton</aside>"), "/tops/kept"
    )
    assert audit.decided("/tops/kept") == ("alias", "canonical", "/kept")


def test_internal_routes_are_one_cause_and_never_the_keeper():
    pages = {}
    for n in range(3):
        paths = (f"/a-readable-name-{n}{'x' * 30}.html", f"/catalog/product/view/id/{n}/", f"/index.php?product_id={n}")
        pages |= dict.fromkeys(paths, product(f"Thing {n}", str(n), text=markup(prose(n))))
    audit = Audited(pages | linking(*(path for path in pages if "readable" not in path)))
    assert (audit.kinds, len(audit.canonicals)) == (["internal_routes"], 6)
    assert all("readable" in target for _, target in audit.canonicals)


@pytest.mark.parametrize(
    ("kept", "other", "expected"),
    [
        ("/guide-2026", "/guide-2024", ("edition", "ask")),
        ("/guide", "/guide-2024", ("edition", "ask")),
        ("/2026/report", "/2025/report", ("edition", "ask")),
        ("/t/knots/12", "/t/knots/12/3", ("view", "canonical")),
        ("/viewtopic.php?t=200", "/viewtopic.php?p=9", ("view", "canonical")),
        ("/about", "/index.php/about", ("alias", "redirect")),
        ("/knots", "/knots?colour=red", ("view", "canonical")),
        ("/knots", "/m/knots", ("view", "canonical")),
    ],
)
def test_a_derived_page_is_not_the_keeper_for_its_links_its_canonical_or_its_entry(kept, other, expected):
    audit = Audited({kept: shown(listings=0), other: shown(names=other)} | linking(other))
    assert audit.decided(other) == (*expected, kept)


@pytest.mark.parametrize(
    ("path", "action"), [("/kept/amp", "canonical"), ("/kept?utm_source=a", "canonical"), ("/kept?sort=new", "ask")]
)
def test_a_view_is_not_the_keeper_for_its_clicks(path, action):
    assert beside(shown(), shown(), path, clicks={path: 500, "/kept": 5}).decided(path) == ("view", action, "/kept")


def test_an_amp_page_is_known_by_its_markup_alone():
    audit = beside(shown(head=f'<link rel="amphtml" href="{absolute("/a")}">'), shown(), "/a", clicks={"/a": 500})
    assert audit.decided("/a") == ("view", "canonical", "/kept")


def test_an_old_version_with_the_clicks_is_a_question_and_the_newest_stays():
    pages = {f"/docs/{version}/use": shown() for version in ("1.0", "2.0")}
    assert Audited(pages, clicks={"/docs/1.0/use": 500}).decided("/docs/1.0/use") == ("edition", "ask", "/docs/2.0/use")


def test_the_page_in_the_menu_is_kept_over_an_old_post():
    menu = {"menu": links("/start-here")}
    pages = {
        "/start-here": shown(head=published("2025-01-01"), **menu),
        "/old": shown(head=published("2020-01-01"), **menu),
    }
    pages |= {"/blog": listing("Blog", range(4), main=links("/old"), **menu)} | others(12, **menu)
    audit = Audited(pages)
    assert (audit.redirects, audit.rows["clusters"][0].keeper_reason) == (
        [("/old", "/start-here")],
        "it is in the site's menu",
    )


@pytest.mark.parametrize(
    ("kept", "other", "name", "expected", "kind"),
    [
        ("/ropes", "/ropes?sort=price", "Ropes", ("view", "canonical"), "facets"),
        ("/ropes", "/category/ropes", "Ropes", ("alias", "canonical"), "path_prefix"),
        ("/men/ropes", "/women/ropes", "Ropes", ("distinct", "edit"), "same_items"),
        ("/shop/ropes", "/shop/ropes/all-of-them", "All", ("distinct", "edit"), "same_items"),
        ("/tag/howto", "/tag/how-to", "How to", ("distinct", "edit"), "twin_tags"),
        ("/index.php", "/index.php?route=sale", "Sale", ("distinct", "edit"), "same_items"),
    ],
)
def test_lists(kept, other, name, expected, kind):
    audit = Audited({kept: listing("Ropes", range(12), names=kept), other: listing(name, range(12))})
    assert (audit.decided(other)[:2], audit.kinds) == (expected, [kind])


def test_a_list_is_never_canonicalised_to_a_narrower_one():
    whole = Audited(
        {"/ropes": listing("Ropes", range(31)), "/ropes?colour=red": listing("Ropes", range(30))}, prefer="red"
    )
    longer = Audited({"/ropes": listing("Ropes", range(30)), "/ropes?limit=all": listing("Ropes", range(31))})
    assert ([source for source, _ in whole.canonicals if source == "/ropes"], longer.canonicals) == ([], [])


def test_copies_within_each_language_are_moved_on_a_site_with_hreflang():
    pages = {}
    for slug in ("knots", "knots-2"):
        head = hreflang(en=f"/en/{slug}", de=f"/de/{slug}")
        pages |= {f"/{code}/{slug}": shown(text=markup(prose(code)), head=head, lang=code) for code in ("en", "de")}
    assert Audited(pages).redirects == [("/de/knots-2", "/de/knots"), ("/en/knots-2", "/en/knots")]


def test_a_move_that_would_break_an_hreflang_set_is_a_question():
    pages = {
        "/en/knots": shown(lang="en"),
        "/en/knots-2": shown(head=hreflang(en="/en/knots-2", de="/de/x"), lang="en"),
    }
    pages["/de/x"] = shown(text=markup(prose("de")), head=hreflang(en="/en/knots-2", de="/de/x"), lang="de")
    audit = Audited(pages)
    assert (audit.redirects, audit.result.summary.after_plan.raised) == ([], 0)
    assert "hreflang_bad_target" in audit.questions["/en/knots-2"].question
    assert audit.raised("unresolved_duplicate")["/en/knots-2"].fix.startswith("Decide")


def test_a_duplicate_that_is_left_says_why():
    pages = {"/a": shown(head=NOINDEX), "/b": shown(names="/kept"), "/c": shown(names="https://else.example/")}
    audit = Audited({"/kept": shown(**KEPT)} | pages)
    reasons = [audit.pages[path].action_reason for path in pages if audit.pages[path].action == "none"]
    assert [
        word in reason for word, reason in zip(("noindex", "already right", "another site"), reasons, strict=True)
    ] == [True] * 3


def test_links_and_clicks_count_at_the_end_of_redirects_and_right_canonicals():
    pages = {
        "/kept": product(**KEPT),
        "/tops/kept": product(listings=0, **KEPT),
        "/old": redirect("/tops/kept", listings=0),
    }
    pages["/wrong"] = shown("Else", text=markup(prose("else")), listings=0, **KEPT)
    clicks = {"/old": 1, "/tops/kept": 10, "/wrong": 100, "/kept/": 1000}
    audit = Audited(pages | linking("/old"), clicks=clicks, follow_links=True)
    assert (audit.pages["/kept"].inlinks, audit.pages["/kept"].clicks) == (1, 1011)
    assert list(audit.raised("orphan")) == ["/index-page"]


def test_a_canonical_for_a_variant_does_not_change_the_keeper():
    pages = {"/guide-2026": shown(), "/guide-2024": shown(), "/guide-2024?ref=a": shown(names="/guide-2024")}
    assert short(Audited(pages).rows["clusters"][0].keeper) == "/guide-2026"


def test_a_numbered_slug_with_figures_of_its_own_is_not_suggested_for_a_redirect():
    audit = beside(shown(main="<p>Level 7</p>", **KEPT), shown(main="<p>Level 8</p>"), "/kept-2")
    asked = audit.questions["/kept-2"]
    assert asked.suggestion == "edit" and 'lacks: "Level 8".' in asked.question


def test_titles_that_differ_by_a_day_are_events():
    audit = Audited({f"/open-day-{day}": shown(f"Open day {day} May 2040") for day in (3, 10)})
    assert (audit.kinds, audit.decided("/open-day-10")[:2]) == (["events"], ("distinct", "edit"))


@pytest.mark.parametrize(("name", "kind"), [("Storm jacket navy", "variants"), ("Map of Wales", "shared_description")])
def test_products_without_markup_get_the_advice_for_products(name, kind):
    pages = {
        "/product/a": shown("Storm jacket red", '<img src="/a.jpg">'),
        "/product/b": shown(name, '<img src="/b.jpg">'),
    }
    assert Audited(pages).kinds == [kind]


@pytest.mark.parametrize(("linked", "suggestion"), [(["/kept"], "redirect"), (["/kept", "/second"], "canonical")])
def test_a_retitled_page_is_suggested_for_a_redirect_only_if_nothing_links_to_it(linked, suggestion):
    audit = beside(shown("Returns", **KEPT), shown("Returns policy"), more=linking(*linked))
    assert audit.questions["/second"].suggestion == suggestion


def test_a_line_that_quotes_one_of_the_two_urls_is_the_same_on_both():
    line = f"<p>Retrieved from {absolute('/index.php?title=Kept')}&amp;oldid=14</p>"
    audit = beside(shown(main=line, **KEPT), shown(main=line), "/index.php?title=Kept")
    assert audit.redirects == [("/index.php?title=Kept", "/kept")]


def test_a_move_that_would_do_harm_is_not_even_suggested():
    audit = Audited({"/": shown(), "/start": shown()}, prefer="start")
    assert (audit.questions["/"].suggestion, audit.redirects, audit.canonicals) == ("none", [], [])


@pytest.mark.parametrize(
    ("path", "is_added"), [("/archive/2024/4/", False), ("/show?id=1&plain=no", False), ("/show?id=1&part=2", True)]
)
def test_the_sitemap_gets_no_archive_and_no_view_of_a_script(path, is_added):
    pages = {path: shown(listings=0), "/show?id=2&part=2": shown("Listed", text=markup(prose("listed")))}
    assert list(Audited(pages | linking(path), follow_links=True).raised("not_in_sitemap")) == [path] * is_added


@pytest.mark.parametrize(("name", "is_a_variant"), [("Shirt navy small", True), ("Shirt hanger", False)])
def test_a_bare_size_of_a_listed_product_is_asked_about_and_not_added_to_the_sitemap(name, is_a_variant):
    pages = {"/shirt": shown("Shirt", names="/shirt"), "/bare": product(name, "2", text="", names="/bare", listings=0)}
    audit = Audited(pages | linking("/shirt", "/bare"), follow_links=True)
    asked = audit.questions.get("/bare")
    assert (asked and (short(asked.related_url), asked.suggestion)) == (
        ("/shirt", "canonical") if is_a_variant else None
    )
    assert ("variants" in audit.kinds, "not_in_sitemap" in audit.kinds) == (is_a_variant, not is_a_variant)


@pytest.mark.parametrize(
    ("path", "listings", "action"),
    [("/kept/index.html", 1, "redirect"), ("/kept/index.html", 0, "none"), ("/kept", 1, "none")],
)
def test_a_spelling_with_the_right_canonical_stays_unless_it_is_a_listed_index_file(path, listings, action):
    pages = {"/kept/": shown(names="/kept/"), path: shown(names="/kept/", listings=listings)}
    assert Audited(pages | linking(path)).pages[path].action == action


@pytest.mark.parametrize(("name", "raised"), [("Knots", ["/index-page"]), ("Knots: the digest", [])])
def test_a_link_to_a_canonicalised_repost_is_a_fault_only_if_it_has_the_same_name(name, raised):
    audit = beside(shown(**KEPT), shown(name, listings=0, **KEPT), more=linking("/second"), follow_links=True)
    assert list(audit.raised("links_to_non_canonical")) == raised


@pytest.mark.parametrize(
    ("kept", "other"),
    [
        ("/subscribe", "/subscribe/print"),
        ("/insurance", "/mobile/insurance"),
        ("/job", "/job?ref=102"),
        ("/story.php", "/story.php?sid=102"),
        ("/download", "/download?version=4"),
        ("/boats/7.5/spec", "/boats/6.5/spec"),
    ],
)
def test_a_word_in_the_url_does_not_move_a_page_with_a_name_of_its_own(kept, other):
    audit = Audited({kept: shown("Digital offer", names=kept), other: shown("Paper offer", names=other)})
    assert (audit.redirects, audit.canonicals) == ([], [])
    assert {one.suggestion for one in audit.questions.values()} <= {"edit"}


@pytest.mark.parametrize(
    ("other", "kept", "second"),
    [
        (
            "/tours/castle/17",
            shown(main="<p>From Leeds</p>", menu=links("/about/history")),
            shown(main="<p>From York</p>"),
        ),
        ("/tours/castle-2", shown(main="<p>Leeds</p>"), shown(main="<p>Bristol</p>")),
        ("/tours/castle-2", shown(main=f"<p>{links('/leeds')}</p>"), shown(main='<p><a href="/york">York</a></p>')),
        ("/australia/tours/castle", shown(), shown()),
        ("/tours/castle?id_lang=2", shown(), shown()),
    ],
)
def test_what_may_be_another_place_or_language_is_not_even_suggested_for_a_move(other, kept, second):
    audit = Audited({"/tours/castle": kept, other: second})
    assert (audit.redirects, audit.canonicals) == ([], [])
    assert {one.suggestion for one in audit.questions.values()} <= {"edit"}


def test_an_events_day_in_the_place_of_a_byline_is_its_own():
    days = {"/events/open-day": "6 March 2027", "/events/open-day-2": "5 June 2027"}
    audit = Audited({path: shown(main=f'<div class="post-date">{day}</div>') for path, day in days.items()})
    assert (audit.redirects, audit.kinds) == ([], ["events"])


@pytest.mark.parametrize("name", ["Knots copy", "Copy of knots"])
def test_copy_as_an_ordinary_word_is_no_marker(name):
    assert beside(shown(**KEPT), shown(name)).redirects == []


@pytest.mark.parametrize("stale", ["/about-old", "/test/about"])
def test_a_page_that_was_set_aside_is_not_the_keeper(stale):
    audit = Audited({"/about": shown(), stale: shown(names=stale)} | linking(stale))
    assert audit.canonicals == [(stale, "/about")]


def test_a_landing_page_needs_no_links():
    assert beside(shown(**KEPT), shown(), "/landing/kept").decided("/landing/kept")[1] == "canonical"


def test_years_with_pictures_of_their_own_are_not_suggested_for_a_redirect():
    audit = Audited({f"/rioja-{n}": shown(f"Rioja {n}", f'<img src="/{n}.jpg">') for n in (2018, 2020)})
    assert audit.questions["/rioja-2018"].suggestion == "edit"


@pytest.mark.parametrize(("path", "is_added"), [("/range/ropes", True), ("/stichwort/ropes", False)])
def test_a_list_belongs_in_the_sitemap_only_beside_listed_pages(path, is_added):
    pages = {"/range/knots": listing("Knots", range(9)), path: listing("Ropes", range(20, 29), listings=0)}
    assert list(Audited(pages | linking(path), follow_links=True).raised("not_in_sitemap")) == [path] * is_added
