"""Keeps a public site from pointing the crawler at the network that the crawler runs in."""

import ipaddress

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.crawl.http.resolver import addresses_of


class AddressGuard:
    def __init__(self, run: Run) -> None:
        named = {*run.record.named_hosts, *(urls.host_name(f"http://{host}/") for host in run.options.hosts)}
        self._named = sorted(named)
        self._allowed = dict.fromkeys(named, True)
        # With fetch_from, the site's own name is never looked up: it may not exist yet.
        self._may_resolve_site = not run.options.fetch_from

    async def allows(self, url: str) -> bool:
        host = urls.host_name(url)
        if host not in self._allowed:
            leads_inside = any(map(_is_private, await _addresses(host)))
            self._allowed[host] = not leads_inside or await self._site_is_private()
        return self._allowed[host]

    async def _site_is_private(self) -> bool:
        return all([await is_private_host(host, self._may_resolve_site) for host in self._named])


async def is_private_host(host: str, may_resolve: bool = True) -> bool:
    addresses = await _addresses(host, may_resolve)
    return bool(addresses) and all(map(_is_private, addresses))


async def _addresses(host: str, may_resolve: bool = True) -> list[str]:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return ["127.0.0.1"]
    try:
        return [str(ipaddress.ip_address(host))]
    except ValueError:
        # The resolver caches, so the download goes to an address that is judged here.
        return await addresses_of(host) if may_resolve else []


def _is_private(text: str) -> bool:
    address = ipaddress.ip_address(text)
    return not (getattr(address, "ipv4_mapped", None) or address).is_global
