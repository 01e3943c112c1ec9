"""From Python values to the bytes of scalars, vectors and structs."""

import math
import numbers
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from jtg._dtypes import BFLOAT16, Array, Dtype, describe, unpadded_shape
from jtg._errors import Unsuitable


def _mismatch(value: object, wanted: str, place: str) -> Unsuitable:
    where = f" for {place.removeprefix('.')}" if place else ""
    return Unsuitable(f"needs {wanted}{where}, but was given {type(value).__name__} {value!r:.60}")


def pack_scalar(value: Any, dtype: Dtype, place: str = "") -> bytes:
    """A float is rounded, as in Java's cast. Nothing else may change its value."""
    number = value[()] if isinstance(value, np.ndarray) else value
    if dtype.char == "H" and isinstance(value, str) and len(value) == 1:
        number = ord(value)
    if isinstance(number, bool | np.bool_):
        suits = dtype.kind == "b"
    elif dtype.kind == "f" or dtype == BFLOAT16:
        suits = isinstance(number, numbers.Real | BFLOAT16.type)
    else:
        suits = dtype.kind != "b" and isinstance(number, numbers.Integral)
    if not suits:
        raise _mismatch(value, str(dtype), place)
    try:
        if dtype == BFLOAT16:
            return _pack_bfloat16(float(number))
        return struct.pack("=q" if dtype == np.int64 else "=" + dtype.char, number)
    except (struct.error, OverflowError):
        raise _mismatch(value, f"a value in the range of {dtype}", place) from None


def _pack_bfloat16(number: float) -> bytes:
    """ml_dtypes would round twice, by way of float32, and would overflow in silence."""
    if math.isfinite(number):
        # It has 8 significant bits, and its least number is 2 ** -133.
        last = max(math.frexp(number)[1] - 8, -133)
        number = math.copysign(math.ldexp(round(math.ldexp(number, -last)), last), number)
    # '<' refuses what is too large. The upper half of the float comes last.
    return struct.pack("<f", number)[2:]


def pack_record(value: Any, dtype: Dtype) -> Array:
    """An array of one vector or struct."""
    record = np.zeros(1, dtype)
    _fill(record[0, ...], value, dtype.base, unpadded_shape(dtype), "")
    return record


def _fill(target: Array, value: Any, item: Dtype, shape: tuple[int, ...], place: str) -> None:
    if shape:
        is_list = isinstance(value, Sequence) or np.ndim(value) > 0
        if not is_list or len(value) not in (shape[0], len(target)):
            raise _mismatch(value, f"a sequence of {shape[0]}", place)
        for i in range(shape[0]):
            _fill(target[i, ...], value[i], item, shape[1:], f"{place}[{i}]")
    elif item.names:
        fields = _fields_of(value)
        if fields.keys() != set(item.names):
            raise _mismatch(value, f"the fields {describe(item)}", place)
        for name in item.names:
            field = item[name]
            _fill(target[name], fields[name], field.base, unpadded_shape(field), f"{place}.{name}")
    else:
        target[...] = np.frombuffer(pack_scalar(value, item, place), item)[0]


def _fields_of(value: Any) -> Mapping[str, Any]:
    if isinstance(value, np.void | np.ndarray) and value.ndim == 0:
        return {name: value[name] for name in value.dtype.names or ()}
    return value if isinstance(value, Mapping) else {}
