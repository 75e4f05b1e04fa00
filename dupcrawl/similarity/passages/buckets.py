"""Sorts more windows into buckets than memory holds."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.tokens import Hashes

_IN_MEMORY = 4 * 2**20
_KEY = np.dtype(np.uint64)


class Windows(NamedTuple):
    keys: Hashes
    places: NDArray[np.integer[Any]]


class Buckets:
    """Each bucket keeps the order in which its windows came. The file has no name, so a killed run leaves nothing."""

    def __init__(self, count: int, highest_place: int, folder: Path) -> None:
        self._count, self._place = count, np.min_scalar_type(highest_place)
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=str(folder))  # noqa: SIM115
        self._deliveries: list[tuple[int, Indices]] = []
        """Where each starts in the file, with its keys before its places, and where each bucket starts within it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def add(self, windows: Windows, buckets: NDArray[np.integer[Any]]) -> None:
        # NumPy sorts 16-bit numbers in linear time.
        small = buckets.astype(np.min_scalar_type(self._count))
        order = np.argsort(small, kind="stable")
        starts = np.searchsorted(small, np.arange(self._count + 1, dtype=small.dtype), sorter=order)
        self._deliveries.append((self._file.tell(), starts))
        self._file.write(windows.keys.take(order).data)
        self._file.write(windows.places.astype(self._place).take(order).data)

    def __iter__(self) -> Iterator[Windows]:
        for bucket in range(self._count):
            keys, places = [], []
            for offset, starts in self._deliveries:
                first, end, total = starts.item(bucket), starts.item(bucket + 1), starts.item(-1)
                keys.append(self._read(offset, _KEY, first, end))
                places.append(self._read(offset + total * _KEY.itemsize, self._place, first, end))
            yield Windows(np.frombuffer(b"".join(keys), _KEY), np.frombuffer(b"".join(places), self._place))

    def _read(self, offset: int, kind: np.dtype[Any], first: int, end: int) -> bytes:
        if first == end:
            return b""
        self._file.seek(offset + first * kind.itemsize)
        return self._file.read((end - first) * kind.itemsize)
