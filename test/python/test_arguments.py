import array
import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import jtg

EXTREMES = dict(z=True, b=-128, s=-32768, c=65535, i=-(2**31), l=2**63 - 1, f=0.1, d=-0.0)


def floats(*values):
    return np.array(values, np.float32)


def test_arrays_give_the_same_bits_as_numpy(load):
    x, y = np.random.default_rng(1).standard_normal((2, 37, 11), np.float32)
    expected = np.float32(0.3) * x + y
    load("saxpy")(0.3, x, y)
    assert_array_equal(y, expected)


def test_scalars_keep_their_extremes(load):
    out = np.zeros(8, np.int64)
    load("widen")(**EXTREMES, out=out, global_size=1)
    assert out.tolist() == [1, -128, -32768, 65535, -(2**31), 2**63 - 1, 0x3DCCCCCD, -(2**63)]

    scalars = np.False_, np.int64(7), np.array(8), "é", np.uint8(9), 10, math.inf, 1
    load("widen")(*scalars, out, global_size=1)
    assert out.tolist() == [0, 7, 8, 0xE9, 9, 10, 0x7F800000, 0x3FF << 52]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("z", 1),
        ("b", 128),
        ("c", -1),
        ("c", "😀"),
        ("i", 2**31),
        ("i", 2.0),
        ("i", True),
        ("l", 2**63),
        ("f", 1e39),
        ("f", "1"),
        ("d", 10**400),
        ("d", None),
        ("d", 1j),
        ("d", np.zeros(2)),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_a_scalar_never_changes_silently(bundle, refused, name, value):
    with refused(f"parameter '{name}' needs"):
        bundle.widen(**EXTREMES | {name: value}, out=np.zeros(8, np.int64), global_size=1)


def test_each_element_type_and_unsigned_bits(load):
    out = np.zeros(1)
    types = np.bool_, np.uint8, np.uint16, np.uint16, np.uint32, np.int64
    values = True, 255, 65534, 65535, 2**32 - 3, 2**40
    load("sum")(*(np.array([v], t) for v, t in zip(values, types, strict=True)), out)
    assert out[0] == 1 - 1 - 2 + 65535 - 3 + 2**40


@pytest.mark.parametrize("dtype", ["f8", "f2", "i4", ">f4", "O", "U1", [("a", "f4")]], ids=str)
def test_a_wrong_dtype_names_the_parameter(bundle, refused, dtype):
    with refused("parameter 'x' needs an array of float32, but was given"):
        bundle.saxpy(1, np.zeros(2, dtype), floats(0, 0))


@pytest.mark.parametrize("value", [[1.0], None, 1.0, np.float32(1), "1", jtg.LocalArray(1)])
def test_only_an_array_is_an_array(bundle, refused, value):
    with refused("parameter 'x' needs an array, but was given"):
        bundle.saxpy(1, value, floats(0))


@pytest.mark.parametrize("view", [lambda a: a[:, ::2], lambda a: a.T, lambda a: a[::-1]])
def test_an_output_must_be_contiguous_but_an_input_need_not(bundle, refused, view):
    strided = view(np.arange(12, dtype=np.float32).reshape(3, 4))
    y = np.zeros(strided.shape, np.float32)
    with refused("parameter 'y' is written, but .* not contiguous", "argument-not-contiguous"):
        bundle.saxpy(1, y, strided)
    bundle.saxpy(1, strided, y)
    assert_array_equal(y, strided)


def test_an_output_must_be_writable_but_an_input_need_not(bundle, refused):
    frozen, y = np.frombuffer(floats(3).tobytes(), np.float32), floats(1)
    with refused("parameter 'y' is written, but was given a read-only", "argument-not-writable"):
        bundle.saxpy(1, y, frozen)
    bundle.saxpy(1, frozen, y)
    assert y[0] == 4


def test_other_kinds_of_host_memory(bundle):
    class OnlyDlpack:
        def __init__(self, values):
            self.__dlpack__, self.__dlpack_device__ = values.__dlpack__, values.__dlpack_device__

    y = floats(1, 1)
    bundle.saxpy(2, array.array("f", [1, 2]), OnlyDlpack(y))
    assert y.tolist() == [3, 5]

    misaligned = np.frombuffer(bytearray(9), np.float32, offset=1)
    bundle.saxpy(2, y, misaligned)
    assert misaligned.tolist() == [6, 10]


def test_one_array_twice_and_no_elements(load):
    y = floats(1, 2)
    load("saxpy")(2, y, y)
    assert y.tolist() == [3, 6]
    load("saxpy")(2, y[:0], y[:0])
    assert y.tolist() == [3, 6]


def test_arguments_by_name(bundle, refused):
    x, y = floats(1), floats(1)
    bundle.saxpy(2, y=y, x=x)
    assert y[0] == 3
    for values, named, message in [
        ((2, x), {}, "parameter 'y' has no argument"),
        ((2, x, y, y), {}, "takes 3 arguments, but was given 4"),
        ((2, x, y), {"a": 1}, "parameter 'a' has two arguments"),
        ((2, x), {"z": y}, "parameter 'z' does not exist"),
    ]:
        with refused(message + r"\n.*saxpy\(float a, global", "argument-count-mismatch"):
            bundle.saxpy(*values, **named)


def test_a_grid_is_x_then_y(load):
    out = np.zeros((2, 3), np.int32)
    load("number")(out, global_size=out.shape[::-1])
    assert out.tolist() == [[0, 1, 2], [100, 101, 102]]


@pytest.mark.parametrize("size", [-1, 2**31, 2**64, 1.0, (), (1, 1, 1, 1), "1", [[1]]], ids=repr)
def test_a_bad_grid(bundle, refused, size):
    with refused("global.size", "global-size-out-of-range"):
        bundle.number(np.zeros(1, np.int32), global_size=size)


def test_local_arrays_and_sizes(load, refused):
    data = np.arange(6, dtype=np.int32)
    load("reverseGroups")(data, jtg.LocalArray(3), local_size=3)
    assert data.tolist() == [2, 1, 0, 5, 4, 3]
    for bad in (3, jtg.LocalArray(-1)):
        with refused("parameter 'scratch' needs"):
            load("reverseGroups")(data, bad)


def test_parameters_describe_themselves(bundle):
    assert [(p.name, p.kind, p.dtype, p.written) for p in bundle.saxpy.parameters] == [
        ("a", "value", np.float32, False),
        ("x", "global", np.float32, False),
        ("y", "global", np.float32, True),
    ]
