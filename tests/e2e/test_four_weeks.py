"""A site on real nginx and Apache goes through four weeks, and each week's files replace the last."""

import shutil
from contextlib import closing

import pytest

from sites import html_page, prose, urlset
from web_servers import WebServer

FILES = {"nginx": ("nginx-http.conf", "nginx-server.conf"), "apache": ("apache.htaccess",)}
CAMPAIGN = "?utm_source=news&gclid=1"
TOPICS = ("walks", "tents", "boots", "maps", "stoves", "about")


class Weeks:
    def __init__(self, server, site):
        self.server, self._site, self.ever = server, site, {}

    def publish(self, topic_at):
        """Replaces the pages, and leaves the server's rules."""
        for entry in self.server.www.iterdir():
            if entry.name != ".htaccess":
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        for path, topic in topic_at.items():
            self.server.put(path, html_page(prose(topic), title=topic))
        self.server.put("/sitemap.xml", urlset(self.server.origin + path for path in topic_at))
        self.ever |= topic_at

    def audit(self, out="audit", **arguments):
        start, out = f"{self.server.origin}/sitemap.xml", self._site.folder / out
        with self.server.running():
            return self._site.audit(
                url=start, out=out, server=self.server.name, fail_on="never", probe=False, **arguments
            )

    def deploy(self, out="audit"):
        files = {name: (self._site.folder / out / "plan" / name).read_text() for name in FILES[self.server.name]}
        self.server.deploy(files)
        return files

    def statuses(self, audit):
        return {row["from"].removeprefix(self.server.origin): row["status"] for row in audit.table("redirects")}


@pytest.mark.parametrize("name", FILES)
def test_every_url_that_ever_existed_reaches_its_page_in_one_hop(name, site):
    with closing(WebServer(name)) as server:
        weeks, pages = Weeks(server, site), {f"/{topic}.html": topic for topic in TOPICS}

        weeks.publish(pages | {"/old/walks.html": "walks", "/Tents.html": "tents"})
        assert weeks.statuses(weeks.audit()) == {"/old/walks.html": "new", "/Tents.html": "new"}
        weeks.deploy()

        weeks.publish(pages | {"/archive/boots.html": "boots"})
        assert weeks.statuses(weeks.audit()) == {
            "/old/walks.html": "live",
            "/Tents.html": "live",
            "/archive/boots.html": "new",
        }
        weeks.deploy()

        pages = {f"/guides/{topic}/": topic for topic in TOPICS[:-1]} | {"/about.html": "about"}
        weeks.publish(pages)
        weeks.audit(out="new")
        compare = ("compare", "audit", "new", "--out", "moves")
        site.dupcrawl(*compare, "--server", name, out=site.folder / "moves")
        weeks.deploy("moves")
        with server.running():
            site.dupcrawl(*compare, "--verify", out=site.folder / "moves")
        assert set(weeks.statuses(weeks.audit(redirects=site.folder / "moves/redirects.csv")).values()) == {"live"}

        pages["/hikes/"] = pages.pop("/guides/walks/")
        weeks.publish(pages)
        moved = weeks.statuses(weeks.audit())
        assert {path for path in moved if moved[path] == "new"} == {"/old/walks.html", "/walks.html", "/guides/walks/"}
        files = weeks.deploy()

        home_of = {topic: path for path, topic in pages.items()}
        with server.running():
            for query in ("", CAMPAIGN):
                for path, topic in weeks.ever.items():
                    status, answer = server.ask(path + query)
                    assert (
                        status == 200
                        if path in pages
                        else (status, answer) == (301, server.origin + home_of[topic] + query)
                    )
        assert len(weeks.ever) == 15

        server.deploy({file: text.replace("Tents", "Removed") for file, text in files.items()})
        last = weeks.audit()
        assert {(code, url) for code, url in last.findings} == {("redirect_lost", f"{server.origin}/Tents.html")}
        assert weeks.deploy() == files
