"""The new site under its public address, and what is known to be on it."""

from functools import cached_property
from pathlib import Path

from dupcrawl import urls
from dupcrawl.extract.static_host import StaticHost
from dupcrawl.messages import migration as say
from dupcrawl.migration.sides import Side, SidePage, is_served
from dupcrawl.model.page import Page


class Relaunch:
    def __init__(self, old: Side, new: Side, launch_url: str | None) -> None:
        self.old, self.new = old, new
        self.origin = launch_url or new.origin
        # Without `launch_url`, another host may as well be a staging copy's.
        self.changes_domain = launch_url not in (None, old.origin)
        options = new.site.options
        has_build = options.build_folder and Path(options.build_folder).is_dir()
        base_path = new.site.record.base_path
        self.build = StaticHost(options.build_folder or "", options.host_style, base_path) if has_build else None

    def public(self, url: str) -> str:
        """Gives the public address of a URL in the new audit."""
        return moved_origin(url, self.new.origin, self.origin)

    def on_the_new_site(self, old_url: str) -> str:
        """Where a visitor of the old URL now arrives."""
        return old_url if self.changes_domain else moved_origin(old_url, self.old.origin, self.origin)

    def same_address(self, old_url: str) -> str:
        """The URL that it has if it only follows the site to its new host."""
        return moved_origin(old_url, self.old.origin, self.origin)

    def as_an_old_url(self, url: str) -> str:
        """The reverse of `on_the_new_site`."""
        if self.changes_domain and self.new.origin != self.old.origin:
            return self.public(url)
        return url if self.changes_domain else moved_origin(self.public(url), self.origin, self.old.origin)

    @cached_property
    def pages(self) -> dict[str, SidePage]:
        """The indexable ones."""
        return {self.public(page.url): page for page in self.new.pages}

    def page_at(self, url: str) -> Page | None:
        """What the new audit found at a public URL."""
        if self.changes_domain and urls.origin_of(url) == self.old.origin:
            return None
        return self.new.site.pages.find(moved_origin(url, self.origin, self.new.origin))

    def page_before(self, url: str) -> Page | None:
        """What the old audit found at a public URL."""
        return self.old.site.pages.find(self.as_an_old_url(url))

    def serves(self, url: str) -> bool:
        """Whether the URL answers with content of its own, indexable or not."""
        page = self.page_at(url)
        if page and page.was_read:
            return is_served(page)
        if self.build is None or "?" in url or urls.origin_of(url) != self.origin:
            return False
        return isinstance(self.build.locate(urls.split(url).path), Path)

    def redirects_to(self, url: str) -> str | None:
        """Where the new site's own permanent redirects lead."""
        seen = {url}
        while (page := self.page_at(url)) and page.signals.redirect and not page.redirects_temporarily:
            url = self.public(page.signals.redirect)
            if url in seen:
                return None
            seen.add(url)
        return url if len(seen) > 1 else None

    def names(self, url: str) -> bool:
        """Whether the new site links to the URL or lists it."""
        return url in self.named

    def may_hold(self, url: str) -> bool:
        """Whether it is served, or is named by the new site and was never read."""
        page = self.page_at(url)
        is_open = not (page and page.was_read) and not self._is_missing_in_the_build(url)
        return self.serves(url) or (is_open and self.names(url))

    def why_in_use(self, url: str) -> str | None:
        """Why a redirect from this URL needs a review."""
        page = self.page_at(url)
        if self.serves(url):
            return say.ADDRESS_IN_USE if page else say.IN_THE_BUILD
        return say.STILL_LINKED if self.names(url) and not self.redirects_to(url) else None

    def _is_missing_in_the_build(self, url: str) -> bool:
        return self.build is not None and self.build.locate(urls.split(url).path) is None

    @cached_property
    def named(self) -> set[str]:
        named = (*self.new.links, *self.new.linked_files, *self.new.site.store.frontier.left_out_listed())
        own = {self.public(url) for url in named}
        if self.changes_domain:
            return {url for url in own if urls.origin_of(url) == self.origin}
        return set(map(self.on_the_new_site, own))


def moved_origin(url: str, before: str, after: str) -> str:
    return after + urls.without_origin(url) if before != after and urls.origin_of(url) == before else url
