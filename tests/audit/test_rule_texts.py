"""Every check and every kind of duplicate explains itself, and the examples are true."""

import re

import pytest

from dupcrawl.checks import CHECKS
from dupcrawl.messages.rule_texts import rule_text, rule_texts
from dupcrawl.model.causes import CauseKind
from sites import html_page, markup, prose
from stored import ORIGIN, Audited, raw, short

SOURCES = ("developers.google.com", "support.google.com", "www.sitemaps.org", "www.rfc-editor.org", "spec.whatwg.org")
ONE_TEXT = {
    *("canonical_loop", "canonical_chain", "canonical_with_noindex", "competing_self_canonicals", "noindex"),
    *("canonicals_disagree", "no_canonical", "url_variant", "sitemap_lists_non_canonical", "canonical_not_in_sitemap"),
}
"""The pages in these examples are duplicates. In the others, each has a text of its own."""
TRIED = {
    *(code for code in CHECKS if code.startswith(("canonical_", "hreflang_", "duplicate_"))),
    *ONE_TEXT,
    *("pagination_canonical", "unresolved_duplicate", "untranslated_alternate", "http_error", "redirect_loop"),
    *("redirected", "not_html", "bot_challenge", "soft_404", "gated", "needs_javascript", "sitemap_lists_noindex"),
    *("not_in_sitemap", "orphan", "links_to_non_canonical", "thin_page", "indexable_view", "sitemap_duplicate_entry"),
} - {"canonical_changed_by_js"}
"""The other examples need a browser, an earlier run, a robots.txt or a large file."""


@pytest.mark.parametrize("code", CHECKS)
def test_a_check_has_every_part(code):
    text = rule_text(code)
    assert text, f"Add [{code}] to the TOML file beside its wording in dupcrawl/messages/checks/."
    assert all(text) and text.before != text.after


def test_a_kind_of_duplicate_says_why_it_matters():
    assert [kind for kind in CauseKind if not ((text := rule_text(kind)) and text.means and text.why)] == []


def test_every_text_belongs_to_a_check_or_a_kind_and_cites_a_primary_source():
    assert set(rule_texts()) == {*CHECKS, *CauseKind}
    for text in rule_texts().values():
        assert text.docs_url.startswith("https://") and text.docs_url.split("/")[2].endswith(SOURCES)
        assert text.means.endswith(".") and text.why.endswith(".")


def parts_of(example):
    _, *parts = re.split(r"^# (/\S*).*\n", example.replace("https://example.com", ORIGIN), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def served(part, usual_text, listings):
    """Makes a whole response of an example's few lines. A paragraph that ends in … stands for a long one."""
    status = re.match(r"HTTP/1.1 (\d+)", part)
    headers = {name.lower(): value for name, value in re.findall(r"^([\w-]+): (.*)", part, re.MULTILINE)}
    lines = [line for line in part.splitlines() if line.startswith("<")]
    in_body = (n for n, line in enumerate(lines) if re.match(r"<(?:p|h1|a|div|form|/head)\b", line))
    split = next(in_body, len(lines))
    head, body = "".join(lines[:split]), "".join(lines[split:]).replace("</head><body>", "")
    title = re.search("<title>(.*)</title>", head)
    body = re.sub("<p>([^<]*)…</p>", lambda found: markup(prose(found[1])), body)
    if not re.search("<p>|<form>|<script|not found", body):
        body += markup(usual_text)
    html = html_page(body, head.replace(title[0], "") if title else head, title and title[1])
    return raw(html, int(status[1]) if status else 200, listings, **headers)


def audit_of(code, parts):
    sitemap = parts.pop("/sitemap.xml", None)
    listed = [short(url) for url in re.findall("<loc>(.*)</loc>", sitemap)] if sitemap else list(parts)
    pages = {
        path: served(part, prose("tea" if code in ONE_TEXT else path), listed.count(path))
        for path, part in (dict.fromkeys(listed, "") | parts).items()
    }
    return Audited(pages, follow_links=True)


@pytest.mark.parametrize("code", sorted(TRIED))
def test_the_example_raises_the_code_before_and_not_after(code):
    text = rule_text(code)
    before, after = parts_of(text.before), parts_of(text.after)
    assert audit_of(code, dict(before)).raised(code)
    # An example need not repeat what stays as it was.
    assert not audit_of(code, before | after).raised(code)
