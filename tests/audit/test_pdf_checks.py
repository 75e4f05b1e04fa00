"""How PDFs are judged beside pages."""

import pytest

from dupcrawl.model.work import batches
from pdfs import PICTURE, body, document, needs_pdf, typeset
from sites import markup, prose, swapped
from stored import ORIGIN, Audited, page, raw, short

pytestmark = needs_pdf
T, U = prose("t", 240), prose("u", 240)
NOINDEX = "<meta name=robots content=noindex>"


def pdf(content, names=None, **more):
    if names:
        more["link"] = f'<{ORIGIN}{names}>; rel="canonical"'
    file = content if isinstance(content, bytes) else typeset(content, title="Untitled")
    return raw(file, **{"content_type": "application/pdf", **more})


def audited(pages, **arguments):
    return Audited(pages, pdf=True, **arguments)


def findings(audit):
    return {(row.code, short(row.url)) for row in audit.rows["findings"]}


def test_a_pdf_is_a_page_with_its_headers_as_signals():
    audit = audited({"/a.pdf": pdf(T, "/a.pdf"), "/b.pdf": pdf(U, x_robots_tag="noindex", listings=0)})
    one, other = audit.pages.values()
    assert (one.text.split(), one.words, one.title, one.kind, one.text_ratio) == (T, 240, "Untitled", "file", None)
    assert (one.canonical_state, one.indexable, other.noindex, other.indexable) == ("self", True, True, False)
    assert findings(audit) == set()


def test_without_the_argument_it_is_not_read():
    audit = Audited({"/a.pdf": pdf(T), "/a": page(T, "/a")})
    assert (findings(audit), audit.pages["/a.pdf"].words) == ({("not_html", "/a.pdf")}, None)


@pytest.mark.parametrize("content_type", ["application/octet-stream", "text/html", "", "Application/PDF; x=1"])
def test_it_is_known_by_its_content(content_type):
    assert audited({"/download?id=1": pdf(T, content_type=content_type)}).pages["/download?id=1"].words == 240


@pytest.mark.parametrize("text", [T, swapped(T, {9, 99})])
def test_a_copy_of_a_page_is_told_to_send_a_header_and_never_redirected(text):
    audit = audited({"/a.pdf": pdf(text, "/a.pdf"), "/guides/the-page": page(T, "/guides/the-page", listings=0)})
    (cluster,), (cause,) = audit.rows["clusters"], audit.rows["causes"]
    assert (short(cluster.keeper), cluster.keeper_basis, cause.kind) == ("/guides/the-page", "original", "pdf_copies")
    assert "send a canonical header" in audit.raised("unresolved_duplicate")["/a.pdf"].fix
    assert audit.redirects == []


def test_the_header_settles_it_and_links_to_the_file_can_stay():
    linking = page(markup(T) + "<a href=/a.pdf></a><a href=/b.pdf></a>", "/")
    audit = audited({"/": linking, "/a.pdf": pdf(T, "/", listings=0), "/b.pdf": pdf(U, listings=0)}, follow_links=True)
    assert (findings(audit), audit.pages["/a.pdf"].cluster_state, audit.pages["/b.pdf"].inlinks) == (
        set(),
        "handled",
        1,
    )


@pytest.mark.parametrize(("text", "kind"), [(T, "pdf_copies"), (swapped(T, {9}), "similar_pdfs")])
def test_two_pdfs(text, kind):
    audit = audited({"/a.pdf": pdf(T), "/uploads/a.pdf": pdf(text)})
    assert (findings(audit), audit.redirects) == ({("unresolved_duplicate", "/uploads/a.pdf")}, [])
    assert [row.kind for row in audit.rows["causes"]] == [kind]


def test_a_faulty_header_is_not_told_to_be_a_tag():
    row = audited({"/a.pdf": pdf(T, link="<ftp://x/>; rel=canonical")}).raised("canonical_invalid")["/a.pdf"]
    assert row.fix.startswith("Send the canonical as `Link:")


def test_a_short_pdf_is_no_thin_page():
    assert findings(audited({"/a.pdf": pdf(T[:8])})) == set()


def test_pdfs_do_not_teach_the_template():
    notice = "All prices include tax"
    files = {f"/{n}.pdf": pdf(document([body([notice, *map(" ".join, batches(prose(n), 10))])])) for n in range(30)}
    audit = audited(files | {"/a": page(f"<p>{notice}</p>{markup(T)}")})
    assert [audit.pages[path].text.split("\n")[0] for path in ("/a", "/0.pdf")] == [notice, notice]


def test_pdfs_neither_make_nor_hide_a_site_wide_noindex():
    files = {f"/{n}.pdf": pdf(prose(n, 60), x_robots_tag="noindex") for n in range(10)}
    assert not audited(files | {"/": page(T)}).raised("site_noindex")
    pages = {f"/{n}": page(prose(n), head=NOINDEX) for n in range(10)}
    assert audited(pages | {"/a.pdf": pdf(T), "/b.pdf": pdf(U)}).raised("site_noindex")


def test_each_cause_of_an_unread_pdf_has_its_own_fix():
    scan = document([PICTURE])
    audit = audited(
        {"/": page(T), "/scan.pdf": pdf(scan), "/locked.pdf": pdf(typeset(T, locked=True)), "/cut.pdf": pdf(scan[:99])}
        | {"/hidden.pdf": pdf(scan, x_robots_tag="noindex", listings=0), "/named.pdf": pdf(scan, "/", listings=0)}
    )
    raised = audit.raised("pdf_unreadable")
    assert {path: row.severity for path, row in raised.items()} == {
        "/scan.pdf": "notice",
        "/locked.pdf": "warning",
        "/cut.pdf": "warning",
    }
    assert (len(audit.rows["findings"]), len(audit.rows["causes"]), audit.pages["/scan.pdf"].indexable) == (3, 3, True)
