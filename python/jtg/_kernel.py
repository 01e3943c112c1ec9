"""Kernels, and the launches that are prepared from them."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

from jtg import _native
from jtg._arguments import Arguments, Parameter, Size, grid_of, in_declared_order
from jtg._dtypes import Dtype
from jtg._errors import refusal
from jtg._queue import Queue, Result, Stream


class Kernel:
    """A kernel that a device's driver has accepted. Calling it runs it."""

    name: str
    """With its package and class."""
    parameters: tuple[Parameter, ...]

    def __init__(self, queue: Queue, native: _native.Kernel) -> None:
        self._queue, self._native = queue, native
        self.name = native.name
        self.parameters = tuple(map(Parameter, native.parameters))

    def __repr__(self) -> str:
        return f"<jtg.Kernel {self.name}({', '.join(map(repr, self.parameters))})>"

    def dtype(self, parameter: str) -> Dtype:
        """The dtype of a parameter's value or element, laid out as on the device."""
        for candidate in self.parameters:
            if candidate.name == parameter:
                return candidate.dtype
        raise refusal("parameter-not-found", f"{self.name} has no parameter {parameter!r}")

    def __call__(
        self,
        /,
        *values: Any,
        global_size: Size | None = None,
        local_size: Size | None = None,
        **named: Any,
    ) -> None:
        """Prepares a launch, and runs it once."""
        self.prepare(*values, global_size=global_size, local_size=local_size, **named).run()

    def prepare(
        self,
        /,
        *values: Any,
        global_size: Size | None = None,
        local_size: Size | None = None,
        **named: Any,
    ) -> "Launch":
        """Checks the arguments and picks the entry point.

        Without `global_size`, there is a work-item for each element of the arrays.
        """
        arguments = self._bind(values, named)
        native = self._native.prepare(grid_of(global_size, local_size), arguments.native)
        return Launch(self, native, arguments)

    def _bind(self, values: Sequence[Any], named: dict[str, Any]) -> Arguments:
        values = in_declared_order(self.name, self.parameters, values, named)
        return Arguments(self._queue, self.parameters, values)


class Launch:
    """A kernel with its grid and arguments, cheap to repeat. It keeps its arguments alive."""

    def __init__(self, kernel: Kernel, native: _native.Launch, arguments: Arguments) -> None:
        self._kernel, self._native, self._arguments = kernel, native, arguments
        self._queue = kernel._queue
        # The runtime must never point into arguments that `_arguments` has let go.
        self._lock = threading.RLock()

    @property
    def entry(self) -> str:
        """The entry point that runs, such as `fast`."""
        return self._native.entry()

    @property
    def group_size(self) -> tuple[int, ...]:
        """The shape of the entry point's groups on the device."""
        return tuple(self._native.group_size())

    def run(self) -> None:
        """Uploads the host arrays, runs, waits, and reads back those that the kernel writes."""
        with self._lock:
            self._with_arguments(self._native.run)
            for array in self._arguments.copies:
                array.copy_out()

    def measure(self, samples: int = 11) -> list[float]:
        """Seconds by the device's clock, shortest first. Host arrays stay as they are."""
        with self._lock:
            return self._with_arguments(lambda: self._native.measure(samples))

    def tune(self) -> _native.Measurement:
        """Finds the fastest entry point and group size, and keeps it for later processes too."""
        with self._lock:
            return self._with_arguments(self._native.tune)

    def _with_arguments(self, action: Callable[[], Result]) -> Result:
        for array in self._arguments.copies:
            array.copy_in()
        if streams := self._arguments.streams:
            return self._queue.in_order(action, streams)
        return action()

    def submit(self, stream: Stream = None) -> None:
        """Queues the kernel, whose arrays must all be on the device. The next wait reports a fault.

        It runs in order with `stream`, or else with the current stream of its tensors' libraries.
        """
        if stream is None and not self._arguments.streams:
            self._native.submit()
        else:
            self._queue.in_order(self._native.submit, self._arguments.streams, stream)

    def rebind(
        self,
        /,
        *values: Any,
        global_size: Size | None = None,
        local_size: Size | None = None,
        **named: Any,
    ) -> None:
        """Replaces the grid and all the arguments, and reuses the launch's device memory."""
        arguments = self._kernel._bind(values, named)
        with self._lock:
            self._native.rebind(grid_of(global_size, local_size), arguments.native)
            self._arguments = arguments
