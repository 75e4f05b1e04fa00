"""The certificate authorities that https sites are checked against."""

import os
import platform

import certifi

_SYSTEMS_WITHOUT_ROOTS = ("Windows", "Darwin")
"""Scrapy verifies through pyOpenSSL, which cannot read their certificate stores."""


def provide_trust_roots() -> None:
    """Through OpenSSL's own variable, so that it holds for every client in the process."""
    user_has_chosen = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    if platform.system() in _SYSTEMS_WITHOUT_ROOTS and not user_has_chosen:
        os.environ["SSL_CERT_FILE"] = certifi.where()
