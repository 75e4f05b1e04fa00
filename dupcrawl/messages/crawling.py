"""Notes on a crawl's limits and pace, and on outages of the site."""

NO_RESPONSE = "does not respond"
CHALLENGES = "answers with a bot challenge"
SHOWS_ANOTHER_PAGE = "shows another page"
IS_EMPTY = "is empty"
BUILD_FILES_LEFT_OUT = "Some files of the build were not audited: max_pages was reached."
TRAFFIC_URLS_LEFT_OUT = "Some URLs of the traffic files were not audited: max_pages was reached."
MAX_PAGES_REACHED = "max_pages was reached"


def went_down(evidence: str) -> str:
    return f"the site went down: {evidence}"


def was_down(origin: str) -> str:
    return f"{origin} was down for a while. The URLs that failed during that time were requested again."


def keeps_going_down(evidence: str) -> str:
    return f"the site keeps going down: {evidence}"


def stopped_working(url: str, symptom: str) -> str:
    return f"{url} had worked, and now {symptom}"


def redirects_to(target: object) -> str:
    return f"redirects to {target}"


def returns_status(status: int | None) -> str:
    return f"returns HTTP {status}"


def says_it_is_down(url: str) -> str:
    return f"{url} says that the site is down"


def too_deep(limit: int) -> str:
    return f"they are over {limit} steps from the start (DUPCRAWL_LINK_DEPTH)"


def too_many_links(limit: int) -> str:
    return f"{limit:,} were followed already (DUPCRAWL_LINK_PAGES)"


def too_many_of_a_pattern(limit: int) -> str:
    return f"{limit:,} of their URL pattern were followed (DUPCRAWL_LINK_PATTERN_PAGES)"


def folder_repeats(limit: int) -> str:
    return f"their path repeats one folder more than {limit} times"


def links_not_followed(reason: str) -> str:
    return f"Some links were not followed: {reason}."


def crawl_delay(origin: str, asked: float, granted: float) -> str:
    return (
        f"{origin} asks for a Crawl-delay of {asked:g} s, and got a request every {granted:g} s. If the site "
        "is yours, -s DUPCRAWL_MAX_CRAWL_DELAY=0 is quicker."
    )


def keeps_refusing(host: str, status: int) -> str:
    return f"{host} keeps answering HTTP {status}"
