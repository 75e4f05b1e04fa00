"""Tells the audits of one folder apart by where they start, as each may cover another part of the site."""

import zlib

from dupcrawl.config.options import Options, without_secret


def start_checksum(options: Options) -> str:
    starts = [*sorted(options.url), without_secret(options.url_file or "")]
    return f"{zlib.crc32(repr(starts).encode()):x}"
