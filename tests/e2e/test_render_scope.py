"""The scope rules hold for whatever a page's scripts ask for."""

import json
import select
import socket

import pytest

from rendering import SPA, need_browser, shell, showing, text_of
from sites import Answer, prose, urlset

PUBLIC = "http://shop.example"
JAVASCRIPT = "text/javascript"


@pytest.fixture(autouse=True)
def _browser():
    need_browser()


@pytest.fixture
def private():
    """A TCP and a UDP port on loopback. Any connection or packet makes one of them readable."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp, udp


def audit_as_public(site, *extra, **arguments):
    site.serve_file("/sitemap.xml", urlset(PUBLIC + path for path in site.listed), "application/xml")
    return site.audit(
        *extra, url=f"{PUBLIC}/sitemap.xml", fetch_from=site.origin, render="auto", include_text=True, **arguments
    )


@pytest.mark.parametrize("program", ["", "chromium"], ids=["first choice", "full browser"])
def test_a_public_site_cannot_reach_a_private_address(site, private, program):
    need_browser(program)
    tcp, udp = (f"127.0.0.1:{one.getsockname()[1]}" for one in private)
    site.serve("/hop", Answer("", 302, {"Location": f"http://{tcp}/"}), listed=False)
    site.serve_file("/worker.js", f"fetch('http://{tcp}/').catch(() => postMessage(1))", JAVASCRIPT)
    attempts = f"""
        const added = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
        for (const src of ['http://{tcp}/', '/hop']) {{
            for (const tag of ['script', 'iframe', 'img', 'embed']) added(tag, {{src}});
            for (const rel of ['stylesheet', 'preconnect', 'prefetch']) added('link', {{rel, href: src}});
            open(src);
            navigator.sendBeacon(src);
            await fetch(src, {{mode: 'no-cors'}}).catch(() => 0);
        }}
        await fetch('http://{tcp.replace("127.0.0.1", "localhost")}/').catch(() => 0);
        await new Promise((done) => new WebSocket('ws://{tcp}/').onerror = done);
        await new Promise((done) => new Worker('/worker.js').onmessage = done);
        new SharedWorker('/worker.js');
        const iceServers = [{{urls: ['stun:{udp}', 'turn:{tcp}?transport=tcp'], username: 'a', credential: 'b'}}];
        const call = new RTCPeerConnection({{iceServers}});
        call.createDataChannel('chat');
        await call.setLocalDescription();
        setTimeout(() => {{ {showing("tried")} }}, 1000);
    """
    site.serve("/curious", shell(attempts))
    site.serve("/leaves", shell(f"location = 'http://{tcp}/'"))
    audit = audit_as_public(site, f"-sDUPCRAWL_CHROMIUM={program}")
    assert text_of(audit, f"{PUBLIC}/curious") == prose("tried", 80), "every attempt was made"
    assert site.asked("/hop")
    assert audit.pages[f"{PUBLIC}/leaves"]["final_url"] == f"http://{tcp}/"
    assert select.select(private, [], [], 0)[0] == []


def test_headers_go_to_the_sites_own_hosts_only(site, other_site):
    other_site.serve_file("/direct.js", "export const first = 1;", JAVASCRIPT)
    other_site.serve_file("/v2/library.js", "export { second } from './part.js';", JAVASCRIPT)
    other_site.serve_file("/v2/part.js", "export const second = 2;", JAVASCRIPT)
    for answer in other_site.answers.values():
        answer.headers["Access-Control-Allow-Origin"] = "*"
    site.serve("/library.js", Answer("", 302, {"Location": other_site.url("/v2/library.js")}), listed=False)
    frame = f"<iframe src='{other_site.url('/framed')}'></iframe>"
    script = f"import '{other_site.url('/direct.js')}'; import '/library.js'; {showing(1)} root.innerHTML += `{frame}`"
    site.serve("/page", shell(script))
    audit = site.audit(render="auto", include_text=True, headers=json.dumps({"X-Token": "secret"}), auth="a:b")
    assert text_of(audit, "/page") == prose(1, 80)
    assert [(one["X-Token"], one["Authorization"]) for one in site.asked("/library.js")] == [("secret", "Basic YTpi")]
    seen = {path: headers["X-Token"] or headers["Authorization"] for path, headers in other_site.requests}
    assert seen == {"/direct.js": None, "/v2/library.js": None, "/v2/part.js": None}
    assert "dupcrawl" in other_site.asked("/direct.js")[0]["User-Agent"]


def test_a_preview_answers_the_scripts_too_also_where_it_names_itself(site):
    site.serve_file("/app.js", "export const host = location.host;", JAVASCRIPT)
    site.serve_file("/text", "from the preview")
    script = f"import {{host}} from '{site.url('/app.js')}'; show(host + ' ' + await (await fetch('/text')).text())"
    site.serve("/page", shell(script))
    assert audit_as_public(site).pages[f"{PUBLIC}/page"]["text"] == "shop.example from the preview"


def test_a_build_folder_answers_the_scripts_too(site, tmp_path):
    (listing := tmp_path / "urls.txt").write_text("https://shop.example/\n")
    audit = site.audit(url=None, url_file=listing, fetch_from=SPA, render="auto", include_text=True)
    assert "Short guides from a small plot" in audit.pages["https://shop.example/"]["text"]


def test_a_script_that_robots_txt_forbids_is_not_loaded_and_is_named(site):
    site.add_unique(1)
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /assets/")
    site.serve("/page", shell("import '/assets/app.js';"))
    detail = site.audit(render="auto").findings["needs_javascript", "/page"]["detail"]
    assert "robots.txt blocks" in detail.partition("could not load /assets/app.js")[2]
    assert not site.asked("/assets/app.js")
