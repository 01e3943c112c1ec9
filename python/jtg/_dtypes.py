"""The NumPy dtypes that stand for a kernel's types."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from jtg import _native
from jtg._errors import Unsuitable

Dtype: TypeAlias = np.dtype[Any]
Array: TypeAlias = NDArray[Any]

BFLOAT16: Dtype = np.dtype(ml_dtypes.bfloat16)

_SCALARS: dict[_native.ScalarType, Dtype] = {
    _native.ScalarType.BOOLEAN: np.dtype(np.bool_),
    _native.ScalarType.BYTE: np.dtype(np.int8),
    _native.ScalarType.SHORT: np.dtype(np.int16),
    _native.ScalarType.CHAR: np.dtype(np.uint16),
    _native.ScalarType.INT: np.dtype(np.int32),
    _native.ScalarType.LONG: np.dtype(np.int64),
    _native.ScalarType.FLOAT: np.dtype(np.float32),
    _native.ScalarType.DOUBLE: np.dtype(np.float64),
    _native.ScalarType.FLOAT16: np.dtype(np.float16),
    _native.ScalarType.BFLOAT16: BFLOAT16,
}


def dtype_of(parameter: _native.Parameter) -> Dtype:
    """A value or an array's element, laid out as on the device."""
    return _dtype_of(parameter.layout) if parameter.layout else _SCALARS[parameter.type]


def _dtype_of(layout: _native.Layout, is_field: bool = False) -> Dtype:
    if layout.kind == _native.LayoutKind.SCALAR:
        return _SCALARS[layout.type]
    members = layout.members
    if layout.kind == _native.LayoutKind.STRUCT:
        return np.dtype(
            {
                "names": [member.name for member in members],
                "formats": [_dtype_of(member, is_field=True) for member in members],
                "offsets": [member.offset for member in members],
                "itemsize": layout.size,
            }
        )
    item = _dtype_of(members[0])
    if layout.kind == _native.LayoutKind.ARRAY:
        lanes = (layout.count, *unpadded_shape(item))[-1]
        return np.dtype((item.base, (layout.count, *item.shape)), metadata={"lanes": lanes})
    # A vector of 3 takes the room of 4. A struct's offsets skip the fourth; an array must hold it.
    room = layout.count if is_field else layout.size // item.itemsize
    return np.dtype((item, (room,)), metadata={"lanes": layout.count})


def unpadded_shape(dtype: Dtype) -> tuple[int, ...]:
    """The shape of one element, without a vector's spare lane."""
    lanes = dtype.metadata.get("lanes") if dtype.metadata else None
    return (*dtype.shape[:-1], lanes) if lanes else dtype.shape


def holds(given: Dtype, wanted: Dtype) -> bool:
    """Whether the bytes can be used as they are. Java's signed types also carry unsigned data."""
    return given == wanted or (
        given.kind == "u"
        and wanted.kind == "i"
        and given.isnative
        and given.itemsize == wanted.itemsize
    )


def element_type(dtype: Dtype) -> _native.ElementType:
    if dtype.hasobject:
        raise Unsuitable(f"has dtype {dtype}, which holds Python objects")
    if dtype.names or dtype.shape:
        return _native.ElementType.record(dtype.itemsize)
    # Backwards, so that uint16 is a char before it is a short.
    for scalar, wanted in reversed(_SCALARS.items()):
        if holds(dtype, wanted):
            return _native.ElementType(scalar)
    raise Unsuitable(f"has dtype {dtype}, which is none of Java's types")


def describe(dtype: Dtype) -> str:
    """`float32`, `float32 x 4` or `{id: int32, mass: float32}`."""
    if dtype.shape:
        return " x ".join([describe(dtype.base), *map(str, unpadded_shape(dtype))])
    if dtype.names:
        return "{" + ", ".join(f"{name}: {describe(dtype[name])}" for name in dtype.names) + "}"
    return str(dtype)


def has_same_fields(given: Dtype, wanted: Dtype) -> bool:
    """Whether they differ only in padding and in the order of fields."""
    if given.shape not in (wanted.shape, unpadded_shape(wanted)):
        return False
    given, wanted = given.base, wanted.base
    if not wanted.names:
        return holds(given, wanted)
    return set(given.names or ()) == set(wanted.names) and all(
        has_same_fields(given[name], wanted[name]) for name in wanted.names
    )


def scalars_of(array: Array, element: Dtype) -> Iterator[Array]:
    """Views that cover each scalar of `array`, in an order that depends only on `element`."""
    if element.shape:
        array = array[..., : unpadded_shape(element)[-1]]
    struct = element.base
    if not struct.names:
        yield array.view(struct)
    for name in struct.names or ():
        yield from scalars_of(array[name], struct[name])
