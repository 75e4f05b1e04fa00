"""What a page is taken for, by its own markup, by its URL and by the pages that share its layout."""

import pytest

from sites import markup, prose
from stored import Audited, raw

NAMES = ["Alpine rope", "Brass compass", "Canvas tent", "Down jacket", "Enamel mug", "Folding saw", "Gas stove"]
PICTURE = '<img src="/media/one.jpg">'
EVENT = '<script type="application/ld+json">{"@type": "MusicEvent", "startDate": "2027-05-01"}</script>'


def text(seed, words=80):
    return markup(prose(seed)[:words])


def shown(main, head="", beside="", title="Shop", **more):
    return raw(
        f"<html><head><title>{title}</title>{head}</head><body><main>{main}</main>{beside}</body></html>", **more
    )


def kind(main, path="/a", **more):
    return Audited({path: shown(main, **more)}).pages[path].kind


def cards(card, count=7):
    return "".join(card.format(n=n, name=f"{NAMES[n % 7]} {'XL' * (n // 7)}") for n in range(count))


PRICED = (
    '<div class="t"><a href="/p{n}"><img src="/{n}.jpg"></a><p class="n">{name}</p><p class="c">1{n},50 €</p></div>'
)


@pytest.mark.parametrize(
    "offer",
    [
        '<p>$19</p><input name="quantity">',
        "<p>19,90 €</p><button>In den Warenkorb</button>",
        "<p>1 990 руб.</p><button>В корзину</button>",
        "<p>1,980円</p><button>カートに入れる</button>",
        f"{PICTURE}<p>Rs. 1,299</p>",
        '<button class="js-add-to-cart">+</button>',
    ],
)
def test_a_product_without_structured_data(offer):
    assert kind(f"<h1>Rope</h1>{offer}{text(1)}") == "product"


def test_a_grid_of_other_products_leaves_a_product_one():
    assert kind(f"<h1>Rope</h1><p>$19</p><button>Buy</button>{text(1, 20)}<div>{cards(PRICED, 12)}</div>") == "product"


@pytest.mark.parametrize(
    "main",
    [
        cards(PRICED),
        cards(PRICED.replace("</div>", "<button>Add to cart</button></div>")),
        text(1, 200) + cards(PRICED, 12) + text(2, 200),
        cards('<p class="t"><a href="/p{n}">All about the {name}</a></p><p>What the {name} is good for, and why.</p>'),
    ],
)
def test_a_list_is_known_by_its_cards(main):
    assert kind(f"<h1>Gear</h1>{main}") == "list"


@pytest.mark.parametrize(
    "main",
    [
        text(1) + "<p>It cost $19.</p>",
        text(1, 200) + cards('<h3><a href="/p{n}">All about the {name}</a></h3>', 3),
        text(1, 30) + cards("<p>{name}: ${n}</p>"),
        cards(
            '<p><a href="https://maker{n}.example/">Review of the {name}</a></p><p>The {name} is the best we tried.</p>'
        ),
        cards('<p><a href="/posts/{n}">Jun 1{n}, 2026</a></p><p>I have had the {name} for a year now and like it.</p>'),
        cards('<p><a href="/members/{n}">climber_{n}</a></p><p>I have had the {name} for a year now and like it.</p>'),
    ],
)
def test_prices_sources_and_posts_make_neither_product_nor_list(main):
    assert kind(f"<h1>Gear</h1>{main}") is None


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("route=account/forgotten", "utility"),
        ("route=checkout%2Fcart", "utility"),
        ("controller=authentication", "utility"),
        ("dispatch=auth.login_form", "utility"),
        ("route=product/category&path=20", "list"),
        ("route=product/product&product_id=4", "product"),
        ("route=information/information&information_id=4", None),
        ("page=accounting", None),
        ("next=account/login", None),
    ],
)
def test_a_route_in_the_query(route, expected):
    assert kind(f"<h1>Page</h1>{text(1, 40)}", f"/index.php?{route}") == expected


@pytest.mark.parametrize(
    ("around", "expected"),
    [
        ("", "utility"),
        ('class="hidden md:block"', "utility"),
        ('style="display: none"', None),
        ("hidden", None),
        ('class="d-none"', None),
    ],
)
def test_only_a_login_form_that_shows_makes_a_login_page(around, expected):
    assert kind(f'<h1>Hello</h1>{text(1, 30)}<div {around}><form><input type="password"></form></div>') == expected


def test_a_login_form_beside_the_main_content_makes_no_login_page():
    assert kind(f"<h1>Hello</h1>{text(1, 30)}", beside='<form><input type="password"></form>') is None


def test_an_event_is_known_by_its_data_or_its_one_calendar_file():
    assert kind(f"<h1>Concert</h1>{text(1)}", head=EVENT) == "event"
    assert kind(f'<h1>Concert</h1>{text(1)}<a href="/concert.ics">Save</a>') == "event"
    assert kind(f"<h1>Season</h1>{text(1)}" + cards('<a href="/{n}.ics">Save</a>')) != "event"


def test_viewers_are_copies_only_if_they_show_the_same_file():
    viewer = '<a href="/">Back to the album</a><img src="/pics/{}/full.jpg">'.format
    audit = Audited({f"/{n}": shown(viewer(one), title=n) for n, one in enumerate("aab")})
    assert audit.clusters == [["/0", "/1"]]
    assert {row.kind for row in audit.pages.values()} == {"media"}


def test_a_page_takes_the_kind_of_those_with_its_layout_and_folder():
    def framed(seed, offer="", frame="item"):
        return shown(f'<div class="{frame}"><h1>Page {seed}</h1>{offer}{text(seed)}</div>')

    pages = {f"/shop/{n}": framed(n, "<p>$19</p><button>Buy</button>") for n in range(4)}
    pages |= {"/shop/sold-out": framed(5), "/shop/terms": framed(6, frame="legal"), "/help/returns": framed(7)}
    kinds = {path: row.kind for path, row in Audited(pages).pages.items()}
    assert (kinds["/shop/sold-out"], kinds["/shop/terms"], kinds["/help/returns"]) == ("product", None, None)
    mostly_texts = pages | {f"/shop/guide-{n}": framed(10 + n) for n in range(4)}
    assert Audited(mostly_texts).pages["/shop/sold-out"].kind is None
