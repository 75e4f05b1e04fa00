"""A gate that hides a page neither fixes its findings nor loses the page."""

import pytest

from sites import markup, prose

PAYWALL = f"{markup(prose('lead', 30))}<p>Subscribe to continue reading.</p>"
AGE_GATE = "<h1>Are you over 18?</h1><button>Yes</button>"
NOINDEX = '<meta name="robots" content="noindex">'


@pytest.mark.parametrize(
    ("content", "head", "code"),
    [(PAYWALL, "", "gated"), (AGE_GATE, NOINDEX, "gated"), ("<p>No products found.</p>", "", "thin_page")],
    ids=["paywall", "age gate", "empty list"],
)
def test_findings_wait_behind_a_stand_in(site, content, head, code):
    def audit(content=None, head=""):
        for path in ("/a", "/b"):
            site.add(path, content or prose("same"), head=head)
        site.add("/thin", content or "<h1>Soon</h1>", head=head)
        return site.audit(fail_on="never")

    site.add_unique(3)
    before = set(audit().findings)
    hidden = audit(content, head)
    assert ({one for one, _ in hidden.findings}, hidden.summary["fixed"]) == ({code}, 0)
    back = audit()
    assert {key for key, row in back.findings.items() if row["change"] == "persisting"} == before
    assert {row["code"] for row in back.table("fixed")} == {code}
