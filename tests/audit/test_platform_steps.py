"""Which platform a site is found to be built on, and which steps its causes get."""

import pytest

from sites import prose
from stored import Audited, page, redirect

WORDPRESS = '<link rel="stylesheet" href="/wp-content/themes/own/style.css">'
YOAST = '<script type="application/ld+json" class="yoast-schema-graph">{}</script>'
SHOPIFY = '<script>var Shopify = Shopify || {};\nShopify.theme = {"name": "Own"};</script>'
NEXT = '<script src="/_next/static/chunks/main.js"></script>'
HUGO = '<meta name="generator" content="Hugo 0.140.0">'


def text(seed):
    return f"<p>{' '.join(prose(seed))}</p>"


def filler(head="", body="", count=4, **headers):
    return {f"/p{n}": page(text(100 + n) + body, f"/p{n}", head, **headers) for n in range(count)}


def with_copy(head, **arguments):
    pages = {
        "/guide": page(prose(1), "/guide", head, title="Guide"),
        "/guide-copy": page(prose(1), "/guide-copy", head, title="Guide (Copy)"),
    }
    return Audited(filler(head) | pages, **arguments)


def cause_of(audit, kind):
    (cause,) = (cause for cause in audit.result.causes if cause.kind == kind)
    return cause


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (WORDPRESS, ["wordpress"]),
        (WORDPRESS + YOAST, ["wordpress", "yoast"]),
        (WORDPRESS + "<!-- Search Engine Optimization by Rank Math - x -->", ["wordpress", "rankmath"]),
        (WORDPRESS + '<meta name="generator" content="WooCommerce 9.1">', ["wordpress", "woocommerce"]),
        (SHOPIFY, ["shopify"]),
        ('<script type="text/x-magento-init">{}</script>', ["magento"]),
        ('<meta name="Generator" content="Drupal 10 (https://www.drupal.org)">', ["drupal"]),
        ('<meta name="generator" content="Ghost 6.0">', ["ghost"]),
        ('<meta name="generator" content="Docusaurus v3.1.0">', ["docusaurus"]),
        (NEXT + YOAST, ["nextjs"]),
        (YOAST, []),
        (NEXT + WORDPRESS, []),
    ],
)
def test_the_platform_is_known_by_its_markup(head, expected):
    assert Audited(filler(head)).result.summary.platform == expected


def test_a_header_is_evidence_and_the_evidence_is_given():
    summary = Audited(filler(x_powered_by="Next.js, Payload")).result.summary
    assert summary.platform_evidence == {"nextjs": "Seen on 4 of 4 sampled pages: the header `x-powered-by: Next.js`."}


@pytest.mark.parametrize(
    "body",
    [
        "<p>Look in /wp-content/themes/ for Shopify.theme = or /_next/static/.</p>",
        f"<pre>{WORDPRESS.replace('<', '&lt;')}</pre>",
        f"<pre><code>{WORDPRESS}</code></pre>",
        f"<textarea>{NEXT}</textarea>",
        '<img src="/wp-content/themes/own/logo.png"><a href="/wp-includes/a.js">a</a>',
        '<script src="https://widgets.example/wp-content/plugins/chat/chat.js"></script>',
        '<link rel="https://api.w.org/" href="https://cms.example/wp-json/">',
        '<div><meta name="generator" content="WordPress 6.5"></div>',
        '<script type="application/json">\nShopify.theme = 1</script>',
        '<script>data.push("Add\\nShopify.theme = 1")</script>',
    ],
)
def test_what_every_page_quotes_or_embeds_is_no_sign(body):
    assert Audited(filler(body=body)).result.summary.platform == []


def test_a_few_pages_do_not_name_the_platform_except_for_hugos_home_page():
    def platform(path, head, others=None):
        return Audited(filler() | {path: page(prose(1), path, head)} | (others or {})).result.summary.platform

    assert platform("/", WORDPRESS) == platform("/docs", HUGO) == []
    assert platform("/", HUGO) == ["hugo"]
    assert platform("/", HUGO, {"/blog": page(prose(2), "/blog", WORDPRESS)}) == []


@pytest.mark.parametrize(("given", "expected"), [("Ghost", ["ghost"]), ("yoast", ["wordpress", "yoast"]), ("none", [])])
def test_the_argument_overrides_what_is_seen(given, expected):
    audit = with_copy(NEXT, platform=given)
    assert audit.result.summary.platform == expected
    assert "Next.js" not in cause_of(audit, "published_copies").how


def test_a_cause_gets_its_platforms_steps_or_the_general_ones():
    own, general = (cause_of(with_copy(head), "published_copies") for head in (NEXT, ""))
    assert own.how.startswith("In Next.js:\n\n1. ") and "permanent: true" in own.how
    assert (own.owner, own.docs_url.split("/")[2]) == ("developer", "nextjs.org")
    assert general.how.startswith("1. ") and "(301)" in general.how
    assert (general.owner, general.docs_url.split("/")[2]) == ("editor", "developers.google.com")


def test_steps_follow_the_decision():
    audit = with_copy(WORDPRESS, decided="/guide-copy,canonical,/guide,,")
    how = cause_of(audit, "published_copies").how
    assert "get_canonical_url" in how and "redirect" not in how.lower()


def test_a_question_gets_no_steps_that_move_a_page():
    pages = {path: page(prose(1), path, WORDPRESS, title=path) for path in ("/one", "/other")}
    audit = Audited(filler(WORDPRESS) | pages)
    (cause,) = audit.result.causes
    assert audit.questions and "Do not change these pages yet" in cause.how and cause.owner == "editor"


def test_an_seo_plugins_steps_come_before_its_platforms():
    audit = with_copy(WORDPRESS + YOAST, decided="/guide-copy,canonical,/guide,,")
    assert cause_of(audit, "published_copies").how.startswith("In Yoast SEO:")
    assert cause_of(with_copy(WORDPRESS + YOAST), "published_copies").how.startswith("In WordPress:")


def test_code_that_an_seo_plugin_would_double_is_not_advised_beside_one():
    def how(head):
        pages = {"/a": page(prose(1), "/a", head), "/a?ref=x": page(prose(1), "/a?ref=x", head)}
        audit = Audited(filler(head) | pages, decided="/a?ref=x,canonical,/a,,")
        return cause_of(audit, "parameters").how

    assert "wp_head" in how(WORDPRESS) and "wp_head" not in how(WORDPRESS + YOAST)


@pytest.mark.parametrize(("link", "key"), [("/collections/c/products/p", "shopify:product-urls"), ("/old", None)])
def test_a_step_may_be_for_some_urls_only(link, key):
    pages = {
        "/list": page(f'{text(2)}<a href="{link}">p</a>', "/list", SHOPIFY),
        "/products/p": page(prose(1), "/products/p", SHOPIFY),
        link: redirect("/products/p", listings=0),
    }
    cause = cause_of(Audited(filler(SHOPIFY) | pages, follow_links=True), "links_to_non_canonical")
    assert (cause.change_key, "within" in cause.how) == (key, key is not None)


@pytest.mark.parametrize(("path", "is_own"), [("/soon", True), ("/", False)])
def test_a_step_for_the_usual_fix_is_not_given_for_another(path, is_own):
    cause = cause_of(Audited(filler(WORDPRESS) | {path: page("<p>Coming soon.</p>", path, WORDPRESS)}), "thin_page")
    assert ("noindex" in cause.how, cause.fix in cause.how) == (is_own, not is_own)


def test_a_section_on_another_platform_gets_the_general_steps():
    blog = {
        "/blog/guide": page(prose(1), "/blog/guide", WORDPRESS, title="Guide"),
        "/blog/guide-copy": page(prose(1), "/blog/guide-copy", WORDPRESS, title="Guide (Copy)"),
    }
    audit = Audited(filler(NEXT, count=6) | blog)
    assert audit.result.summary.platform == ["nextjs"]
    assert cause_of(audit, "published_copies").how.startswith("1. ")
