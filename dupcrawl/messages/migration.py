"""What `compare` says about a migration, in moves.csv, the terminal and its report."""

from pathlib import Path

from dupcrawl.messages.phrases import counted

ADDRESS_IN_USE = "The old URL now serves another page, which a redirect would hide."
OVERRIDDEN = "This row is set in the overrides file."
FAULTY_REDIRECTS = "Redirects that need fixing"
GONE_WITH_NEAREST = "Gone; this is the most similar new page"
NO_MAIN_TEXT = "The page has no main text."
OTHER_TEXT = "The same URL now has different text."
ONLY_THE_TITLE = "Only the title or heading matches."
SOMEWHAT_ALIKE = "A new page is somewhat similar to the old page."
TOO_LITTLE_TEXT = "The old page has too little text to be sure."
SUCCEEDS_ANOTHER = "The new page replaces another old page, which already had much of this text."
SEVERAL_HOLD_IT = "Several new pages contain the old page's text."
MUCH_CHANGED = "Much of the text has changed."
RIVAL_NEW_PAGE = "Another new page is about as similar to the old page."
RIVAL_OLD_PAGE = "Another old page is about as similar to the new page."
ONLY_A_PART = "covers only a part of its site"
CHALLENGES = "it answers with a bot challenge"
CUT_SHORT = "the run was cut short"


def out_holds_an_audit(folder: Path) -> str:
    return f"{folder} holds an audit, whose report would be lost. Give the comparison a folder of its own."


def nothing_to_verify(folder: Path) -> str:
    return f"{folder} is an audit of a build folder, which has no server to verify. Give launch_url."


def old_has_gaps(gaps: str) -> str:
    return f"The old audit {gaps}, so some old pages may have no row."


def new_has_gaps(gaps: str) -> str:
    return f"The new audit {gaps}, so a page that is reported as gone may still exist."


def other_origin(old: str, new: str) -> str:
    return (
        f"The old site is on {old} and the new site is on {new}, so the redirects point there. If that is a "
        "staging copy, or if the domain changes, give the public address as launch_url."
    )


def unknown_old_pages(urls: str) -> str:
    return f"These URLs in overrides are not indexable pages of the old audit: {urls}."


def unknown_new_pages(urls: str) -> str:
    return f"These URLs in overrides are not indexable pages of the new audit: {urls}."


def redirects_and_reviews(sure: int, to_review: int) -> str:
    return f"{counted(sure, 'sure redirect')}; {counted(to_review, 'row')} to review"


def title(origin: str) -> str:
    return f"Where the pages of {origin} went"


def headline(with_successor: int, total: int) -> str:
    return f"{with_successor:,} of {counted(total, 'old page')} have a successor"


def more_rows(count: int) -> str:
    return f"{count:,} more are in moves.csv."


def had_clicks(clicks: int) -> str:
    return f" The old page had {counted(clicks, 'click')}."


def should_lead_to(link: str) -> str:
    return f"The old URL should redirect to {link}."


def fate_and_score(fate: str, score: float) -> str:
    return f"{fate}, with a score of {score:.2f}"


def runners_up(links: str) -> str:
    return f" Other candidates: {links}"


def could_not_read(urls: int) -> str:
    return f"could not read {counted(urls, 'URL')}"


def unfinished(folder: Path) -> str:
    return f"The crawl in {folder} is unfinished. Complete it with -a resume=true."


def no_indexable_page(folder: Path) -> str:
    return f"The audit in {folder} has no indexable page."


def returns_status(status: int) -> str:
    return f"it returns HTTP {status}"


def verified_on_preview(origin: str) -> str:
    return f"The redirects were tested on {origin}, where the new audit was made."


def not_verified(count: int, example: str) -> str:
    return f"{counted(count, 'redirect')} could not be verified, such as {example}"


def request_failed(url: str, problem: str | None) -> str:
    return f"The request for {url} failed: {problem}."


def endless(way: str) -> str:
    return f"Its redirects never end: {way}."


def no_redirect(status: int | None) -> str:
    return f"The old URL returns HTTP {status}."


def leads_to_an_error(hops: str, status: int | None) -> str:
    return f"The old URL redirects to {hops}, which returns HTTP {status}."


def leads_temporarily(hops: str) -> str:
    return f"The old URL redirects to {hops}, but not with 301 or 308."


def leads_to(hops: str) -> str:
    return f"The old URL redirects to {hops}."
