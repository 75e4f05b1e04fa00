"""The words of all blocks of a page at once. Outside English, that is several times quicker than block by block.

The rules stay in `normalised_words`. It is asked once what becomes of each character, and a table keeps the answer.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np

from dupcrawl.model.words import normalised_words

_UNKNOWN, _SEPARATOR, _LETTER, _JOINER, _WHOLE_WORD, _IRREGULAR = range(6)
_IRREGULAR_SIGN = "?"
"""No word has it."""
_SPACE = ord(" ")
_JAMO = range(0x1100, 0x1200)
"""These Korean letters combine into syllables."""
_CODE_UNIT = np.dtype("<u2")
_kind_of = np.full(2**16, _UNKNOWN, np.uint8)
_folded = np.zeros(2**16, _CODE_UNIT)


def words_of_blocks(blocks: Sequence[str]) -> list[str]:
    """Gives `normalised_words` of each block. A block has no line break."""
    text = "\n".join(("", *blocks, ""))
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), _CODE_UNIT).astype(np.intp)
    kinds = _kind_of.take(units)
    if not kinds.all():
        for unit in set(units[kinds == _UNKNOWN].tolist()):
            kind, folded = _learn(chr(unit))
            _folded[unit], _kind_of[unit] = ord(folded), kind
        kinds = _kind_of.take(units)
    result = _folded.take(units)
    joiners = np.flatnonzero(kinds == _JOINER)
    result[joiners[(kinds[joiners - 1] != _LETTER) | (kinds[joiners + 1] != _LETTER)]] = _SPACE
    if len(whole_words := np.flatnonzero(kinds == _WHOLE_WORD)):
        result = np.insert(result, np.concatenate((whole_words, whole_words + 1)), _SPACE)
    is_kept = result != _SPACE
    lines = result[1:].compress(is_kept[1:] | is_kept[:-1]).tobytes().decode("utf-16-le").split("\n")[:-1]
    return [
        normalised_words(block) if _IRREGULAR_SIGN in line else line.strip()
        for block, line in zip(blocks, lines, strict=True)
    ]


def _learn(character: str) -> tuple[int, str]:
    """A character is irregular if it vanishes, becomes several, or may combine with the one before it."""
    if character == "\n":
        return _SEPARATOR, character
    if unicodedata.category(character) in ("Mn", "Mc", "Me", "Cs"):
        return _IRREGULAR, _IRREGULAR_SIGN
    alone, between_letters = normalised_words(character), normalised_words(f"a{character}a")
    if between_letters == "a a":
        return _SEPARATOR, " "
    if between_letters in ("a'a", "a-a"):
        return _JOINER, between_letters[1]
    if len(alone) == 1 and ord(alone) < len(_folded) and ord(alone) not in _JAMO:
        if between_letters == f"a{alone}a":
            return _LETTER, alone
        if between_letters == f"a {alone} a":
            return _WHOLE_WORD, alone
    return _IRREGULAR, _IRREGULAR_SIGN
