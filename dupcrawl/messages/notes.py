"""The notes at the end of an audit's summary. They are for the person who runs the tool."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted, some_of


def left_without_a_fix(addresses: Sequence[str]) -> str:
    return (
        f"{counted(len(addresses), 'URL')} left the site without a fix, by an error, a loop, a temporary redirect or a "
        f"redirect to the home page: {some_of(addresses)}."
    )


def withheld(count: int, is_logged_in: bool) -> str:
    more = " With a login, that includes nofollow links and URLs with a token." if is_logged_in else ""
    return (
        f"dupcrawl did not request {counted(count, 'URL')} that might act on the site, "
        f"as a logout or an add-to-cart link does.{more}"
    )


def unmatched_baseline(rows: int, unmatched: int) -> str:
    return f"The baseline has {counted(rows, 'row')}, and no finding matches {unmatched:,}."


def configuration(file: str) -> str:
    return f"The configuration is from {file}."


def one_shard(shard: str) -> str:
    return f"This is shard {shard} alone. Join all shards with merge to get the audit of the whole site."


def dropped_by_a_pipeline(pages: int) -> str:
    return f"A pipeline dropped {counted(pages, 'page')}, which the audit leaves out."


def content_css_missed(pages: int) -> str:
    return f"content_css matched nothing on {counted(pages, 'page')}, so the usual rules found the main text there."


def one_canonical_for_many(pages: int, target: str) -> str:
    return f"{pages:,} pages with other text have the canonical {target}. Look for that URL in their template."


def other_host_style(used: str, fitting: str) -> str:
    return (
        f"The build does not fit host_style={used}: such a host would redirect most URLs in the build's sitemap and "
        f"canonicals. If your host serves them as they are, audit again with host_style={fitting}."
    )
