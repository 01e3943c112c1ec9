"""The exceptions. Each of the runtime's error codes has a class."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from jtg import _native


class Error(Exception):
    """Any failure of jtg. Its text is the whole report."""

    code: str = ""
    """The stable code of the kind, such as `JTG-RUNTIME-INVOKE-001`."""
    blocker: str = ""
    """The stable name of the cause, such as `argument-type-mismatch`."""
    summary: str = ""
    help: str = ""
    cause: str = ""
    """The driver's own error or build log."""
    phase: str | None = None
    """The stage that failed, such as `PREPARE`."""
    context: dict[str, str]
    """Such as the kernel and the device."""

    def __init__(self, report: str, **details: Any) -> None:
        super().__init__(report)
        self.context = {}
        vars(self).update(details)


class CompileError(Error):
    """`jtg.compile` failed. The text has the compiler's messages, with their Java lines."""


class CompileWarning(UserWarning):
    """What the compiler said of a kernel that it accepted."""


class BundleError(Error):
    """The bundle is missing, damaged or too new."""


class OptionsError(Error, ValueError):
    """An option or environment variable is wrong."""


class BackendError(Error):
    """A driver is missing or does not start."""


class DeviceError(Error):
    """No device matches."""


class CapabilityError(Error):
    """The device cannot run this kernel or launch."""


class DriverCompileError(Error):
    """The driver refused the kernel's module."""


class VariantError(Error):
    """No variant of a fallback group suits the device."""


class ExtensionError(Error):
    """A plug-in or policy failed."""


class InvocationError(Error, TypeError, ValueError):
    """The arguments or the grid are wrong."""


class ExecutionError(Error):
    """The launch failed."""


class Frame(NamedTuple):
    """A place in the kernel's source."""

    file: str
    line: int
    method: str


class KernelFault(ExecutionError):
    """A check failed in the kernel. `blocker` is its kind, such as `index-out-of-bounds`."""

    frames: list[Frame]
    """The failing line, then its callers."""
    work_item: tuple[int, int, int]
    detail: str
    """The array's name, the exception's class or the assertion's message."""
    index: int
    length: int


_CLASSES: dict[str, type[Error]] = {
    "BUNDLE": BundleError,
    "OPTIONS": OptionsError,
    "BACKEND": BackendError,
    "DEVICE": DeviceError,
    "CAPABILITY": CapabilityError,
    "COMPILE": DriverCompileError,
    "INVOKE": InvocationError,
    "EXECUTE": ExecutionError,
    "VARIANT": VariantError,
    "EXTENSION": ExtensionError,
}


def translate(report: str, details: dict[str, Any]) -> Error:
    """The native module calls this with each `jtg::Error`."""
    if "frames" in details:
        details["frames"] = [Frame(*frame) for frame in details["frames"]]
        return KernelFault(report, **details)
    return _CLASSES.get(details["code"].split("-")[2], Error)(report, **details)


class Unsuitable(Exception):
    """What is wrong with a value, for the caller that knows the value's name to report."""

    def __init__(self, problem: str, help: str = "", blocker: str = "argument-type-mismatch"):
        self.problem, self.help, self.blocker = problem, help, blocker

    def as_error(self, subject: str) -> Error:
        return refusal(self.blocker, f"{subject} {self.problem}", self.help)


def refusal(blocker: str, summary: str, help: str = "") -> Error:
    """An `InvocationError` in the runtime's own form."""
    error: Error = _native.invocation_error(blocker, summary, help)
    return error


@contextmanager
def naming(subject: str) -> Iterator[None]:
    try:
        yield
    except Unsuitable as problem:
        raise problem.as_error(subject) from problem.__cause__
