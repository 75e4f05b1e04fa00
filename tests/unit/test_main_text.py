"""Names that mislead, and the pages of a shop."""

import json

import pytest
from test_reading import STORY, text

from sites import prose

OWN = " ".join(prose("own", 60))
INTRO = f"<h1>Title</h1><p>{STORY}</p><p>{STORY}!</p>"
TEASERS = "".join(f"<h3><a href=/{n}>Story {n}</a></h3><p>{OWN[:100]} {n}</p>" for n in range(3))


def after_intro(part, head="", outside=""):
    return text(f"<head>{head}</head><main>{INTRO}{part}</main>{outside}")[3:]


@pytest.mark.parametrize(
    ("name", "own"),
    [
        *((name, OWN) for name in ("social-security", "social", "relatedWork", "author-guidelines", "reviews-policy")),
        *((name, "Up by 3 pence") for name in ("share-price", "feedback_loop", "product-details-modal", "oil-filter")),
    ],
    ids=lambda value: value[:20],
)
def test_a_word_in_a_name_does_not_drop_the_pages_own_text(name, own):
    assert after_intro(f"<section class={name}><p>{own}</p></section>") == [own]


@pytest.mark.parametrize(
    "box",
    [
        "<div class=social-icons>Follow us</div>",
        "<div class=social-networks><a href=/f>Our channel</a></div>",
        f"<div class=related-resources>{TEASERS}</div>",
        f"<div class=author-box>{OWN}</div>",
        f"<div id=comments>{OWN}</div>",
        f"<div class=feedback-survey>{OWN}<form><input></form></div>",
        "<div class=facet-list><p>Colour</p><label><input type=checkbox>Red (3)</label></div>",
    ],
    ids=range(7),
)
def test_a_box_is_still_dropped(box):
    assert after_intro(box) == []


def cards(count, image="<img src=a.jpg>"):
    return "".join(f"<li><a href=/{n}>{image}Coffee mug {n}</a><p>£{n}.50</p></li>" for n in range(count))


def declared(**data):
    return f"<script type=application/ld+json>{json.dumps({'@type': 'Product'} | data)}</script>"


@pytest.mark.parametrize("head", [declared(), "<meta property=og:type content=product>"])
@pytest.mark.parametrize(
    "others",
    [
        f"<ul>{cards(3)}</ul>",
        f"<ul>{cards(3, image='')}</ul>",
        "<div><h2>Customer reviews</h2><p>Good</p></div>",
        f"<div id=reviews><p>{OWN * 6}</p></div>",
    ],
    ids=range(4),
)
def test_a_products_page_loses_other_products_and_reviews(head, others):
    assert after_intro(f"<p>£9</p>{others}<p>Stoneware</p>", head) == ["£9", "Stoneware"]


def test_a_section_after_the_reviews_stays():
    assert after_intro("<div><h2>Reviews</h2><p>Good</p><h2>Care</h2></div>", declared()) == ["Care"]


@pytest.mark.parametrize(
    ("head", "banner"),
    [("", "From £1"), (declared(offers={"@type": "AggregateOffer"}), "From £1"), (declared(), "Mugs")],
)
def test_a_category_keeps_its_products(head, banner):
    assert "Coffee mug 2" in after_intro(
        f"<p>{banner}</p><div class=filter-results><input><ul>{cards(3)}</ul></div>", head
    )


def test_a_category_keeps_its_tiles():
    tiles = "".join(f"<a href=/{name}><img src=a.jpg><p>{name}</p></a>" for name in ("Mugs", "Jugs", "Pots"))
    assert after_intro(f"<div class=picture-navigation>{tiles}</div>") == ["Mugs", "Jugs", "Pots"]


def test_a_categorys_description_below_the_main_element():
    description = " ".join(prose("description", 150))
    below = f"<div><h2>About mugs</h2><p>{description}</p></div><p>Legal</p><footer>{OWN}</footer>"
    assert after_intro(f"<ul>{cards(20)}</ul>", outside=below)[-2:] == ["About mugs", description]
    assert after_intro("", outside=below) == []


def test_a_brand_and_a_name_are_two_words():
    assert after_intro("<p><span>Acme</span><span>Mug</span></p>") == ["Acme Mug"]


@pytest.mark.parametrize(
    "hidden",
    [
        "<span id=social-fields style='display: none'>{}</span>",
        "<div style='display: none' class=main-menu>{}</div>",
        "<div hidden id=cookie-bar>{}</div>",
        "<div hidden id=baltimore>{}</div>",
        "<span hidden id=description itemprop=description>{}</span>",
    ],
)
def test_hidden_stays_hidden_whatever_its_name(hidden):
    assert after_intro(hidden.format(OWN)) == []


@pytest.mark.parametrize("closed", ["id=readMore hidden", "hidden=until-found", "hidden class=product-details-modal"])
def test_what_a_click_opens_is_text(closed):
    assert after_intro(f"<div {closed}>{OWN}</div>") == [OWN]


@pytest.mark.parametrize(("back", "on"), [("Prev", "Next"), ("Předcházející", "Další"), ("前", "次")])
def test_a_navigation_bar_goes_in_every_language(back, on):
    bar = f"<li><a href=a>{back}</a><li>The Complete Handbook for Administrators<li><a href=b>{on}</a>"
    assert after_intro(f"<ul class=docnav>{bar}</ul>") == []


@pytest.mark.parametrize("left_open", ["<iframe src=/tag>", "<IFRAME src=/tag></iframe><iframe>", "<style>p{}"])
@pytest.mark.parametrize("later", ["", "<iframe src=/map></iframe><style></style>", "<nav><div></nav>"])
def test_what_is_left_open_in_noscript_ends_with_it(left_open, later):
    assert text(f"<body><noscript>{left_open}</NOSCRIPT><p>{STORY}</p>{later}<p>End</p>") == [STORY, "End"]
