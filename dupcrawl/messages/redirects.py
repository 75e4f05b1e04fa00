"""What is said about the site's list of redirects, and about the files that add to it."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted

FROM_AN_EARLIER_PLAN = "An earlier plan held this redirect."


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
