import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dupcrawl.extract.robots import Robots
from dupcrawl.model.page import ShutOut
from dupcrawl.urls.syntax import normalise

ORIGIN = "https://x.example"
ALL = "User-agent: *\n"


def robots(text, **options):
    return Robots(200, text.encode() if isinstance(text, str) else text, **options)


def forbids(text, path="/a"):
    return ShutOut.GOOGLEBOT in robots(text).shuts_out(normalise(ORIGIN + path), "dupcrawl")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffUser-agent: *\rDisallow: /a # not /b\r",
        "useragent *\ndissalow /a",
        "User agent : GOOGLEBOT/2.1\nDisallowed:/a",
        "User-agent: * and others\nDisallow: /a",
        "User-agent: googlebot\nCrawl-delay: 1\nSitemap: /s\nHost: x\n\nUser-agent: other\nDisallow: /a",
        "User-agent: googlebot\nDisallow: /b\nUser-agent: *\nAllow: /\nUser-agent: googlebot\nDisallow: /a",
        f"{ALL}Disallow: /a\nUser-agent: Googlebot-News\nAllow: /",
        f"{ALL}Disallow: /a".encode("utf-16"),
        f"{ALL}Disallow: /a".encode("utf-16-be"),
    ],
)
def test_a_group_for_googlebot(text):
    assert (forbids(text), forbids(text, "/c")) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "Disallow: /a\nUser-agent: *",
        "User-agent: Google\nDisallow: /a",
        "User-agent: *bot\nDisallow: /a",
        "User-agent: other, googlebot\nDisallow: /a",
        "User-agent: googlebot\nDisallow:\nUser-agent: other\nDisallow: /a",
        f"{ALL}Disallow: /a\nUser-agent: googlebot",
        f"{ALL}Disallow /a /b",
        f"{ALL}# note\x0cDisallow: /a",
    ],
)
def test_no_rule_for_googlebot(text):
    assert not forbids(text)


@pytest.mark.parametrize(
    ("rules", "forbidden", "allowed"),
    [
        ("Disallow: /\nAllow: /p", "/q", "/page"),
        ("Disallow: /a\nAllow: /a\nDisallow: /ab", "/ab", "/a"),
        ("Allow: /page\nDisallow: /*.htm", "/page.htm", "/page.ht"),
        ("Disallow: /*.php$", "/a.php.php", "/a.php?"),
        ("Disallow: /a$b", "/a$bc", "/a"),
        ("Disallow: /*?", "/a?", "/a"),
        ("Disallow: /\nAllow: /d/index.html", "/d/e", "/d/"),
        ("Disallow: /grün", "/gr%c3%bcn", "/Grün"),
        ("Disallow: /a%2fb", "/a%2Fb", "/a/b"),
        ("Disallow: /a%2A", "/a%2a", "/ab"),
        ("Disallow: /%7Ejoe", "/%7Ejoe", "/joe"),
        ("Disallow: /*|", "/a?b|c", "/a"),
        ("Disallow: /*it's", "/?q=it%27s", "/its"),
        ("Disallow: /*%", "/é", "/e"),
        ("Disallow: /a b\nDisallow: /c%20d", "/c d", "/a b"),
        ("Disallow: /é\nAllow: /*abc", "/éabc", "/abc"),
    ],
)
def test_patterns(rules, forbidden, allowed):
    assert (forbids(ALL + rules, forbidden), forbids(ALL + rules, allowed)) == (True, False)


def test_a_rule_in_a_legacy_charset_is_about_its_own_bytes():
    text = f"{ALL}Disallow: /é".encode("cp1252")
    assert (forbids(text, "/%E9"), forbids(text, "/é")) == (True, False)


def test_many_wildcards():
    assert not forbids(f"{ALL}Disallow: /{'*a' * 500}*b", "/" + "a" * 2000)


def test_past_the_limits_only_sitemaps_count():
    start = f"{ALL}Disallow: /a\nDisallow: /c{' ' * 17_000}d\n".ljust(500 * 1024 - len("Disallow: /"), "\n")
    text = f"{start}Disallow: /b\nSitemap: {ORIGIN}/s.xml"
    assert [forbids(text, path) for path in ("/a", "/b", "/c")] == [True, False, True]
    assert robots(text).sitemaps == [f"{ORIGIN}/s.xml"]


@pytest.mark.parametrize(("status", "is_unavailable"), [(403, False), (404, False), (429, True), (503, True)])
def test_statuses(status, is_unavailable):
    answer = Robots(status, f"{ALL}Disallow: /a".encode())
    assert (answer.is_unavailable, bool(answer.shuts_out(f"{ORIGIN}/a", "dupcrawl"))) == (is_unavailable,) * 2


@pytest.mark.parametrize("agent", ["MyBot", "mybot/1.0", "mybot-ci", "Mozilla/5.0 (compatible; MyBot/1.0)"])
def test_the_name_that_is_obeyed(agent):
    assert robots("User-agent: mybot\nDisallow: /").shuts_out(f"{ORIGIN}/", agent) is ShutOut.DUPCRAWL


def test_a_preview_loses_only_its_blanket_ban():
    preview = robots(f"{ALL}Disallow: /\rDisallow: /a\nUser-agent: googlebot\nDisallow: /*", is_preview=True)
    assert [preview.shuts_out(ORIGIN + path, "dupcrawl") for path in ("/", "/a")] == [ShutOut.NOBODY, ShutOut.DUPCRAWL]


@pytest.mark.parametrize(
    ("text", "delay"),
    [
        (f"{ALL}Disallow: /a\nCrawl-delay: 2.5 # slow", 2.5),
        (f"User-agent: other\nCrawl-delay: 9\n{ALL}Disallow: /a", None),
        (f"{ALL}Crawl-delay: 1\nUser-agent: other\nCrawl-delay: 9", 1),
        (f"{ALL}Crawl-delay: 9\nUser-agent: dupcrawl\nAllow: /", None),
        ("User-agent: dupcrawl\nUser-agent: other\nCrawl-delay: 0,5s", 0.5),
        (f"{ALL}Crawl-delay: nan\nCrawl-delay: -1\nCrawl-delay:", None),
        (f"Crawl-delay: 9\n{ALL}", None),
    ],
)
def test_crawl_delay(text, delay):
    assert robots(text).crawl_delay("dupcrawl") == delay


@settings(derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.text("ab/*$", max_size=5)), max_size=5), st.text("ab/$", max_size=6))
def test_the_longest_matching_pattern_decides(rules, path):
    def matches(pattern):
        expression = ".*".join(map(re.escape, pattern.removesuffix("$").split("*")))
        return re.match(f"/{expression}{'$' * pattern.endswith('$')}", f"/{path}")

    _, allows = max(((len(pattern), allows) for allows, pattern in rules if matches(pattern)), default=(0, True))
    text = ALL + "".join(f"{'Allow' if allows else 'Disallow'}: /{pattern}\n" for allows, pattern in rules)
    assert forbids(text, f"/{path}") is not allows


_NOISE = st.tuples(st.sampled_from([b"", b"User-agent:", b"Allow: /", b"Crawl-delay:"]), st.binary(max_size=12))
_SITEMAP_KEYS = st.sampled_from(["Sitemap: ", "sitemap:", " SITE-MAP : ", "Sitemap\t"])


@settings(derandomize=True)
@given(st.lists(st.tuples(_NOISE.map(b"".join), _SITEMAP_KEYS, st.text("a/?=é:", max_size=6)), max_size=5))
def test_no_sitemap_is_lost_among_any_bytes(parts):
    read = robots(ALL.encode() + b"".join(noise + f"\r{key}{ORIGIN}/{path}\n".encode() for noise, key, path in parts))
    read.shuts_out(f"{ORIGIN}/a", "dupcrawl"), read.crawl_delay("dupcrawl")
    assert read.sitemaps == [f"{ORIGIN}/{path}" for _, _, path in parts]
