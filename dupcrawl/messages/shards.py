"""Errors and notes about shards, and about a crawl that Scrapyd spreads over several machines."""

from pathlib import Path

NO_FOLDERS = "Name the shards' audit folders: merge -a out=DIR SHARD_DIR..."
NUMBER_OF_SHARDS = "the number of shards"
DISTRIBUTE = "Audit a site with several machines, through Scrapyd"
SHARD_GIVEN = "distribute divides the site into shards itself. Leave shard out."
FOLDER_GIVEN = (
    "The servers cannot read a folder on this machine. Serve the folder over HTTP, and give its address as fetch_from."
)
NO_SERVERS = 'Name the servers: -a scrapyd="http://node1:6800 http://node2:6800".'
DAMAGED_STORE = "its job left a damaged store"
STOPPED_EARLY = "its job was stopped before it had a page"
NOT_DEPLOYED = "dupcrawl is not deployed there"
EARLIER_RELEASE = "an earlier release of dupcrawl is deployed there; deploy the release that runs distribute"
KEY_IS_GONE = "The key to this job's order is no longer in the server's folder for temporary files."
DOWNLOAD_BROKE_OFF = "the download broke off"
NO_STORE_OR_LOG = "its job left neither a store nor a log; it needs a logs_dir in scrapyd.conf"
NOT_SCRAPYD = "it does not answer as Scrapyd does"
WANTS_A_LOGIN = "it wants a login, as in http://user:password@host:6800"
ORDER_TOO_LONG = "The arguments and settings are too long to be sent to Scrapyd. Use url_file for URLs."
NEEDS_LOGS_DIR = "The store goes beside the job's log, so Scrapyd needs a logs_dir."


def name(share: str | None, folder: Path) -> str:
    return f"shard {share} in {folder}"


def out_is_a_shard(folder: Path) -> str:
    return f"out={folder} is one of the shards. Give the merged audit a folder of its own."


def not_a_shard(folder: Path) -> str:
    return f"{folder} is not a shard: its crawl had no shard argument."


def unfinished(shard: str) -> str:
    return f"The crawl of {shard} is unfinished. Complete it with -a resume=true."


def of_different_crawls(difference: str, one: str, other: str) -> str:
    return f"These shards are not from one crawl, as they differ in {difference}: {one} and {other}."


def sitemaps_changed(one: str, other: str) -> str:
    return f"The sitemaps changed between {one} and {other}. Crawl the shards again."


def given_twice(one: str, other: str) -> str:
    return f"One share is given twice: {one} and {other}."


def missing(shares: str) -> str:
    return f"Missing: shard {shares}."


def no_usable_server(problems: str) -> str:
    return f"No Scrapyd server can be used. {problems}."


def unusable_at_start(problem: str) -> str:
    return f"A server could not be used at the start. {problem}."


def job_started(job: str, server: str, pages: int) -> str:
    return f"Job {job} on {server} gets {pages} pages"


def job_given_up(job: str, problem: str) -> str:
    return f"Job {job} is given up. {problem}"


def fetched_again(problem: str) -> str:
    return f"A shard had to be fetched again. {problem}."


def no_server_left(problems: str) -> str:
    return f"no server is left; {problems}"


def not_an_order(argument: str) -> str:
    return f"{argument} is only for the jobs that distribute schedules, and this value did not come from distribute."


def other_release(deployed: str, wanted: str) -> str:
    return f"dupcrawl {deployed} is deployed, but distribute runs {wanted}. Deploy that release."


def unreachable(reason: str) -> str:
    return f"it does not answer ({reason})"


def no_store(cause: str, server: str, log: str) -> str:
    return f"its job left no store{cause} (see {server}/{log})"


def server_says(message: str) -> str:
    return f"it says: {message}"


def too_old(status: int, endpoint: str) -> str:
    return f"it answers HTTP {status} for {endpoint}; it must be Scrapyd 1.5 or later"
