"""Thin pages and what each kind is told, and the language of a page's text."""

import pytest

from sites import html_page, markup, prose
from stored import Audited, page, raw

TEXT = {"/about": page(prose("about"))}
COMMENT_FORM = '<div id="respond"><form><textarea></textarea><input name=author><input type=email></form></div>'
ENGLISH = "We mend sails and ropes in our workshop by the harbour, and most repairs are finished within a week. "
GERMAN = "Wir flicken Segel und Taue in unserer Werkstatt am Hafen, und das meiste ist nach einer Woche fertig. "


@pytest.mark.parametrize(
    ("path", "content", "advice"),
    [
        ("/soon", "<h1>Coming soon</h1>", "Write content for"),
        (
            "/soon",
            f'<h1>Coming soon</h1><img src=a.png width=32><img class="site-logo">{COMMENT_FORM}',
            "Write content",
        ),
        ("/", "<h1>Welcome</h1>", "Say in a few sentences"),
        ("/de/", "<h1>Willkommen</h1><img src=a.jpg>", "Say in a few sentences"),
        (
            "/contact",
            "<h1>Contact</h1><form><input type=email><textarea></textarea></form>",
            "No change is needed if the form",
        ),
        ("/summer", "<h1>Summer</h1><a href=1.jpg><img src=1.jpg></a><img src=2.jpg>", "Add captions"),
        ("/talk", "<h1>Our talk</h1><iframe src=/player></iframe>", "Add captions"),
        ("/category/gifts", "<h1>Gifts</h1><p>More to come.</p>", "Add items"),
        ("/tag/quince", "<h1>Quince</h1><img src=1.jpg>", "Show excerpts"),
        ("/spork", "<h1>Spork</h1><img src=1.jpg><form action=/cart/add></form>", "Write a description"),
        ("/login", "<h1>Log in</h1><form><input><input type=email></form>", "Set the page to noindex"),
    ],
)
def test_the_fix_fits_the_page(path, content, advice):
    assert Audited(TEXT | {path: page(content)}).raised("thin_page")[path].fix.startswith(advice)


def test_a_form_in_the_footer_is_not_the_pages():
    body = "<html><body class=has-footer><h1>Soon</h1><footer><textarea></textarea></footer></body></html>"
    assert Audited(TEXT | {"/soon": raw(body)}).raised("thin_page")["/soon"].fix.startswith("Write content for")


def test_thin_words():
    pages = TEXT | {"/short": page(prose(1, 60)), "/empty": raw(html_page(""))}
    found = [set(Audited(pages, thin_words=words).raised("thin_page")) for words in (0, 60, 61)]
    assert found == [set(), {"/empty"}, {"/empty", "/short"}]


def test_a_list_of_short_names_is_not_thin():
    items = "".join(f"<li><a href=/hat/{n}>Hat number {n}</a></li>" for n in range(4))
    assert not Audited(TEXT | {"/hats": page(f"<h1>Hats</h1><ul>{items}</ul>")}).raised("thin_page")


def test_the_last_page_of_a_list_is_not_thin():
    assert not Audited({"/hats": page(prose(1)), "/hats?page=2": page("One hat")}).raised("thin_page")


def test_thin_duplicates_get_fixes_that_agree():
    audit = Audited(TEXT | {"/a": page("Coming soon", "/a"), "/copy": page("Coming soon", "/copy")})
    thin = audit.raised("thin_page")
    assert thin["/copy"].fix == audit.raised("unresolved_duplicate")["/copy"].fix
    assert "stays indexable" in thin["/a"].fix


def test_the_language_is_that_of_the_text():
    texts = {
        "/declared-wrong": ("de", f"<p>{GERMAN}</p>"),
        "/copy": ("de", f"<p>{GERMAN}</p>"),
        "/notice-first": ("en", f"<p>Hinweis: {GERMAN * 14}</p><p>{ENGLISH * 60}</p>"),
        "/ja": ("ja", "<p>港のそばの工房で帆やロープを修理しています。ほとんどの修理は一週間で終わります。</p>"),
        "/zh": ("zh", "<p>我們在港口旁的工作室修補船帆和繩索，大多數修理工作一週內就能完成。</p>"),
        "/he": ("he", "<p>אנחנו מתקנים מפרשים וחבלים בבית המלאכה שלנו ליד הנמל, ורוב התיקונים מסתיימים בתוך שבוע.</p>"),
        "/numbers": (None, markup(list(map(str, range(50))))),
        "/empty": (None, ""),
    }
    pages = {path: raw(html_page(text).replace("<html>", "<html lang=fr>")) for path, (_, text) in texts.items()}
    audit = Audited(pages | {"/gone": page(ENGLISH, status=404)})
    expected = {path: language for path, (language, _) in texts.items()} | {"/gone": None}
    assert {path: row.language for path, row in audit.pages.items()} == expected


def test_a_chapter_that_only_has_its_contents_is_not_thin():
    sections = {f"/section-{number}": page(prose(number)) for number in range(4)}

    def with_links(count):
        links = "".join(f'<a href="{path}">Section</a>' for path in list(sections)[:count])
        return Audited(sections | {"/chapter": page(f"<h1>Indexes</h1><nav>{links}</nav>")}).raised("thin_page")

    assert (set(with_links(3)), set(with_links(4))) == ({"/chapter"}, set())
