"""Compiled kernels, and the default context that their attributes load them on."""

import os
import threading
from collections.abc import Iterator

from jtg import _native
from jtg._context import Context
from jtg._errors import InvocationError
from jtg._kernel import Kernel

_default_context: Context | None = None
_default_context_lock = threading.Lock()


def default_context() -> Context:
    """The best device, which `JTG_BACKEND` may narrow. It opens at the first call."""
    global _default_context
    with _default_context_lock:
        if _default_context is None:
            _default_context = Context()
        return _default_context


class Bundle:
    """Compiled kernels. `bundle.saxpy` or `bundle["saxpy"]` loads one on the default context."""

    def __init__(self, native: _native.Bundle) -> None:
        self._native = native
        self._loaded: dict[str, Kernel] = {}

    def __repr__(self) -> str:
        return f"<jtg.Bundle of {', '.join(self)}>"

    def __bytes__(self) -> bytes:
        return self._native.encode()

    def __reduce__(self) -> tuple[object, ...]:
        return load, (bytes(self),)

    def __iter__(self) -> Iterator[str]:
        """The kernels' names, with their packages and classes."""
        return iter(self._native.names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """An existing file is replaced only by a whole one."""
        self._native.save(path)

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._loaded:
            self._loaded[name] = default_context().load(self, name)
        return self._loaded[name]

    def __getattr__(self, name: str) -> Kernel:
        # Python and its tools probe for attributes, and that must not open a device.
        try:
            self._native.require_kernel(name)
        except InvocationError as error:
            raise AttributeError(str(error), name=name, obj=self) from None
        return self[name]


def load(bundle: str | os.PathLike[str] | bytes) -> Bundle:
    """Reads a `.jtgb` file, or the bytes of one."""
    if isinstance(bundle, bytes):
        return Bundle(_native.Bundle.decode(bundle))
    return Bundle(_native.Bundle.load(bundle))
