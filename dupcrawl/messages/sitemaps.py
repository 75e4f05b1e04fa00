"""What is wrong with a sitemap, and notes on how the site's pages were found."""

from dupcrawl.messages import credentials, downloads
from dupcrawl.messages.phrases import counted, megabytes, with_hints

HOW_TO_GO_ON = "Give the sitemap's address as url, or crawl with -a follow_links=true."
SITE_HAS_NONE = "the site has no sitemap in robots.txt or at the usual locations"
_TOO_DEEP = "sitemap indexes are nested more than"
LISTS_NO_URL = "it lists no URL"
EMPTY = "it is empty"
IS_HTML = "it is an HTML page, not a sitemap"
NO_ROOT = "The sitemap does not open with <urlset> or <sitemapindex>."
GZIPPED_TWICE = "The sitemap is gzipped more than once."
GZIP_CUT_SHORT = "Its gzip data is cut short."
BLANK_BEFORE_XML = "Blank space precedes the XML."
SEVERAL_URLS = "several URLs, and all were read"
MARKUP_AROUND_URL = "markup around the URL"
NOT_CLOSED = "The sitemap ends before its closing tag, so entries may be missing."


def other_callback(callback: object) -> str:
    return (
        f'sitemap_rules names the callback {callback}, but an audit reads every page with "parse". To look at '
        "pages yourself, add a pipeline."
    )


def filter_failed(error: BaseException) -> str:
    return f"The spider's sitemap_filter failed: {type(error).__name__}: {error}"


def line_is_no_url(line: int, file: str) -> str:
    return f"Line {line} of {file} is not a full URL."


def line_is_unclear(line: int, file: str) -> str:
    return (
        f"Line {line} of {file} is not a full URL, or it is unclear which part is the URL. A table needs a "
        "heading such as URL, and quotes around cells that contain its delimiter."
    )


def sitemaps_as_pages(count: int, example: str) -> str:
    return (
        f"The sitemap lists {counted(count, 'sitemap')} among its pages, such as {example}. Search engines "
        "follow only the <sitemap> entries of an index."
    )


def blocked(robots_url: str) -> str:
    return f"{robots_url} blocks this sitemap for Googlebot."


def nested(outer: str) -> str:
    return f"This sitemap index is listed in another index, {outer}."


def named_is_unreadable(url: str, reason: str) -> str:
    return f"The sitemap {url} cannot be read: {reason}."


def unreadable(reason: str) -> str:
    return f"The sitemap cannot be read: {reason}."


def relative_entry(sitemap: str, entry: str) -> str:
    return f'{sitemap} lists "{entry}", which is relative.'


def invalid_entry(sitemap: str, entry: str) -> str:
    return f'{sitemap} lists "{entry}", which is not an http or https URL.'


def too_large(count: int, size: int) -> str:
    return f"The sitemap has {counted(count, 'URL')} in {megabytes(size)}."


def all_left_out(count: int, example: str) -> str:
    return f"include, exclude or parameters leave out all {counted(count, 'URL')} in the sitemap, such as {example}"


def sampled(most: int, total: int) -> str:
    return f"max_pages: {most:,} of the {total:,} pages in the sitemap were audited."


def left_out_by_hooks(count: int) -> str:
    return f"The spider's sitemap hooks left out {counted(count, 'URL')} of the sitemap."


def no_page_because(note: str) -> str:
    return f"No page was found to audit. {note}"


def other_host_taken(start: str, host: str) -> str:
    return f"{start} lists no page of its own host, so {host} was taken to be the site."


def cannot_reach(origin: str, reason: str) -> str:
    return f"Cannot reach {origin}: {reason}."


def only_links_followed(place: str, why: str) -> str:
    return with_hints(f"No sitemap was found for {place}{why}, so only links were followed.", HINTS)


def none_found(place: str) -> str:
    return f"No sitemap was found for {place}."


def none_found_anywhere(place: str, why: str, advice: str) -> str:
    return f"No sitemap was found for {place}, in robots.txt or at the usual locations{why}. {advice}".strip()


def nested_too_deep(limit: int) -> str:
    return f"{_TOO_DEEP} {limit} levels deep"


def empty_news_sitemap(url: str) -> str:
    return f"The news sitemap {url} lists no URL at present."


def needs_credentials(why: str) -> str:
    return f"it returns HTTP 401, so {why}"


def returns_status(status: int) -> str:
    return f"it returns HTTP {status}"


def leads_back(index: str) -> str:
    return f"it leads back to the index {index}"


def not_a_sitemap(opening: str) -> str:
    return f"it is not a sitemap (it begins with: {opening})"


def damaged_gzip(error: BaseException) -> str:
    return f"its gzip data is damaged ({error})"


def unzips_too_large(limit: int) -> str:
    return f"unzipped, it is {downloads.OVER_THE_SITEMAP_LIMIT} of {megabytes(limit)}"


def wrong_encoding(declared: str) -> str:
    return f"The sitemap is not valid {declared}; the faulty lines were read as Windows-1252."


def really_utf8(declared: str) -> str:
    return f"The sitemap declares {declared} but is UTF-8."


def text_before_xml(text: str) -> str:
    return f"There is text before the XML: {text}"


def not_well_formed(problem: str) -> str:
    return f"The sitemap is not well-formed XML ({problem}), so its entries were read one by one."


def urls_outside_loc(count: int, example: str) -> str:
    return f"The sitemap has {counted(count, 'URL')} outside any <loc>, such as {example}."


def odd_records(count: int, what: str) -> str:
    return f"In {counted(count, 'record')}, the sitemap has {what}."


def wrong_namespace(found: str, expected: str) -> str:
    return f"Its namespace is {found}, not {expected}."


def stray_locs(count: int) -> str:
    return f"The sitemap has {counted(count, '<loc> element')} outside any entry."


_DISOBEY = "If the site is yours, run with `-s ROBOTSTXT_OBEY=0`."
HINTS = {
    **credentials.HINTS,
    **downloads.HINTS,
    _TOO_DEEP: "To follow deeper indexes, raise `DUPCRAWL_SITEMAP_DEPTH`.",
    downloads.OVER_THE_SITEMAP_LIMIT: "To read larger sitemaps, raise `DUPCRAWL_SITEMAP_MAXSIZE`.",
    downloads.BLOCKED_BY_ROBOTS: _DISOBEY,
    downloads.BLOCKS_EVERYTHING: _DISOBEY,
}
