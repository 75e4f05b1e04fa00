"""Where the secrets in `headers` and `auth` may go, and what to say when a site asks for them."""

import base64
import os
from collections.abc import Collection, Mapping
from typing import Any, Protocol

from dupcrawl import urls
from dupcrawl.config.options import Options
from dupcrawl.messages import credentials as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.history import RunRecord
from dupcrawl.urls.scope import Scope

SECRETS = {"headers": "DUPCRAWL_HEADERS", "auth": "DUPCRAWL_AUTH"}
"""These arguments hold secrets. Each has an environment variable that can take its place."""


class Crawl(Protocol):
    """The parts of a run that decide where its secrets may go."""

    @property
    def options(self) -> Options: ...

    @property
    def record(self) -> RunRecord: ...

    @property
    def scope(self) -> Scope: ...


def with_secrets_from_environment(arguments: Mapping[str, Any]) -> dict[str, Any]:
    found = {name: os.environ[variable] for name, variable in SECRETS.items() if os.environ.get(variable)}
    return found | dict(arguments)


def check_given_again(arguments: Collection[str], record: RunRecord) -> None:
    for name, was_sent, nothing in (("headers", record.sent_headers, "{}"), ("auth", record.sent_auth, "")):
        if was_sent and name not in arguments:
            raise AuditError(say.not_given_again(name, nothing))


def basic_login(user_and_password: str) -> str:
    """The value of an Authorization header."""
    return f"Basic {base64.b64encode(user_and_password.encode()).decode()}"


def plain_hosts(starts: Collection[str], listed: Collection[str]) -> list[str] | None:
    """Finds the hosts that may get secrets over http, from `url` and the URLs in `url_file`."""
    secure = _hosts_of("https", starts) | _hosts_of("https", listed)
    if not secure:
        return None
    # An export of an https site often has a few of its old http URLs.
    return sorted(_hosts_of("http", starts) | (_hosts_of("http", listed) - secure))


def may_send_secrets(run: Crawl, url: str) -> bool:
    if not run.scope.has_host_of(url):
        return False
    # A preview is asked at the address that the user gave, whatever the URL.
    if url.startswith("https:") or run.options.fetch_from:
        return True
    if run.record.plain_hosts is None:
        return run.record.start_url.startswith("http:")
    return urls.host_key(url) in run.record.plain_hosts


def why_401(run: Crawl, url: str) -> str:
    if not run.scope.has_host_of(url):
        return say.ON_ANOTHER_HOST
    if not run.record.is_logged_in:
        return say.NONE_GIVEN
    if not may_send_secrets(run, url):
        return say.NOT_OVER_HTTP
    return say.LOGIN_REFUSED if run.record.sent_auth else say.TOKEN_REFUSED


def _hosts_of(scheme: str, named: Collection[str]) -> set[str]:
    return {urls.host_key(url) for url in named if url.startswith(f"{scheme}:")}
