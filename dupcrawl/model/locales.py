"""Recognises a folder that is named after a language or a market."""

import re

# The usual ones only: most pairs of letters are the code of some language, and also of a US state or a product line.
_CODES = (
    "ar|bg|bn|ca|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|ko|lt|lv|ms|nb|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|th|tr"
    "|uk|vi|zh|at|au|be|br|ch|cn|cz|dk|eu|gb|ie|in|jp|kr|mx|nz|se|sg|tw|us|za"
)
_LOCALE = re.compile(rf"(?:{_CODES})(?:[-_](?:[a-z]{{2}}|han[st]))?|[a-z]{{2}}[-_](?:{_CODES})", re.IGNORECASE)


def is_locale(folder: str) -> bool:
    return _LOCALE.fullmatch(folder) is not None
