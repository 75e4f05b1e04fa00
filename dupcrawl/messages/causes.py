"""The names of the causes of duplicates. Nothing reads these words back."""

from dupcrawl.messages.phrases import some_of
from dupcrawl.model.causes import Cause, CauseKind

_NAMES = {
    CauseKind.SCHEME: "URLs that answer over both http and https",
    CauseKind.WWW: "URLs that answer with and without `www.`",
    CauseKind.LETTER_CASE: "URLs that answer in upper and lower case",
    CauseKind.INDEX_FILE: "URLs that answer with and without an index file (`index.html`)",
    CauseKind.TRAILING_SLASH: "URLs that answer with and without a trailing slash",
    CauseKind.FRONT_CONTROLLER: "URLs that answer with and without a script name (`/index.php/`)",
    CauseKind.OTHER_SPELLING: "URLs that answer in several spellings",
    CauseKind.PARAMETER_ORDER: "URLs with the same parameters in another order",
    CauseKind.PARAMETERS: "duplicate URLs with `?{query}=`",
    CauseKind.PARAMETER_VALUES: "the same text for several values of `?{some}=`",
    CauseKind.HOSTS: "the same pages on {0} and {1}",
    CauseKind.PATH_PREFIX: "duplicate URLs {having} the path prefix `/{path}/`",
    CauseKind.PATH_PART: "duplicate URLs {having} the folder `/{path}/`",
    CauseKind.PATH_ENDING: "duplicate URLs {having} the path ending `/{path}/`",
    CauseKind.URL_ENDING: "URLs that answer with and without the ending `{0}`",
    CauseKind.PARALLEL_FOLDERS: "the same page in several folders of `{0}`",
    CauseKind.CATEGORY_PATHS: "the same item under several category paths",
    CauseKind.INTERNAL_ROUTES: "pages that also answer at an internal URL ({routes})",
    CauseKind.LOCALE_FOLDERS: "the same text in several country or language versions of `{0}`",
    CauseKind.UNTRANSLATED: "text that was never translated",
    CauseKind.REGIONAL_COPIES: "the same text on pages for several regions",
    CauseKind.REPEATING_LIST: "a list that repeats its items on other page numbers",
    CauseKind.SAME_TEXT: "the same text at unrelated URLs",
    CauseKind.NEAR_TEXT: "nearly the same text at unrelated URLs",
    CauseKind.PUBLISHED_COPIES: "copies of pages that were published beside their originals",
    CauseKind.SWAPPED_NUMBERS: "pages from one template with only a few numbers swapped",
    CauseKind.SWAPPED_WORDS: "pages from one template with only a few words swapped ({every})",
    CauseKind.SESSION_IDS: "session ids in URLs (`{some}`)",
    CauseKind.FACETS: "sorted and filtered views of lists ({facets})",
    CauseKind.VERSIONS: "the same page in several versions, in folders of `{0}`",
    CauseKind.REVISIONS: "stored revisions of pages that are indexable",
    CauseKind.EDITIONS: "yearly editions of one page",
    CauseKind.FIRST_PAGE: "page 1 of a list, with and without its page number",
    CauseKind.ARCHIVES: "tag, date or author archives that repeat other pages",
    CauseKind.TWIN_TAGS: "tags that are on the same posts",
    CauseKind.LISTS_IN_FULL: "lists that show the full text of their items",
    CauseKind.SAME_ITEMS: "lists that show the same items",
    CauseKind.PRINT_VIEWS: "print, AMP or embedded views that are indexable",
    CauseKind.MOBILE_PAGES: "separate URLs for mobile",
    CauseKind.PERMALINKS: "permalinks of posts that show the whole topic",
    CauseKind.ATTACHMENT_PAGES: "attachment pages, which only frame a file",
    CauseKind.UTILITY_PAGES: "login, basket, search and other utility pages that are indexable",
    CauseKind.PDF_COPIES: "PDFs that are the same document as a page or another PDF",
    CauseKind.SIMILAR_PDFS: "PDFs with much the same text, such as editions of one document",
    CauseKind.SHARED_DESCRIPTION: "different products that share one description, such as their maker's",
    CauseKind.VARIANTS: "sizes or colours of one product, each with its own page",
    CauseKind.EVENTS: "dates of one event that share their description",
    CauseKind.LOCATIONS: "pages for different stores or places that share their text",
    CauseKind.OWN_MEDIA: "different videos, episodes or pictures with the same text around them",
    CauseKind.CANONICAL_OUTSIDE_HEAD: "canonicals outside the head",
    CauseKind.CANONICAL_REDIRECTS_BACK: "canonicals that point to a URL which redirects back to the page",
    CauseKind.HOST_STYLE: "a build whose URLs are redirected by the host that the audit assumed (`host_style`)",
}
_IN_GENERAL = {
    CauseKind.PARAMETERS: "duplicate URLs with other parameters",
    CauseKind.PARAMETER_VALUES: "the same text for several values of other parameters",
    CauseKind.HOSTS: "the same pages on other hosts",
    CauseKind.PATH_PREFIX: "duplicate URLs {having} other path prefixes",
    CauseKind.PATH_PART: "duplicate URLs {having} other folders",
    CauseKind.PATH_ENDING: "duplicate URLs {having} other path endings",
    CauseKind.URL_ENDING: "URLs that answer with and without other endings",
    CauseKind.PARALLEL_FOLDERS: "the same page in several other folders",
    CauseKind.LOCALE_FOLDERS: "the same text in other country or language versions",
    CauseKind.SWAPPED_WORDS: "pages from other templates with only a few words swapped",
    CauseKind.SESSION_IDS: "other session ids in URLs",
    CauseKind.VERSIONS: "the same page in several versions, in other folders",
}
_WAYS = {
    CauseKind.SCHEME: "http and https",
    CauseKind.WWW: "`www.`",
    CauseKind.LETTER_CASE: "letter case",
    CauseKind.INDEX_FILE: "an index file",
    CauseKind.TRAILING_SLASH: "a trailing slash",
    CauseKind.FRONT_CONTROLLER: "a script name",
    CauseKind.OTHER_SPELLING: "the spelling of the URL",
    CauseKind.PARAMETER_ORDER: "the order of parameters",
    CauseKind.FIRST_PAGE: "the number of page 1",
    CauseKind.SESSION_IDS: "a session id",
}
_NAMED = 6


def cause_text(cause: Cause) -> str:
    if cause.kind is CauseKind.MISSING_CANONICAL:
        return (
            f"pages without a canonical, which are indexable under several URLs ({some_of(ways(*cause.also), _NAMED)})"
        )
    if cause.also:
        return f"URLs that differ only by {' and '.join(ways(cause, *cause.also))}"
    pattern = cause.pattern
    template = _IN_GENERAL[cause.kind] if not pattern and cause.kind in _IN_GENERAL else _NAMES[cause.kind]
    return template.format(
        *pattern,
        having="that lack" if cause.is_reversed else "with",
        query="=&".join(pattern),
        path="/".join(pattern),
        some=some_of(pattern),
        every=", ".join(pattern),
        routes=some_of([f"`{route}`" for route in pattern]),
        facets=some_of(_parameters(cause), _NAMED),
    )


def ways(*parts: Cause) -> list[str]:
    """The ways in which spellings of a URL differ, in a word or two each."""
    named = ([_WAYS[part.kind]] if part.kind in _WAYS else _parameters(part) or ["other parameters"] for part in parts)
    return list(dict.fromkeys(way for some in named for way in some))


def with_example(text: str, url: str) -> str:
    return f"{text}, such as {url}"


def _parameters(cause: Cause) -> list[str]:
    return [f"`?{name}=`" for name in cause.pattern]
