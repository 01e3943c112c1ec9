"""From a call's Python values to the runtime's grid and arguments."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from jtg import _native
from jtg._buffer import Buffer, on_device
from jtg._dtypes import Dtype, dtype_of, element_type
from jtg._errors import Unsuitable, refusal
from jtg._host import HostArray, as_array
from jtg._image import Image, Sampler, dtype_of_channels, shape_of
from jtg._queue import Queue, StreamSources
from jtg._values import pack_record, pack_scalar

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
_Argument: TypeAlias = (
    _native.Scalar
    | _native.HostArray
    | _native.Buffer
    | _native.LocalArray
    | _native.Image
    | _native.HostImage
    | _native.Sampler
)


@dataclass(frozen=True)
class LocalArray:
    """The argument of a `@GPULocal` array."""

    length: int


class Parameter:
    """A parameter of a kernel."""

    name: str
    kind: str
    """`value`, `global`, `constant`, `local`, `image` or `sampler`."""
    dtype: Dtype
    """The value or the array's element, laid out as on the device."""
    read: bool
    written: bool

    def __init__(self, native: _native.Parameter) -> None:
        self._native = native
        self.name, self.kind, self.dtype = native.name, native.kind, dtype_of(native)
        self.read, self.written = native.read, native.written

    def __repr__(self) -> str:
        return self._native.declaration


def sizes_of(size: Size, subject: str, blocker: str) -> tuple[int, ...]:
    items: Any = size if isinstance(size, Sequence) or np.ndim(size) else [size]  # type: ignore[arg-type]
    try:
        sizes = tuple(map(operator.index, items))
    except TypeError:
        raise refusal(
            blocker, f"{subject} must be an int or a tuple of ints, not {size!r:.60}"
        ) from None
    if not all(0 <= n < 2**63 for n in sizes):
        raise refusal(blocker, f"{subject} {size!r:.60} is out of range")
    return sizes


def _extent(size: Size | None, subject: str) -> tuple[int, ...]:
    if size is None:
        return ()
    blocker = subject.replace("_", "-") + "-out-of-range"
    sizes = sizes_of(size, subject, blocker)
    if not 1 <= len(sizes) <= 3:
        raise refusal(blocker, f"{subject} has {len(sizes)} dimensions, but a grid has 1 to 3")
    return sizes


def grid_of(global_size: Size | None, local_size: Size | None) -> _native.Grid:
    return _native.Grid(_extent(global_size, "global_size"), _extent(local_size, "local_size"))


def in_declared_order(
    name: str, parameters: Sequence[Parameter], values: Sequence[Any], named: dict[str, Any]
) -> Sequence[Any]:
    if not named and len(values) == len(parameters):
        return values
    rest = [parameter.name for parameter in parameters[len(values) :]]
    if len(values) > len(parameters):
        problem = f"the kernel takes {len(parameters)} arguments, but was given {len(values)}"
    elif extra := [key for key in named if key not in rest]:
        twice = any(parameter.name == extra[0] for parameter in parameters)
        problem = f"parameter '{extra[0]}' " + ("has two arguments" if twice else "does not exist")
    elif missing := [key for key in rest if key not in named]:
        problem = f"parameter '{missing[0]}' has no argument"
    else:
        return [*values, *(named[key] for key in rest)]
    declaration = f"it is {name}({', '.join(map(repr, parameters))})"
    raise refusal("argument-count-mismatch", problem, declaration)


class Arguments:
    """One launch's arguments. It keeps their memory alive."""

    def __init__(self, queue: Queue, parameters: Sequence[Parameter], values: Sequence[Any]):
        self.native: list[_Argument] = []
        self.streams: StreamSources = frozenset()
        self._queue = queue
        self._arrays: list[HostArray] = []
        for parameter, value in zip(parameters, values, strict=True):
            try:
                self.native.append(self._convert(parameter, value))
            except Unsuitable as problem:
                raise problem.as_error(f"parameter '{parameter.name}'") from problem.__cause__
        self.copies = [array for array in self._arrays if array.is_copy]

    def _convert(self, parameter: Parameter, value: Any) -> _Argument:
        dtype = parameter.dtype
        if parameter.kind == "local":
            if not isinstance(value, LocalArray):
                raise Unsuitable(f"needs a jtg.LocalArray, but was given {type(value).__name__}")
            length = pack_scalar(value.length, np.dtype(np.uint32), "its length")
            return _native.LocalArray(int.from_bytes(length, "little"))
        if parameter.kind == "image":
            return value._native if isinstance(value, Image) else self._host_image(parameter, value)
        if parameter.kind == "sampler":
            if not isinstance(value, Sampler):
                raise Unsuitable(f"needs a jtg.Sampler, but was given {type(value).__name__}")
            return value._native()
        if parameter.kind == "value":
            if dtype.names or dtype.shape:
                return _native.HostArray(element_type(dtype), pack_record(value, dtype))
            return _native.Scalar(parameter._native.type, pack_scalar(value, dtype))
        if (buffer := on_device(self._queue, value, dtype)) is not None:
            return self._on_device(parameter, buffer)
        return self._on_host(HostArray(as_array(value), dtype, parameter.written))

    def _host_image(self, parameter: Parameter, value: Any) -> _native.HostImage:
        array = as_array(value)
        shape = shape_of(array, parameter._native.image_kind)
        host = HostArray(array, dtype_of_channels(shape), parameter.written)
        return _native.HostImage(shape, self._on_host(host))

    def _on_device(self, parameter: Parameter, buffer: Buffer) -> _native.Buffer:
        if parameter.written and not buffer.writable:
            raise Unsuitable(
                "is written, but was given a read-only tensor", blocker="argument-not-writable"
            )
        self.streams |= buffer._streams
        return buffer._native

    def _on_host(self, host: HostArray) -> _native.HostArray:
        for other in self._arrays:
            if other.is_copy and other.array is host.array and other.element == host.element:
                other.written |= host.written
                return other.native
            if any(one.is_copy and one.written for one in (host, other)) and (
                np.may_share_memory(host.array, other.array)
            ):
                raise Unsuitable(
                    "overlaps another array, and one of them is not in the device's layout",
                    "make them with dtype=kernel.dtype(name)",
                    "argument-overlaps",
                )
        self._arrays.append(host)
        return host.native
