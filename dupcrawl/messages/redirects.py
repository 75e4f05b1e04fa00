"""What is said about the site's list of redirects, and about the files that add to it."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted

FROM_AN_EARLIER_PLAN = "An earlier plan held this redirect."
IS_THE_SITES_CHOICE = "The site redirects this URL here, in place of the target that an earlier plan gave it."


def not_a_redirects_file(name: str) -> str:
    return f"{name} lacks the columns from and to. Put these two words in its first row."


def not_an_address(where: str, cell: str) -> str:
    if not cell:
        return f"{where}: a redirect needs both an old URL and a target. Fill the empty cell, or delete the row."
    return f'{where}: "{cell}" is not a URL, nor a path that begins with a slash.'


def is_a_pattern(where: str, cell: str) -> str:
    return f'{where}: "{cell}" is a pattern. The list holds only exact URLs, so keep this rule in your own server file.'


def is_temporary(where: str, status: str) -> str:
    return (
        f"{where}: this redirect is temporary ({status}), and the list would make it permanent. "
        "Keep it in your own server file."
    )


def source_has_a_fragment(where: str, cell: str) -> str:
    return f'{where}: a server cannot redirect "{cell}", because browsers do not send it the part from the "#" on.'


def two_targets(where: str, source: str) -> str:
    return f"{where}: {source} has two different targets."


def loop_in_a_file(where: str, loop: Sequence[str]) -> str:
    return f"{where}: these redirects form a loop: {' → '.join(loop[:6])}{' …' * (len(loop) > 6)}"


def given_in(file: str) -> str:
    return f"The file {file} has this redirect."


def fragments_dropped(file: str, count: int) -> str:
    return f"In {file}, the list leaves out the #fragment of {counted(count, 'target')}."


def target_has_moved(target: str) -> str:
    return f"Its target {target} has moved, so it goes straight to the new URL."


def serves_a_page(target: str, was_live: bool, file: str | None) -> str:
    if was_live:
        earlier = f"This URL used to redirect to {target}"
    else:
        earlier = f"{f'The file {file} redirects' if file else 'An earlier plan redirected'} this URL to {target}"
    return f"{earlier}, but it serves a page of its own. The redirect would hide that page, so the plan leaves it out."


def is_still_left_out(target: str) -> str:
    return f"An earlier audit left out the redirect from this URL to {target}, and this one could not read the URL."


def overruled_by_a_decision(url: str, file: str | None, others: int) -> str:
    more = f", and likewise for {counted(others, 'more URL')}" if others else ""
    return f"{file} and a decision give {url} different targets{more}. The plan follows the decision."


def would_be_a_loop(target: str) -> str:
    return f"The plan leaves out the redirect from this URL to {target}, because it would lead round in a loop."


def target_fails(target: str) -> str:
    return f"The plan leaves out the redirect from this URL to {target}, because that page does not exist."


def leads_to_a_dead_page(target: str) -> str:
    return f"The URL's redirect leads to {target}, which no longer exists."


def leads_to_a_moved_page(target: str, successor: str) -> str:
    return f"The URL redirects to {target}, which no longer exists. That page is now at {successor}."


def leads_on(hops: Sequence[str]) -> str:
    return f"The URL now redirects in {len(hops)} steps: {' → '.join(hops[:4])}{' …' * (len(hops) > 4)}"


def no_longer_redirects(target: str, status: int | None, is_a_page: bool) -> str:
    if is_a_page:
        return f"The URL used to redirect to {target}. Now it serves a page."
    return f"The URL used to redirect to {target}. Now it returns HTTP {status}{' without a page' * (status == 200)}."


def redirects_elsewhere(target: str, hop: str, is_permanent: bool) -> str:
    now = "redirects" if is_permanent else "has a temporary redirect"
    return f"The URL used to redirect permanently to {target}. Now it {now} to {hop}."


def some_checked(checked: int, listed: int) -> str:
    return (
        f"This run checked {checked:,} of the {listed:,} redirects in the list. Later crawls check the others in turn. "
        "The shards of a merged audit do so only if they are given its redirects.csv with --redirects."
    )


def on_other_hosts(count: int, host: str) -> str:
    return (
        f"The list has {counted(count, 'redirect')} from other hosts, which this audit does not check. "
        f"To check them, add --hosts {host}."
    )
