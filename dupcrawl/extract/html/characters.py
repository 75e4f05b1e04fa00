"""lxml parses control characters, but refuses to be given them."""

import re

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def settable(text: str) -> str:
    return _NOT_XML.sub(" ", text)
