"""Awkward pages in real Chromium, all in one run with render=always."""

import pytest

from rendering import need_browser, shell, showing, text_of
from sites import Answer, Site, _Handler, html_page, markup, prose

CANONICAL = "document.querySelector('link[rel=canonical]')"


def scripted(topic, script, head=""):
    return Answer(html_page(f"{markup(prose(topic, 80))}<script>{script}</script>", head))


def echo(request):
    return Answer(
        request.rfile.read(int(request.headers["Content-Length"])) + b" " + request.headers["Cookie"].encode()
    )


def fill(site):
    def canonical(path):
        return f'<link rel="canonical" href="{site.url(path)}">'

    site.add("/plain", prose("plain"), "/plain")
    pages = {
        "/changed": scripted(1, f"{CANONICAL}.href = location.origin + '/plain'", canonical("/changed")),
        "/removed": scripted(2, f"{CANONICAL}.remove()", canonical("/removed")),
        "/cluttered-head": scripted(
            3,
            "document.head.prepend(document.createElement('iframe'), 'text')",
            '<noscript><img src="/pixel.gif"></noscript>' + canonical("/cluttered-head"),
        ),
        "/was-noindex": scripted(
            4, "document.querySelector('meta').remove()", '<meta name="robots" content="noindex">'
        ),
        "/blanked": scripted(5, "onload = () => document.querySelector('main').replaceChildren()", "<script></script>"),
        "/slow-refresh": scripted(
            6, "setTimeout(() => 0, 2000)", '<meta http-equiv="refresh" content="1; url=?again">'
        ),
        "/tidied": scripted(7, "history.replaceState(null, '', '/tidied/?view=all')"),
        "/dialogs": shell(f"alert(1); confirm(2); {showing(8)}"),
        "/reloads-once": shell(
            f"if (sessionStorage.seen) {showing(9)} else sessionStorage.seen = 1, location.reload()"
        ),
        "/reloads-forever": shell("location.reload()"),
        "/shadow": shell(
            "root.innerHTML = '<div><b slot=end>slotted</b>unslotted</div>';"
            "root.firstChild.attachShadow({mode: 'closed'}).innerHTML = 'shadow <slot name=end></slot>'"
        ),
        "/posts": shell(
            "await fetch('/login'); show(await (await fetch('/echo', {method: 'POST', body: 'größe'})).text())"
        ),
        "/api-down": shell(f"await fetch('/api'); {showing(10)}"),
        "/latin": Answer(
            html_page(
                "café<script>document.querySelector('main').append(' ☕')</script>".replace("☕", "\\u2615")
            ).encode("latin-1"),
            content_type="text/html; charset=iso-8859-1",
        ),
        "/error": Answer(shell("fetch('/ran')").body, 404),
        "/file.txt": Answer("Plain text", content_type="text/plain"),
    }
    for number in range(6):
        pages[f"/counts-{number}"] = shell("show(`visit ${localStorage.visits = +(localStorage.visits ?? 0) + 1}`)")
    for path, answer in pages.items():
        site.serve(path, answer)
    site.serve("/login", Answer(headers={"Set-Cookie": "visitor=7"}), listed=False)
    site.serve("/echo", echo, listed=False)
    site.serve("/api", Answer("down", 500), listed=False)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    need_browser()
    site = Site(tmp_path_factory.mktemp("awkward"))
    fill(site)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_Handler, "do_POST", _Handler.do_GET, raising=False)
        yield site
    site.close()


@pytest.fixture(scope="module")
def audit(awkward):
    return awkward.audit("-s", "DUPCRAWL_RENDER_TIMEOUT=40", render="always", include_text=True, exits=1)


def test_only_html_that_answered_200_is_rendered(awkward, audit):
    assert {path for path, row in audit.pages.items() if row["rendered"].lower() != "true"} == {"/error", "/file.txt"}
    assert not awkward.asked("/ran")


def test_a_changed_or_removed_canonical_is_reported_and_an_untouched_one_is_not(audit):
    assert {url for code, url in audit.findings if code == "canonical_changed_by_js"} == {"/changed", "/removed"}
    assert (audit.pages["/changed"]["canonical"], audit.pages["/removed"]["canonical"]) == ("/plain", "")


def test_what_a_script_puts_in_the_head_does_not_end_it(audit):
    assert (audit.pages["/cluttered-head"]["canonical_state"], audit.issues("/cluttered-head")) == ("self", set())


def test_a_noindex_that_a_script_removes_still_counts(audit):
    assert "sitemap_lists_noindex" in audit.issues("/was-noindex")


def test_a_page_that_its_scripts_empty_is_audited_as_served(audit):
    assert text_of(audit, "/blanked") == prose(5, 80)
    assert "shows no text" in audit.findings["render_incomplete", "/blanked"]["detail"]


def test_a_refresh_in_place_a_tidied_url_and_a_reload_are_no_redirects(audit):
    assert "redirected" not in audit.codes
    assert text_of(audit, "/reloads-once") == prose(9, 80)


def test_a_page_cannot_reload_itself_without_end(awkward, audit):
    assert (len(awkward.asked("/reloads-forever")), audit.issues("/reloads-forever")) == (3, {"needs_javascript"})


def test_dialogs_do_not_hold_a_page_up(audit):
    assert text_of(audit, "/dialogs") == prose(8, 80)


def test_shadow_roots_are_read_as_they_are_shown(audit):
    assert audit.pages["/shadow"]["text"] == "shadow slotted"


def test_scripts_can_post_and_use_cookies(audit):
    assert audit.pages["/posts"]["text"] == "größe visitor=7"


def test_no_page_sees_the_storage_of_another(audit):
    assert {audit.pages[f"/counts-{number}"]["text"] for number in range(6)} == {"visit 1"}


def test_a_page_whose_api_is_down_is_reported(audit):
    assert "/api (HTTP 500)" in audit.findings["render_incomplete", "/api-down"]["detail"]
    assert {url for code, url in audit.findings if code == "render_incomplete"} == {"/api-down", "/blanked"}


def test_the_declared_charset_is_kept(audit):
    assert audit.pages["/latin"]["text"] == "café ☕"
