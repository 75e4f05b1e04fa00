"""`compare`: where the pages of an old site went."""

from types import SimpleNamespace

import pytest

import dupcrawl
from dupcrawl.config.limits import Limits
from dupcrawl.extract.tabular.overrides import read_overrides
from dupcrawl.messages.migration import OTHER_TEXT, SOMEWHAT_ALIKE
from dupcrawl.migration.comparison import compared
from dupcrawl.migration.verifying import CAMPAIGN
from dupcrawl.model.errors import AuditError
from dupcrawl.model.work import NO_PROGRESS
from released import restore
from sites import Answer, Site, markup, prose, swapped
from stored import ORIGIN, Audited, absolute, page, raw, short

FILLER = {f"/other-{n}": page(prose(f"other {n}")) for n in range(8)}


def moves(old, new, **arguments):
    audits = [Audited(FILLER | pages) for pages in (old, new)]
    return moves_between(*(audit.folder for audit in audits), **arguments)


def moves_between(*folders, **arguments):
    with compared(folders, arguments, Limits(workers=0), NO_PROGRESS) as comparison:
        rows = {short(row.old_url): row for row in comparison.rows}
        told = {path: (short(row.new_url), row.outcome, row.confidence) for path, row in rows.items()}
        redirects = {short(url): short(target) for url, target in comparison.redirects.items()}
        return SimpleNamespace(rows=rows, told=told, redirects=redirects, notes=" ".join(comparison.notes))


def test_the_text_decides_where_renumbered_urls_and_titles_lie():
    old = {f"/ch{n}": page(prose(n), title=f"Chapter {n}") for n in range(1, 5)}
    new = {f"/chapter/{n + 1}": page(prose(n), title=f"Chapter {n + 1}") for n in range(5)}
    assert moves(old, new).redirects == {f"/ch{n}": f"/chapter/{n + 1}" for n in range(1, 5)}


def test_an_address_that_serves_another_page_now_is_not_redirected():
    found = moves({"/ch1": page(prose(1))}, {"/ch1": page(prose(0)), "/ch2": page(prose(1))})
    assert (found.told["/ch1"], found.redirects) == (("/ch2", "moved", "review"), {})


def test_reworked_merged_split_and_gone():
    whole = prose("whole", 600)
    old = {name: page(prose(name)) for name in ("/reworked", "/part-1", "/part-2", "/removed")} | {
        "/whole": page(whole)
    }
    new = {
        "/new": page(swapped(prose("/reworked"), range(0, 200, 4)) + prose("more", 60)),
        "/both": page(markup(prose("/part-1")) + markup(prose("/part-2"))),
        "/whole/start": page(whole[:160]),
        "/rest": page(whole[160:]),
        "/new/removed": page(prose("something else")),
    }
    told = moves(old, new).told
    assert {path: told[path] for path in (*old, "/other-0")} == {
        "/reworked": ("/new", "moved", "sure"),
        "/part-1": ("/both", "merged", "sure"),
        "/part-2": ("/both", "merged", "sure"),
        "/whole": ("/rest", "moved", "sure"),
        "/removed": (None, "gone", "sure"),
        "/other-0": ("/other-0", "kept", "sure"),
    }


def test_the_home_page_succeeds_no_article_that_it_shows():
    home = page(markup(prose("welcome", 300)) + markup(prose("article", 120)))
    found = moves({"/article": page(prose("article", 120))}, {"/": home})
    assert (found.rows["/article"].outcome, found.redirects) == ("gone", {})


def city(name):
    words = prose("plumber", 120)
    return page([name if place % 30 == 0 else word for place, word in enumerate(words)], title=f"Plumbers in {name}")


def test_a_sibling_from_one_template_is_no_sure_successor():
    old = {f"/{name}": city(name) for name in ("york", "leeds", "hull")}
    found = moves(old, {"/p/1": city("leeds"), "/p/2": city("york")})
    assert found.redirects == {"/york": "/p/2", "/leeds": "/p/1"}
    assert found.rows["/hull"].confidence == "review" and found.rows["/hull"].runners_up


def test_a_near_copy_on_the_old_site_does_not_put_the_original_in_doubt():
    old = {"/a": page(prose("a"), title="A"), "/print/a": page(prose("a")[2:], title="A")}
    assert moves(old, {"/b": page(prose("a"), title="A")}).told["/a"] == ("/b", "moved", "sure")


def test_a_title_that_every_page_has_makes_no_successor():
    new = {f"/n{n}": page(prose(n, 10), title="Our shop") for n in range(7)}
    row = moves({"/a": page(swapped(prose(0, 10), [1, 4]), title="Our shop")}, new).rows["/a"]
    assert row.confidence == "review"


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        (
            {"/a": page(prose("a"))},
            {f"/n{n}": page(swapped(prose("a"), {place})) for n, place in enumerate((20, 120))},
            "Another new page is about as similar to the old page.",
        ),
        (
            {"/a": page(prose("a", 8), title="Opening hours")},
            {"/b": page(["quite", "different"], title="Opening hours")},
            "Only the title or heading matches.",
        ),
        (
            {"/a": page(prose("a"), title="Opening hours")},
            {"/b": page([f"word{n}" for n in range(200)], title="Opening hours")},
            "A new page is somewhat similar to the old page.",
        ),
    ],
)
def test_a_doubtful_successor_gets_no_redirect(old, new, doubt):
    found = moves(old, new)
    assert (found.rows["/a"].confidence, found.rows["/a"].note, found.redirects) == ("review", doubt, {})


@pytest.mark.parametrize(
    ("path", "title", "doubt"),
    [("/b", "Opening hours", SOMEWHAT_ALIKE), ("/a", "When to visit", OTHER_TEXT)],
)
def test_a_rewritten_page_is_asked_about_however_many_pages_share_some_of_its_old_words(path, title, doubt):
    old = prose("a")
    echoes = {f"/echo-{n}": page(old[20 * n : 20 * n + 20] + prose(n)) for n in range(9)}
    rewritten = page([f"word{n}" for n in range(200)], title=title)
    row = moves(echoes | {"/a": page(old, title="Opening hours")}, echoes | {path: rewritten}).rows["/a"]
    assert (row.confidence, row.note) == ("review", doubt)
    assert absolute(path) in (row.new_url, (row.runners_up or " ").split()[0])


@pytest.mark.parametrize("part", [{"exclude": "x"}, {"include": "other"}, {"shard": "1/1"}])
def test_an_audit_of_a_part_is_said(part):
    whole, partial = Audited(FILLER), Audited(FILLER, **part)
    assert "may still exist" in moves_between(whole.folder, partial.folder).notes
    assert "may have no row" in moves_between(partial.folder, whole.folder).notes


def test_only_an_indexable_page_succeeds_one():
    noindex = '<meta name="robots" content="noindex">'
    old = {"/a": page(prose("a")), "/a?print": page(prose("a"), "/a"), "/lost": raw(status=404)}
    new = {"/b": page(prose("a")), "/a-hidden": page(prose("a"), head=noindex), "/a2": page(prose("a"), "/b")}
    found = moves(old, new)
    assert (found.rows.keys() - FILLER.keys(), found.redirects) == ({"/a", "/a?print"}, {"/a": "/b", "/a?print": "/b"})


def test_a_staging_copy_that_is_noindex_stands_for_its_launch_url():
    old, noindex = Audited({f"/{n}": page(prose(n)) for n in range(12)}), '<meta name="robots" content="noindex">'
    new = Audited(
        {f"https://stage.shop.example/n/{n}": page(prose(n), head=noindex) for n in range(12)},
        host="stage.shop.example",
    )
    assert "launch_url" in moves_between(old.folder, new.folder).notes
    launched = moves_between(old.folder, new.folder, launch_url=ORIGIN)
    assert (launched.redirects, launched.notes) == ({f"/{n}": f"/n/{n}" for n in range(12)}, "")


def test_on_a_new_domain_a_kept_path_needs_a_redirect_too():
    found = moves({}, {}, launch_url="https://new.example")
    assert found.told["/other-0"] == ("https://new.example/other-0", "kept", "sure")
    assert len(found.redirects) == len(FILLER)


def test_an_unread_page_of_the_new_site_is_said():
    assert "may still exist" in moves({"/a": page(prose("a"))}, {"/b": raw(status=503)}).notes


def test_a_store_of_the_first_release_is_compared_and_left_as_it_is(tmp_path):
    store = restore(tmp_path / "old", "format-1")
    before, found = store.read_bytes(), moves_between(tmp_path / "old", tmp_path / "old")
    pages = [row for row in found.rows.values() if row.was in ("page", "file")]
    assert {row.outcome for row in pages} == {"kept"} and len(pages) == 18
    assert store.read_bytes() == before


def test_an_unfinished_crawl_is_refused(tmp_path):
    restore(tmp_path / "old", "format-1-cut")
    with pytest.raises(AuditError, match="unfinished"):
        moves_between(tmp_path / "old", tmp_path / "old")


def test_an_override_to_a_page_that_is_not_there_is_refused(tmp_path):
    (tmp_path / "edited.csv").write_text("old_url,new_url\n/other-0,/typo\n")
    with pytest.raises(AuditError, match=f"line 2: {ORIGIN}/typo is not in the new site"):
        moves({}, {}, overrides=str(tmp_path / "edited.csv"))


def test_overrides_win_and_traffic_ranks(tmp_path):
    (tmp_path / "edited.csv").write_text("new_url;old_url\n/other-1;/removed\n;/a\n/other-1;/never\n", "utf-16")
    (tmp_path / "clicks.csv").write_text(f"Page,Clicks\n{ORIGIN}/removed,9\n{ORIGIN}/other-5,40\n")
    old, new = {"/a": page(prose("a")), "/removed": page(prose("removed"))}, {"/b": page(prose("a"))}
    found = moves(old, new, overrides=str(tmp_path / "edited.csv"), traffic=str(tmp_path / "clicks.csv"))
    assert (found.redirects, found.told["/a"]) == (
        {"/never": "/other-1", "/removed": "/other-1"},
        (None, "gone", "sure"),
    )
    assert list(found.rows)[:2] == ["/other-5", "/removed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to\n/a,/b\n", "lacks the columns"),
        ("old_url,new_url\n/a,see Anna\n", "line 2"),
        ("old_url,new_url,confidence\n/a,/b,no\n", "Write confirmed"),
        ("old_url,new_url\n/a,/b\n/a,/c\n", "two different successors"),
    ],
)
def test_bad_overrides_are_refused(text, message):
    with pytest.raises(AuditError, match=message):
        read_overrides(text.encode(), "edited.csv", ORIGIN, ORIGIN)


def test_the_pages_of_an_earlier_run_have_rows(site):
    for name in ("stays", "moves", "goes"):
        site.add(f"/{name}", prose(name))
    site.audit()
    for path in ("/moves", "/goes"):
        site.listed.remove(path)
        del site.answers[path]
    site.add("/moved", prose("moves"))
    site.audit()
    rows = moves_between(site.out, site.out).rows
    assert (rows[site.url("/moves")].deployed_to, rows[site.url("/goes")].outcome) == (site.url("/moved"), "unknown")


NAMES = ("right", "missing", "temporary", "chain", "loop", "wrong", "dead")


@pytest.fixture(scope="module")
def relaunched(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("relaunch"))
    for name in (*NAMES, "lost"):
        site.add(f"/{name}", prose(name))
    site.add("/swapped", prose("swapped"))
    site.audit(out=site.folder / "old")
    site.listed.clear()
    site.answers.clear()
    for name in NAMES:
        site.add(f"/new/{name}", prose(name))
    site.add("/swapped", prose("other text"))
    site.audit(out=site.folder / "new")
    yield site
    site.close()


def test_the_files_need_no_network(relaunched):
    site = relaunched
    site.requests.clear()
    done = site.dupcrawl("compare", "old", "new", "--out", site.out, "--server", "netlify")
    assert {row["from"]: row["to"] for row in done.table("redirects")} == {f"/{n}": f"/new/{n}" for n in NAMES}
    assert "/right /new/right 301" in (site.out / "plan/netlify_redirects").read_text() and site.requests == []


def test_verify_tells_each_way_to_be_wrong(relaunched):
    site = relaunched

    def redirect(path, target, status=301):
        for query in ("", f"?{CAMPAIGN}"):
            site.serve(path + query, Answer("", status, {"Location": target}), listed=False)

    def verify(exits, **more):
        return site.dupcrawl(
            "compare", "old", "new", "--out", site.out, "--verify", "-sRETRY_TIMES=0", exits=exits, **more
        )

    for path, target in {
        "/right": "/new/right",
        "/chain": "/right-2",
        "/right-2": "/new/chain",
        "/loop": "/loop",
    }.items():
        redirect(path, target)
    site.serve(f"/swapped?{CAMPAIGN}", site.answers["/swapped"], listed=False)
    redirect("/temporary", "/new/temporary", 302)
    redirect("/wrong", "/new/right")
    redirect("/dead", "/new/dead")
    working = site.answers.pop("/new/dead")
    found = {row["old_url"][1:]: row["redirect"] for row in verify(1).table("moves") if row["redirect"]}
    assert found == {name: name for name in NAMES} | {"dead": "wrong"}

    site.answers["/new/dead"] = working
    for name in NAMES:
        redirect(f"/{name}", f"/new/{name}", 308)
    verify(0, env={"DUPCRAWL_AUTH": "user:secret"})
    assert site.asked("/right")[-1]["Authorization"].startswith("Basic ")
    migration = dupcrawl.compare(site.folder / "old", site.folder / "new", out=site.out, verify=True)
    assert (migration.exit_code, migration.summary["verified"]["right"]) == (0, len(NAMES))
    assert {row.old_url: row.new_url for row in migration.moves if row.redirect} == migration.redirects
    site.serve("/right", Answer("", 503), listed=False)
    assert "could not be verified" in verify(2).said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("old", "absent"), "absent"),
        (("old", "new", "--out", "new"), "a folder of its own"),
        (("old", "new", "--threshold", "0.8"), "Unknown argument threshold"),
    ],
)
def test_refused(relaunched, words, message):
    assert message in relaunched.dupcrawl("compare", *words, exits=2).said
