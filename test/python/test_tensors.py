"""PyTorch and CuPy on a GPU. Each test of order stalls a stream, so that none passes by luck."""

import numpy as np
import pytest

import jtg

pytestmark = pytest.mark.skipif(not jtg.devices("cuda"), reason="there is no CUDA device")
STALL = 3_000_000


class Torch:
    def __init__(self):
        self.module = torch = pytest.importorskip("torch")
        self.side_stream = lambda: torch.cuda.stream(torch.cuda.Stream())
        self.zeros = lambda n: torch.zeros(n, dtype=torch.int32, device="cuda")
        self.address = torch.Tensor.data_ptr
        self.stall = lambda: torch.cuda._sleep(50 * STALL)
        self.synchronize = torch.cuda.synchronize


class CuPy:
    def __init__(self):
        self.module = cupy = pytest.importorskip("cupy")
        self.side_stream = lambda: cupy.cuda.Stream(non_blocking=True)
        self.zeros = lambda n: cupy.zeros(n, cupy.int32)
        self.address = lambda tensor: tensor.data.ptr
        spin = cupy.RawKernel(
            'extern "C" __global__ void spin(long long n) {'
            "  for (long long start = clock64(); clock64() - start < n;); }",
            "spin",
        )
        self.stall = lambda: spin((1,), (1,), (50 * STALL,))
        self.synchronize = cupy.cuda.Device().synchronize


@pytest.fixture(scope="module", params=[Torch, CuPy])
def library(request):
    library = request.param()
    # The first use of a kernel loads it, which may synchronize the device.
    warm = library.zeros(4)
    warm += 1
    warm *= 2
    library.stall()
    library.synchronize()
    return library


def test_a_call_works_in_place(bundle, library):
    data = library.zeros(6)
    bundle.number(data[2:], global_size=(2, 2))
    assert data.tolist() == [0, 0, 0, 1, 100, 101]
    again = library.module.from_dlpack(jtg.default_context().wrap(data))
    assert library.address(again) == library.address(data)


def test_a_call_waits_for_a_side_stream(bundle, library):
    divide = bundle.divide
    with library.side_stream():
        data = library.zeros(4)
        divide(3, data)
        library.stall()
        data += 12
        divide(3, data)
        assert data.tolist() == [4] * 4


@pytest.mark.parametrize("recorded", [False, True])
def test_submit_goes_between_the_work_of_a_side_stream(bundle, library, recorded):
    with library.side_stream():
        data = library.zeros(4)
        launch = bundle.dawdle.prepare(STALL, data)
        work = jtg.default_context().record(launch.submit) if recorded else launch
        work.run()
        for _ in range(2):
            library.stall()
            data *= 10
            work.submit()
            data *= 2
        assert data.tolist() == [((1 * 10 + 1) * 2 * 10 + 1) * 2] * 4


def test_a_buffer_is_ready_for_the_stream_that_takes_it(bundle, library):
    buffer = jtg.default_context().zeros(4, np.int32)
    launch = bundle.dawdle.prepare(STALL, buffer)
    with library.side_stream():
        launch.submit()
        data = library.module.from_dlpack(buffer)
        data *= 2
        assert data.tolist() == [2] * 4


def test_what_torch_cannot_share_names_the_parameter(bundle, refused):
    torch = pytest.importorskip("torch")
    y = torch.zeros(4, device="cuda")
    for x in (y.bfloat16(), y.double(), y.clone().requires_grad_()):
        with refused("parameter 'x'"):
            bundle.saxpy(1, x, y)
    with refused("parameter 'y' is used in place", "argument-not-contiguous"):
        bundle.saxpy(1, y[:2], y[::2])


def test_torch_shares_halves(bundle):
    torch = pytest.importorskip("torch")
    for device in ("cpu", "cuda"):
        half = torch.tensor([1.5, -2], dtype=torch.float16, device=device)
        brain = torch.tensor([3, 0.25], dtype=torch.bfloat16, device=device)
        bundle.swapHalves(half, brain)
        assert (half.tolist(), brain.tolist()) == ([3, 0.25], [1.5, -2])
    again = torch.from_dlpack(jtg.default_context().wrap(brain))
    assert (again.dtype, again.data_ptr()) == (torch.bfloat16, brain.data_ptr())


def test_torch_on_the_host(bundle):
    torch = pytest.importorskip("torch")
    y = torch.ones(2)
    bundle.saxpy(2, torch.ones(2).pin_memory(), y)
    assert y.tolist() == [3, 3]
