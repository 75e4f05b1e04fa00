"""Causes and their remedies in words. Nothing reads these words back."""

from dupcrawl.messages.phrases import some_of
from dupcrawl.model.causes import Cause, CauseKind, Remedy

_KINDS = {
    CauseKind.SCHEME: "the scheme (http and https)",
    CauseKind.WWW: "`www.`",
    CauseKind.LETTER_CASE: "letter case",
    CauseKind.INDEX_FILE: "an index file (`index.html`)",
    CauseKind.TRAILING_SLASH: "a trailing slash",
    CauseKind.OTHER_SPELLING: "the spelling of the URL",
    CauseKind.PARAMETER_ORDER: "the order of the query parameters",
    CauseKind.PARAMETERS: "`?{query}=`",
    CauseKind.PARAMETER_VALUES: "the same text for several values of `?{some}=`",
    CauseKind.HOSTS: "the same pages on {0} and {1}",
    CauseKind.PATH_PREFIX: "the path prefix `/{path}/`",
    CauseKind.PATH_PART: "the path part `/{path}/`",
    CauseKind.PATH_ENDING: "the path ending `/{path}/`",
    CauseKind.URL_ENDING: "the URL ending `{0}`",
    CauseKind.PARALLEL_FOLDERS: "the same page in several folders of `{0}`",
    CauseKind.LOCALE_FOLDERS: "the same text in several country or language folders of `{0}`",
    CauseKind.UNTRANSLATED: "text that was never translated",
    CauseKind.REGIONAL_COPIES: "regional copies",
    CauseKind.REPEATING_LIST: "a list that repeats its items on other page numbers",
    CauseKind.SAME_TEXT: "the same text at unrelated URLs",
    CauseKind.NEAR_TEXT: "nearly the same text at unrelated URLs",
    CauseKind.SWAPPED_NUMBERS: "one template with a few numbers swapped, such as versions or dates",
    CauseKind.SWAPPED_WORDS: "one template with a few words swapped ({every})",
    CauseKind.SESSION_IDS: "session ids in URLs (`{some}`)",
    CauseKind.FACETS: "sorted and filtered views of lists ({facets})",
    CauseKind.VERSIONS: "the same page in several versions, in folders of `{0}`",
    CauseKind.FIRST_PAGE: "page 1 of a list, with and without its number",
    CauseKind.ARCHIVES: "tag, date or author archives that repeat other pages",
    CauseKind.LISTS_IN_FULL: "lists that show the full text of their items",
    CauseKind.SAME_ITEMS: "lists that show the same items",
    CauseKind.MOBILE_PAGES: "separate URLs for mobile",
    CauseKind.ATTACHMENT_PAGES: "attachment pages, which only frame a file",
    CauseKind.UTILITY_PAGES: "login, basket, search and other utility pages that are indexable",
    CauseKind.PDF_COPIES: "PDFs that are the same document as a page or another PDF",
    CauseKind.SIMILAR_PDFS: "PDFs with much the same text, such as editions of one document",
    CauseKind.SHARED_DESCRIPTION: "products that share one description, such as their maker's",
}
_IN_GENERAL = {
    CauseKind.PARAMETERS: "other query parameters",
    CauseKind.PARAMETER_VALUES: "the same text for several values of other parameters",
    CauseKind.HOSTS: "the same pages on other hosts",
    CauseKind.PATH_PREFIX: "other path prefixes",
    CauseKind.PATH_PART: "other extra parts in the path",
    CauseKind.PATH_ENDING: "other path endings",
    CauseKind.URL_ENDING: "other URL endings",
    CauseKind.PARALLEL_FOLDERS: "the same page in several other folders",
    CauseKind.LOCALE_FOLDERS: "the same text in other country or language folders",
    CauseKind.SWAPPED_WORDS: "other templates with a few words swapped",
    CauseKind.SESSION_IDS: "other session ids in URLs",
    CauseKind.VERSIONS: "the same page in several versions, in other folders",
}
_FACETS_NAMED = 6
_REMEDIES = {
    Remedy.REDIRECT_TO_HTTPS: "redirect http to https",
    Remedy.REDIRECT_HOST: "redirect one host to the other",
    Remedy.REDIRECT_CASE: "redirect every other case to one spelling",
    Remedy.REDIRECT_TO_FOLDER: "redirect it to its folder",
    Remedy.REDIRECT_FORM: "redirect one form to the other",
    Remedy.REDIRECT_TO_LONGER_PATH: "redirect the URLs without it",
    Remedy.REDIRECT_TO_KEEPER: "redirect each copy to its keeper, or name the keeper as canonical",
    Remedy.JOIN_HOSTS: "redirect or canonicalise one host to the other",
    Remedy.CANONICAL_TO_ONE_ORDER: "name one order as the canonical",
    Remedy.CANONICAL_TO_ONE_VALUE: "name one URL as the canonical of all",
    Remedy.CANONICAL_TO_ONE_FOLDER: "choose one folder for each page, and point the other canonicals at it",
    Remedy.CANONICAL_WITHOUT_PARAMETERS: "point their canonical at the URL without {them}",
    Remedy.CANONICAL_TO_SHORTER_PATH: "point their canonical at the URL without it",
    Remedy.CANONICAL_TO_KEEPER: "leave them online, and name the keeper as their canonical",
    Remedy.CANONICAL_TO_UNFILTERED: (
        "point their canonical at the unsorted, unfiltered list and keep them out of the sitemap; the links can stay"
    ),
    Remedy.CANONICAL_TO_THE_LIST: "point the canonical of page 1 alone at the URL without a number",
    Remedy.CANONICAL_TO_CURRENT_VERSION: (
        "leave the other versions online, and point their canonicals at the same page in the version to keep"
    ),
    Remedy.CANONICAL_TO_DESKTOP: "point the canonical of each mobile page at its desktop page",
    Remedy.SESSIONS_IN_COOKIES: "keep the session in a cookie, and point the canonical at the URL without its id",
    Remedy.NOINDEX: "set them to noindex and keep them out of the sitemap; they stay online",
    Remedy.DROP_ATTACHMENT_PAGES: "switch attachment pages off, or set them to noindex",
    Remedy.EXCERPTS_OR_NOINDEX: "show excerpts on them, or set their first pages to noindex and list none of those",
    Remedy.EXCERPTS: "show excerpts on them; they stay indexable",
    Remedy.SET_LISTS_APART: "give each list an introduction or items of its own; they stay online and indexable",
    Remedy.LINK_LANGUAGES: "link the pages with hreflang, and translate those that are meant for another language",
    Remedy.LINK_REGIONS: "let all regional pages name each other with hreflang",
    Remedy.TRANSLATE: "translate the pages; until then, take all but lists out of hreflang and the index",
    Remedy.END_THE_LIST: "answer 404 for page numbers past the end",
    Remedy.MERGE_OR_REWRITE: (
        "merge the pages, or give each its own text; if they share only a box, leave it out with drop_css"
    ),
    Remedy.REWRITE_OR_MERGE: "give each page text of its own, or merge them into one page",
    Remedy.DESCRIBE_EACH: (
        "give each product a description of its own; if they are sizes or colours of one, sell them from one page"
    ),
    Remedy.CANONICAL_HEADER: "leave them online, and send a canonical header with each that names the URL to keep",
    Remedy.CANONICAL_HEADER_IF_SUPERSEDED: (
        "send a canonical header with each that another replaces; leave those that are documents of their own"
    ),
}


def cause_text(cause: Cause) -> str:
    return " with ".join(map(_name, (cause, *cause.also)))


def fix_text(cause: Cause) -> str:
    return "; ".join(dict.fromkeys(map(_remedy, (cause, *cause.also))))


def _name(cause: Cause) -> str:
    pattern = cause.pattern
    if not pattern and cause.kind in _IN_GENERAL:
        return _IN_GENERAL[cause.kind]
    return _KINDS[cause.kind].format(
        *pattern,
        query="=&".join(pattern),
        path="/".join(pattern),
        some=some_of(pattern),
        every=", ".join(pattern),
        facets=some_of([f"`?{name}=`" for name in pattern], _FACETS_NAMED),
    )


def _remedy(cause: Cause) -> str:
    return _REMEDIES[cause.remedy].format(them="it" if len(cause.pattern) == 1 else "them")
