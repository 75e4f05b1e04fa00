"""Boxes that show something else on every request, and the lists and own texts that look like them."""

import random

import pytest

from sites import markup, prose
from stored import Audited, raw


def said(seed, count):
    return " ".join(prose(seed, count))


def name(n):
    return said(f"name {n}", 3)


def document(heading, main, side=""):
    return raw(f"<title>{heading}</title><nav><a href=/>Home</a></nav><main><h1>{heading}</h1>{main}</main>{side}")


def each(card, numbers):
    return "".join(
        card.format(url=f"/a-{n}", name=name(n), text=said(f"excerpt {n}", 14), price=f"£{n}.50", n=n) for n in numbers
    )


CARD = "<div><a href={url}>{name}</a><p>{text}</p></div>"
HEADED_CARD = "<li><h3><a href={url}>{name}</a></h3><p>{text}</p></li>"
PRICED_CARD = "<a href={url}><img src=/{n}.jpg><div>{name}</div><div>{price}</div></a>"
# Each is the box, one entry of it, the size of the pool, and how many entries it may show.
BOXES = {
    "cards": ("<section class=css-1x9><h2>You may also like</h2>{}</section>", CARD, 8, [3]),
    "no heading": ("<ul>{}</ul>", HEADED_CARD, 8, [3]),
    "large pool": ("<div><div class=t>こちらもどうぞ</div><div>{}</div></div>", CARD, 5000, [4]),
    "any number": ("<div class=k><h2>Mehr</h2><ul>{}</ul></div>", HEADED_CARD, 10, [2, 3, 4, 5]),
    "no wrapper": ("<h2>Viz také</h2>{}", "<h3><a href={url}>{name}</a></h3><p>{text}</p>", 30, [3]),
    "links": ("<h3>Popular</h3><ol>{}</ol>", "<li><a href={url}>{name}</a> {text}</li>", 30, [5]),
    "products": ("<div class=x><h2>Shop</h2>{}</div>", PRICED_CARD, 10, [4]),
    "read more": ("<div>{}</div>", "<article><h4>{name}</h4><p>{text} <a href={url}>More</a></p></article>", 9, [2]),
    "one teaser": ("{}", "<div class=n><h4><a href={url}>{name}</a></h4><p>{text}</p></div>", 6, [1]),
    "testimonial": ("{}", "<figure><img src=/{n}.jpg><blockquote>{text}</blockquote><p>{name}</p></figure>", 6, [1]),
    "quotes": ("<div class=q><h2>They say</h2>{}</div>", "<p>{text}</p>", 12, [3]),
    "tip": ("<h2>Tip of the day</h2>{}", "<p>{text}</p>", 5, [1]),
}


def filled(shape, chance):
    box, entry, pool, counts = BOXES[shape]
    return box.format(each(entry, chance.sample(range(pool), chance.choice(counts))))


def with_copies(shape, seed, words=120, where="{text}{box}", side=""):
    chance = random.Random(seed)

    def one(n):
        parts = {"text": markup(prose(n, words)), "box": filled(shape, chance)}
        return document(name(n), where.format(**parts), side.format(**parts))

    return Audited({path: one(n) for n in range(10) for path in (f"/a-{n}", f"/blog/a-{n}")})


def verdicts(audit):
    return (
        [(row.code, row.url) for row in audit.rows["findings"]],
        {path: (row.text, row.cluster, row.kind, row.relation, row.action) for path, row in audit.pages.items()},
    )


def assert_steady(audits, words):
    first, *others = audits
    assert (len(first.clusters), {row.words for row in first.pages.values()}) == (10, {words})
    for other in others:
        assert verdicts(other) == verdicts(first)


@pytest.mark.parametrize("shape", BOXES)
def test_three_audits_beside_a_rotating_box_agree(shape):
    assert_steady([with_copies(shape, seed) for seed in range(3)], 123)


def test_a_box_in_the_middle_of_the_text():
    assert_steady([with_copies("cards", seed, where="<p>Opening</p>{box}{text}") for seed in range(3)], 123)


def test_a_box_that_outweighs_thin_pages_and_leads_to_their_like():
    assert_steady([with_copies("no heading", seed, words=45) for seed in range(3)], 48)


def test_a_box_outside_the_main_content_makes_no_difference_between_copies():
    audits = [with_copies("large pool", seed, where="{text}", side="{box}") for seed in range(2)]
    assert_steady([*audits, with_copies("large pool", 0, where="{text}")], 123)


def test_the_only_page_with_a_box_and_its_copy():
    chance = random.Random(1)
    pages = {path: document("Home", markup(prose("home", 120)) + filled("cards", chance)) for path in ("/a", "/b")}
    assert Audited(pages).pages["/b"].match == "same_content"


PAGER = "<nav><a href=?page=1>1</a> <a href=?page=2>2</a></nav>"


@pytest.mark.parametrize(
    ("path", "intro", "card", "counts", "around"),
    [
        ("/topic-{}", 0, HEADED_CARD, [4], "<ul>{}</ul>"),
        ("/topic-{}", 20, HEADED_CARD, [4], "<h2>Latest</h2><ul>{}</ul>"),
        ("/topic-{}", 60, HEADED_CARD, [6], "<ul>{}</ul>"),
        ("/topic-{}", 150, PRICED_CARD, [4], "<div>{}</div>"),
        ("/topic-{}", 150, PRICED_CARD, [3, 5, 8], "<h2>Products</h2><div>{}</div>"),
        ("/topic-{}", 150, HEADED_CARD, [3, 10, 14], "<h2>Latest</h2><ul>{}</ul>"),
        ("/topic-{}", 150, HEADED_CARD, [4], "<h2>Latest</h2><ul>{}</ul>" + PAGER),
        ("/category/{}", 150, HEADED_CARD, [4], "<h2>Latest</h2><ul>{}</ul>"),
    ],
    ids=range(8),
)
def test_a_list_keeps_its_cards(path, intro, card, counts, around):
    chance = random.Random(1)
    shown = {n: chance.sample(range(60), counts[n % len(counts)]) for n in range(9)}
    audit = Audited(
        {
            path.format(n): document(f"Topic {n}", markup(prose(n, intro)) + around.format(each(card, numbers)))
            for n, numbers in shown.items()
        }
    )
    assert all(name(k) in audit.pages[path.format(n)].text for n, numbers in shown.items() for k in numbers)


def test_a_list_that_is_built_like_the_box_keeps_its_cards():
    chance = random.Random(1)
    pages = {f"/a-{n}": document(name(n), markup(prose(n, 120)) + filled("no heading", chance)) for n in range(10)}
    audit = Audited(pages | {"/news": document("News", f"<ul>{each(HEADED_CARD, range(3))}</ul>")})
    assert (audit.pages["/a-0"].words, audit.pages["/news"].words) == (123, 52)


def test_lists_with_one_introduction_are_told_apart_by_their_cards():
    def team(n):
        cards = each(HEADED_CARD, range(3 * n, 3 * n + 3))
        return document(f"Team {n}", f"{markup(prose('intro', 120))}<h2>People</h2><ul>{cards}</ul>")

    assert Audited({f"/team-{n}": team(n) for n in range(2)}).clusters == []


@pytest.mark.parametrize("inset", [lambda n: n, lambda n: min(n, 9)], ids=["own", "shared by a few"])
def test_an_inset_of_the_pages_own_stays(inset):
    pages = {
        f"/a-{n}": document(name(n), f"{markup(prose(n, 120))}<div class=x>{said(f'inset {inset(n)}', 30)}</div>")
        for n in range(12)
    }
    assert {row.words for row in Audited(pages).pages.values()} == {153}


def test_a_branchs_inset_still_tells_its_pages_from_another_branchs():
    def of(town, seed):
        return document(name(seed), f"{markup(prose(seed, 120))}<div class=x>{said(town, 12)}</div>")

    towns = ("york", "leeds", "hull")
    pages = {f"/in/{town}/{n}": of(town, f"{town}{n}") for town in towns for n in range(4)}
    audit = Audited(pages | {f"/in/{town}/about": of(town, "about") for town in towns})
    assert audit.redirects == []


def test_a_menu_that_some_pages_drop_goes_from_all():
    def one(n):
        bar = f"<div class=pager><a href=/a-{n + 1}>Next</a> {said(f'title {n}', 12) if n < 2 else n}</div>"
        return document(name(n), markup(prose(n, 120)) + bar)

    assert {row.words for row in Audited({f"/a-{n}": one(n) for n in range(8)}).pages.values()} == {123}


@pytest.mark.parametrize("wrapper", ["above-footer", "sidebar-layout", "page-header-wrap site-header"])
def test_names_never_cost_a_page_all_of_its_own_text(wrapper):
    def one(n):
        own = "".join(f"<div class='{wrapper}'>{markup(prose(f'{n} {k}', 80))}</div>" for k in range(3))
        return raw(f"<h1>{name(n)}</h1>{own}<div class=footer>{markup(prose('legal', 80))}</div>")

    assert {row.words for row in Audited({f"/a-{n}": one(n) for n in range(6)}).pages.values()} == {243}


def test_thin_pages_still_lose_the_named_boxes_that_they_share():
    boxes = "".join(f"<div class={box}>{markup(prose(box, 80))}</div>" for box in ("sidebar", "footer", "author-box"))
    audit = Audited({f"/a-{n}": raw(f"<h1>{name(n)}</h1>{boxes}") for n in range(6)})
    assert (audit.clusters, audit.pages["/a-0"].words) == ([], 3)


def test_what_translations_leave_untranslated_is_no_pool():
    def one(language, n):
        return document(name(n), f"{markup(prose(f'{language}{n}', 120))}<div class=x>{said(f'quote {n}', 30)}</div>")

    audit = Audited({f"/book/{language}/a-{n}": one(language, n) for language in ("en", "cs", "de") for n in range(6)})
    assert {row.words for row in audit.pages.values()} == {153}


@pytest.mark.parametrize(
    "where", ["{text}<p>{quote}</p>", "<p>{quote}</p>{text}", "<p>Opening</p><p>{quote}</p>{text}"], ids=range(3)
)
def test_a_bare_paragraph_from_a_pool(where):
    def audit(seed):
        chance = random.Random(seed)

        def one(n):
            quote = said(f"quote {chance.randrange(6)}", 22)
            return document(name(n), where.format(text=markup(prose(n, 120)), quote=quote))

        return Audited({path: one(n) for n in range(20) for path in (f"/a-{n}", f"/blog/a-{n}")})

    first, *others = map(audit, range(3))
    assert (len(first.clusters), {row.words for row in first.pages.values()}) == (20, {123})
    assert all(verdicts(other) == verdicts(first) for other in others)


def test_a_paragraph_that_only_some_pages_share_stays():
    def one(n):
        return document(name(n), f"{markup(prose(n, 120))}<p>{said(f'care {n % 3 if n < 9 else n}', 22)}</p>")

    assert {row.words for row in Audited({f"/a-{n}": one(n) for n in range(20)}).pages.values()} == {145}


@pytest.mark.parametrize("shape", ["cards", "testimonial"])
def test_a_box_in_the_middle_of_a_long_text(shape):
    chance = random.Random(1)

    def one(n):
        return document(name(n), markup(prose(n, 500)) + filled(shape, chance) + markup(prose(f"end {n}", 1000)))

    audit = Audited({path: one(n) for n in range(10) for path in (f"/a-{n}", f"/blog/a-{n}")})
    assert {row.words for row in audit.pages.values()} == {1503}


TOWNS = ("Leeds, West Yorkshire", "Bristol, South West England", "Glasgow, Lanarkshire", "Cardiff, South Wales")


def picks(n, card, count):
    return "".join(card(k) for k in random.Random(n).sample(range(12), count))


# Each is the length of the page's other text, and what looks like a box beside it.
OWN_PARTS = {
    "a job's town": (150, lambda n: f"<div class=meta>Location: {TOWNS[n % 4]}. Permanent</div>"),
    "specifications": (
        120,
        lambda n: f"<ul class=facts><li>Material: {name(n % 3)}</li><li>Cut and fit: {name(n % 2 + 5)}</li></ul>",
    ),
    "a bundle's contents": (120, lambda n: f"<h2>In the box</h2><ul>{each(CARD, range(50 + 3 * n, 53 + 3 * n))}</ul>"),
    "replies": (
        150,
        lambda n: (
            "<h2>Antworten</h2>"
            + picks(n, lambda k: f"<div><a href=/u/{k}>user{k}</a><p>{said(f'{n} {k}', 25)}</p></div>", 3)
        ),
    ),
    "a listicle's reviews": (
        300,
        lambda n: (
            "<h2>Our picks</h2>"
            + picks(n, lambda k: f"<div><h3><a href=/r/{k}>{name(50 + k)}</a></h3>{said(f'{n} {k}', 45)}</div>", 5)
        ),
    ),
    "a listicle of stock texts": (
        90,
        lambda n: (
            "<h2>Our picks</h2>"
            + picks(n, lambda k: f"<h2><a href=/r/{k}>{name(50 + k)}</a></h2><p>{said(f'stock {k}', 45)}</p>", 5)
        ),
    ),
}


@pytest.mark.parametrize("shape", OWN_PARTS)
def test_what_looks_like_a_box_and_is_the_pages_own_stays(shape):
    words, part = OWN_PARTS[shape]
    pages = {f"/p/{n}": document(name(n), markup(prose(n, words)) + part(n)) for n in range(12)}
    audit = Audited(pages | {"/p/20": document(name(0), markup(prose(0, words)) + part(1))})
    assert min(row.words for row in audit.pages.values()) > words + 6
    assert audit.pages["/p/20"].match != "same_content"


PLAIN_LINK = "<li><a href={url}>{name}</a></li>"
PICTURED_LINK = "<div><a href={url}><img src=/{n}.jpg></a><a href={url}>{name}</a></div>"
# Each is what stands in the main element, what stands after it, and one entry.
BOXES_OF_LINKS = {
    "in the text": ("<div class=k><h2>Mehr</h2>{}</div>", "", CARD),
    "named": ("<section class='related products'><ul>{}</ul></section>", "", PLAIN_LINK),
    "aside": ("", "<aside><div class=widget_random_posts><ul>{}</ul></div></aside>", PLAIN_LINK),
    "after main": ("", "<div class=css-9z>{}</div>", PICTURED_LINK),
}


def linking(shape, linked_from, others=()):
    inside, after, card = BOXES_OF_LINKS[shape]

    def one(n):
        cards = "".join(card.format(url=url, name=name(k), text=said(k, 14), n=k) for k, url in linked_from(n))
        return document(name(n), markup(prose(n, 120)) + inside.format(cards), after.format(cards))

    pages = {f"/{folder}/a-{n}": one(n) for n in range(10) for folder in "xy"}
    return Audited(pages | dict(others), follow_links=True)


@pytest.mark.parametrize("shape", BOXES_OF_LINKS)
def test_links_that_a_box_picks_at_random_decide_nothing(shape):
    def audit(seed):
        chance = random.Random(seed)
        home = document("Home", "".join(f"<p>See <a href=/y/a-{n}>this</a></p>" for n in range(5)))

        def pick(_):
            return [(k, f"/{chance.choice('xy')}/a-{k}") for k in chance.sample(range(10), 3)]

        return linking(shape, pick, {"/": home})

    first, *others = map(audit, range(3))
    assert {path for path, row in first.pages.items() if row.inlinks} == {"/", *(f"/y/a-{n}" for n in range(5))}
    assert "not counted" in first.raised("orphan")["/x/a-7"].detail
    for other in others:
        assert (other.rows["findings"], other.redirects) == (first.rows["findings"], first.redirects)


@pytest.mark.parametrize("shape", BOXES_OF_LINKS)
def test_a_link_that_a_box_always_shows_counts(shape):
    chance = random.Random(1)
    audit = linking(shape, lambda _: [(0, "/x/a-0"), *((k, f"/x/a-{k}") for k in chance.sample(range(1, 10), 2))])
    assert (audit.pages["/x/a-0"].inlinks, audit.pages["/x/a-1"].inlinks) == (19, 0)


def test_links_to_the_next_post_and_to_a_hubs_own_pages_count():
    def cards(numbers):
        return f"<aside>{each(PICTURED_LINK, numbers)}</aside>"

    chain = {f"/a-{n}": document(name(n), markup(prose(n, 120)), cards((n - 1, n + 1))) for n in range(8)}
    hubs = {f"/hub-{n}": document(name(n), markup(prose(n, 120)), cards((2 * n, 2 * n + 1))) for n in range(4)}
    leaves = {f"/a-{n}": document(name(n + 9), markup(prose(n + 9, 120))) for n in range(8)}
    assert Audited(chain).pages["/a-3"].inlinks == 2
    assert Audited(hubs | leaves).pages["/a-3"].inlinks == 1
