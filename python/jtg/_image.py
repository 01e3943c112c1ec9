"""Images and samplers."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from jtg import _native
from jtg._dtypes import Array, Dtype, describe
from jtg._errors import InvocationError, Unsuitable, naming
from jtg._host import HostArray, as_array

_CHANNEL_TYPES: dict[str, Dtype] = {
    "float": np.dtype(np.float32),
    "int": np.dtype(np.int32),
    "uint": np.dtype(np.uint32),
    "unorm8": np.dtype(np.uint8),
}


@dataclass(frozen=True)
class Sampler:
    """How an image is read. With `normalized`, float coordinates run from 0 to 1."""

    filter: Literal["nearest", "linear"] = "nearest"
    addressing: Literal["none", "clamp-to-edge", "clamp", "repeat", "mirrored-repeat"] = (
        "clamp-to-edge"
    )
    normalized: bool = False

    def __post_init__(self) -> None:
        self._native()

    def _native(self) -> _native.Sampler:
        scale = ",normalized" if self.normalized else ""
        return _native.Sampler.parse(f"{self.filter},{self.addressing}{scale}")


def shape_of(array: Array, kind: str) -> _native.ImageShape:
    """The image that an array holds."""
    names = [name for name, dtype in _CHANNEL_TYPES.items() if array.dtype == dtype]
    if not names:
        raise Unsuitable(
            "needs an image of float32, int32, uint32 or uint8, "
            f"but was given {describe(array.dtype)}",
            "nothing is converted; use astype",
        )
    try:
        return _native.ImageShape.of_array(kind, names[0], array.shape)
    except InvocationError as error:
        raise Unsuitable(f"is no image: {error.summary}", error.help, error.blocker) from None


def dtype_of_channels(shape: _native.ImageShape) -> Dtype:
    return _CHANNEL_TYPES[shape.format.partition("-")[2]]


class Image:
    """An image that stays on the device. It comes from a `Context`."""

    kind: str
    format: str
    sizes: tuple[int, ...]
    """The width first. An array has them in reverse, and then the channels."""
    dtype: Dtype

    def __init__(self, context: _native.Context, shape: _native.ImageShape) -> None:
        self._native, self._shape = context.create_image(shape), shape
        self.kind, self.format, self.sizes = shape.kind, shape.format, tuple(shape.sizes)
        self.dtype = dtype_of_channels(shape)

    def __repr__(self) -> str:
        return f"<jtg.Image: a {self._shape}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def write(self, values: Any, level: int = 0) -> None:
        """Replaces the texels of a mip level."""
        wanted = tuple(self._shape.array_shape(level))
        with naming("the image"):
            array = as_array(values)
            if wanted not in (array.shape, (*array.shape, 1)):
                raise Unsuitable(
                    f"needs shape {wanted}, but was given {array.shape}",
                    blocker="image-data-mismatch",
                )
            host = HostArray(array, self.dtype, written=False)
        host.copy_in()
        self._native.write(host.native, level)

    def read(self, level: int = 0) -> Array:
        """Waits, and copies a mip level to a new array."""
        array = np.empty(self._shape.array_shape(level), self.dtype)
        self._native.read(HostArray(array, self.dtype, written=True).native, level)
        return array

    def close(self) -> None:
        """Refuses further use, and frees the memory once no launch has it."""
        self._native.close()
