"""The arguments, declared once for validation, `--help` and the docs."""

import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self, TypeVar

from cssselect import SelectorError
from lxml import etree
from parsel import Selector
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from dupcrawl import urls
from dupcrawl.config.acceptance import Acceptance
from dupcrawl.model.errors import AuditError

M = TypeVar("M", bound=BaseModel)

SECRET_LEFT_OUT = "?…"
"""Ends a stored address that no longer works as it stands."""

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_LOGIN = re.compile(r"^([^/]*//)[^/?#]*@")
BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def suggestion(name: str, valid: Iterable[str]) -> str:
    nearest = get_close_matches(name.lower(), list(valid), n=1, cutoff=0)
    return f"The nearest valid name is {nearest[0]}."


def check_name(name: str, valid: Collection[str]) -> None:
    if name not in valid:
        raise AuditError(f"Unknown argument {name}. {suggestion(name, valid)}")


def is_web_address(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def without_secret(location: str) -> str:
    """A login is one, and so is the query of a signed URL."""
    if is_web_address(location):
        return _LOGIN.sub(r"\1", location.partition("?")[0])
    return location


def _boolean(value: object) -> bool:
    if str(value).lower() not in BOOLEANS:
        raise ValueError("use true or false (or yes/no, 1/0)")
    return BOOLEANS[str(value).lower()]


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _comma_separated(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return tuple(dict.fromkeys(part.strip() for part in value.split(",") if part.strip()))


def _from_json(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError("it should be a list; in a file, begin each entry with [[accept]]")
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError('expected a JSON list, like [{"url": "/tags/*", "reason": "They go soon"}]') from None


def _files(value: Any) -> Any:
    """A file's own name may hold commas, and so may a signed address."""
    if isinstance(value, os.PathLike):
        return (os.fspath(value),)
    if not isinstance(value, str):
        return value
    if os.path.exists(os.path.expanduser(value)):
        return (value,)
    if all(os.path.exists(os.path.expanduser(part)) for part in value.split()):
        return tuple(value.split())
    return tuple(re.split(r"[,\s]\s*(?=https?://)", value)) if is_web_address(value) else _comma_separated(value)


def web_address(text: str) -> str:
    url = urls.normalise(urls.with_scheme(text))
    if _LOGIN.match(urls.with_scheme(text)):
        raise ValueError("a user name or password does not belong in a URL; give them as -a auth=user:password")
    if url is None:
        raise ValueError(f"{text} is not an http or https address")
    return url


def _selector(css: str) -> str:
    try:
        Selector(text="<p>", type="html").css(css)
    except (SelectorError, etree.XPathError, ValueError) as error:
        raise ValueError(f"not a CSS selector ({error})") from None
    if re.search(r"::(?:text|attr)", css):
        raise ValueError("select elements, without ::text or ::attr")
    return css


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"not a regular expression ({error})") from None
    return text


Flag = Annotated[bool, BeforeValidator(_boolean)]
Names = Annotated[tuple[str, ...], BeforeValidator(_comma_separated)]
Css = Annotated[str, AfterValidator(_selector)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Threshold = Annotated[float, Field(ge=0.5, le=1)]
ServerName = Literal["nginx", "apache", "netlify", "cloudflare", "vercel", "wordpress", "shopify"]
FormatName = Literal["sarif", "junit", "codequality", "markdown", "xlsx"]
TableName = Annotated[Literal["pages", "findings", "clusters", "pairs", "causes", "passages"], BeforeValidator(_lower)]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    url: tuple[Annotated[str, AfterValidator(web_address)], ...] = Field(
        (), description="A site, its robots.txt or a sitemap. Separate several with white space."
    )
    url_file: str | None = Field(
        None, description="A file of page URLs to audit: one a line, or a CSV or TSV export with a URL column."
    )
    out: str | None = Field(None, description="The audit folder. Without it: audits/<host>.")
    tables: Annotated[tuple[TableName, ...], BeforeValidator(_comma_separated)] = Field(
        ("pages",),
        min_length=1,
        description="For the feeds: pages, findings, clusters, pairs, causes, passages.",
    )
    include_text: Flag = Field(False, description="Put the main text that was compared in the text column.")
    threshold: Threshold = Field(0.9, description="The least similarity of a near duplicate, 0.5 to 1.")
    jaccard_threshold: Threshold = Field(0.9, description="The least jaccard of a near duplicate, 0.5 to 1.")
    min_words: int = Field(50, ge=0, description="A shorter page can only be an exact or same-content duplicate.")
    thin_words: int = Field(20, ge=0, description="A listed page with fewer words of main text is a thin_page.")
    content_css: Css | None = Field(None, description="A CSS selector for the main content.")
    drop_css: Css | None = Field(None, description="A CSS selector for what to leave out of the main content.")
    include: Pattern | None = Field(None, description="Audit only URLs that contain this regular expression.")
    exclude: Pattern | None = Field(None, description="Leave out URLs that contain this regular expression.")
    prefer: tuple[Pattern, ...] = Field(
        (), description="Regular expressions for the URLs to keep, the best first. Separate them with white space."
    )
    hosts: Names = Field((), description="More hosts that belong to the site.")
    parameters: Annotated[Literal["keep", "remove", "skip"], BeforeValidator(_lower)] = Field(
        "keep", description="For URLs with a query: keep it, remove it, or skip the URL."
    )
    remove_parameters: Names = Field((), description="With parameters=keep: the query parameters to strip.")
    follow_links: Flag = Field(False, description="Also crawl internal links. Works without a sitemap.")
    max_pages: int | None = Field(None, ge=1, description="Audit only this many listed pages, the same each time.")
    headers: dict[str, str] = Field(
        {},
        exclude=True,
        repr=False,
        description="A JSON object of request headers for the site's own hosts. Also read from DUPCRAWL_HEADERS.",
    )
    auth: str | None = Field(
        None,
        exclude=True,
        repr=False,
        description="user:password, for HTTP Basic login at the site's own hosts. Also read from DUPCRAWL_AUTH.",
    )
    render: Annotated[Literal["never", "auto", "always"], BeforeValidator(_lower)] = Field(
        "never",
        description="Run scripts in a browser: never, auto (for empty shells) or always. Needs the render extra.",
    )
    pdf: Flag = Field(False, description="Also read the PDFs that are listed or linked. Needs the pdf extra.")
    probe: Flag = Field(True, description="Ask for other spellings of a few pages, with at most 60 requests a host.")
    traffic: Annotated[tuple[str, ...], BeforeValidator(_files)] = Field(
        (), description="Exports of search or analytics figures by page. Their clicks decide keepers and rank causes."
    )
    traffic_url_column: str | None = Field(None, description="The heading or number of their column of URLs.")
    traffic_clicks_column: str | None = Field(None, description="That of their column of clicks, or none.")
    server: Annotated[tuple[ServerName, ...], BeforeValidator(_comma_separated), BeforeValidator(_lower)] = Field(
        (), description="Write the redirects for: nginx, apache, netlify, cloudflare, vercel, wordpress, shopify."
    )
    fetch_from: str | None = Field(
        None, description="A preview server's address, or a build folder, that answers in the site's place."
    )
    host_style: Annotated[Literal["github", "netlify", "vercel", "cloudflare"], BeforeValidator(_lower)] = Field(
        "github", description="How a build folder answers /a, /a/ and /a.html: github, netlify, vercel or cloudflare."
    )
    fail_on: Annotated[Literal["error", "warning", "notice", "never"], BeforeValidator(_lower)] = Field(
        "error", description="The least severity that gives exit code 1: error, warning, notice or never."
    )
    ignore: Annotated[Names, BeforeValidator(_lower)] = Field((), description="Codes not to raise.")
    baseline: str | None = Field(
        None, description="An earlier findings.csv, as a path or URL. Its findings do not count for fail_on."
    )
    accept: Annotated[tuple[Acceptance, ...], BeforeValidator(_from_json)] = Field(
        (), description="Findings that do not count for fail_on, each with a reason. Best kept in the configuration."
    )
    checks: Annotated[tuple[str, ...], BeforeValidator(_files)] = Field(
        (), description="Python files or modules that hold checks of your own."
    )
    formats: Annotated[tuple[FormatName, ...], BeforeValidator(_comma_separated), BeforeValidator(_lower)] = Field(
        (), description="More outputs: sarif, junit, codequality, markdown, xlsx."
    )
    config: str | None = Field(None, description="The configuration file. Without it: dupcrawl.toml or pyproject.toml.")
    resume: Flag = Field(False, description="Continue the unfinished run in out.")
    meaning: Flag = Field(False, description="Also compare by meaning, with a local model. Needs the meaning extra.")
    meaning_model: str = Field(
        "ibm-granite/granite-embedding-107m-multilingual", description="The embedding model: a hub name or a folder."
    )
    meaning_threshold: Annotated[float, Field(gt=0, le=1)] | None = Field(
        None, description="The meaning_similarity that makes a pair. Without it: 0.94, which suits the default model."
    )
    shard: str | None = Field(None, description="K/N: crawl share K of N, to be joined by merge.")

    @field_validator("url", "prefer", mode="before")
    @classmethod
    def _split_at_spaces(cls, value: Any) -> Any:
        return value.split() if isinstance(value, str) else value

    @field_validator("hosts")
    @classmethod
    def _as_host_keys(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(urls.host_key(web_address(host)) for host in hosts)

    @field_validator("headers", mode="before")
    @classmethod
    def _read_headers(cls, value: Any) -> dict[str, str]:
        try:
            headers = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            headers = None
        if not isinstance(headers, dict) or not all(isinstance(text, str | int) for text in headers.values()):
            raise ValueError('expected a JSON object of texts, like {"X-Token": "abc"}')
        if not all(_HEADER_NAME.fullmatch(name) and str(text).isprintable() for name, text in headers.items()):
            raise ValueError("a name or value holds a character that HTTP headers do not allow")
        return {name: str(text) for name, text in headers.items()}

    @field_validator("auth")
    @classmethod
    def _user_and_password(cls, value: str | None) -> str | None:
        if value is not None and (":" not in value or re.search(r"[\0-\x1f\x7f\ud800-\udfff]", value)):
            raise ValueError("expected user:password, on one line")
        return value

    @field_validator("fetch_from")
    @classmethod
    def _server_or_folder(cls, value: str | None) -> str | None:
        if value is None:
            return None
        if "://" not in value:
            return os.path.expanduser(value)
        url = web_address(value)
        origin, path = urls.origin_of(url), urls.split(url).path.rstrip("/")
        if "?" in url or path.endswith((".html", ".xml", ".txt")):
            raise ValueError("give the preview's root, like http://localhost:3000 or http://localhost:3000/repo/")
        return f"{origin}{path}/" if path else origin

    @field_validator("shard")
    @classmethod
    def _share(cls, value: str | None) -> str | None:
        if value is None:
            return None
        found = re.fullmatch(r"([0-9]+) */ *([0-9]+)", value)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise ValueError("use K/N with K from 1 to N, like 2/4")
        return f"{int(found[1])}/{int(found[2])}"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.shard and self.follow_links:
            raise ValueError("shard cannot be used with follow_links: a shard does not see the other shards' links")
        if self.remove_parameters and self.parameters != "keep":
            raise ValueError(f"remove_parameters needs parameters=keep, not parameters={self.parameters}")
        if self.auth and "authorization" in map(str.lower, self.headers):
            raise ValueError("auth and the Authorization in headers would both be sent as that header; give only one")
        return self

    def to_store(self) -> dict[str, Any]:
        """What `resume`, `analyze` and `merge` inherit. No secret is among it."""
        left_out = {"out", "resume", "config"}
        # The default of fail_on depends on where a command runs.
        if "fail_on" not in self.model_fields_set:
            left_out.add("fail_on")
        stored = self.model_dump(mode="json", exclude=left_out)
        if self.baseline:
            stored["baseline"] = without_secret(self.baseline)
        stored["traffic"] = list(map(without_secret, self.traffic))
        if self.url_file and self.url_file != without_secret(self.url_file):
            stored["url_file"] = without_secret(self.url_file) + SECRET_LEFT_OUT
        return stored

    @property
    def shard_numbers(self) -> tuple[int, int]:
        share, _, count = (self.shard or "1/1").partition("/")
        return int(share), int(count)

    @property
    def preview_origin(self) -> str | None:
        if self.fetch_from and "://" in self.fetch_from:
            return urls.origin_of(f"{self.fetch_from}/")
        return None

    @property
    def preview_path(self) -> str:
        return urls.split(self.fetch_from).path if self.fetch_from and self.preview_origin else "/"

    @property
    def build_folder(self) -> str | None:
        return None if self.preview_origin else self.fetch_from


CRAWL_ARGUMENTS = (
    "url",
    "url_file",
    "include",
    "exclude",
    "hosts",
    "parameters",
    "remove_parameters",
    "follow_links",
    "max_pages",
    "render",
    "pdf",
    "probe",
    "fetch_from",
    "host_style",
    "shard",
)
"""These decide what is fetched, so they cannot change for a crawl that is stored."""

_MAY_HOLD_SECRETS = ("headers", "auth", "url", "hosts", "fetch_from", "traffic", "scrapyd")


def parse_options(arguments: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Options:
    """Arguments as typed, over `defaults`. An empty value puts an argument back to its built-in default."""
    return parse_as(Options, arguments, defaults)


def parse_as(model: type[M], arguments: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> M:
    values = dict(defaults or {})
    for name, value in arguments.items():
        if name.startswith("_"):
            continue
        check_name(name, model.model_fields)
        values[name] = value.strip() if isinstance(value, str) else value
    try:
        return model(**{name: value for name, value in values.items() if value not in ("", None)})
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if not first["loc"]:
            raise AuditError(f"{problem}.") from None
        name = str(first["loc"][0])
        if name == "accept" and len(first["loc"]) > 1:
            raise AuditError(_bad_entry(first["loc"], problem)) from None
        shown = name if name in _MAY_HOLD_SECRETS else f"{name}={values[name]}"
        raise AuditError(f"Bad value for {shown}: {problem}.") from None


def _bad_entry(place: tuple[int | str, ...], problem: str) -> str:
    _, number, *keys = place
    wording = {"Field required": "it is missing", "Extra inputs are not permitted": "use code, url, reason or until"}
    key = f"{keys[0]} in " if keys else ""
    return f"Bad value for {key}entry {int(number) + 1} of accept: {wording.get(problem, problem)}."
