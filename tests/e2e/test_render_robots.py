"""Pages whose scripts or data robots.txt keeps from Googlebot."""

import pytest

from rendering import need_browser, shell, showing, text_of
from sites import Answer, Site, html_page, markup, prose

CODE = "scripts_blocked_by_robots"
ROBOTS = """
User-agent: *
Disallow: /nobody/
Disallow: /not-dupcrawl/

User-agent: Googlebot
Disallow: /nobody/
Disallow: /not-google/
"""


def fetching(path):
    return f"await fetch('{path}').then((answer) => answer.text()).then(show, () => show('Please try again later'));"


def tracked(script, folder):
    return shell(f"await import('/{folder}/tracker.js').catch(() => 0); {script}")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need_browser()
    site = Site(tmp_path_factory.mktemp("robots"))
    site.serve_file("/robots.txt", ROBOTS)
    for folder in ("nobody", "not-google", "not-dupcrawl"):
        site.serve_file(f"/{folder}/app.js", "export const ready = true;", "text/javascript")
        site.serve_file(f"/{folder}/tracker.js", "", "text/javascript")
        site.serve_file(f"/{folder}/text", markup(prose(folder, 80)))
    pages = {
        "/empty": shell(f"import '/nobody/app.js'; {showing('empty')}"),
        "/apologises": shell(fetching("/nobody/text")),
        "/apologises-too": shell(fetching("/nobody/text")),
        "/empty-for-google": shell(f"import '/not-google/app.js'; {showing(1)}"),
        "/empty-for-google-too": shell(f"import '/not-google/app.js'; {showing(2)}"),
        "/no-data-for-google": shell(fetching("/not-google/text")),
        "/tracked": tracked(showing(3), "nobody"),
        "/tracked-but-for-google": tracked(showing(4), "not-google"),
        "/short-and-tracked": tracked("show('Write to us at the address below')", "nobody"),
        "/gone-and-tracked": tracked("document.title = 'Page not found'; show('Page not found')", "nobody"),
        "/broken-and-tracked": tracked("await import('/lost.js');", "nobody"),
        "/empty-for-dupcrawl": tracked(f"await import('/not-dupcrawl/app.js'); {showing(5)}", "nobody"),
        "/noindex": shell("import '/nobody/app.js';", '<meta name="robots" content="noindex">'),
        "/served": Answer(html_page(f"{markup(prose(6, 80))}<script src='/not-google/app.js'></script>")),
    }
    for path, answer in pages.items():
        site.serve(path, answer)
    yield site
    site.close()


@pytest.fixture(scope="module")
def audit(site):
    return site.audit("-sDUPCRAWL_RENDER_QUIET=0.2", render="always", include_text=True, fail_on="never")


def test_only_pages_that_lose_their_text_are_reported(audit):
    assert {path for code, path in audit.findings if code == CODE} == {
        "/empty",
        "/apologises",
        "/apologises-too",
        "/empty-for-google",
        "/empty-for-google-too",
        "/no-data-for-google",
    }


def test_the_finding_names_the_files_and_what_is_lost(audit):
    assert audit.findings[CODE, "/no-data-for-google"]["detail"] == (
        "robots.txt blocks /not-google/text for Googlebot. "
        "The page shows 80 words with the blocked files, and 4 without."
    )
    assert "/nobody/app.js" in audit.findings[CODE, "/empty"]["detail"]
    assert text_of(audit, "/empty-for-google") == prose(1, 80)


def test_an_empty_page_gets_one_fix(audit):
    assert audit.issues("/empty") == {CODE, "needs_javascript"}
    assert audit.findings["needs_javascript", "/empty"]["fix"] == audit.findings[CODE, "/empty"]["fix"]


def test_what_dupcrawl_may_not_load_is_not_requested(site, audit):
    assert [path for path, _ in site.requests if path.startswith(("/nobody/", "/not-dupcrawl/"))] == []


def test_analyze_finds_the_same_with_other_selectors(site, audit):
    again = site.audit(verb="analyze", drop_css="aside")
    assert {key for key in again.findings if CODE in key} == {key for key in audit.findings if CODE in key}


def test_it_is_fixed_once_the_files_are_allowed(site, audit):
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /not-google/tracker.js")
    site.listed[:] = ["/empty", "/no-data-for-google"]
    again = site.audit("-sDUPCRAWL_RENDER_QUIET=0.2", render="always", include="empty$|no-data")
    assert CODE not in again.codes
    assert {row["url"] for row in again.tables["fixed"] if row["code"] == CODE} >= set(site.listed)
