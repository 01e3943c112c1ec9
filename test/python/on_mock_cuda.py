"""DLPack without a GPU. The mock driver's memory is the host's, and its kernels do nothing."""

import ctypes
import sys
import types
import weakref

import numpy as np
import pytest
from dlpack import BFLOAT, FLOAT, UINT, Retyped, header_of
from ml_dtypes import bfloat16

import jtg

CPU, CUDA = 1, 2


def relabel(capsule, device_type):
    header_of(capsule).device_type = device_type
    return capsule


def device_zeros(length, dtype):
    """An array in memory that the driver knows as the device's."""
    address, size = ctypes.c_uint64(), length * np.dtype(dtype).itemsize
    assert not ctypes.CDLL("libcuda.so.1").cuMemAlloc_v2(
        ctypes.byref(address), ctypes.c_size_t(size)
    )
    ctypes.memset(address.value, 0, size)
    return np.frombuffer((ctypes.c_char * size).from_address(address.value), dtype)


class Tensor:
    """Passes an exporter's memory off as that of another kind of device."""

    def __init__(self, exporter, device=(CUDA, 0)):
        self.exporter, self.device = exporter, device

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, stream=None, max_version=None, **others):
        self.stream = stream
        return relabel(self.exporter.__dlpack__(max_version=max_version), self.device[0])


@pytest.fixture
def context():
    context = jtg.Context(backend="cuda")
    assert context.device.name == "Mock GPU"
    return context


def test_a_tensor_is_shared_and_kept_alive(context):
    values = device_zeros(6, np.int32)
    values[:] = range(6)
    tensor, alive = Tensor(values[2:].reshape(2, 2)), weakref.ref(values)
    buffer = context.wrap(tensor)
    assert tensor.stream == 1
    values[2] = 20
    del values, tensor
    buffer[1:].write(np.array([40, 50], np.int32))
    assert buffer.read().tolist() == [[20, 3], [40, 50]]
    buffer[:1].write(Tensor(alive()[:2]))
    assert alive().tolist() == [0, 1, 0, 1, 40, 50]
    del buffer
    assert alive() is None


def test_a_buffer_is_shared_and_kept_alive(context, bundle):
    buffer = context.upload(np.arange(8, dtype=np.float32).reshape(2, 4), bundle.shift.dtype("to"))
    view = np.from_dlpack(Tensor(buffer[1:], (CPU, 0)))
    view[0, 0] = -1
    assert buffer.read()[1, 0] == -1
    del buffer
    assert view.tolist() == [[-1, 5, 6, 7]]

    structs = context.zeros(3, bundle.push.dtype("all"))
    assert np.from_dlpack(Tensor(structs, (CPU, 0))).shape == (3, 64)
    assert context.wrap(Tensor(structs), structs.dtype).shape == (3,)
    with pytest.raises(BufferError, match="only a CUDA buffer"):
        np.from_dlpack(jtg.Context(backend="opencl").zeros(1, np.int8))


@pytest.mark.parametrize(("dtype", "code"), [(np.float16, FLOAT), (bfloat16, BFLOAT)])
def test_halves_are_shared_both_ways(context, dtype, code):
    bits = device_zeros(3, np.uint16)
    buffer = context.wrap(Tensor(Retyped(bits, code)))
    assert buffer.dtype == dtype
    buffer.write(np.array([1, -2, 0.5], dtype))
    assert bits.view(dtype).tolist() == [1, -2, 0.5]

    capsule = buffer.__dlpack__()
    header = header_of(capsule)
    assert (header.data, header.code, header.bits) == (bits.ctypes.data, code, 16)


def test_one_kind_of_half_is_not_taken_for_another(context, bundle, refused):
    swap, bits = context.load(bundle, "swapHalves"), device_zeros(4, np.uint16)
    half = Tensor(Retyped(bits[:2], FLOAT))
    swap(half, Tensor(Retyped(bits[2:], BFLOAT)))
    for code, name in [(FLOAT, "float16"), (UINT, "uint16")]:
        with refused(f"parameter 'brain' needs a tensor of bfloat16, but was given {name}"):
            swap(half, Tensor(Retyped(bits[2:], code)))


def test_a_wrong_tensor_names_the_parameter(context, bundle, refused):
    saxpy, good = context.load(bundle, "saxpy"), device_zeros(4, np.float32)
    frozen = np.broadcast_to(good, 4)
    saxpy(1, Tensor(frozen), Tensor(good))
    for y, message, blocker in [
        (Tensor(np.zeros(4)), "needs a tensor of float32", "argument-type-mismatch"),
        (Tensor(np.zeros(4, np.complex64)), "was given", "argument-type-mismatch"),
        (Tensor(np.zeros(4, object)), "cannot share its memory", "argument-type-mismatch"),
        (Tensor(good[::2]), "is used in place", "argument-not-contiguous"),
        (Tensor(frozen), "is written", "argument-not-writable"),
        (Tensor(good.copy()), "cannot share its memory", "address-not-on-device"),
        (Tensor(good, (CUDA, 1)), "was given a tensor on cuda:1", "buffer-of-other-context"),
    ]:
        with refused(f"parameter 'y' {message}", blocker):
            saxpy(1, Tensor(good), y)


def test_each_launch_takes_its_turn_in_the_current_stream(context, bundle, monkeypatch):
    current, calls = types.SimpleNamespace(cuda_stream=0), []
    cuda = types.SimpleNamespace(current_stream=lambda device: current)
    monkeypatch.setitem(sys.modules, "torch", types.SimpleNamespace(Tensor=Tensor, cuda=cuda))
    launch = context.load(bundle, "divide").prepare(1, Tensor(device_zeros(1, np.int32)))
    recording = context.record(launch.submit)
    context._queue.native = types.SimpleNamespace(
        wait_for_stream=lambda stream: calls.append(f"after {stream}"),
        signal_stream=lambda stream: calls.append(f"before {stream}"),
    )
    launch.submit()
    assert calls == []
    current.cuda_stream = 70
    launch.submit()
    launch.submit(stream=80)
    recording.submit()
    assert calls == ["after 70", "before 70", "after 80", "before 80", "after 70", "before 70"]
