"""An open device."""

import math
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np
from numpy.typing import DTypeLike

from jtg import _native
from jtg._arguments import Size, sizes_of
from jtg._buffer import Buffer, is_cuda_tensor, wrap
from jtg._bundle_data import BundleData, native_bundle
from jtg._dtypes import Array, Dtype, element_type
from jtg._errors import Unsuitable, naming, refusal
from jtg._host import HostArray, as_array
from jtg._image import Image, shape_of
from jtg._kernel import Kernel
from jtg._options import Options, native_options
from jtg._queue import Queue, Recording
from jtg._selection import Selection


def _layout(shape: Size, dtype: DTypeLike) -> tuple[tuple[int, ...], Dtype, _native.ElementType]:
    sizes, element = sizes_of(shape, "the shape", "array-too-long"), np.dtype(dtype)
    if math.prod(sizes) >= 2**63:
        raise refusal("array-too-long", f"the shape {sizes} is out of range")
    with naming("the array"):
        return sizes, element, element_type(element)


class Context:
    """An open device with one in-order queue. Any thread may use it."""

    def __init__(
        self, bundle: BundleData | None = None, name: str = "", /, **options: Unpack[Options]
    ) -> None:
        """Opens the best device that matches and, given a bundle, can run its kernel `name`."""
        chosen = native_options(options)
        self._native = (
            _native.Context.open(chosen, native_bundle(bundle), name)
            if bundle is not None
            else _native.Context.open(chosen)
        )
        self._queue = Queue(self._native)

    def __repr__(self) -> str:
        return f"<jtg.Context on {self.device.id} ({self.device.name})>"

    @property
    def device(self) -> _native.Device:
        return self._native.device

    @property
    def selection(self) -> Selection:
        """Why it has this device."""
        return Selection(self._native.selection())

    def load(self, bundle: BundleData, name: str = "") -> Kernel:
        """Loads `method`, `Class.method`, `pkg.Class.method`, a fallback group, or the only one."""
        return Kernel(self._queue, self._native.load(native_bundle(bundle), name))

    def zeros(self, shape: Size, dtype: DTypeLike) -> Buffer:
        """A new buffer. For vectors and structs, `Kernel.dtype` gives the dtype."""
        sizes, element, native = _layout(shape, dtype)
        return Buffer(self._queue, self._native.allocate(native, math.prod(sizes)), sizes, element)

    def upload(self, values: Any, dtype: DTypeLike | None = None) -> Buffer:
        """A new buffer with a copy of an array. `dtype` lays out vectors and structs."""
        with naming("'values'"):
            array = as_array(values)
            element = array.dtype if dtype is None else np.dtype(dtype)
            host = HostArray(array, element, written=False)
        host.copy_in()
        return Buffer(self._queue, self._native.upload(host.native), host.shape, element)

    def create_image(self, sizes: Size, format: str, kind: str = "2d") -> Image:
        """A new image of zeros. The sizes start with the width; a format is like `rgba-unorm8`."""
        extent = sizes_of(sizes, "the sizes", "image-size-invalid")
        return Image(self._native, _native.ImageShape(kind, format, extent))

    def upload_image(self, values: Any, kind: str = "2d") -> Image:
        """A new image with a copy of an array, such as one of height x width x channels."""
        with naming("'values'"):
            array = as_array(values)
            image = Image(self._native, shape_of(array, kind))
        image.write(array)
        return image

    def wrap(self, tensor: Any, dtype: DTypeLike | None = None) -> Buffer:
        """A buffer over the memory of a CUDA tensor that has DLPack. Nothing is copied."""
        with naming("wrap"):
            if not is_cuda_tensor(tensor):
                raise Unsuitable(
                    f"needs a CUDA tensor, but was given {type(tensor).__name__} on the host",
                    "use upload",
                )
            return wrap(self._queue, tensor, None if dtype is None else np.dtype(dtype))

    def pinned(self, shape: Size, dtype: DTypeLike) -> Array:
        """A NumPy array of zeros, in host memory that the device copies at full speed."""
        sizes, element, native = _layout(shape, dtype)
        return np.ndarray(sizes, element, self._native.allocate_pinned(native, math.prod(sizes)))

    def trim(self) -> None:
        """Gives the driver the memory that is kept for reuse."""
        self._native.trim()

    def wait(self) -> None:
        """Waits for all queued work, and raises its first fault."""
        self._native.wait()

    def mark(self) -> _native.Event:
        """An event that is done when the work queued so far is."""
        return self._native.mark()

    def record(self, work: Callable[[], Any]) -> Recording:
        """Calls `work`, and keeps what it submits for replay rather than running it."""
        return self._queue.record(work)

    def time(self, work: Callable[[], Any]) -> float:
        """Calls `work`, waits, and gives the seconds that what it queued took on the device."""
        return self._native.time(work)
