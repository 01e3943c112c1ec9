"""Arrays in the host's memory."""

from typing import Any

import numpy as np

from jtg import _native
from jtg._dtypes import (
    BFLOAT16,
    Array,
    Dtype,
    describe,
    element_type,
    has_same_fields,
    holds,
    scalars_of,
    unpadded_shape,
)
from jtg._errors import Unsuitable


def as_array(value: Any) -> Array:
    """A view of the memory of a NumPy array, a DLPack tensor on the CPU, or a bytes-like object."""
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    try:
        if hasattr(value, "__dlpack__"):
            return _from_dlpack(value)
        if not isinstance(value, np.generic):
            return np.asarray(memoryview(value))
    except (BufferError, RuntimeError, ValueError) as error:
        raise Unsuitable(f"cannot share its memory: {error}") from error
    except TypeError:
        pass
    raise Unsuitable(
        f"needs an array, but was given {type(value).__name__}",
        "make one with numpy.array(values, dtype)",
    )


def capsule_of(value: Any, **options: Any) -> Any:
    try:
        return value.__dlpack__(**options, max_version=(1, 0))
    except TypeError:
        # The protocol's way to find a producer from before version 1.
        return value.__dlpack__(**options)


def _from_dlpack(value: Any) -> Array:
    try:
        return np.from_dlpack(value)
    except (BufferError, RuntimeError):
        # NumPy takes no bfloat16 through DLPack, so those come as their bits.
        capsule = capsule_of(value)
        is_versioned = "dltensor_versioned" in repr(capsule)
        if (bits := _native.Tensor(capsule).bfloat16_bits()) is None:
            raise
    array = np.asarray(bits).view(BFLOAT16)
    if not is_versioned:
        # It cannot say that it is immutable, as JAX's arrays are. NumPy is as careful.
        array.flags.writeable = False
    return array


def wrong_dtype(given: Dtype, shape: tuple[int, ...], element: Dtype) -> Unsuitable:
    if not element.shape:
        name = f"{element.type.__module__}.{element}"
        return Unsuitable(
            f"needs an array of {describe(element)}, but was given {describe(given)}",
            "" if element.names else f"nothing is converted; use astype({name})",
        )
    lanes = ", ".join(map(str, unpadded_shape(element)))
    return Unsuitable(
        f"needs an array of {describe(element.base)} with shape (..., {lanes}), "
        f"but was given {describe(given)} with shape {shape}"
    )


def not_contiguous(reason: str) -> Unsuitable:
    return Unsuitable(
        f"{reason}, but was given an array that is not contiguous",
        "pass a copy in row order, as numpy.ascontiguousarray makes",
        "argument-not-contiguous",
    )


class HostArray:
    """The caller's array as the runtime takes it: itself, or a copy in the device's layout."""

    def __init__(self, array: Array, element: Dtype, written: bool) -> None:
        rank = max(array.ndim - element.ndim, 0)
        self.shape, lanes = array.shape[:rank], array.shape[rank:]
        if lanes not in (element.shape, unpadded_shape(element)) or not has_same_fields(
            array.dtype, element.base
        ):
            raise wrong_dtype(array.dtype, array.shape, element)
        if written and not array.flags.c_contiguous:
            raise not_contiguous("is written")
        if written and not array.flags.writeable:
            raise Unsuitable(
                "is written, but was given a read-only array", blocker="argument-not-writable"
            )

        self.array, self.element, self.written = array, element, written
        self.is_copy = not (
            array.flags.c_contiguous
            and array.flags.aligned
            and lanes == element.shape
            and holds(array.dtype, element.base)
        )
        memory = np.zeros(self.shape, element) if self.is_copy else array
        self.native = _native.HostArray(element_type(element), memory)
        self._parts = (
            list(zip(scalars_of(array, element), scalars_of(memory, element), strict=True))
            if self.is_copy
            else []
        )

    def copy_in(self) -> None:
        for original, copy in self._parts:
            copy[...] = original

    def copy_out(self) -> None:
        if self.written:
            for original, copy in self._parts:
                original[...] = copy
