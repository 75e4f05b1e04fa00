"""Titles, descriptions and headings that pages share."""

from sites import markup, prose
from stored import Audited, page, short


def labelled(topic, title=None, description=None, heading=None, **more):
    head = f'<meta name="Description" content="{description}">' if description else ""
    content = (f"<h1>{heading}</h1>" if heading else "") + markup(prose(topic))
    return page(content, head=head, title=title or topic, **more)


def causes(audit):
    return sorted((row.kind, row.pages, row.findings) for row in audit.rows["causes"])


def test_case_and_spacing_make_no_other_title_but_punctuation_does():
    titles = {"/a": "Learn  C", "/b": "learn c", "/c": "Learn C++", "/d": " ", "/e": " "}
    raised = Audited({path: labelled(path, title) for path, title in titles.items()}).raised("duplicate_title")
    assert {path: short(row.related_url) for path, row in raised.items()} == {"/a": "/b", "/b": "/a"}


def test_the_columns_hold_the_text_as_it_is_shown():
    heading = "Tea<br>for <b>t</b>wo<svg><title>icon</title></svg><script>x()</script>"
    rows = Audited({"/a": labelled("a", None, " Rope &amp;\n more ", heading), "/b": labelled("b")}).pages
    assert [(row.description, row.heading) for row in rows.values()] == [("Rope & more", "Tea for two"), (None, None)]


def test_each_shared_value_is_a_cause_and_the_same_pages_share_one():
    pages = {f"/{n}-{side}": labelled(f"{n}{side}", f"Title {n}") for n in range(7) for side in "ab"}
    pages |= {path: labelled(path, "All", "All of it", "Every") for path in ("/x", "/y")}
    pages |= {path: labelled(path, None, "Other", "Else") for path in ("/u", "/v", "/w")}
    audit = Audited(pages)
    assert causes(audit) == [
        ("duplicate_description", 3, 6),
        *[("duplicate_title", 2, 2)] * 7,
        ("duplicate_title", 2, 6),
    ]
    assert "title, description and heading" in audit.raised("duplicate_heading")["/x"].fix
    assert causes(Audited(pages, ignore="duplicate_title")) == [
        ("duplicate_description", 2, 4),
        ("duplicate_description", 3, 6),
    ]


def test_many_shared_values_end_in_one_cause():
    audit = Audited({f"/{n}-{side}": labelled(f"{n}{side}", f"Title {n}") for n in range(30) for side in "ab"})
    assert sorted(row.pages for row in audit.rows["causes"]) == [2] * 20 + [20]


def test_one_page_stands_for_a_cluster_and_for_a_list():
    pages = {"/a": labelled("a", "Shop"), "/a-copy": labelled("a", "Shop"), "/b": labelled("b", "Shop")}
    pages |= {path: labelled(path, "Shop") for path in ("/news", "/news?page=2")}
    pages |= {"/moved": labelled("moved", "Shop", names="/b"), "/login": page("<p>Log in</p>", title="Shop")}
    assert set(Audited(pages).raised("duplicate_title")) == {"/a", "/b", "/news"}


def test_one_page_in_several_language_folders_may_keep_its_name():
    assert not Audited({f"/{one}/apt": labelled(one, "APT") for one in ("en", "de")}).raised("duplicate_title")
