"""How a context chooses its device, and who hears of what it does."""

import os
from collections.abc import Callable
from typing import TypedDict

from jtg import _native


class Options(TypedDict, total=False):
    """The keywords of `Context`."""

    backend: str | None
    """`cuda`, `opencl` or `vulkan`. By default `JTG_BACKEND`, or else any."""
    device: str | _native.Device | None
    """A device, its id or class, or part of its name or vendor."""
    filter: Callable[[_native.Device], bool] | None
    journal: str | os.PathLike[str] | None
    dump_folder: str | os.PathLike[str] | None
    cache_folder: str | os.PathLike[str] | None
    print: Callable[[str], object] | None
    """Receives the text of `GPU.printf` at each wait. By default it goes to `sys.stdout`."""


def _print(text: str) -> None:
    print(text, end="", flush=True)


def native_options(options: Options) -> _native.ContextOptions:
    native = _native.ContextOptions()
    native.print = _print
    for key, value in options.items():
        if key not in Options.__annotations__:
            raise TypeError(f"there is no option '{key}'")
        if value is not None:
            setattr(native, key, value.id if isinstance(value, _native.Device) else value)
    return native


def devices(backend: str = "") -> list[_native.Device]:
    """The devices of one back end or of all, best first."""
    return _native.list_devices(backend)
