"""The reasons for decisions. "The kept page" is the one in `action_target`, or else the cluster's keeper."""

from dupcrawl.messages.phrases import counted, shortened
from dupcrawl.model.identity import Aspect, Trait
from dupcrawl.model.kinds import PageKind

_LONGEST_QUOTE = 60

# The evidence for a relation.
RESPELLED = "This URL is another spelling of the kept page's URL, and shows the same page."
LISTED_INDEX_FILE = "This URL is the index file of the kept page, and the sitemap offers it as a page of its own."
TAGGED = "This URL is the kept page's URL with a campaign tag or a session id added."
WITH_A_PARAMETER = "This URL is the kept page's URL with a parameter that only sorts, filters or tracks."
WITH_AN_IDLE_PARAMETER = "This URL is the kept page's URL with a parameter that changes nothing on the page."
PARAMETER_ORDER = "This URL has the same parameters as the kept page's URL, in another order."
FILTERED = "This page is a sorted or filtered view of the whole list."
FIRST_PAGE = "This URL is page 1 of a list that also answers without the page number."
FORMAT = "This page is the print, AMP or embedded view of the kept page."
MOBILE = "This page is the mobile view of the kept page."
PERMALINK = "This URL is the permalink of one post, and shows the whole topic."
PDF_OF_A_PAGE = "This PDF has the text of the kept page."
SAME_PDF = "This PDF is the same document as the kept one. Other sites may link to the file, so it stays online."
SAME_PAGE = "Both URLs show the same page: title, heading, text, pictures and structured data agree."
SAME_PRODUCT = "Both URLs show the same product, each with its own surroundings."
SAME_LIST = "Both URLs show the same list under the same title. A list stays online, as its links and filters need it."
MARKED_COPY = "The title marks this page as a copy, and the page has nothing that the original lacks."
SECOND_RECORD = "This page is a second record with the same title, and has nothing that the kept page lacks."
NO_TEXT_OF_ITS_OWN = "This page has no text that the kept page lacks."
VERSION = "This page belongs to another version, whose users still need it."
NEWER_VERSION = "This page belongs to a newer version than the kept page."
VERSION_IN_SITEMAP = "This page belongs to an older version, but it is in the sitemap and the newer version is not."
MAY_BE_A_MODEL = "The URLs differ by a number, and so do the headings. That may be a version, or another model."
REVISION = "This page is a stored revision of the kept page."
TWO_REVISIONS = "This page and its duplicate are both stored revisions, and the current page has other text."
UNTRANSLATED = "This page is meant for another language, but its text is not translated."
REGIONAL = "This page is meant for another region, and not all regional pages have hreflang links to each other."
OTHER_LOCALE = "This page is meant for another language or region, by its URL or its lang attribute."
REPEATED_PAGE_OF_A_LIST = "This page of a list repeats the items of another page number."
TWIN_TAG = "This tag page lists the same posts as another tag page."
ARCHIVE = "A tag, date or author archive repeats the text of another page."
LIST_IN_FULL = "A list shows the full text of one of its items."
SAME_ITEMS = "Two lists show the same items today, and may show different ones tomorrow."
CHOOSES_AN_OPTION = "This URL selects a size or colour of the product, and its text differs by that."
BARE_VARIANT = "This page has the name of a listed product with a size or colour added, and hardly any text."
TOOL = {
    PageKind.UTILITY: "This page seems to be a form or a tool, such as a login, a basket or a search.",
    PageKind.ATTACHMENT: "This page seems only to frame an attached file.",
}

# Why an alias stays online, or need not.
LINKED = "Other pages link to this URL, so it stays online."
LINKS_UNKNOWN = "The crawl did not read the whole site, so other pages may link to this URL."
UNLINKED = "No page links to this URL."
HAS_A_QUERY = "A redirect would drop this URL's parameters, so it stays online."
FEW_WORDS = "The text is too short to justify a redirect."
SERVES_A_CAMPAIGN = "This URL looks like a landing or thank-you page, which works without links, so it stays online."
MAY_CHANGE = "This URL may show another page later, so it stays online."
IN_THE_MENU = "This page is in the site's menu."

# Why the evidence does not settle it.
SIMILAR_PDF = "The two PDFs are alike, but not the same. One may replace the other, or each may be its own document."
KEEPER_IS_A_PDF = "The kept page is a PDF, and this is the web page with its text."
KEEPER_IS_NARROWER = "The kept page is only a filtered view of this page."
WIDER_LIST = "This view shows more items than the plain list, so the plain list cannot be its canonical."
ID_MAKES_NO_DIFFERENCE = "The id in this URL should select a page, but the HTML is the same without it."
GATED = "A login form or a paywall may hide what each page is really about."
COMMON_ANSWER = "Many unrelated URLs show this same text, so it may be a gate or a placeholder and not their content."
TOO_SHORT = "The pages have too little text to show that they are the same page."
KEEPER_IS_A_GUESS = "But nothing shows which of the URLs should be kept."
TEXT_IS_CUT = "Only the first 2 MB of HTML were compared, as Google reads no more. The rest of the text may differ."
IS_THE_HOME_PAGE = "But this is the home page."
TARGET_IS_NOT_INDEXABLE = "But the kept page is not indexable."
TARGET_IS_PRIVATE = "But the kept page's URL carries a token, or belongs to one customer."
TARGET_MAY_BE_PRIVATE = "But the audit was logged in, and the kept page is not in the sitemap, so it may not be public."
TARGET_IS_HTTP = "But this URL is https, and the kept page's URL is http."
TARGET_IS_A_VIEW = "But the kept page is itself only a tool, or a print, mobile or tracked view."
CANONICAL_IS_WRONG = "But this page's canonical points somewhere else today, and that has to be corrected."

# Why the plan leaves a duplicate as it is.
CANONICAL_IS_RIGHT = "This page's canonical is already right."
CANONICAL_HAS_A_FAULT = "This page's canonical already points to the kept page. The page's findings say what is amiss."
CANONICAL_IS_ELSEWHERE = "This page's canonical points to another site."
CANONICAL_IS_STRAY = "This page already has the right canonical, but outside the head. Moving the tag there is enough."
NOT_INDEXED = "This page is noindex or closed to Googlebot, so it does not compete."
EXCLUDED = "This URL was left out of the audit."
TIED_BY_HREFLANG = "This regional page and the kept page have hreflang links to each other."

# Moves of URLs that are no open duplicates.
TEXT_HAS_MOVED = "This URL is gone, and the text that it had in the last audit is now on the target."
WOULD_BE_A_CHAIN = "This URL redirects to a page that the plan redirects again, so it should go straight to the end."
GOES_TO_THE_END = "That page is moved too, so this one points straight to where it goes."
CANONICAL_IS_MOVED = "This page's canonical points to a page that the plan moves, so it should point to the new end."
CANONICAL_LEADS_ON = "This page's canonical reaches its duplicate only through a redirect or another canonical."
CANONICAL_REDIRECTS_BACK = "This page's canonical points to a URL that redirects back to the page."

_WHAT_DIFFERS = {
    Aspect.PRODUCT: "product data",
    Aspect.EVENT: "event dates",
    Aspect.PLACE: "addresses or telephone numbers",
    Aspect.PLAYER: "videos, recordings or embedded frames",
    Aspect.PICTURE: "pictures",
}
_WHAT_ONE_HAS = {
    Aspect.PRODUCT: "product data",
    Aspect.EVENT: "an event date",
    Aspect.PLACE: "an address or telephone number",
    Aspect.PLAYER: "a video, recording or embedded frame",
    Aspect.PICTURE: "a picture",
    Aspect.DATE: "a date",
    Aspect.MAIN_TEXT: "text",
    Aspect.SIDE_TEXT: "text beside its main content",
    Aspect.ITEMS: "a linked item",
    Aspect.LINK: "a link",
    Aspect.FORM: "a form field",
    Aspect.DATA: "structured data",
}


def contradiction(ours: Trait, theirs: Trait) -> str:
    what = _WHAT_DIFFERS[ours.aspect]
    return f"The pages have different {what}: {_named(ours)} here, and {_quoted(theirs.value)} on the kept page."


def own_trait(trait: Trait, is_ours: bool) -> str:
    owner, lacker = ("This page", "the kept page") if is_ours else ("The kept page", "this page")
    return f"{owner} has {_WHAT_ONE_HAS[trait.aspect]} that {lacker} lacks: {_named(trait)}."


def other_names(title: str | None, their_title: str | None, heading: str | None, their_heading: str | None) -> str:
    what, ours, theirs = (
        ("titles", title, their_title) if title != their_title else ("headings", heading, their_heading)
    )
    return f"The {what} differ: {_quoted(ours or '')} here, and {_quoted(theirs or '')} on the kept page."


def other_year(ours: int | None, theirs: int | None) -> str:
    this = f"the edition for {ours}" if ours else "the edition without a year"
    kept = f"the one for {theirs}" if theirs else "the one without a year"
    return f"This page is {this}, and the kept page is {kept}. Visitors may still need both."


def may_be_a_locale(folder: str) -> str:
    return f"The URLs differ by the folder /{folder}/, which may stand for a language or a country."


def has_more_clicks(ours: int, theirs: int) -> str:
    return f"But this page has {counted(ours, 'click')}, and the kept page has {theirs:,}."


def would_raise(code: str) -> str:
    return f"But when dupcrawl tried this change, it caused a new fault: {code}."


def _named(trait: Trait) -> str:
    return f"{shortened(trait.name, _LONGEST_QUOTE)} {_quoted(trait.value)}".strip()


def _quoted(text: str) -> str:
    # It is the end of a file's path that tells it from another.
    if "/" in text and " " not in text and len(text) > _LONGEST_QUOTE:
        return f'"…{text[1 - _LONGEST_QUOTE :]}"'
    return f'"{shortened(text, _LONGEST_QUOTE)}"'
