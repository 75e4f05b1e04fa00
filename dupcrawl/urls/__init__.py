"""Every question about a URL alone. This package offers the basic ones, and a module each answers the others."""

from dupcrawl.urls.locales import is_home
from dupcrawl.urls.spellings import address_of
from dupcrawl.urls.syntax import (
    Parts,
    as_typed,
    host_key,
    host_name,
    is_absolute,
    is_tracking,
    normalise,
    on_origin,
    origin_of,
    parameters,
    respelled,
    split,
    with_query_in,
    with_scheme,
    without_index_file,
    without_origin,
    without_parameters,
    without_tracking,
)

__all__ = [
    "Parts",
    "address_of",
    "as_typed",
    "host_key",
    "host_name",
    "is_absolute",
    "is_home",
    "is_tracking",
    "normalise",
    "on_origin",
    "origin_of",
    "parameters",
    "respelled",
    "split",
    "with_query_in",
    "with_scheme",
    "without_index_file",
    "without_origin",
    "without_parameters",
    "without_tracking",
]
