"""Scalars that change between replays, and fusion."""

import numpy as np
import pytest

import jtg


def record(context, *launches):
    return context.record(lambda: [launch.submit() for launch in launches])


def test_set_reaches_each_launch_of_a_fused_kernel(load, context):
    x, y = context.upload(np.array([1, 2], np.float32)), context.zeros(2, np.float32)
    first = load("saxpy").prepare(1, x, y)
    recording = record(context, first, load("saxpy").prepare(2, x, y))
    assert recording.kernel_count == 1
    recording.submit()
    recording.set(a=10)
    recording.submit()
    first.run()
    assert (y.read().tolist(), recording.kernel_count) == ([24, 48], 1)


def test_launches_that_need_each_others_elements_stay_apart(load, context):
    data = context.upload(np.ones(101, np.float32))
    out = context.zeros(100, np.float32)
    saxpy = load("saxpy")
    recording = record(context, saxpy.prepare(2, data, data), saxpy.prepare(1, data[1:], out))
    recording.run()
    assert (out.read().tolist(), recording.kernel_count) == ([3] * 100, 2)


def test_a_scalar_that_may_fault_takes_the_launches_apart(load, context):
    data = context.upload(np.array([64, 128], np.int32))
    halve = load("divide").prepare(2, data)
    recording = record(context, halve, halve)
    recording.set(by=8)
    assert recording.kernel_count == 1
    recording.set(by=0)
    assert recording.kernel_count == 2
    with pytest.raises(jtg.KernelFault, match="division by zero"):
        recording.run()
    data.write(np.array([64, 128], np.int32))
    recording.set(by=4)
    recording.run()
    assert (data.read().tolist(), recording.kernel_count) == ([4, 8], 1)


def test_set_rounds_halves_and_after_a_refusal_has_changed_nothing(load, context, refused):
    out = context.zeros(2, np.int16)
    recording = record(context, load("halfBits").prepare(0, 0, out))
    recording.set(a=0.1, b=0.1)
    for wrong, message, blocker in [
        ({"b": "1"}, "parameter 'b' needs bfloat16", "argument-type-mismatch"),
        ({"b": 1e39}, "parameter 'b' needs a value in the range", "argument-type-mismatch"),
        ({"c": 1}, "scalar parameter 'c'", "parameter-not-found"),
        ({"out": 1}, "scalar parameter 'out'", "parameter-not-found"),
        ({"self": 1}, "scalar parameter 'self'", "parameter-not-found"),
    ]:
        with refused(message, blocker):
            recording.set(a=1, **wrong)
    recording.run()
    assert out.read().tolist() == [0x2E66, 0x3DCD]


def test_set_takes_only_a_number_of_one_type(load, context, refused):
    floats, shorts = context.zeros(1, np.float32), context.zeros(2, np.int16)
    recording = record(
        context, load("saxpy").prepare(1, floats, floats), load("halfBits").prepare(0, 0, shorts)
    )
    with refused("parameter 'a' is float32 and float16 in different launches"):
        recording.set(a=1)

    vectors = context.zeros(1, load("shift").dtype("to"))
    recording = record(context, load("shift").prepare((1, 2, 3), vectors, vectors))
    with refused("scalar parameter 'by'", "parameter-not-found"):
        recording.set(by=(3, 2, 1))
