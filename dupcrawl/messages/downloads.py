"""Why a request failed. Clients read these texts, so the settings that would help are apart, in HINTS."""

from dupcrawl.messages.phrases import megabytes

PROXY_WANTS_LOGIN = "asks for a login (HTTP 407)"
PROXY_NOT_RESOLVED = "has a name that does not resolve"
PROXY_REFUSES = "refuses the connection"
NOT_A_PROXY = "does not answer as an HTTP proxy"
_TIMED_OUT = "no complete response came"
NOT_RESOLVED = "the host name does not resolve"
REFUSED = "the connection was refused"
NO_CONNECTION = "no connection could be made"
COMPRESSED_BODY_CUT = "the compressed body breaks off before the end"
BODY_CUT = "the connection closed before the whole body had come"
UNTRUSTED_CERTIFICATE = "the TLS certificate is not trusted"
HANDSHAKE_FAILED = "the TLS handshake failed (does the site serve https?)"
CLOSED = "the server closed the connection without an answer"
OVER_THE_SIZE_LIMIT = "over the audit's size limit"
REDIRECTS_TO_NO_URL = "it redirects to something that is not an http or https URL"
ENDLESS_REDIRECTS = "its redirects never end"
OVER_THE_SITEMAP_LIMIT = "over the audit's sitemap limit"
PRIVATE_ADDRESS = "A public site may not point the crawler at a private address."
PRIVATE_BESIDE_A_PREVIEW = "A public site may not point the crawler at a private address other than its preview's."
SECRETS_ONLY_OVER_HTTPS = (
    "Some http URLs return 401 or 403, because auth and headers for an https site are sent only over https."
)
_NO_ROBOTS = "The host's robots.txt could not be fetched"
BLOCKED_BY_ROBOTS = "robots.txt blocks"
BLOCKS_EVERYTHING = "which blocks every URL"
LOOKS_LIKE_AN_ACTION = "It was not requested, because it may change something on the site."
NOT_REQUESTED = f"The URL was not requested, because {BLOCKED_BY_ROBOTS} it."


def failed(reason: str) -> str:
    return f"The request failed: {reason}."


def proxy_fault(proxy: str, fault: str) -> str:
    return f"the proxy {proxy} {fault}"


def through_proxy(proxy: str, reason: str) -> str:
    return f"through the proxy {proxy}, {reason}"


def proxy_did_not_connect(status: str) -> str:
    return f"did not connect to the site (HTTP {status})"


def timed_out(seconds: float) -> str:
    return f"{_TIMED_OUT} within {seconds:g} seconds"


def header_too_long(kilobytes: int) -> str:
    return f"one of the response's headers is over {kilobytes} KB"


def undecodable(problem: str) -> str:
    return f"the body could not be decoded ({problem})"


def too_large(limit: int) -> str:
    return f"The response is {OVER_THE_SIZE_LIMIT} of {megabytes(limit)}, and was not read."


def sitemap_too_large(limit: int) -> str:
    return f"it is {OVER_THE_SITEMAP_LIMIT} of {megabytes(limit)}"


def robots_unreachable(reason: str) -> str:
    return f"{_NO_ROBOTS}: {reason}."


def robots_unavailable(status: int) -> str:
    return f"robots.txt returns HTTP {status}, {BLOCKS_EVERYTHING}."


HINTS = {
    _TIMED_OUT: "For a slow server, raise `DOWNLOAD_TIMEOUT`.",
    UNTRUSTED_CERTIFICATE: "To accept the certificate, run with `-s DOWNLOAD_VERIFY_CERTIFICATES=0`.",
    PROXY_WANTS_LOGIN: "Give the proxy as `http://user:password@host:port`.",
    "other than its preview's": "If that address is the preview, spell `fetch_from` the same way.",
    _NO_ROBOTS: "To go on without robots.txt, run with `-s ROBOTSTXT_OBEY=0`.",
}
"""Each hint is for the person who runs the tool, and is shown when a message contains its key."""
