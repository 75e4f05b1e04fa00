"""Gates, teasers, expired listings, empty lists and shells are not the page, and their look-alikes are."""

import pytest

from shapes import data, links, listing, others, product, shown
from sites import markup, prose
from stored import NOINDEX, PROBE, Audited, canonical, hreflang, page, raw, redirect

PATHS = ("/rum", "/gin", "/mead", "/cider")
LOCKED = data("NewsArticle", isAccessibleForFree=False)
LOCKED_PART = data("NewsArticle", hasPart={"isAccessibleForFree": "False", "cssSelector": ".paywall"})
SCRIPT = '<script src="/app.js"></script>'
GHOST = '<aside class="gh-post-upgrade-cta"><h2>Vain tilaajille</h2><a href="#/portal">Tilaa</a></aside>'
AGE_BOX = '<div class="age-gate"><p>Oletko täysi-ikäinen?</p><button>Kyllä</button></div>'
COOKIES = '<div id="cookie-banner"><p>We use cookies.</p><form method=post><button>Accept</button></form></div>'
CHOICE = '<form method="post" action="/ovi"><button name="v" value="1">Kyllä</button><button>Ei</button></form>'


def text(topic, count):
    return markup(prose(topic, count))


def bare(body, title="Harbour", head="", **more):
    return raw(f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>", **more)


def named(path, body, **more):
    return shown(path[1:].title(), text=body, **more)


def at_each(answer, paths=PATHS):
    return Audited(others() | {path: answer(path) for path in paths})


def codes(audit):
    return {row.code for row in audit.rows["findings"]}


GATES = {
    "marked": lambda path: named(path, text("pitch", 70), head=LOCKED),
    "marked, with a long pitch": lambda path: named(path, text("pitch", 220), head=LOCKED),
    "its part is missing": lambda path: named(path, text(path, 130), head=LOCKED_PART),
    "shorter than it says": lambda path: named(
        path, text(path, 300), head=data("Article", isAccessibleForFree="false", wordCount=2000)
    ),
    "ghost": lambda path: named(path, text(path, 250) + GHOST),
    "named box": lambda path: named(path, f'{text(path, 40)}<div class="paywall">Tilaa <a href=/t>nyt</a></div>'),
    "sentence": lambda path: named(path, f"{text(path, 40)}<p>Please log in to continue reading.</p>"),
    "french": lambda path: named(path, f"{text(path, 40)}<p>Cet article est réservé aux abonnés.</p>"),
    "age": lambda _: bare(f"<h1>Are you over 18?</h1>{text('law', 40)}<a href=/in>Yes</a>{SCRIPT}"),
    "age box": lambda _: bare(AGE_BOX + SCRIPT),
    "date of birth": lambda _: bare(f"<h1>Hei</h1>{text('law', 60)}<form><input name=birth_year></form>"),
    "consent": lambda _: bare(f"<h1>Before you continue to Harbour</h1>{text('law', 50)}{CHOICE}"),
    "consent form": lambda _: bare(f"<h1>Hei</h1>{text('law', 80)}{CHOICE.replace('/ovi', '/consent')}"),
    "region": lambda _: bare("<h1>Sorry</h1><p>This content is not available in your country.</p>"),
    "question": lambda _: bare(f"<h1>Tervetuloa</h1>{text('law', 60)}{CHOICE}"),
    "login": lambda _: bare(f"<h1>Kirjaudu</h1>{text('law', 30)}<form><input name=u><input type=password></form>"),
    "gate's own head": lambda _: bare(AGE_BOX, head=NOINDEX + canonical("/other-1")),
}


@pytest.mark.parametrize("gate", GATES)
def test_a_gate_gets_one_code_and_is_left_alone_by_the_plan(gate):
    audit = at_each(GATES[gate])
    assert (codes(audit), set(audit.raised("gated")), audit.clusters) == ({"gated"}, set(PATHS), [])
    assert (audit.redirects, audit.canonicals, audit.questions) == ([], [], {})
    assert not audit.result.plan.sitemap.dropped
    assert len(audit.result.causes) == 1


REAL = {
    "whole, though marked": lambda path: named(path, text(path, 300), head=LOCKED),
    "its part is there": lambda path: named(path, f'<div class="paywall">{text(path, 70)}</div>', head=LOCKED_PART),
    "as long as it says": lambda path: named(
        path, text(path, 70), head=data("Article", isAccessibleForFree=False, wordCount=70)
    ),
    "a museum that charges": lambda path: named(path, text(path, 60), head=data("Museum", isAccessibleForFree=False)),
    "hidden wall": lambda path: named(path, f"{text(path, 60)}<div hidden>{GHOST}</div>"),
    "wall in the footer": lambda path: named(path, text(path, 60), side='<div class="paywall"><a href=/t>Go</a></div>'),
    "about walls": lambda path: named(path, f"{text(path, 60)}<p>It said: subscribe to continue reading.</p>"),
    "a list of locked posts": lambda path: named(path, text(path, 60) + GHOST * 2),
    "log in to reply": lambda path: named(path, f"{text(path, 20)}<p>You must be logged in to reply to this post.</p>"),
    "age pop-up": lambda path: bare(f"{AGE_BOX}<h1>{path}</h1>{text(path, 20)}", path),
    "age pop-up on a picture": lambda path: bare(f"{AGE_BOX}<img src={path}.jpg>", path),
    "cookie banner": lambda path: bare(f"{COOKIES}<h1>{path}</h1>{text(path, 20)}", path),
    "cookie banner on nothing": lambda path: bare(COOKIES, path),
    "a product for adults": lambda path: product(path, path, text="<p>Are you over 18?</p>"),
    "a described product that is gone": lambda path: named(
        path, f"<p>This product is no longer available.</p>{text(path, 45)}"
    ),
    "an open job": lambda path: named(path, text(path, 9), head=data("JobPosting", validThrough="2999-01-01")),
    "a closed job with its text": lambda path: named(
        path, text(path, 90), head=data("JobPosting", validThrough="2020-01-01")
    ),
    "subcategories": lambda path: named(path, links(*PATHS * 3) + "<p>No products found.</p>"),
    "pictures of subcategories": lambda path: named(
        path, "<p>No products found.</p>" + "".join(f"<a href={path}/{n}><img src=/{n}.jpg></a>" for n in range(4))
    ),
    "a profile without posts": lambda path: named(path, f"{text(path, 25)}<h2>Activity</h2><p>No posts yet.</p>"),
    "a grant that has closed": lambda path: named(path, f"{text(path, 25)}<p>Applications are now closed.</p>"),
    "an offer to members": lambda path: named(
        path, f'{text(path, 120)}<div class="members-only-promo"><p>Ten percent off.</p><a href=/join>Join</a></div>'
    ),
    "a quiz on a picture": lambda path: named(
        path, f"<img src={path}.png><form method=post><input type=radio name=country><button>Send</button></form>"
    ),
    "a hidden empty state": lambda path: named(path, f'{text(path, 9)}<p class="no-products hidden">Tyhjä</p>'),
    "different notices": lambda path: named(path, f'<div class="notice">{text(path, 9)}</div>'),
    "a widget": lambda path: bare(f'<div id="app"></div>{text(path, 60)}{SCRIPT}', path),
    "a misnamed footer": lambda path: bare(
        f'<main></main><div class="not-footer">{text(path, 90)}</div>{SCRIPT}', path
    ),
}


@pytest.mark.parametrize("shape", REAL)
def test_a_look_alike_stays_a_page(shape):
    assert {one.outcome.value for one in at_each(REAL[shape]).site.pages} == {"page"}


@pytest.mark.parametrize(
    "extra",
    [
        "",
        COOKIES,
        AGE_BOX,
        CHOICE.replace("/ovi", "/feedback"),
        "<form method=post><input type=email><button>Go</button></form>",
        "<form method=post action=/cart/add><select name=size></select><button>Buy</button></form>",
    ],
)
def test_short_duplicates_at_unrelated_urls_stay_duplicates(extra):
    assert at_each(lambda _: shown(text=text("same", 60) + extra)).clusters == [sorted(PATHS)]


def test_a_whole_article_that_is_marked_as_paywalled_can_be_a_duplicate():
    assert at_each(lambda _: shown(head=LOCKED)).clusters == [sorted(PATHS)]


def test_one_page_with_a_form_at_its_own_spellings_is_no_gate():
    paths = ("/rum", "/rum/", "/rum?ref=a", "/rum-2", "/shop/rum")
    assert not at_each(GATES["question"], paths).raised("gated")


def test_a_gates_own_page_is_a_page():
    assert not at_each(GATES["age"], ["/age-check"]).raised("gated")
    assert not at_each(GATES["login"], ["/login", "/account", "/wishlist", "/checkout"]).raised("gated")


def test_a_gate_that_also_answers_unknown_urls_is_no_soft_404():
    assert codes(at_each(GATES["question"], (*PATHS, PROBE))) == {"gated"}


def test_a_site_that_is_all_gate_gets_no_verdict():
    summary = Audited({path: GATES["age"](path) for path in PATHS}).result.summary
    assert summary.exit_code == 2 and "-a headers=" in summary.problem


def test_urls_that_redirect_to_a_gate_keep_their_place_in_the_sitemap():
    gate = bare("<h1>Are you over 18?</h1><a href=/in>Yes</a>", listings=0)
    for status in (301, 302):
        sent = {path: redirect("/age-check", status) for path in PATHS}
        audit = Audited(others() | sent | {"/age-check": gate})
        assert (codes(audit), set(audit.raised("gated"))) == ({"gated"}, set(PATHS))
        assert not audit.result.plan.sitemap.dropped and not audit.result.plan.sitemap.added


def test_a_teasers_declarations_and_links_count():
    teaser = named("/rum", text("lead", 40) + GHOST + links("/other-1"), names="/gone")
    audit = Audited(others() | {"/rum": teaser, "/gone": raw(status=404, listings=0)}, follow_links=True)
    assert {"gated", "canonical_not_indexable"} <= set(audit.pages["/rum"].issues)
    assert audit.pages["/other-1"].inlinks == 1


def test_a_teaser_that_names_another_page_stays_in_the_sitemap():
    audit = Audited(others() | {"/rum": named("/rum", text("lead", 40) + GHOST, names="/other-1")})
    assert not audit.result.plan.sitemap.dropped


def test_a_help_page_about_a_gate_is_a_page():
    answer = shown("Not available in your country", text=text("help", 50))
    audit = Audited(others() | {"/help/not-available-in-your-country": answer, "/film": answer})
    assert set(audit.raised("gated")) == {"/film"}


GONE = {
    "expired": (
        lambda path: named(path, "<p>Sorry, this job is no longer available.</p>"),
        "Return 404 or 410 for exp",
    ),
    "german": (lambda path: named(path, "<p>Diese Stellenanzeige ist leider abgelaufen.</p>"), "Return 404"),
    "by class": (lambda path: named(path, '<div class="job-expired">Haku on päättynyt</div>'), "Return 404"),
    "by date": (lambda path: named(path, "", head=data("JobPosting", validThrough="2020-01-01")), "Return 404"),
    "with other jobs": (lambda path: named(path, "<p>This position has been filled.</p>" + links(*PATHS * 12)), "Ret"),
    "one notice": (lambda path: named(path, '<div class="alert">Haku on päättynyt</div>'), "Return 404"),
    "empty": (lambda path: named(path, "<p>No products were found matching your selection.</p>"), "Add items"),
    "empty in drupal": (lambda path: named(path, '<div class="view-empty"><p>Ei sisältöä</p></div>'), "Add items"),
    "empty in prestashop": (
        lambda path: named(path, '<section class="page-content page-not-found"><h4>Ei tuotteita</h4></section>'),
        "Add items",
    ),
    "empty by class": (lambda path: named(path, '<p class="woocommerce-no-products-found">Ei tuotteita</p>'), "Add it"),
}


@pytest.mark.parametrize("shape", GONE)
def test_what_is_gone_is_a_soft_404_and_what_is_empty_is_thin(shape):
    answer, advice = GONE[shape]
    audit, code = at_each(answer), "thin_page" if shape.startswith("empty") else "soft_404"
    assert (codes(audit), set(audit.raised(code)), audit.clusters) == ({code}, set(PATHS), [])
    assert audit.raised(code)["/rum"].fix.startswith(advice)


def test_an_empty_category_faults_neither_its_views_nor_its_translation():
    empty, both = "<p>No products found.</p>", hreflang(en="/hats", de="/de/huete")
    pages = {
        "/hats": named("/hats", empty, names="/hats", head=both),
        "/de/huete": listing("Hüte", range(9), head=both),
    }
    views = {f"/hats?sort={by}": named("/hats", empty, names="/hats", listings=0) for by in ("price", "name")}
    audit = Audited(others() | pages | views)
    assert [(row.code, row.url[-5:]) for row in audit.rows["findings"]] == [("thin_page", "/hats")]


@pytest.mark.parametrize("path", ["/hats?colour=red", "/search/hats", "/?s=hats", "/"])
def test_a_search_a_filter_or_the_home_page_without_items_is_no_empty_category(path):
    audit = Audited(others() | {path: page("<h1>Hats</h1><p>No products found.</p>")})
    assert not any(page.is_an_empty_list for page in audit.site.pages)


@pytest.mark.parametrize(
    "body",
    [
        '<div id="root"></div><footer>{}</footer>',
        '<header><h1>Harbour</h1></header><app-root>Loading…</app-root><div class="site-footer">{}</div>',
        '<div id="__next"><nav>Home</nav><main></main><footer><img src=card.png>{}</footer></div>',
        '<div id="root"></div><div class="css-1x9">{}</div>',
    ],
)
def test_a_shell_with_a_long_footer(body):
    audit = at_each(lambda _: bare(body.format(text("footer", 250)) + SCRIPT))
    assert (codes(audit), len(audit.raised("needs_javascript"))) == ({"needs_javascript"}, len(PATHS))


def test_a_shell_under_a_gate_is_a_shell():
    assert codes(at_each(lambda _: bare(f'{AGE_BOX}<div id="root"></div>{SCRIPT}'))) == {"needs_javascript"}
