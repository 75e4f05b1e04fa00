"""How pages write a day."""

import re

_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|maa|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ao[uû]|ago|se[pt]|o[ckt]t"
    r"|nov|d[eéi][cz])[^\W\d]{0,7}\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:19|20)\d\d"
WRITTEN_DATE = re.compile(
    rf"\b(?:(?:{_DAY} (?:de )?{_MONTH}|{_MONTH} {_DAY}),? (?:de )?{_YEAR}"
    rf"|\d\d?[./ -]\d\d?[./ -]{_YEAR}|{_YEAR}-\d\d-\d\d)\b",
    re.IGNORECASE,
)
"""It finds "3 May 2027", "May 3, 2027" and "3.5.2027", also in normalised words."""
