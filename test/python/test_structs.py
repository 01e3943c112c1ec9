import numpy as np
import pytest

# Kernels.Particle, with its fields in another order and without padding.
PACKED = np.dtype(
    [
        ("weights", "f8", 2),
        ("id", "i2"),
        ("charge", [("amount", "i8"), ("sign", "i1")]),
        ("position", "f4", 3),
    ]
)
PUSH = {
    "id": 1,
    "position": [1, 2, 3],
    "charge": {"sign": -1, "amount": 2**40},
    "weights": (0.5, 9),
}


def particles(dtype):
    values = np.zeros(3, dtype)
    values["id"] = [10, 20, 30]
    values["position"][2] = [7, 8, 9]
    values["charge"]["amount"] = 5
    values["weights"] = [1, 2]
    return values


def assert_pushed(values):
    assert values["id"].tolist() == [11, 21, 31]
    assert values["position"].tolist() == [[1, 2, 3], [1, 2, 3], [8, 10, 12]]
    assert values["charge"]["sign"].tolist() == [-1] * 3
    assert values["charge"]["amount"].tolist() == [2**40 + 5] * 3
    assert values["weights"].tolist() == [[1, 2.5]] * 3


def test_the_dtype_has_the_layout_of_c(bundle):
    dtype = bundle.push.dtype("all")
    assert [dtype.fields[name][1] for name in dtype.names] == [0, 16, 32, 48]
    assert dtype.itemsize == 64


@pytest.mark.parametrize("packed", [False, True])
def test_structs_match_by_field_name(load, packed):
    push = load("push")
    values = particles(PACKED if packed else push.dtype("all"))
    push(PUSH, values)
    assert_pushed(values)


def test_an_element_of_a_structured_array_is_a_value(bundle):
    by, values = np.array([((0.5, 9), 1, (2**40, -1), (1, 2, 3))], PACKED), particles(PACKED)
    bundle.push(by[0], values)
    assert_pushed(values)


def test_structs_in_a_buffer(load, context, refused):
    push = load("push")
    buffer = context.upload(particles(PACKED), push.dtype("all"))
    push(PUSH, buffer)
    assert_pushed(buffer.read())
    assert_pushed(buffer.read(np.zeros(3, PACKED)))
    with refused("parameter 'all' needs a buffer of"):
        push(PUSH, context.upload(particles(PACKED)))


@pytest.mark.parametrize(
    "fields",
    [
        PACKED.descr[1:],
        [*PACKED.descr, ("extra", "i1")],
        [("weights", "f4", 2), *PACKED.descr[1:]],
        [("weights", "f8", 3), *PACKED.descr[1:]],
        [("bytes", "u1", 64)],
    ],
)
def test_other_fields_are_refused(bundle, refused, fields):
    with refused(r"parameter 'all' needs an array of \{id: int16, position: float32 x 3,"):
        bundle.push(PUSH, np.zeros(1, fields))


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ({"id": 1}, "the fields"),
        (5, "the fields"),
        (PUSH | {"position": [1, 2]}, "a sequence of 3 for position"),
        (PUSH | {"weights": [1, "2"]}, r"float64 for weights\[1\]"),
        (PUSH | {"charge": {"sign": 200, "amount": 0}}, "a value in .* int8 for charge.sign"),
    ],
)
def test_a_wrong_value_names_its_field(bundle, refused, by, message):
    with refused(f"parameter 'by' needs {message}"):
        bundle.push(by, particles(PACKED))


@pytest.mark.parametrize("lanes", [3, 4])
def test_vectors_of_three_with_or_without_the_spare_lane(load, lanes):
    points = np.ones((2, 5, lanes), np.float32)
    load("shift")((1, 2, 3), points, points)
    assert (points[..., :3] == [2, 3, 4]).all()


def test_vectors_need_their_lanes(bundle, refused):
    points = np.ones((4, 3), np.float32)
    with refused(r"parameter 'from' needs an array of float32 with shape \(..., 3\)"):
        bundle.shift((1, 2, 3), points.ravel(), points)
    with refused("parameter 'to' overlaps another array", "argument-overlaps"):
        bundle.shift((1, 2, 3), points[1:], points[:3])
