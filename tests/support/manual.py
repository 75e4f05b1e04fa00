"""The examples in the README and the docs."""

import re
import shlex
from itertools import pairwise

from sites import PROJECT

AT_THE_TOP = ("README.md", "CHANGELOG.md")
_FILES = (*(PROJECT / name for name in AT_THE_TOP), *sorted(PROJECT.glob("docs/*.md")))
PAGES = {page.name: page.read_text("utf-8") for page in _FILES}


def blocks(page):
    """Each with its language. One that shows only output has none, or `text`."""
    found = re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language not in ("", "text")]


def commands(language, code):
    """The words of each command, with the lines that it is shown to print."""
    if language == "console":
        for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, *shown = step.splitlines()
            yield shlex.split(command), shown
    else:
        for command in re.split(r"\n(?=\S)| && ", code.replace("\\\n", "")):
            yield shlex.split(command, comments=True), []


def scheduled(site):
    """The arguments of each job that deployment.md schedules, for this site."""
    lines = (words for block in blocks("deployment.md") for words, _ in commands(*block) if words[0] == "curl")
    jobs = [dict(word.split("=", 1) for flag, word in pairwise(words) if flag == "-d") for words in lines]
    return [job | {"url": site.origin, "out": job["out"].replace("/var/lib", str(site.folder))} for job in jobs]
