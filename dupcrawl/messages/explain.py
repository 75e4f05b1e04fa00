"""The lines and errors of `explain`."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted, percent
from dupcrawl.model.response import Outcome

USAGE = "Give one URL, or two to compare: explain -a out=DIR URL [URL2]."
RUNNING_LINES = "headers, footers and page numbers"
UNREAD_PDF = "a PDF whose text was not read"
CANONICALISED = "no, it is canonicalised"
RENDERED = "yes; the lines above describe the page after its scripts ran"
NO_TEXT_LEFT = "No text is left, so this page can match only a page with exactly the same HTML."
USUAL_RULES = ", so the usual rules applied."
ABOUT_SELECTORS = " as -a content_css=... (the word counts include the site template)"
SAME_HTML = "they are the same, byte for byte"
SAME_WORDS = "their main texts have the same words"
AN_ESTIMATE = " (an estimate, as the texts are very long)"
PAIRS_UNREADABLE = "pairs.csv could not be read, so it is not known whether the pages match by meaning."
SAME_PASSAGES = "Passages that say the same"
MEANING_JOINS_NO_CLUSTER = " (a match by meaning does not put pages in a cluster)"
UNDER_THRESHOLDS = "both scores are under their thresholds"
NO_DIRECT_MATCH = "They do not match each other directly"
ONLY_ANALYZE_CAN_TELL = "Whether a chain of other pages joins them depends on every page, so only analyze can tell."
NO_WORD_DIFFERS = ": no word differs."
DIFF_LEGEND = ": [-only in A-] {+only in B+}"
CRAWL_UNFINISHED = "The crawl in this folder has not finished, so more pages may change what is said here."


def of_the_last_analysis(url: str) -> str:
    return f" of the last analysis about {url}"


def unknown_option(option: str) -> str:
    return f"explain has no option {option}."


def same_url_twice(url: str) -> str:
    return f"Both are the same URL, {url}. Give it once, or give two different ones."


def not_a_web_address(address: str) -> str:
    return f"{address} is not an http or https address."


def left_out(url: str) -> str:
    return f"{url} is not in this audit: include, exclude or parameters leave it out."


NOT_A_PAGE = {
    Outcome.REDIRECT: "a redirect",
    Outcome.HTTP_ERROR: "an HTTP error",
    Outcome.FETCH_FAILED: "a URL that did not respond",
    Outcome.BLOCKED: "blocked by robots.txt",
    Outcome.FOREIGN: "outside the site",
    Outcome.NOT_HTML: "not HTML",
    Outcome.TOO_LARGE: "too large",
    Outcome.UNREADABLE: "unreadable",
    Outcome.BOT_CHALLENGE: "a bot challenge",
    Outcome.SOFT_404: "a soft 404",
    Outcome.STAND_IN: "a notice or an error that many pages show at once",
    Outcome.NO_CONTENT: "a paywall's teaser or an empty list",
    Outcome.GATED: "a gate",
    Outcome.NEEDS_JAVASCRIPT: "an empty JavaScript shell",
}


def not_in_audit(url: str, similar: Sequence[str]) -> str:
    hint = f"Did you mean {' or '.join(similar)} ?" if similar else "pages.csv lists the URLs that were audited."
    return f"{url} is not in this audit. {hint}"


def as_served(is_shell: bool, words: int, title: str | None, canonical: str | None, is_noindex: bool) -> str:
    return (
        f"{'an empty shell, ' if is_shell else ''}{counted(words, 'word')}, title {title or 'missing'}, "
        f"canonical {canonical or 'missing'}, {'noindex' if is_noindex else 'no noindex'}"
    )


def linked_by_hreflang(through_canonicals: bool) -> str:
    return f"{_they(through_canonicals)} are hreflang alternates, and near-duplicate alternates are not clustered"


def in_one_list(through_canonicals: bool) -> str:
    return f"{_they(through_canonicals)} are pages of one list, and near duplicates within pagination are not clustered"


def _they(through_canonicals: bool) -> str:
    return "they, or their canonicals," if through_canonicals else "they"


def why_not_compared(what: str) -> str:
    return f": it is {what}."


def not_indexable(reason: str) -> str:
    return f"no, it {reason}"


def in_sitemap(sitemap: str) -> str:
    return f"yes, in {sitemap}"


def not_in_sitemap(found_by: str) -> str:
    return f"no, found by {found_by}"


def blocked_for(agents: str) -> str:
    return f"blocks it for {agents}"


def under_min_words(min_words: int) -> str:
    return f", under min_words={min_words}: it can only be an exact or same-content duplicate"


def selector_misses(css: str | None) -> str:
    return f"content_css={css} matches nothing here"


def only_real_pages(reasons: str) -> str:
    return f": {reasons}. Only real pages are compared."


def near_duplicates(scores: str) -> str:
    return f"they are near duplicates by {scores}"


def no_main_text(letter: str) -> str:
    return f"{letter} has no main text, so it can match only a page with exactly the same HTML"


def too_few_words(letter: str, words: int, min_words: int) -> str:
    return (
        f"{letter} has {counted(words, 'word')}, under min_words={min_words}, so it can only be an exact or "
        "same-content duplicate"
    )


def no_chain(obstacle: str) -> str:
    return f": {obstacle}. No chain of matches through other pages joins them."


def through_a_chain(obstacle: str) -> str:
    return f", through a chain of matches. They do not match each other directly: {obstacle}."


def also_on_one_page(share: float, url: str) -> str:
    return f"; {percent(share)} of its text is also on {url}"


def template_from_sample(sample: int, total: int) -> str:
    return f"The site's template was learned again from {sample:,} of its {total:,} pages."


def only_a_trial(arguments: str) -> str:
    return f"Only a trial of {arguments}: nothing was changed. To keep the result, run analyze with the same arguments."
