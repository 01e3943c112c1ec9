"""float16 and bfloat16, as scalars, arrays and DLPack tensors on the host."""

import math
import weakref

import numpy as np
import pytest
from dlpack import BFLOAT, FLOAT, Retyped, Unversioned
from ml_dtypes import bfloat16

import jtg


@pytest.fixture(scope="module")
def cpu():
    return jtg.Context(backend="cpu")


@pytest.fixture(scope="module")
def swap(cpu, bundle):
    return cpu.load(bundle, "swapHalves")


@pytest.fixture(scope="module")
def bits_of(cpu, bundle):
    kernel = cpu.load(bundle, "halfBits")

    def run(a, b):
        out = np.zeros(2, np.uint16)
        kernel(a, b, out)
        return out.tolist()

    return run


def assert_same_bits(actual, expected):
    """Any NaN will do for another."""
    assert actual.dtype == expected.dtype
    is_nan = np.isnan(expected)
    np.testing.assert_array_equal(np.isnan(actual), is_nan)
    np.testing.assert_array_equal(actual.view("u2")[~is_nan], expected.view("u2")[~is_nan])


@pytest.mark.parametrize("on_device", [False, True])
def test_every_value_is_converted_as_numpy_does(load, context, on_device):
    bits = np.arange(1 << 16, dtype=np.uint16)
    half, brain = bits.view(np.float16).copy(), bits.view(bfloat16).copy()
    with np.errstate(all="ignore"):
        expected = brain.astype("f4").astype(np.float16), half.astype("f4").astype(bfloat16)
        arguments = [context.upload(each) if on_device else each for each in (half, brain)]
        load("swapHalves")(*arguments)
        for actual, wanted in zip(arguments, expected, strict=True):
            assert_same_bits(np.asarray(actual), wanted)


@pytest.mark.parametrize("dtype", [np.float16, bfloat16])
def test_buffers_keep_their_kind(context, dtype):
    buffer = context.zeros((2, 2), dtype)
    buffer[1:].write(np.arange(4).astype(dtype)[1::2])
    assert (buffer.read().dtype, buffer.read().tolist()) == (dtype, [[0, 0], [1, 3]])
    assert context.pinned(1, dtype).dtype == dtype


@pytest.mark.parametrize(
    ("value", "half", "brain"),
    [
        (1, 0x3C00, 0x3F80),
        (-0.0, 0x8000, 0x8000),
        (-1e-50, 0x8000, 0x8000),
        (-math.inf, 0xFC00, 0xFF80),
        (math.nan, 0x7E00, 0x7FC0),
        (65519.9, 0x7BFF, 0x4780),
        (np.float16(1.5), 0x3E00, 0x3FC0),
        (bfloat16(1.5), 0x3E00, 0x3FC0),
        # Ties go to even. Just above one, rounding to a float first would make a tie.
        (1 + 2**-8, 0x3C04, 0x3F80),
        (1 + 3 * 2**-8, 0x3C0C, 0x3F82),
        (1 + 2**-8 + 2**-40, 0x3C04, 0x3F81),
        (1 + 2**-11 + 2**-40, 0x3C01, 0x3F80),
        (2**-134, 0, 0),
        (2**-134 + 2**-170, 0, 1),
    ],
)
def test_a_scalar_is_rounded_once(bits_of, value, half, brain):
    assert bits_of(value, value) == [half, brain]


def test_a_scalar_must_be_a_number_that_fits(bits_of, refused):
    assert bits_of(0, 3.39e38) == [0, 0x7F7F]
    with refused("parameter 'a' needs a value in the range of float16"):
        bits_of(65520, 0)
    for value in (3.4e38, -1e39, 1.797e308, 10**400):
        with refused("parameter 'b' needs a value in the range of bfloat16"):
            bits_of(0, value)
    for value in (True, "1", None):
        with refused("parameter 'b' needs bfloat16"):
            bits_of(0, value)


def test_no_other_two_bytes_pass_for_halves(cpu, bundle, swap, refused):
    half, brain = np.zeros(2, np.float16), np.zeros(2, bfloat16)
    for dtype in (np.float16, np.int16, np.uint16, "V2"):
        with refused(r"(?s)'brain' needs an array of bfloat16.*astype\(ml_dtypes.bfloat16\)"):
            swap(half, np.zeros(2, dtype))
    for dtype in (bfloat16, np.int16, ">f2"):
        with refused(r"(?s)'half' needs an array of float16.*astype\(numpy.float16\)"):
            swap(np.zeros(2, dtype), brain)
    with refused("'brain' needs a buffer of bfloat16, but was given one of float16"):
        swap(half, cpu.upload(half))
    with refused("'out' needs an array of int16, but was given bfloat16"):
        cpu.load(bundle, "halfBits")(0, 0, brain)


def test_a_dlpack_tensor_on_the_host_is_used_in_place(cpu, swap):
    half, brain = np.array([1.5, -2], np.float16), np.array([9, 3, 0.25], bfloat16)
    swap(Retyped(half, FLOAT), Retyped(brain[1:], BFLOAT))
    assert (half.tolist(), brain.tolist()) == ([3, 0.25], [9, 1.5, -2])

    matrix = np.arange(6).astype(bfloat16).reshape(2, 3)
    assert cpu.upload(Retyped(matrix.T, BFLOAT)).read().tolist() == [[0, 3], [1, 4], [2, 5]]


def test_a_launch_keeps_its_bfloat16_tensor_alive(swap):
    half, brain = np.zeros(1, np.float16), np.ones(1, bfloat16)
    launch, alive = swap.prepare(half, Retyped(brain, BFLOAT)), weakref.ref(brain)
    del brain
    launch.run()
    assert (half.tolist(), alive().tolist()) == ([1], [0])
    del launch
    assert alive() is None


def test_a_bfloat16_tensor_is_written_only_if_it_allows_that(cpu, swap, refused):
    half, frozen = np.zeros(1, np.float16), np.ones(1, bfloat16)
    frozen.flags.writeable = False
    for tensor in (Retyped(frozen, BFLOAT), Unversioned(frozen.copy(), BFLOAT)):
        assert cpu.upload(tensor).read().tolist() == [1]
        with refused("parameter 'brain' is written", "argument-not-writable"):
            swap(half, tensor)
    with refused("parameter 'brain' cannot share its memory"):
        swap(half, Retyped(np.zeros(1, np.uint32), BFLOAT))
