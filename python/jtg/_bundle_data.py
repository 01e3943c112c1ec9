"""The part of a bundle that needs no device."""

import os
from collections.abc import Iterator

from jtg import _native


class BundleData:
    """What a context reads of a `Bundle`, which adds the loading of kernels on default contexts."""

    def __init__(self, native: _native.Bundle) -> None:
        self._native = native

    def __bytes__(self) -> bytes:
        return self._native.encode()

    def __iter__(self) -> Iterator[str]:
        """The kernels' names, with their packages and classes."""
        return iter(self._native.names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """An existing file is replaced only by a whole one."""
        self._native.save(path)


def native_bundle(bundle: BundleData) -> _native.Bundle:
    if not isinstance(bundle, BundleData):
        raise TypeError(f"expected a jtg.Bundle, but was given {bundle!r:.60}")
    return bundle._native
