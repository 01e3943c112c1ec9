"""A context's queue, and its order with the CUDA streams of other libraries."""

import functools
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from jtg import _native
from jtg._dtypes import describe, dtype_of
from jtg._errors import Unsuitable, naming, refusal
from jtg._values import pack_scalar

Result = TypeVar("Result")
Stream: TypeAlias = Any
"""A stream of PyTorch or CuPy, or a `CUstream` as an int."""
StreamSources: TypeAlias = frozenset[Callable[[], int]]
"""For each library whose memory is in use, what gives its current stream."""

LEGACY_DEFAULT_STREAM = 1
"""CUDA's name, and DLPack's, for the stream that is jtg's queue."""

_COMPILER = [str(path) for path in Path(__file__).parent.glob("bin/jtg-compile")]
"""What fuses a recording's launches, unless the package was built without it."""


def handle_of(stream: Stream) -> int:
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if not isinstance(handle, int) or handle < 0:
        raise refusal("argument-type-mismatch", f"{stream!r:.60} is not a CUDA stream")
    return handle


def stream_sources_of(tensor: object, device: int) -> StreamSources:
    """DLPack orders a tensor's import only, so later launches ask its library for the stream."""
    if (torch := sys.modules.get("torch")) and isinstance(tensor, torch.Tensor):
        return _sources(torch.cuda.current_stream, device)
    if (cupy := sys.modules.get("cupy")) and isinstance(tensor, cupy.ndarray):
        return _sources(cupy.cuda.get_current_stream, device)
    return frozenset()


@functools.cache
def _sources(current_stream: Callable[[int], Stream], device: int) -> StreamSources:
    return frozenset([lambda: handle_of(current_stream(device))])


class _ThreadState(threading.local):
    recorded: set[Callable[[], int]] | None = None


class Queue:
    def __init__(self, native: _native.Context) -> None:
        self.native = native
        self._thread = _ThreadState()

    def in_order(
        self, action: Callable[[], Result], sources: StreamSources, stream: Stream = None
    ) -> Result:
        """Queues `action` after what the streams hold now, and before what they are given next."""
        if (recorded := self._thread.recorded) is not None:
            recorded.update(sources if stream is None else [lambda: handle_of(stream)])
            return action()
        handles = [source() for source in sources] if stream is None else [handle_of(stream)]
        others = [handle for handle in handles if handle > LEGACY_DEFAULT_STREAM]
        for handle in others:
            self.native.wait_for_stream(handle)
        result = action()
        for handle in others:
            self.native.signal_stream(handle)
        return result

    def record(self, work: Callable[[], Any]) -> "Recording":
        """Streams are not recorded: each replay is ordered with those that are current then."""
        outer = self._thread.recorded
        sources: set[Callable[[], int]] = set()
        self._thread.recorded = sources
        try:
            return Recording(self, self.native.record(work, _COMPILER), frozenset(sources))
        finally:
            self._thread.recorded = outer


class Recording:
    """Launches and copies that are queued again with one call."""

    def __init__(self, queue: Queue, native: _native.Recording, streams: StreamSources) -> None:
        self._queue, self._native, self._streams = queue, native, streams

    def set(self, /, **scalars: Any) -> None:
        """From the next replay on, each launch with a scalar of such a name gets that value."""
        # All are checked first, so that a refusal changes none.
        packed = {name: self._pack(name, value) for name, value in scalars.items()}
        for name, scalar in packed.items():
            self._native.set(name, scalar)

    def _pack(self, name: str, value: Any) -> _native.Scalar:
        types = {dtype_of(each): each.type for each in self._native.parameters_named(name)}
        if not types:
            raise refusal(
                "parameter-not-found",
                f"no launch of the recording has a scalar parameter '{name}'",
                "only numbers and booleans can change between replays",
            )
        with naming(f"parameter '{name}'"):
            if len(types) > 1:
                raise Unsuitable(
                    f"is {' and '.join(map(describe, types))} in different launches",
                    "give the parameters different names",
                )
            [(dtype, scalar_type)] = types.items()
            return _native.Scalar(scalar_type, pack_scalar(value, dtype))

    @property
    def kernel_count(self) -> int:
        """How many kernels a replay runs. Neighbouring launches may have been fused."""
        return self._native.count_kernels()

    def submit(self, stream: Stream = None) -> None:
        """Queues them, ordered with other streams as for `Launch.submit`."""
        self._queue.in_order(self._native.submit, self._streams, stream)

    def run(self) -> None:
        """Queues them and waits."""
        self._queue.in_order(self._native.run, self._streams)
