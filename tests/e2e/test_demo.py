import re
import sys

from demo import PUBLIC_ORIGIN, serving
from dupcrawl.checks import CHECKS
from shop import healthy
from sites import PROJECT

TUTORIAL = PROJECT / "docs/tutorial.md"

# These need a dying worker, an extra, a live site, an earlier run or a traffic file.
NOT_IN_THE_DEMO = {
    "indexable_view",
    "moved_without_redirect",
    "decision_outdated",
    "redirect_lost",
    "redirect_chain",
    "redirect_target_gone",
    "variant_served",
    "traffic_to_non_indexable",
    "page_unreadable",
    "over_googlebot_limit",
    "gated",
    "same_meaning",
    "canonical_changed_by_js",
    "render_incomplete",
    "pdf_unreadable",
    "failed_at_once",
    "became_non_indexable",
    "site_blocked",
    "scripts_blocked_by_robots",
}


def demo(site, *arguments, forked=True):
    command = [sys.executable, "fixtures/demo.py", *arguments, "-a", f"out={site.out}"]
    return site.audit_with(command, exits=0, forked=forked)


def test_the_demo_shows_each_kind_of_finding(site):
    shop = demo(site, forked=False)
    site.out = site.folder / "staging"
    staging = demo(site, "--staging")
    assert shop.summary["exit_code"] == 1
    assert staging.codes == {"site_noindex", "site_canonicalised"}
    assert shop.codes | staging.codes == set(CHECKS) - NOT_IN_THE_DEMO


def test_the_tutorial_shows_what_the_demo_says_and_the_promise_is_kept(site):
    steps = re.findall(r"```console\n\$ python fixtures/demo.py(.*)\n((?:.*\n)*?)```", TUTORIAL.read_text("utf-8"))
    audits = [demo(site, *arguments.split()) for arguments, _ in steps]
    for (_, shown), audit in zip(steps, audits, strict=True):
        assert [line for line in shown.splitlines() if line.strip(" …") not in audit.said] == []
    promised, after = audits[-2].summary["after_plan"], audits[-1].summary
    assert (after["codes"], after["fixed"]) == (promised["codes"], promised["resolved"])


def test_a_correctly_built_site_has_no_error_or_warning(site):
    with serving(healthy.build(PUBLIC_ORIGIN)) as origin:
        audit = site.audit(url=PUBLIC_ORIGIN, fetch_from=origin, follow_links="true", fail_on="warning")
    assert {row["expected"] for row in audit.tables["pairs"]} == {"alternates", "canonicalised"}
    assert f"{PUBLIC_ORIGIN}/blog/page/2/" in audit.pages
