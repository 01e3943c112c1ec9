"""How a context chooses its device, and who hears of what it does."""

import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from jtg import _native

PathLike: TypeAlias = str | os.PathLike[str]
_Intensity: TypeAlias = Literal["unknown", "low", "medium", "high"]


class DeviceMatch(TypedDict, total=False):
    """The devices that have all of these. Case is ignored."""

    id: str
    vendor: str
    """Part of the vendor's name."""
    label: str
    """Part of the likes of `cuda:0 (NVIDIA H100)`."""
    device_class: str


class BackendPolicy(TypedDict, total=False):
    order: Sequence[str]
    """The back ends to try, and no others."""
    formats: Sequence[str]
    capabilities: Sequence[str]
    rank_by_score: bool


class WorkloadHints(TypedDict, total=False):
    item_count: int
    group_size: int
    memory_intensity: _Intensity
    arithmetic_intensity: _Intensity
    formats: Sequence[str]
    capabilities: Sequence[str]


class Receipt(TypedDict):
    """What one stage left, exactly as a line of the journal has it."""

    version: int
    stage: str
    status: str
    backend: str
    startMicros: int
    durationNanos: int
    blockers: list[str]
    diagnostics: list[str]
    fields: dict[str, str]


class Options(TypedDict, total=False):
    """The keywords of `Context` and `explain`."""

    backend: str | None
    """`cpu`, `cuda`, `opencl` or `vulkan`. By default `JTG_BACKEND`, or else any."""
    device: str | _native.Device | None
    """A device, its id or class, or part of its name or vendor."""
    filter: Callable[[_native.Device], bool]
    require: DeviceMatch
    prefer: Sequence[DeviceMatch]
    exclude: Sequence[DeviceMatch]
    policy: BackendPolicy
    hints: WorkloadHints
    profile: Literal["development", "production"]
    on_receipt: Callable[[Receipt], object]
    """It must not use the context that calls it."""
    print: Callable[[str], object]
    """Receives the text of `GPU.printf` at each wait. By default it goes to `sys.stdout`."""
    journal: PathLike | None
    dump_folder: PathLike | None
    cache_folder: PathLike | None
    token_folder: PathLike | None
    host_memory: str
    memory_budget: int
    """The most bytes to take of the device. A launch whose arrays need more runs in pieces."""
    other_devices: Sequence[str | _native.Device]
    """Further devices, or their ids, which share each launch over NumPy arrays."""
    cpu_threads: int


def _print(text: str) -> None:
    print(text, end="", flush=True)


def _device(device: str | _native.Device) -> str:
    return device.id if isinstance(device, _native.Device) else device


def _devices(devices: Sequence[str | _native.Device]) -> list[str]:
    if isinstance(devices, str):
        raise TypeError("it is not a list")
    return [_device(device) for device in devices]


def _matches(matches: Sequence[DeviceMatch]) -> list[_native.DeviceMatch]:
    return [_native.DeviceMatch(**match) for match in matches]


def _filter(passes: Callable[[_native.Device], object]) -> Callable[[_native.Device], bool]:
    return lambda device: bool(passes(device))


_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "device": _device,
    "other_devices": _devices,
    "filter": _filter,
    "require": lambda match: _native.DeviceMatch(**match),
    "prefer": _matches,
    "exclude": _matches,
    "policy": lambda policy: _native.BackendPolicy(**policy),
    "hints": lambda hints: _native.WorkloadHints(**hints),
    "profile": lambda name: _native.Profile[name],
}


def _listener(on_receipt: Callable[[Receipt], object]) -> Callable[[str], None]:
    # A context that closes as the interpreter does has no one left to tell.
    is_finalizing = sys.is_finalizing

    def hear(line: str) -> None:
        if not is_finalizing():
            on_receipt(json.loads(line))

    return hear


def native_options(options: Mapping[str, Any]) -> _native.ContextOptions:
    native = _native.ContextOptions()
    native.print = _print
    for key, value in options.items():
        if key not in Options.__annotations__:
            raise TypeError(f"there is no option '{key}'")
        if value is None:
            continue
        try:
            if key in ("filter", "on_receipt", "print") and not callable(value):
                raise TypeError("it is not callable")
            if key == "on_receipt":
                native.listen(_listener(value))
            else:
                setattr(native, key, _CONVERSIONS[key](value) if key in _CONVERSIONS else value)
        except (KeyError, TypeError, ValueError) as error:
            summary = f"option '{key}' cannot be {value!r:.200}"
            raise _native.options_error("option-invalid", summary, "see jtg.Options") from error
    return native
