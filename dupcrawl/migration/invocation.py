"""The command that makes a comparison again. The report is mailed, so it holds no secret."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from dupcrawl.config.commands import COMPARISON_FOLDER, CompareOptions
from dupcrawl.config.options import SECRET_LEFT_OUT, Options, is_web_address, without_secret
from dupcrawl.report.commands import path_word, shell_word

_FILES = ("traffic", "redirects")
_OTHERS = ("traffic_url_column", "traffic_clicks_column", "server", "launch_url")


class Invocation(NamedTuple):
    folders: Sequence[Path]
    out: str
    arguments: dict[str, list[str]]
    """An address that had a login or a query ends in SECRET_LEFT_OUT."""

    @classmethod
    def of(
        cls, folders: Sequence[Path], options: Options, own: CompareOptions, earlier: Mapping[str, list[str]]
    ) -> Self:
        """A command that verifies need not name the files, but the one that writes the redirects again must."""
        given = {name: list(map(_marked, getattr(options, name))) for name in _FILES}
        values = (options.traffic_url_column, options.traffic_clicks_column, ",".join(options.server), own.launch_url)
        given |= {name: [value] for name, value in zip(_OTHERS, values, strict=True) if value}
        kept = earlier if own.verify else {}
        given["redirects"] = list(dict.fromkeys([*kept.get("redirects", ()), *given["redirects"]]))
        arguments = {name: given.get(name) or kept.get(name) for name in _FILES + _OTHERS}
        return cls(folders, options.out or COMPARISON_FOLDER, {name: one for name, one in arguments.items() if one})

    @property
    def command(self) -> str:
        """It lacks only `overrides`."""
        return " ".join([self._opening, *self._flags(_FILES + _OTHERS)])

    @property
    def verifying_command(self) -> str:
        return " ".join([self._opening, *self._flags(("server", "launch_url")), "--verify"])

    @property
    def incomplete_addresses(self) -> list[str]:
        files = (one for name in _FILES for one in self.arguments.get(name, ()))
        return [one.removesuffix(SECRET_LEFT_OUT) for one in files if one.endswith(SECRET_LEFT_OUT)]

    @property
    def _opening(self) -> str:
        old, new = (path_word(str(folder)) for folder in self.folders)
        return f"dupcrawl compare {old} {new} --out {path_word(self.out)}"

    def _flags(self, names: Sequence[str]) -> list[str]:
        return [_flag(name, value) for name in names for value in self.arguments.get(name, ())]


def _marked(location: str) -> str:
    public = without_secret(location)
    return location if public == location else public + SECRET_LEFT_OUT


def _flag(name: str, value: str) -> str:
    flag, value = "--" + name.replace("_", "-"), value.removesuffix(SECRET_LEFT_OUT)
    if name in _FILES and not is_web_address(value):
        return f"{flag} {path_word(value)}"
    return f"{flag}{'=' if value.startswith('-') else ' '}{shell_word(value)}"
