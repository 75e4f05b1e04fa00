"""Turns a user's file into text, and marks the letters that its bytes leave open."""

import codecs

import regex

UNCLEAR = "\ufdd0"
"""This stands for a letter that cannot be told. It is a noncharacter, so no file holds it."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = (*(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1258))), "gb18030")
_CLEAR_LEAD = 4
_SURE = 0.75
_WORD = regex.compile(r"[^\s,;]+")
_NOT_ASCII = regex.compile(r"[^\0-\x7f]")
_GARBLED = regex.compile(r"[^\0-\x7f\p{L}\p{M}]|\p{Ll}(?![A-Z])\p{Lu}")

codecs.register_error(__name__, lambda error: (UNCLEAR, getattr(error, "end", 0)))


def decode_text(data: bytes) -> str:
    """Gives the likeliest reading."""
    return _readings(data)[0][0]


def certain_text(data: bytes) -> str:
    """Gives the text with UNCLEAR for the letters in doubt. One byte is `č` in Prague and `è` in Paris."""
    (text, confidence), *rivals = _readings(data)
    if confidence >= _SURE or text.isascii():
        return text
    agreed = set(_WORD.findall(text)).intersection(*(_WORD.findall(rival) for rival, _ in rivals))
    doubted = {word for word in _WORD.findall(text) if word not in agreed or _GARBLED.search(word)}
    return _WORD.sub(lambda word: _NOT_ASCII.sub(UNCLEAR, word[0]) if word[0] in doubted else word[0], text)


def _readings(data: bytes) -> list[tuple[str, float]]:
    """Gives the likeliest reading and those close to it, each with its confidence."""
    # Imported late, as most runs read no file.
    from chardet import detect_all

    # The library weighs only a file's opening, where an export may have nothing but ASCII.
    telling = data if b"\0" in data else b"\n".join(line for line in data.splitlines() if not line.isascii())
    guesses = detect_all(telling, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_UNICODE + _WINDOWS)
    return [
        (data.decode(guess["encoding"] or "utf-8", __name__).lstrip("\ufeff"), guess["confidence"])
        for guess in guesses
        if guess["confidence"] * _CLEAR_LEAD >= guesses[0]["confidence"]
    ]
