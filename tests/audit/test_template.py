"""What is taken for the template, and what must not be."""

import pytest

from sites import markup, prose, swapped
from stored import Audited, hreflang, page

BOX = markup(prose("box", 160))
BOX_TEXT = " ".join(prose("box", 160)[:40])


def unique(count, folder="/unique", extra="", words=200):
    return {f"{folder}/{n}": page(markup(prose(f"{folder}{n}", words)) + extra) for n in range(count)}


def test_a_box_on_every_page_makes_no_duplicates():
    audit = Audited(unique(5, extra=BOX) | unique(4, "/thin", BOX, words=8))
    assert (audit.clusters, audit.pages["/thin/0"].words) == ([], 8)


@pytest.mark.parametrize("others", [0, 3, 60])
@pytest.mark.parametrize("swaps", [{5}, {5, 50, 100, 150}])
def test_a_family_keeps_the_text_that_it_shares(others, swaps):
    cities = {f"/city/{n}": page(swapped(prose("city"), swaps, f"city{n}x")) for n in range(30)}
    audit = Audited(unique(others) | cities)
    assert (audit.clusters, audit.pages["/city/0"].words) == ([sorted(cities)], 200)


@pytest.mark.parametrize("box", ["<footer>{}</footer>", "<div class=related>{}</div>"])
def test_a_box_that_outweighs_a_thin_page_is_still_a_box(box):
    pages = unique(8, extra=box.format(BOX), words=400) | unique(3, "/thin", box.format(BOX), words=8)
    audit = Audited(pages | {"/wrapped": page(box.format(markup(prose("own"))))})
    assert (audit.clusters, audit.pages["/thin/0"].words, audit.pages["/wrapped"].words) == ([], 8, 200)


def test_copies_count_once():
    copies = {f"/copy?n={n}": page(prose("copy")) for n in range(20)}
    longer = {f"/digest-{n}": page(prose("copy") + prose(n)) for n in range(2)}
    assert Audited(unique(5) | copies | longer).pages["/copy?n=0"].words == 200


@pytest.mark.parametrize("path", ["/blog/{}", "/post-{}"])
def test_a_sections_box_goes_with_its_heading(path):
    box = f"<h3>About the author</h3>{BOX}"
    posts = {path.format(n): page(markup(prose(n)) + box) for n in range(8)}
    audit = Audited(
        unique(30) | posts | {"/print": page(markup(prose(0)) + box), "/author": page(f"<div class=bio>{box}</div>")}
    )
    assert audit.pages[path.format(3)].words == 200
    assert (audit.clusters, audit.pages["/print"].match) == ([sorted([path.format(0), "/print"])], "exact_html")
    assert BOX_TEXT in audit.pages["/author"].text


def test_variants_keep_their_description_and_lose_the_delivery_box():
    products = {
        f"/shop/{name}-{colour}": page(f"<h1>{name} {colour}</h1>{markup(prose(name, 120))}{BOX}")
        for name in ("mug", "jug", "cup", "pot")
        for colour in ("red", "blue", "green")
    }
    audit = Audited(unique(30) | products)
    assert [len(cluster) for cluster in audit.clusters] == [3] * 4
    assert audit.pages["/shop/mug-red"].words == 122


def test_a_folder_of_variants_keeps_its_description():
    variants = {f"/mug/{n}": page(f"<h1>Mug {n}</h1>{BOX}") for n in range(10)}
    assert Audited(unique(30) | variants).clusters == [sorted(variants)]


def test_a_short_value_on_most_of_a_section_is_data():
    stock = unique(10, "/shop", "<p>In stock</p>")
    assert Audited(unique(30) | stock).pages["/shop/0"].words == 202


@pytest.mark.parametrize(
    ("cities", "enriched", "own_words", "others"),
    [(30, 2, 80, 0), (200, 3, 80, 3), (30, 8, 80, 100), (30, 8, 500, 100)],
)
def test_local_text_for_a_few_cities_does_not_hide_the_rest(cities, enriched, own_words, others):
    def city(n):
        text = swapped(prose("city", 240), {2, 9}, f"city{n}x")
        return page(markup(text) + markup(prose(f"local {n}", own_words * (n < enriched))))

    pages = {f"/areas/{n}": city(n) for n in range(cities)}
    assert Audited(unique(others) | pages).clusters == [sorted(list(pages)[enriched:])]


def test_a_box_goes_even_where_most_pages_are_thin():
    assert Audited(unique(3, extra=BOX, words=400) | unique(30, "/thin", BOX, words=4)).clusters == []


def shop(language, thin, rich):
    labels = "".join(f"<p>{' '.join(prose(f'{language} label {n}', 4))}</p>" for n in range(20))
    return {
        f"/{language}/{n}": page(f"<p>{' '.join(prose(f'{language}{n}', 3 if n < thin else 80))}</p>{labels}")
        for n in range(thin + rich)
    }


def test_each_language_has_its_own_template():
    pages = shop("en", 4, 8) | shop("de", 4, 8) | shop("fr", 4, 8) | unique(4, "/en/help") | unique(4, "/de/hilfe")
    audit = Audited(pages)
    assert (audit.clusters, audit.pages["/de/0"].words, audit.pages["/fr/0"].words) == ([], 3, 3)


def test_a_small_language_takes_its_template_from_the_pages_that_it_translates():
    audit = Audited(shop("en", 4, 20) | shop("de", 4, 0))
    assert (audit.clusters, audit.pages["/de/0"].words) == ([], 3)


def test_translations_with_other_urls_are_paired_by_hreflang():
    def product(path, n, language, words):
        head = hreflang(en=f"/item-{n}", de=f"/de/artikel-{n}")
        return path, page(f"<p>{' '.join(prose(path, words))}</p>{markup(prose(language, 160))}", head=head)

    english = dict(product(f"/item-{n}", n, "en", 3 if n < 3 else 80) for n in range(12))
    german = dict(product(f"/de/artikel-{n}", n, "de", 3) for n in range(3))
    assert Audited(english | german).clusters == []


@pytest.mark.parametrize("count", [4, 30])
def test_a_family_is_found_in_each_language(count):
    def cities(language, count):
        box = markup(prose(f"{language} box", 80))
        text = prose(f"{language} city")
        return {f"/{language}/city/{n}": page(markup(swapped(text, {5}, f"city{n}x")) + box) for n in range(count)}

    english, german = cities("en", 30), cities("de", count)
    audit = Audited(english | german | unique(40, "/en/blog", markup(prose("en box", 80))))
    assert (audit.clusters, audit.pages["/de/city/0"].words) == ([sorted(german), sorted(english)], 200)
