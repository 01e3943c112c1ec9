"""Runs Java methods as GPU kernels, on NumPy arrays and on PyTorch and CuPy tensors.

kernels = jtg.compile("Saxpy.java")  # or jtg.load("saxpy.jtgb")
kernels.saxpy(2.0, x, y)
"""

from jtg import _exit, _native  # noqa: F401 (the first registers a handler)
from jtg._arguments import LocalArray, Parameter
from jtg._buffer import Buffer
from jtg._bundle import Bundle, default_context, load
from jtg._compile import JAR, compile
from jtg._context import Context
from jtg._errors import (
    BackendError,
    BundleError,
    CapabilityError,
    CompileError,
    CompileWarning,
    DeviceError,
    DriverCompileError,
    Error,
    ExecutionError,
    ExtensionError,
    Frame,
    InvocationError,
    KernelFault,
    OptionsError,
    VariantError,
)
from jtg._image import Image, Sampler
from jtg._kernel import Kernel, Launch
from jtg._native import Device, Event, Measurement
from jtg._options import BackendPolicy, DeviceMatch, Options, Receipt, WorkloadHints
from jtg._queue import Recording
from jtg._selection import Selection, devices, explain, load_plugin

__version__ = _native.version
__all__ = [
    "JAR",
    "BackendError",
    "BackendPolicy",
    "Buffer",
    "Bundle",
    "BundleError",
    "CapabilityError",
    "CompileError",
    "CompileWarning",
    "Context",
    "Device",
    "DeviceError",
    "DeviceMatch",
    "DriverCompileError",
    "Error",
    "Event",
    "ExecutionError",
    "ExtensionError",
    "Frame",
    "Image",
    "InvocationError",
    "Kernel",
    "KernelFault",
    "Launch",
    "LocalArray",
    "Measurement",
    "Options",
    "OptionsError",
    "Parameter",
    "Receipt",
    "Recording",
    "Sampler",
    "Selection",
    "VariantError",
    "WorkloadHints",
    "compile",
    "default_context",
    "devices",
    "explain",
    "load",
    "load_plugin",
]

# Tracebacks and pickles then name `jtg.KernelFault`, and not where it happens to be defined.
for _name in __all__:
    if isinstance(_value := globals()[_name], type) and issubclass(_value, BaseException):
        _value.__module__ = __name__
