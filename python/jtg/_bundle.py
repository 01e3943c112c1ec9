"""Compiled kernels, and the default context that their attributes load them on."""

import os
import threading

from jtg import _native
from jtg._bundle_data import BundleData
from jtg._context import Context
from jtg._errors import CapabilityError, InvocationError
from jtg._kernel import Kernel


class _Defaults:
    """The contexts that bundles load their kernels on, by the ids of their devices."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.best: Context | None = None
        self.others: dict[str, Context] = {}


_defaults = _Defaults()


def _forget_parents_devices() -> None:
    """Only the `cpu` back end goes on working in a forked child."""
    global _defaults
    if _defaults.best is None or _defaults.best.device.backend != "cpu" or _defaults.others:
        _defaults = _Defaults()
    _defaults.lock = threading.Lock()


os.register_at_fork(after_in_child=_forget_parents_devices)


def default_context() -> Context:
    """The best device, which `JTG_BACKEND` may narrow. It opens at the first call."""
    with _defaults.lock:
        if _defaults.best is None:
            _defaults.best = Context()
        return _defaults.best


def _load_on_best_device(bundle: BundleData, name: str) -> Kernel:
    try:
        return default_context().load(bundle, name)
    except CapabilityError:
        able = Context(bundle, name)
    with _defaults.lock:
        able = _defaults.others.setdefault(able.device.id, able)
    return able.load(bundle, name)


class Bundle(BundleData):
    """Compiled kernels. `bundle.saxpy` or `bundle["saxpy"]` loads one on the default context.

    If that device lacks something that the kernel needs, it is the best device that does not.
    """

    def __init__(self, native: _native.Bundle) -> None:
        super().__init__(native)
        self._loaded: dict[tuple[_Defaults, str], Kernel] = {}

    def __repr__(self) -> str:
        return f"<jtg.Bundle of {', '.join(self)}>"

    def __reduce__(self) -> tuple[object, ...]:
        return load, (bytes(self),)

    def __getitem__(self, name: str) -> Kernel:
        key = _defaults, name
        if key not in self._loaded:
            self._loaded[key] = _load_on_best_device(self, name)
        return self._loaded[key]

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
