"""What `compare` says about a migration, in moves.csv, the terminal and its report."""

import shlex
from pathlib import Path

from dupcrawl.messages.phrases import counted

ADDRESS_IN_USE = "The old URL now serves another page, which a redirect would hide."
OVERRIDDEN = "This row is set in the overrides file."
OTHER_TEXT = "The same URL now has different text."
ONLY_THE_TITLE = "Only the title or heading matches."
SOMEWHAT_ALIKE = "A new page is somewhat similar to the old page."
TOO_LITTLE_TEXT = "The old page has too little text to be sure."
SUCCEEDS_ANOTHER = "The new page replaces another old page, which already had much of this text."
SEVERAL_HOLD_IT = "Several new pages contain the old page's text."
MUCH_CHANGED = "Much of the text has changed."
RIVAL_NEW_PAGE = "Another new page is about as similar to the old page."
RIVAL_OLD_PAGE = "Another old page is about as similar to the new page."
ADDRESS_OF_A_SUCCESSOR = "The old URL now serves the successor of another old page, so it cannot be redirected."
IN_THE_BUILD = "The new build still has a file at the old URL, which a redirect would hide."
STILL_LINKED = "The new site still links to the old URL or lists it."
STILL_A_COPY = "The new site still has a copy of the target at the old URL. The existing redirect stays in the files."
NO_LONGER_INDEXABLE = "The URL still answers on the new site, but is no longer indexable."
HOME_PAGE_MOVES = "The old URL is a home page, and the page with its text is not."
HELD_BACK = "This row is marked for review in the overrides file."
EARLIER_OVERRIDES = "The overrides of the last comparison in this folder"
SEVERAL_SAME_FILES = "Several new files have the same bytes."
ONLY_THE_NAME = "A new file has the same name, but its bytes differ or were not read."
NEVER_READ = "The old audit did not read this URL, and the new audit did not find it."
READ_BY_NEITHER = "The new site links to the same URL, but neither audit read it."
WAS_GONE_ALREADY = "The URL was already gone when the old site was audited."
NEW_SITE_REDIRECTS = "The old audit did not read this URL. The new site redirects it to this page."
WAS_TEMPORARY = "The old URL had a temporary redirect, and the new redirect would be permanent."
WAS_A_LOOP = "The redirects or canonicals of the old URL formed a loop."
OTHER_TEXT_THAN_ITS_CANONICAL = "The old page named a canonical with a different text."
CANONICAL_ELSEWHERE = "The old page named a canonical on another site."
ONLY_SPELLED_ALIKE = "The old audit did not read this URL. It looks like another form of a page's URL."
NOT_REQUESTED = "The URL was not requested, because it is private or may trigger an action."
NEEDS_JAVASCRIPT = "If the full report does not follow, open this file in a current browser with JavaScript."
CONTENT = "content of its own"
SOFT_404 = 'a "not found" page with HTTP 200'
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


def build_not_found(folder: str) -> str:
    return f"The new audit's build folder {folder} is not here, so files that nothing links to were not looked for."


def not_of_the_old_site(urls: str) -> str:
    return f"These URLs in overrides are not on the old site, and were left out: {urls}."


def target_not_in_the_new_site(where: str, target: str) -> str:
    return (
        f"{where}: {target} is not in the new site. Correct the URL, or audit the new site again so that it is found. "
        "For a target on another site, put the redirect into a file with from and to, and give that as redirects."
    )


def unknown_confidence(where: str, word: str) -> str:
    return f'{where}: confidence is "{word}". Write confirmed to accept the row, or review to leave it open.'


def redirects_would_loop(way: str) -> str:
    return f"The redirects would form a loop: {way}. Correct one of them in the overrides or the redirects file."


def outdated_overrides(count: int, urls: str) -> str:
    return (
        f"The overrides file has {counted(count, 'unedited row')} with an outdated suggestion, so today's is used: "
        f"{urls}."
    )


def still_to_review(count: int) -> str:
    return (
        f"The overrides file leaves {counted(count, 'row')} under review. To decide a row, write confirmed in its "
        "confidence column or change its new_url."
    )


def files_left_as_they_are(count: int, urls: str) -> str:
    return (
        f"redirects.csv and the server files are left as they were, though this run would change or drop "
        f"{counted(count, 'redirect')} there: {urls}. To write them again, run compare without verify."
    )


def redirects_dropped(count: int, urls: str) -> str:
    return (
        f"The new redirects.csv lacks {counted(count, 'redirect')} that the last one had: {urls}. If that is not "
        "intended, run compare again with the earlier overrides and redirects before you deploy."
    )


def follows(url: str) -> str:
    return f"It follows {url}."


def follows_a_review(url: str) -> str:
    return f"It follows {url}, so decide that row first."


def home_page_lost(urls: str) -> str:
    return f"The home page is lost: {urls} has no working, indexable page on the new site."


def clicks(kept: int, at_risk: int, lost: int) -> str:
    return f"{counted(kept + at_risk + lost, 'click')}: {kept:,} kept, {at_risk:,} at risk, {lost:,} lost"


def not_requested(count: int, example: str) -> str:
    return f"Not requested, as private or as a possible action: {counted(count, 'old URL')}, such as {example}."


def with_a_campaign(parameter: str, evidence: str) -> str:
    return f"A campaign link with {parameter} does not work like the plain URL. {evidence}"


def http(status: int) -> str:
    return f"HTTP {status}"


def give_to_the_next_audit(file: str) -> str:
    return (
        f"Once they are deployed, run the site's next audit with --redirects {shlex.quote(file)}. "
        "Otherwise its server files will lack these redirects."
    )


def redirects_and_reviews(redirects: int, to_review: int) -> str:
    return f"{counted(redirects, 'redirect')} to deploy; {counted(to_review, 'row')} to review"


def title(origin: str) -> str:
    return f"Where the pages of {origin} went"


def headline(with_successor: int, total: int) -> str:
    return f"{with_successor:,} of {counted(total, 'old URL')} have a successor"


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
    return f"{counted(count, 'old URL')} could not be verified, such as {example}"


def request_failed(url: str, problem: str | None) -> str:
    return f"The request for {url} failed: {problem}."


def endless(way: str) -> str:
    return f"Its redirects never end: {way}."


def no_redirect(answer: str) -> str:
    return f"The old URL returns {answer}."


def leads_to_an_error(hops: str, answer: str) -> str:
    return f"The old URL redirects to {hops}, which returns {answer}."


def leads_temporarily(hops: str) -> str:
    return f"The old URL redirects to {hops}, but not with 301 or 308."


def leads_to(hops: str) -> str:
    return f"The old URL redirects to {hops}."
