from urllib.parse import urljoin

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from dupcrawl.urls import address_of
from dupcrawl.urls.syntax import normalise, without_tracking


@pytest.mark.parametrize(
    ("spelling", "url"),
    [
        ("HTTPS://Shop.Example:443", "https://shop.example/"),
        ("http://shop.example:80/a#top", "http://shop.example/a"),
        ("https://bücher.example/größe", "https://xn--bcher-kva.example/gr%C3%B6%C3%9Fe"),
        ("https://x.example/%7euser/%c3%a4", "https://x.example/~user/%C3%A4"),
        ("https://x.example/a/./b/../c/%2E%2e/d", "https://x.example/a/d"),
        (" https://x.example/a b?q=a|b \n", "https://x.example/a%20b?q=a%7Cb"),
        ("https://user:secret@x.example/100%", "https://x.example/100%25"),
        ("https://x.example/it's?q=it's", "https://x.example/it's?q=it%27s"),
        (r"https:\\x.example\a\..\b?c\d", "https://x.example/b?c%5Cd"),
        (r"https://x.example\@y.example/%5c", "https://x.example/@y.example/%5C"),
        ("http://[0:0:0:0:0:0:0:1]:8000/", "http://[::1]:8000/"),
    ],
)
def test_spellings_of_one_url(spelling, url):
    assert normalise(spelling) == url


def test_what_makes_another_url():
    paths = ["/a", "/a/", "/A", "//a", "/a?", "/a?x=1&y=2", "/a?y=2&x=1", "/a%2Fb", "/a/b", "/a?x=1%262"]
    assert len({normalise(f"https://x.example{path}") for path in paths}) == len(paths)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "/a",
        "mailto:a@b.c",
        "file:///etc/hosts",
        "http://",
        "http://a b/",
        "http://a:99999/",
        "https://https://a.b/",
    ],
)
def test_not_a_url(text):
    assert normalise(text) is None


@seed(1)
@given(st.text(), st.sampled_from(["", "http://x.example/", "//", "?"]))
def test_any_text_gives_none_or_a_fixed_point(text, prefix):
    url = normalise(prefix + text, "https://x.example/a/b?c")
    assert url is None or (url.isascii() and normalise(url) == url)


@seed(2)
@given(
    st.lists(st.text("aZ9-~_é北 ", min_size=1, max_size=5), min_size=1, max_size=4), st.randoms(use_true_random=False)
)
def test_respelling_keeps_the_identity(segments, chance):
    def respell(character):
        escaped = "".join(f"%{byte:02X}" for byte in character.encode())
        return chance.choice([character, escaped, escaped.lower()])

    detour = chance.choice(["/", "/./", "/x/../"])
    respelled = detour.join("".join(map(respell, segment)) for segment in segments)
    assert normalise(f"HTTP://X.example:80/{respelled}/z#f") == normalise(f"http://x.example/{'/'.join(segments)}/z")


@seed(3)
@given(st.lists(st.sampled_from(["a", "b.c", ".", ".."]), min_size=1, max_size=5), st.sampled_from(["", "/"]))
def test_relative_references_resolve_as_in_the_standard_library(segments, lead):
    base, reference = "https://x.example/one/two/three?q", lead + "/".join(segments)
    assert normalise(reference, base) == urljoin(base, reference)


def test_tracking_goes_and_the_rest_keeps_its_order():
    assert without_tracking("https://x.example/?b=2&utm_source=m&a=1&gclid=7") == "https://x.example/?b=2&a=1"


def test_variants():
    spellings = ["https://x.example/a", "http://www.x.example/A/", "https://x.example/a/index.html?sort=1"]
    assert len(set(map(address_of, spellings))) == 1
    assert address_of("https://x.example/a") != address_of("https://x.example/ab")
