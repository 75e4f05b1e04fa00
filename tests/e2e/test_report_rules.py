"""The report explains the codes and causes that it shows."""

import json

from lxml import html

from browser import chromium, opened, visit
from dupcrawl.messages.rule_texts import rule_text
from sites import prose

OWN = """
import dupcrawl

@dupcrawl.check(why="<b id=planted>It matters.</b>", before="</script><b id=planted>")
def my_rule(page):
    return page.url.endswith("/tea") and "Found."
"""


def test_codes_and_causes_are_explained(site):
    site.add_unique(2)
    site.add("/tea", prose("tea"), "/tea")
    site.add("/tea/", prose("tea"), "/tea/")
    (site.folder / "own.py").write_text(OWN)
    audit = site.audit(checks=str(site.folder / "own.py"), exits=1)
    report, causes = site.out / "report.html", audit.table("causes")
    embedded = json.loads(html.parse(report).find(".//*[@id='rules-data']").text)
    assert set(embedded) == audit.codes | {row["kind"] for row in causes}
    (cause,) = (row for row in causes if row["kind"] == "trailing_slash")
    with chromium() as browser, opened(browser, report) as tab:
        for address, kind in (("findings?code=url_variant", "url_variant"), (f"cause?id={cause['id']}", cause["kind"])):
            visit(tab, address)
            assert rule_text(kind).why in tab.text_content("#view .rule")
            assert tab.get_attribute("#view .rule a", "href") == rule_text(kind).docs_url
        visit(tab, "findings?code=my_rule")
        tab.click("#view .folded-rule > summary")
        tab.click("#view .rule summary")
        assert tab.inner_text("#view .rule pre") == "</script><b id=planted>"
        assert tab.locator("#planted, #view .rule a").count() == 0
        tab.emulate_media(media="print")
        tab.wait_for_selector("#printed article")
        assert rule_text("url_variant").why in tab.inner_text("#printed")
