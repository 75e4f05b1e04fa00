"""Looks up host names for IPv4 and IPv6.

Scrapy's default resolver knows only IPv4. Its other one has no timeout and keeps the system's order, so that each
connection to `localhost` may first lose Twisted's 0.3 seconds on an address where nothing listens.
"""

import socket
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from cachetools import LRUCache
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IHostnameResolver
from twisted.internet.threads import deferToThread
from zope.interface import implementer


class _Resolution(NamedTuple):
    name: str


@implementer(IHostnameResolver)
class Resolver:
    def __init__(self, reactor: Any, settings: BaseSettings) -> None:
        self._reactor, self._timeout = reactor, settings.getfloat("DNS_TIMEOUT")
        room = settings.getint("DNSCACHE_SIZE") if settings.getbool("DNSCACHE_ENABLED") else 0
        self._known = LRUCache[str, list[str]](room)

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        return cls(reactor, crawler.settings)

    def install_on_reactor(self) -> None:
        self._reactor.installNameResolver(self)

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[type] | None = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        async def tell_receiver() -> None:
            for address in await self._addresses(hostName):
                kind = IPv6Address if ":" in address else IPv4Address
                if addressTypes is None or kind in addressTypes:
                    resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
            resolutionReceiver.resolutionComplete()

        resolution = _Resolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        Deferred.fromCoroutine(tell_receiver())
        return resolution

    def try_first(self, host: str, address: str) -> None:
        self._known.get(host, []).sort(key=lambda known: known != address)

    async def _addresses(self, host: str) -> list[str]:
        """One of each family, IPv4 first."""
        if host in self._known:
            return self._known[host]
        lookup = deferToThread(socket.getaddrinfo, host, 0, type=socket.SOCK_STREAM)
        try:
            found = await lookup.addTimeout(self._timeout, self._reactor)
        except Exception:
            return []
        first = {family: str(place[0]) for family, _, _, _, place in reversed(found)}
        addresses = [first[family] for family in (socket.AF_INET, socket.AF_INET6) if family in first]
        if self._known.maxsize:
            return self._known.setdefault(host, addresses)
        return addresses


class _Receiver:
    def __init__(self) -> None:
        self._addresses: list[str] = []
        self.done: Deferred[list[str]] = Deferred()

    def resolutionBegan(self, resolution: object) -> None:
        pass

    def addressResolved(self, address: IPv4Address | IPv6Address) -> None:
        self._addresses.append(address.host)

    def resolutionComplete(self) -> None:
        self.done.callback(self._addresses)


async def addresses_of(host: str) -> list[str]:
    """Those that a download would try, whichever resolver is installed."""
    receiver = _Receiver()
    _installed().resolveHostName(receiver, host)
    return await maybe_deferred_to_future(receiver.done)


def note_answer(host: str, address: str) -> None:
    """The next connection to the host begins with the address that has answered."""
    resolver = _installed()
    if isinstance(resolver, Resolver):
        resolver.try_first(host, address)


def _installed() -> Any:
    from twisted.internet import reactor

    return reactor.nameResolver
