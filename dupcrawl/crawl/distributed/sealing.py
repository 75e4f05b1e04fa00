"""Scrapyd logs a job's arguments, so an order that holds a secret is encrypted for the server that gets it.

A first job makes a pair of keys there. The private key stays on that server, in a file that Scrapyd does not serve.
"""

import base64
import contextlib
import os
import re
import tempfile
import time
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from dupcrawl.messages import shards as say
from dupcrawl.model.errors import AuditError

MAKE_KEY = "_make_key"
PUBLIC_KEY_SUFFIX = ".pub"
PUBLIC_KEY_LENGTH = 32

_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)
_SEALED = re.compile(r"sealed\.([0-9a-f]{64})\.([\w=-]+)")
_PRIVATE_KEY_PREFIX = "dupcrawl-key-"
_KEPT_SECONDS = 24 * 3600


def make_key(log: Path) -> None:
    """Leaves the public key beside the job's log, where Scrapyd serves it."""
    _delete_unused_keys()
    key = X25519PrivateKey.generate()
    public = key.public_key().public_bytes_raw()
    with open(_private_file(public.hex()), "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(key.private_bytes_raw())
    log.with_suffix(PUBLIC_KEY_SUFFIX).write_bytes(public)


def sealed(order: str, public_key: bytes) -> str:
    encrypted = _SUITE.encrypt(base64.urlsafe_b64decode(order), X25519PublicKey.from_public_bytes(public_key))
    return f"sealed.{public_key.hex()}.{base64.urlsafe_b64encode(encrypted).decode()}"


def unsealed(text: str) -> str:
    """An order without a secret comes unsealed, and is returned as it is."""
    parts = _SEALED.fullmatch(text)
    if parts is None:
        return text
    file = _private_file(parts[1])
    try:
        key = X25519PrivateKey.from_private_bytes(file.read_bytes())
        order = _SUITE.decrypt(base64.urlsafe_b64decode(parts[2]), key)
        file.touch()
    except (OSError, ValueError, InvalidTag):
        raise AuditError(say.KEY_IS_GONE) from None
    return base64.urlsafe_b64encode(order).decode()


def _private_file(name: str) -> Path:
    return Path(tempfile.gettempdir(), _PRIVATE_KEY_PREFIX + name)


def _delete_unused_keys() -> None:
    for file in Path(tempfile.gettempdir()).glob(f"{_PRIVATE_KEY_PREFIX}*"):
        # It may be another user's, or another job may have deleted it first.
        with contextlib.suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
