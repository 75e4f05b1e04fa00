"""Reads the explanation of each check, and of each kind of duplicate, from checks/*.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources

from dupcrawl.model.rule_text import RuleText


def rule_text(kind: str) -> RuleText | None:
    """Explains a cause's `kind`: a built-in check's code or a kind of duplicate. Any other has no text here."""
    return rule_texts().get(kind)


@cache
def rule_texts() -> Mapping[str, RuleText]:
    folder = resources.files("dupcrawl.messages")
    sources = tomllib.loads((folder / "rule_sources.toml").read_text("utf-8"))
    files = (file for file in (folder / "checks").iterdir() if file.name.endswith(".toml"))
    return {
        kind: RuleText(
            means=" ".join(entry["means"].split()),
            why=" ".join(entry["why"].split()),
            before=entry.get("before", "").strip(),
            after=entry.get("after", "").strip(),
            docs_url=sources[entry["source"]]["url"],
            docs_title=sources[entry["source"]]["title"],
        )
        for file in files
        for kind, entry in tomllib.loads(file.read_text("utf-8")).items()
    }
