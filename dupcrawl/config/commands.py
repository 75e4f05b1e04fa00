"""The arguments that only `compare` or `distribute` takes."""

from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from dupcrawl import urls
from dupcrawl.config.options import Flag, web_address


def _split(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


def _addresses(given: tuple[str, ...]) -> tuple[str, ...]:
    for address in given:
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or "://" in parts.path:
            raise ValueError("give addresses such as http://node1:6800, with white space between them")
    return tuple(dict.fromkeys(address.rstrip("/") for address in given))


class DistributeOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    scrapyd: Annotated[tuple[str, ...], BeforeValidator(_split), AfterValidator(_addresses)] = Field(
        (), description="The addresses of the Scrapyd servers that dupcrawl is deployed to."
    )


SHARED_ARGUMENTS = ("out", "server", "traffic", "traffic_url_column", "traffic_clicks_column", "headers", "auth")
"""Those that `compare` has in common with an audit."""


class CompareOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    overrides: str | None = Field(None, description="An edited copy of moves.csv, whose pairs are taken as sure.")
    verify: Flag = Field(False, description="Request each old URL that needs a redirect, and see where it leads.")
    launch_url: Annotated[str, AfterValidator(web_address), AfterValidator(urls.origin_of)] | None = Field(
        None, description="The new site's public address, if it was audited under another or its domain changes."
    )
