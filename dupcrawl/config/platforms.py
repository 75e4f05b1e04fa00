"""Reads the platforms' data files. A file's name is the platform's public word."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from dupcrawl.messages import platforms as say
from dupcrawl.model.platforms import GeneralSteps, Platform

NO_PLATFORM = "none"
_GENERAL = "general"
_FOLDER = "dupcrawl.messages.platforms"


@cache
def platform_words() -> tuple[str, ...]:
    names = (file.name for file in files(_FOLDER).iterdir())
    return tuple(sorted({name.removesuffix(".toml") for name in names if name.endswith(".toml")} - {_GENERAL}))


@cache
def known_platforms() -> Mapping[str, Platform]:
    return {word: Platform.model_validate(_read(word)) for word in platform_words()}


@cache
def general_steps() -> GeneralSteps:
    return GeneralSteps.model_validate(_read(_GENERAL))


def checked_platforms(given: tuple[str, ...]) -> tuple[str, ...]:
    """Validates the argument `platform`."""
    words = tuple(dict.fromkeys(word.lower() for word in given))
    if words in ((), (NO_PLATFORM,)):
        return words
    for word in words:
        if word not in platform_words():
            raise ValueError(say.unknown_platform(word, platform_words()))
    bases = sorted({known_platforms()[word].plugin_of or word for word in words})
    if len(bases) > 1:
        raise ValueError(say.two_platforms(bases))
    return words


def _read(word: str) -> dict[str, Any]:
    return tomllib.loads(files(_FOLDER).joinpath(f"{word}.toml").read_text("utf-8-sig"))
