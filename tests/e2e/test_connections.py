"""IPv6, proxies and long headers. Every name is looked up in a table of the test's own."""

import socket
import sys
from contextlib import closing

import pytest

from certificates import self_signed
from dupcrawl.config.inputs import load_url_list
from dupcrawl.model.errors import AuditError
from sites import Answer, Site, _Handler, prose, urlset

PUBLIC = "https://shop.example"
WITH_NAMES = """
import socket
from scrapy.cmdline import execute

def look_up(host, port, *_, real=socket.getaddrinfo, **options):
    addresses = {names!r}.get(host, [host])
    return [found for one in addresses for found in real(one, port, flags=socket.AI_NUMERICHOST, **options)]

socket.getaddrinfo = look_up
execute()
"""


def audit(site, *extra, names=None, exits=0, env=None, **arguments):
    _, _, _, *line = site.command(*extra, **arguments)
    command = [sys.executable, "-c", WITH_NAMES.format(names=names or {}), *line]
    return site.audit_with(command, exits=exits, env={"no_proxy": "", "NO_PROXY": ""} | (env or {}))


@pytest.fixture
def ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")


def test_a_site_at_an_ipv6_address(tmp_path, ipv6):
    with closing(Site(tmp_path, self_signed(tmp_path / "site.pem", "::1"), ipv6=True)) as site:
        site.add_unique(2)
        done = audit(site, url=site.origin, env={"SSL_CERT_FILE": str(tmp_path / "site.pem")})
    assert set(done.pages) == {"/unique-0", "/unique-1"}
    assert {sent["Host"] for _, sent in site.requests} == {f"[::1]:{site.port}"}


@pytest.mark.parametrize("on_ipv6", [True, False])
def test_a_preview_on_one_of_the_addresses_of_localhost(tmp_path, ipv6, on_ipv6):
    with closing(Site(tmp_path, ipv6=on_ipv6)) as site:
        site.serve_file("/sitemap.xml", urlset([f"{PUBLIC}/a"]))
        site.add("/a", prose("a"))
        names = {"localhost": ["::1", "127.0.0.1"]}
        done = audit(site, names=names, url=PUBLIC, fetch_from=f"http://localhost:{site.port}")
    assert done.pages[f"{PUBLIC}/a"]["status"] == "200"


def test_a_public_site_cannot_lead_to_a_name_with_a_private_ipv6_address(site, tmp_path, ipv6):
    with closing(Site(tmp_path, ipv6=True)) as inside:
        hidden = f"http://inside.example:{inside.port}/map.xml"
        site.serve_file("/robots.txt", f"Sitemap: {hidden}")
        done = audit(site, names={"inside.example": ["::1"]}, url=PUBLIC, fetch_from=site.origin, exits=2)
    assert ("private address" in done.said, inside.requests) == (True, [])


def test_a_remote_preview_is_asked_through_the_proxy_and_a_local_one_is_not(site, other_site):
    proxy = other_site
    for server, origin in ((proxy, "http://preview.example"), (site, "")):
        server.serve_file(f"{origin}/sitemap.xml", urlset([f"{PUBLIC}/a"]))
        server.add(f"{origin}/a", prose("a"))
    env = {"http_proxy": proxy.origin.replace("//", "//me:pw@"), "https_proxy": proxy.origin}
    local = audit(site, names={"web": ["127.0.0.1"]}, url=PUBLIC, fetch_from=f"http://web:{site.port}", env=env)
    assert (list(local.pages), proxy.requests) == ([f"{PUBLIC}/a"], [])
    assert {sent["Proxy-Authorization"] for _, sent in site.requests} == {None}
    remote = audit(site, url=PUBLIC, fetch_from="http://preview.example", env=env)
    assert remote.pages[f"{PUBLIC}/a"]["status"] == "200"
    assert {sent["Proxy-Authorization"] for _, sent in proxy.requests} == {"Basic bWU6cHc="}


@pytest.mark.parametrize(
    ("where", "status", "fault"),
    [
        ({"url": "http://shop.example"}, None, "refuses the connection"),
        ({"url": PUBLIC, "fetch_from": "https://preview.example"}, None, "refuses the connection"),
        ({"url": "http://shop.example"}, 407, "asks for a login"),
        ({"url": PUBLIC}, 407, "asks for a login"),
        ({"url": PUBLIC}, 403, "did not connect to the site (HTTP 403)"),
    ],
)
def test_a_proxy_that_fails_is_named(site, monkeypatch, where, status, fault):
    monkeypatch.setattr(_Handler, "do_CONNECT", _Handler.do_GET, raising=False)
    site.otherwise = Answer(status=status)
    if status is None:
        site.close()
    env = dict.fromkeys(("http_proxy", "https_proxy"), site.origin.replace("//", "//me:hush@"))
    said = audit(site, "-sRETRY_TIMES=0", "-sDUPCRAWL_OUTAGE_WAIT=0", **where, env=env, exits=2).said
    assert (f"the proxy {site.origin} {fault}" in said, "hush" in said) == (True, False)


def test_a_dead_proxy_is_named_for_a_list_too(site, monkeypatch):
    site.close()
    monkeypatch.setattr("urllib.request._opener", None)
    monkeypatch.setenv("http_proxy", site.origin.replace("//", "//me:hush@"))
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(AuditError, match=rf"refused \(through the proxy 127.0.0.1:{site.port}\)"):
        load_url_list(site.url("/list.txt"))


def test_long_headers_are_read_up_to_a_limit(site):
    for name, size in (("long", 200_000), ("endless", 300_000)):
        site.add(f"/{name}", prose(name), headers={"Content-Security-Policy": "a" * size, "X-Robots-Tag": "noindex"})
    site.add_unique(2)
    done = site.audit(exits=1)
    assert (done.pages["/long"]["status"], done.pages["/long"]["indexable"].lower()) == ("200", "false")
    assert "headers is over 256 KB" in done.findings["fetch_failed", "/endless"]["detail"]
