"""Turns what Scrapy's downloader returns or raises into dupcrawl's own record."""

import errno
import re
from collections.abc import Iterator
from dataclasses import replace

import scrapy.http
from OpenSSL import SSL
from scrapy import Request
from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadConnectionRefusedError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
)
from service_identity import CertificateError, VerificationError
from twisted.internet.error import ConnectError, ConnectionClosed

from dupcrawl.crawl.compat import NoTunnel, TooLargeToUnpack
from dupcrawl.crawl.http.unpacking import CutShort
from dupcrawl.extract.html import parsing
from dupcrawl.messages import downloads as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.pdfs import is_pdf
from dupcrawl.model.response import KEPT_HEADERS, Headers, Outcome, Response

SIZE_LIMIT = "download_maxsize"
FULL_SIZE = "dupcrawl_size"
STATUS = "dupcrawl_status"
TOO_LARGE = "dupcrawl_too_large"
READS_PDF = "dupcrawl_reads_pdf"
LONGEST_HEADER = 256 * 1024

_KEPT = {name.encode(): name for name in KEPT_HEADERS}
_LINK_OF_INTEREST = re.compile(rb"canonical|hreflang|next|prev", re.IGNORECASE)
_ENOUGH_TO_TELL = 1024
_NOT_VERIFIED = "certificate verify failed"
_NO_IPV6_HERE = (errno.ENETUNREACH, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
_TUNNEL_STATUS = re.compile(r"'status': ([0-9]{3})")


class Refused(IgnoreRequest):
    """dupcrawl itself did not send the request."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome, self.detail = outcome, detail


class HeaderTooLong(Exception):
    pass


class ProxyWantsLogin(Exception):
    pass


def kept_headers(response: scrapy.http.Response, is_preview: bool) -> Headers:
    headers = {}
    for raw_name, values in response.headers.items():
        name = _KEPT.get(raw_name.lower())
        if name == "link":
            values = [value for value in values if _LINK_OF_INTEREST.search(value)]
        # Preview servers mark everything noindex, and the public site will not.
        if name and values and not (is_preview and name == "x-robots-tag"):
            headers[name] = [_decoded(value, name) for value in values]
    return headers


def from_response(url: str, response: scrapy.http.Response, headers: Headers) -> Response:
    content_type, body = next(iter(headers.get("content-type", ())), ""), response.body
    size = response.meta.get(FULL_SIZE) or len(body)
    if not parsing.is_html(content_type, body):
        file = Response(url, response.status, headers, body[:_ENOUGH_TO_TELL], size)
        if not (response.meta.get(READS_PDF) and is_pdf(file)):
            return file
        if TOO_LARGE in response.flags:
            return replace(file, failure=Outcome.TOO_LARGE, detail=_too_large(response.request))
    if TOO_LARGE in response.flags and response.status < 300:
        return Response(url, response.status, headers, b"", 0, Outcome.TOO_LARGE, _too_large(response.request))
    return Response(url, response.status, headers, body, size)


def from_error(url: str, request: Request, error: BaseException) -> Response:
    if isinstance(error, Refused):
        return Response(url, failure=error.outcome, detail=error.detail)
    if is_too_large(error):
        return Response(url, request.meta.get(STATUS), failure=Outcome.TOO_LARGE, detail=_too_large(request))
    return Response(url, failure=Outcome.FETCH_FAILED, detail=say.failed(describe_error(error, request)))


def is_too_large(error: BaseException) -> bool:
    return isinstance(error.__cause__, TooLargeToUnpack)


def describe_error(error: BaseException, request: Request) -> str:
    if isinstance(error, Refused):
        return error.detail.rstrip(".")
    # Scrapy has taken the user and password out of it.
    proxy = request.meta.get("proxy")
    if not proxy:
        return _what_went_wrong(error, request)
    fault = _fault_of_the_proxy(error)
    if fault:
        return say.proxy_fault(proxy, fault)
    return say.through_proxy(proxy, _what_went_wrong(error, request))


def _fault_of_the_proxy(error: BaseException) -> str | None:
    """Behind a proxy, dupcrawl looks up and connects to no other host."""
    if isinstance(error, CannotResolveHostError):
        return say.PROXY_NOT_RESOLVED
    if isinstance(error, DownloadConnectionRefusedError | ConnectError):
        return say.PROXY_REFUSES
    if isinstance(error, ProxyWantsLogin):
        return say.PROXY_WANTS_LOGIN
    if not isinstance(error, NoTunnel):
        return None
    # Only the message has the status.
    status = _TUNNEL_STATUS.search(str(error))
    if not status:
        return say.NOT_A_PROXY
    return say.PROXY_WANTS_LOGIN if status[1] == "407" else say.proxy_did_not_connect(status[1])


def _what_went_wrong(error: BaseException, request: Request) -> str:
    if isinstance(error, DownloadTimeoutError):
        return say.timed_out(request.meta.get("download_timeout", 0))
    if isinstance(error, CannotResolveHostError):
        return say.NOT_RESOLVED
    if isinstance(error, DownloadConnectionRefusedError):
        return say.REFUSED
    if isinstance(error, ConnectError) and error.osError in _NO_IPV6_HERE:
        # That is only why the last address failed, and hides what became of the first.
        return say.NO_CONNECTION
    if isinstance(error, CutShort):
        return say.COMPRESSED_BODY_CUT
    if isinstance(error, ResponseDataLossError):
        return say.BODY_CUT
    causes = list(_with_causes(error))
    if any(isinstance(cause, HeaderTooLong) for cause in causes):
        return say.header_too_long(LONGEST_HEADER // 1024)
    if any(map(_is_about_the_certificate, causes)):
        return say.UNTRUSTED_CERTIFICATE
    if any(isinstance(cause, SSL.Error) for cause in causes):
        return say.HANDSHAKE_FAILED
    if any(isinstance(cause, ConnectionClosed | ConnectionResetError) for cause in causes):
        return say.CLOSED
    if STATUS in request.meta:
        return say.undecodable(shortened(str(error), 100))
    return shortened(f"{type(error).__name__}: {error}").rstrip(".")


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    # Twisted lists the failures behind a request or a response in `reasons`.
    for cause in (error.__cause__, *(failure.value for failure in getattr(error, "reasons", ()))):
        if cause is not None:
            yield from _with_causes(cause)


def _is_about_the_certificate(error: BaseException) -> bool:
    if isinstance(error, SSL.Error) and error.args and isinstance(error.args[0], list):
        # pyOpenSSL has one class for all of these. It lists OpenSSL's library, function and reason for each.
        return any(reason == _NOT_VERIFIED for _, _, reason in error.args[0])
    return isinstance(error, CertificateError | VerificationError)


def _too_large(request: Request | None) -> str:
    assert request
    return say.too_large(request.meta[SIZE_LIMIT])


def _decoded(value: bytes, name: str) -> str:
    """Servers put raw UTF-8 in Location and Link. An ETag must go back byte for byte."""
    if name not in ("etag", "last-modified"):
        try:
            return value.decode()
        except UnicodeDecodeError:
            pass
    return value.decode("latin-1")
