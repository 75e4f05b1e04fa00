"""Spellings that nothing links to."""

import threading

import pytest

from dupcrawl.urls.spellings import respellings
from sites import Answer, html_page, prose


def probes(site):
    return [path for path, headers in site.requests if headers["X-Dupcrawl-Purpose"] == "variant"]


def lenient(site, clean):
    strict = site.answer_for
    site.answer_for = lambda path: strict(clean(path))
    return strict


@pytest.mark.parametrize(
    ("url", "others"),
    [
        (
            "https://www.a.example/%C3%A9-b/",
            [
                *("http://www.a.example/%C3%A9-b/", "https://a.example/%C3%A9-b/"),
                *("/%C3%A9-b", "/%C3%A9-B/", "/%C3%A9-b/index.html", "/%C3%A9-b/index.php"),
                "/%C3%A9-b/?dupcrawl_probe=1",
            ],
        ),
        ("http://a.example:81/7?id=2", ["/7/?id=2", "/7?id=2&dupcrawl_probe=1"]),
        ("http://10.0.0.1/", ["/index.html", "/index.php", "/?dupcrawl_probe=1"]),
    ],
)
def test_the_spellings_of_a_url(url, others):
    origin = url[: url.index("/", 8)]
    assert [other.removeprefix(origin) for _, other in respellings(url)] == others
    assert all((kind, url) in respellings(other) for kind, other in respellings(url))


def test_each_kind_is_one_finding_of_a_shared_cause_until_it_is_seen_fixed(site):
    for number in range(30):
        site.add(f"/p{number}/", prose(number))
    strict = lenient(site, lambda path: path.partition("?")[0].lower())
    first = site.audit()
    assert set(first.findings) == {("variant_served", "/P0/"), ("variant_served", "/p0/?dupcrawl_probe=1")}
    assert (len(first.pages), len(first.tables["causes"]), len(probes(site))) == (30, 1, 10)
    assert first.findings["variant_served", "/P0/"]["related_url"] == "/p0/"
    site.add("/a/", prose("shorter"))
    assert set(site.audit().findings) == set(first.findings)
    site.answer_for = lambda path: Answer(status=500) if "?" in path or path != path.lower() else strict(path)
    assert [site.audit().summary[key] for key in ("fixed", "not_rechecked")] == [0, 2]
    site.answer_for = strict
    assert site.audit().summary["fixed"] == 2


def test_a_spelling_that_names_the_page_or_shows_another_is_fine(site):
    site.add_unique(2)
    site.add("/plain", prose("plain"))
    site.serve("/Plain", Answer(html_page(prose("another"))), listed=False)
    site.add("/plain/", prose("plain"), head='<meta name="robots" content="noindex">', listed=False)
    lenient(site, lambda path: path.partition("?")[0] if "unique" in path else path)
    assert not site.audit().findings


def test_probes_keep_to_their_bound_to_robots_txt_and_to_the_scope(site):
    for kind in ("Article", "Product", "CollectionPage", "Thing"):
        for number in range(8):
            path = f"/{kind}-{number}{'/' * (number % 2)}"
            head = f'<script type="application/ld+json">{{"@type":"{kind}"}}</script>'
            site.add(path, prose(path), path if number < 4 else None, head)
    site.audit()
    assert len(probes(site)) == len(set(probes(site))) == 54
    site.requests.clear()
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /*?")
    site.audit(exclude=r"index\.")
    assert probes(site) and not [path for path in probes(site) if "?" in path or "index." in path]
    for arguments in ({"probe": False}, {"fetch_from": site.origin}):
        site.requests.clear()
        site.audit(**arguments)
        assert probes(site) == []


@pytest.mark.parametrize("way", ["hang", "503", "429", "reset"])
def test_a_probe_that_fails_is_no_finding_and_no_outage(site, way):
    site.add_unique(3)
    released, strict = threading.Event(), site.answer_for
    failures = {"hang": lambda _: released.wait(60) and None, "reset": lambda _: None}
    failure = failures.get(way) or Answer(status=int(way), headers={"Retry-After": 100})

    def answer(request):
        found = failure if request.headers["X-Dupcrawl-Purpose"] == "variant" else strict(request.path)
        return found(request) if callable(found) else found

    site.answer_for = lambda path: answer
    audit = site.audit()
    released.set()
    assert (audit.findings, audit.summary["notes"], len(set(probes(site)))) == ({}, [], 6)
