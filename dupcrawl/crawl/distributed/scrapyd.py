"""What the coordinator asks of a Scrapyd server. Every call blocks."""

import json
import re
import shutil
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote, urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener, getproxies

from dupcrawl.config.credentials import basic_login
from dupcrawl.crawl.distributed.sealing import PUBLIC_KEY_LENGTH, PUBLIC_KEY_SUFFIX
from dupcrawl.messages import shards as say
from dupcrawl.messages.phrases import shortened

PROJECT = "dupcrawl"
SPIDER = "shard"
"""Scrapyd counts `jobs_to_keep` for each spider, so under this name the jobs push out no audit's log or items."""
STORE_SUFFIX = ".sqlite"
"""A job leaves its store beside its log, where any Scrapyd serves it and in time deletes it."""

_SECONDS = 10
_SECONDS_TO_SCHEDULE = 60
"""The first job of a project waits for Scrapyd to list its spiders."""
_END_OF_THE_LOG = 2**16
_AN_ERROR = re.compile(r"\] (?:ERROR|CRITICAL): (.+)")


class Unreachable(Exception):
    def __str__(self) -> str:
        return say.unreachable(self.args[0])


class Unusable(Exception):
    """It answers, but not as a Scrapyd that has the project."""


class Scrapyd:
    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        login, _, host = parts.netloc.rpartition("@")
        self.address = parts._replace(netloc=host).geturl()
        """The login is left out of the address, so that messages can show it."""
        self._headers = {"Authorization": basic_login(unquote(login))} if login else {}
        # A proxy would read the login and the orders of a plain http call. For https it only opens a tunnel.
        self._opener = build_opener(ProxyHandler({"https": proxy} if (proxy := getproxies().get("https")) else {}))
        self.has_answered = False

    def check(self) -> None:
        if PROJECT not in self._ask("listprojects.json").get("projects", ()):
            raise Unusable(say.NOT_DEPLOYED)
        self.has_answered = True

    def schedule(self, job: str, **arguments: str) -> None:
        self._ask("schedule.json", {"project": PROJECT, "spider": SPIDER, "jobid": job, **arguments})

    def is_working_on(self, job: str) -> bool:
        return self._ask(f"status.json?job={job}").get("currstate") in ("pending", "running")

    def cancel(self, job: str) -> None:
        self._ask("cancel.json", {"project": PROJECT, "job": job})

    def download_store(self, job: str, to: Path) -> bool:
        """False when the job has left none."""
        with to.open("wb") as file:
            try:
                with self._open(f"logs/{PROJECT}/{SPIDER}/{job}{STORE_SUFFIX}") as answer:
                    shutil.copyfileobj(_Reader(answer), file)
                    # http.client does not complain of a body that ends early.
                    if answer.length:
                        raise Unreachable(say.DOWNLOAD_BROKE_OFF)
            except Unusable:
                return False
        return True

    def public_key(self, job: str) -> bytes | None:
        """Returns None when the job has left none."""
        try:
            with self._open(f"logs/{PROJECT}/{SPIDER}/{job}{PUBLIC_KEY_SUFFIX}") as answer:
                key = _Reader(answer).read(PUBLIC_KEY_LENGTH + 1)
        except Unusable:
            return None
        return key if len(key) == PUBLIC_KEY_LENGTH else None

    def why_it_failed(self, job: str) -> str:
        log = f"logs/{PROJECT}/{SPIDER}/{job}.log"
        try:
            with self._open(log) as answer:
                end, reader = b"", _Reader(answer)
                while more := reader.read(_END_OF_THE_LOG):
                    end = end[-_END_OF_THE_LOG:] + more
        except Unusable:
            return say.NO_STORE_OR_LOG
        errors = _AN_ERROR.findall(end.decode(errors="replace"))
        cause = f": {shortened(errors[-1].strip(), 400).rstrip('.')}" if errors else ""
        return say.no_store(cause, self.address, log)

    def _ask(self, path: str, form: dict[str, str] | None = None) -> dict[str, Any]:
        with self._open(path, form) as answer:
            text = _Reader(answer).read(2**20)
        try:
            said = dict(json.loads(text))
        except (ValueError, TypeError):
            raise Unusable(say.NOT_SCRAPYD) from None
        if said.get("status") != "ok":
            last_line = str(said.get("message")).strip().rpartition("\n")[2]
            if last_line == f"spider '{SPIDER}' not found":
                raise Unusable(say.EARLIER_RELEASE)
            raise Unusable(say.server_says(shortened(last_line, 400)))
        return said

    def _open(self, path: str, form: dict[str, str] | None = None) -> Any:
        request = Request(f"{self.address}/{path}", urlencode(form).encode() if form else None)
        for name, value in self._headers.items():
            request.add_unredirected_header(name, value)
        try:
            return self._opener.open(request, timeout=_SECONDS_TO_SCHEDULE if path == "schedule.json" else _SECONDS)
        except HTTPError as error:
            error.close()
            if error.code == 401:
                raise Unusable(say.WANTS_A_LOGIN) from None
            if error.code >= 500:
                raise Unreachable(f"HTTP {error.code}") from None
            asked = path.partition("?")[0]
            raise Unusable(say.too_old(error.code, asked)) from None
        except (OSError, HTTPException) as error:
            raise Unreachable(str(getattr(error, "reason", error))) from None


class _Reader:
    """Tells a fault of the network from one of the disk."""

    def __init__(self, answer: Any) -> None:
        self._answer = answer

    def read(self, size: int = -1) -> bytes:
        try:
            return bytes(self._answer.read(size))
        except (OSError, HTTPException) as error:
            raise Unreachable(str(error)) from None
