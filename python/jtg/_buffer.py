"""Arrays in a device's memory: jtg's own, and the CUDA tensors of other libraries."""

import math
from typing import Any

import numpy as np

from jtg import _native
from jtg._dtypes import Array, Dtype, describe, element_type, holds
from jtg._errors import InvocationError, Unsuitable, naming, refusal
from jtg._host import HostArray, as_array, capsule_of, not_contiguous
from jtg._queue import LEGACY_DEFAULT_STREAM, Queue, StreamSources, stream_sources_of

_DLPACK_CUDA, _DLPACK_CUDA_MANAGED = 2, 13


class Buffer:
    """An array that stays on the device. It comes from a `Context`."""

    shape: tuple[int, ...]
    """In elements: a vector's lanes are part of `dtype`."""
    dtype: Dtype
    writable: bool

    def __init__(
        self,
        queue: Queue,
        native: _native.Buffer,
        shape: tuple[int, ...],
        dtype: Dtype,
        streams: StreamSources = frozenset(),
        writable: bool = True,
    ) -> None:
        self._queue, self._native, self._streams = queue, native, streams
        self.shape, self.dtype, self.writable = shape or (1,), dtype, writable

    def __repr__(self) -> str:
        device = self._queue.native.device.id
        return f"<jtg.Buffer of {describe(self.dtype)} with shape {self.shape} on {device}>"

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice) -> "Buffer":
        """A slice along the first axis, which shares this buffer's memory."""
        if not isinstance(rows, slice) or rows.step not in (None, 1):
            raise refusal(
                "argument-not-contiguous",
                f"a buffer takes only a slice with a step of 1, not {rows!r:.60}",
                "for its values, use read()",
            )
        span, row = range(len(self))[rows], math.prod(self.shape[1:])
        part = self._native.slice(span.start * row, len(span) * row)
        shape = (len(span), *self.shape[1:])
        return Buffer(self._queue, part, shape, self.dtype, self._streams, self.writable)

    def read(self, out: Array | None = None) -> Array:
        """Waits, and copies the values to `out` or to a new array."""
        array = np.empty(self.shape, self.dtype) if out is None else out
        with naming("'out'"):
            host = HostArray(as_array(array), self.dtype, written=True)
        self._queue.in_order(lambda: self._native.read(host.native), self._streams)
        host.copy_out()
        return array

    def write(self, values: Any) -> None:
        """Copies from an array, a tensor or another buffer, with as many elements."""
        if not self.writable:
            raise refusal("argument-not-writable", "cannot write to a read-only tensor")
        with naming("'values'"):
            if (source := on_device(self._queue, values, self.dtype)) is not None:
                streams = self._streams | source._streams
                return self._queue.in_order(lambda: self._native.copy_from(source._native), streams)
            host = HostArray(as_array(values), self.dtype, written=False)
        host.copy_in()
        self._queue.in_order(lambda: self._native.write(host.native), self._streams)

    def __array__(self, dtype: Dtype | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a buffer's values reach NumPy only as a copy")
        return np.asarray(self.read(), dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        backend, _, ordinal = self._queue.native.device.id.partition(":")
        if backend != "cuda":
            raise BufferError(f"only a CUDA buffer can be shared, and this one is on {backend}")
        return _DLPACK_CUDA, int(ordinal)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """Shares a CUDA buffer. DLPack has no structs, so each is a row of bytes."""
        device = self.__dlpack_device__()
        if copy or dl_device not in (None, device) or not self.writable:
            raise BufferError("a buffer is shared only as it is: writable, and on its own device")
        if stream is not None and stream > LEGACY_DEFAULT_STREAM:
            self._queue.native.signal_stream(stream)
        item = _shared_form(self.dtype)
        shape = self.shape + item.shape
        tensor = _native.export_tensor(
            self._native, shape, item.base.kind, item.base.itemsize, device[1]
        )
        return tensor.__dlpack__(max_version=max_version)


def _shared_form(element: Dtype) -> Dtype:
    return np.dtype((np.uint8, (element.itemsize,))) if element.base.names else element


def is_cuda_tensor(value: Any) -> bool:
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return False
    return value.__dlpack_device__()[0] in (_DLPACK_CUDA, _DLPACK_CUDA_MANAGED)


def on_device(queue: Queue, value: Any, element: Dtype) -> Buffer | None:
    """A buffer or a CUDA tensor as a buffer of `element`; None for anything else."""
    if not isinstance(value, Buffer):
        return wrap(queue, value, element) if is_cuda_tensor(value) else None
    if not holds(value.dtype, element):
        raise Unsuitable(
            f"needs a buffer of {describe(element)}, but was given one of {describe(value.dtype)}",
            "make the buffer with dtype=kernel.dtype(name), which has the device's layout",
        )
    return value


def wrap(queue: Queue, value: Any, element: Dtype | None) -> Buffer:
    """A buffer over a CUDA tensor's own memory, which it keeps alive."""
    ordinal = value.__dlpack_device__()[1]
    if (device := queue.native.device.id) != f"cuda:{ordinal}":
        raise Unsuitable(
            f"was given a tensor on cuda:{ordinal}, but the context is on {device}",
            f"use jtg.Context(device='cuda:{ordinal}')",
            "buffer-of-other-context",
        )
    try:
        tensor = _native.Tensor(capsule_of(value, stream=LEGACY_DEFAULT_STREAM))
    except (BufferError, RuntimeError, ValueError) as error:
        raise Unsuitable(f"cannot share its memory: {error}") from error
    if not tensor.contiguous:
        raise not_contiguous("is used in place")
    if not tensor.dtype:
        raise Unsuitable(f"was given {getattr(value, 'dtype', 'a dtype')}, which Java lacks")

    given, shape = np.dtype(tensor.dtype), tuple(tensor.shape)
    element = given if element is None else element
    item = _shared_form(element)
    rank = len(shape) - item.ndim
    if not holds(given, item.base) or rank < 0 or shape[rank:] != item.shape:
        lanes = f" with shape (..., {', '.join(map(str, item.shape))})" if item.shape else ""
        raise Unsuitable(
            f"needs a tensor of {item.base}{lanes}, but was given {given} with shape {shape}"
        )
    try:
        native = queue.native.wrap(element_type(element), tensor, math.prod(shape[:rank]))
    except InvocationError as error:
        raise Unsuitable(
            f"cannot share its memory: {error.summary}", error.help, error.blocker
        ) from None
    streams = stream_sources_of(value, ordinal)
    return Buffer(queue, native, shape[:rank], element, streams, tensor.writable)
