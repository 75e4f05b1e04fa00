"""A page is judged without the HTML that stands past the size which Googlebot reads."""

from dupcrawl.model.googlebot import HTML_LIMIT
from shapes import links, others, shown
from sites import markup, prose
from stored import NOINDEX, Audited, canonical, hreflang, page, raw

BULK = f"<script>{' ' * HTML_LIMIT}</script>"


def test_what_stands_past_the_cut_is_named_and_does_not_count():
    head = BULK + NOINDEX + canonical("/other-1") + hreflang(de="/other-2")
    audit = Audited(others() | {"/big": shown(main=links("/other-3"), head=head)}, follow_links=True)
    row = audit.pages["/big"]
    assert (row.indexable, row.canonical_state, row.words, audit.pages["/other-3"].inlinks) == (True, "missing", 0, 0)
    assert set(row.issues) - {"orphan"} == {"over_googlebot_limit"}
    detail = audit.raised("over_googlebot_limit")["/big"].detail
    assert detail.endswith("its noindex, a canonical, hreflang links, main text, links.")


def test_a_page_that_loses_only_a_script_is_audited_as_usual():
    audit = Audited(others() | {"/a": shown(side=BULK), "/a/": shown(side=BULK + " ")})
    assert "No main text" in audit.raised("over_googlebot_limit")["/a"].detail
    assert audit.redirects == [("/a/", "/a")]


def test_pages_that_differ_only_past_the_cut_are_not_moved():
    pages = {path: shown(text=markup(prose("intro")) + BULK + markup(prose(path))) for path in ("/a", "/a/")}
    audit = Audited(others() | pages)
    assert (audit.clusters, audit.redirects, audit.canonicals) == ([["/a", "/a/"]], [], [])


def test_the_limit_is_exact():
    body = page(prose(1))[0]["body"]
    sizes = {"/at": HTML_LIMIT, "/over": HTML_LIMIT + 1}
    audit = Audited({path: raw(body.ljust(size)) for path, size in sizes.items()})
    assert set(audit.raised("over_googlebot_limit")) == {"/over"}


def test_a_cut_inside_a_character_does_not_change_the_charset():
    for padding in ("", " "):
        body = f"<title>Größe</title>{padding}<p>Maß</p><script>{'ä' * (HTML_LIMIT // 2)}</script>"
        assert Audited({"/a": raw(body)}).pages["/a"].title == "Größe"


def test_a_cut_inside_a_canonical_gives_no_shorter_url():
    tag = canonical("/other-1")
    opening = f"<title>A</title><style>{' ' * HTML_LIMIT}"[: HTML_LIMIT - len(tag) - 4] + "</style>"
    assert Audited({"/a": raw(opening + tag)}).pages["/a"].canonical_state == "missing"
