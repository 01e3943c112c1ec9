import gc
import pickle
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import jtg


def ints(*values):
    return np.array(values, np.int32)


def test_a_launch_sees_its_arrays_as_they_are_at_each_run(load):
    x, y = np.ones(8, np.float32), np.zeros(4, np.float32)
    launch = load("saxpy").prepare(1, x[::2], y)
    launch.run()
    x[:], y[0] = 10, 100
    launch.run()
    assert y.tolist() == [110, 11, 11, 11]


def test_a_launch_keeps_its_arguments_until_it_is_rebound(load, refused):
    first, second = ints(8), ints(9, 27)
    launch, alive = load("divide").prepare(2, first), weakref.ref(first)
    del first
    with refused("parameter 'by'"):
        launch.rebind(0.5, second)
    gc.collect()
    launch.run()
    assert alive().tolist() == [4]

    launch.rebind(3, data=second)
    launch.run()
    assert (alive(), second.tolist()) == (None, [3, 9])


def test_the_entry_point_follows_the_arguments(load):
    x = np.zeros(1024, np.float32)
    launch = load("saxpy").prepare(1, x, x.copy())
    assert launch.entry != "general"
    launch.rebind(1, x[1:], x[:-1])
    assert launch.entry == "general"
    assert len(launch.group_size) == 3


def test_buffers(context, refused):
    buffer = context.upload(np.arange(6, dtype=np.uint8).reshape(3, 2))
    buffer[-1:].write(np.array([7, 8], np.uint8))
    buffer[:1].write(buffer[1:2])
    assert np.asarray(buffer).tolist() == [[2, 3], [2, 3], [7, 8]]
    assert (len(buffer), buffer.dtype, buffer[5:].shape) == (3, np.uint8, (0, 2))
    assert context.zeros((2, 1), float).read().tolist() == [[0], [0]]

    with refused("'values' needs an array of uint8"):
        buffer.write(np.zeros(6))
    with refused(r"byte\[6\]", "buffer-shape-mismatch"):
        buffer.read(np.zeros(5, np.uint8))
    with refused("step of 1", "argument-not-contiguous"):
        buffer[::2]
    for dtype in (np.complex64, "V2", object, [("a", object)]):
        with refused("the array has dtype"):
            context.zeros(1, dtype)
    for shape in (-1, 2**31, (2**62, 4)):
        with refused("shape|at most", "array-too-long"):
            context.zeros(shape, np.int8)


def test_submit_takes_only_buffers(load, context, refused):
    data = context.upload(ints(64, 128))
    launch = load("divide").prepare(2, data)
    assert context.time(lambda: [launch.submit() for _ in range(3)]) > 0
    assert data.read().tolist() == [8, 16]
    with refused("parameter 'data' is a host array", "submit-needs-buffers"):
        load("divide").prepare(2, ints(1)).submit()


def test_events_recordings_and_pinned_arrays(load, context):
    pinned = context.pinned((2, 2), np.int32)
    assert not pinned.any()
    pinned[:] = 1024
    data = context.upload(pinned)
    launch = load("divide").prepare(2, data)
    twice = context.record(lambda: [launch.submit(), launch.submit()])
    assert (data.read() == 1024).all()
    twice.run()
    twice.submit()
    done = context.mark()
    done.wait()
    assert done.is_done()
    assert (data.read(pinned) == 64).all()


def test_measuring_and_tuning_leave_host_arrays_alone(bundle, tmp_path):
    data = ints(*[8] * 64)
    launch = jtg.Context(cache_folder=tmp_path).load(bundle, "divide").prepare(2, data)
    times, best = launch.measure(3), launch.tune()
    assert len(times) == 3 and 0 < times[0] <= times[2]
    assert (launch.entry, list(launch.group_size)) == (best.entry, best.group_size)
    assert any((tmp_path / "tuning").iterdir())
    launch.run()
    assert (data == 4).all()


def test_a_fault_names_its_line_and_changes_no_array(load):
    x, y = np.ones(3, np.float32), np.ones(4, np.float32)
    with pytest.raises(jtg.KernelFault, match=r"^Kernels.java:36: index 3 is out of") as caught:
        load("saxpy")(1, x, y, global_size=4)
    assert (y == 1).all()
    fault = pickle.loads(pickle.dumps(caught.value))
    assert (fault.code, fault.blocker) == ("JTG-RUNTIME-EXECUTE-001", "index-out-of-bounds")
    assert (fault.work_item, fault.detail, fault.index, fault.length) == ((3, 0, 0), "x", 3, 3)
    assert fault.frames == [jtg.Frame("Kernels.java", 36, "Kernels.saxpy")]
    assert fault.context["kernel"] == "Kernels.saxpy"


def test_a_submitted_fault_comes_at_the_next_wait(load, context):
    load("divide").prepare(0, context.zeros(1, np.int32)).submit()
    with pytest.raises(jtg.KernelFault) as caught:
        context.wait()
    assert [frame.method for frame in caught.value.frames] == ["Kernels.quotient", "Kernels.divide"]
    context.wait()


def test_a_submitted_fault_stays_with_its_thread(load, context):
    spoiled, fine = context.zeros(1, np.int32), context.zeros(1, np.int32)
    load("divide").prepare(0, spoiled).submit()
    with ThreadPoolExecutor(1) as other:
        assert other.submit(fine.read).result().tolist() == [0]
        assert other.submit(spoiled.read).exception().blocker == "input-spoiled"
    with pytest.raises(jtg.KernelFault):
        context.wait()


def test_printing_goes_through_python(load, bundle, capsys):
    load("greet")(7, global_size=1)
    assert capsys.readouterr().out == "héllo 7\n"
    with pytest.raises(ZeroDivisionError):
        jtg.Context(print=lambda text: 1 / 0).load(bundle, "greet")(7, global_size=1)


@pytest.fixture
def no_forced_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("how", ["run", "wait", "read", "event", "drop"])
def test_other_threads_run_during_a_wait(bundle, no_forced_switches, how):
    """A call that kept the GIL would hang here, behind a thread that holds the context."""
    inside, leave = threading.Event(), threading.Event()
    context = jtg.Context()
    data = context.zeros(1, np.int32)
    launches = [context.load(bundle, "dawdle").prepare(1, data)]
    action = {
        "run": lambda: launches[0].run(),
        "wait": context.wait,
        "read": data.read,
        "event": context.mark().wait,
        "drop": launches.clear,
    }[how]
    with ThreadPoolExecutor() as pool:
        holder = pool.submit(context.time, lambda: (inside.set(), leave.wait()))
        inside.wait()
        # The holder can go on only once this thread gives up the GIL.
        leave.set()
        action()
        assert holder.result() >= 0


def test_many_threads_share_a_kernel_and_a_launch(load):
    divide = load("divide")
    shared = divide.prepare(1, ints(1))

    def work(n):
        data = ints(*[6 * n] * (n + 1))
        divide(3, data)
        shared.rebind(1, data.copy())
        shared.run()
        return data.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == [[2 * n] * (n + 1) for n in range(40)]


def test_a_program_ends_cleanly_with_work_and_threads_left(bundle, tmp_path):
    bundle.save(tmp_path / "k.jtgb")
    program = """if True:
        import threading, jtg
        context = jtg.Context()
        launch = context.load(jtg.load("k.jtgb"), "dawdle").prepare(1, context.zeros(1, "i4"))
        launch.run()
        launch.submit()
        def spin():
            while True:
                launch.entry
        threading.Thread(target=spin, daemon=True).start()
    """
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("split", [{"memory_budget": 100_000}, {"other_devices": ["cpu:0"]}])
def test_a_launch_is_split_to_fit_or_over_devices(bundle, split):
    receipts = []
    context = jtg.Context(backend="opencl", on_receipt=receipts.append, **split)
    x, y = np.arange(100_003, dtype=np.float32), np.ones(100_003, np.float32)
    context.load(bundle, "saxpy")(2, x, y)
    assert np.array_equal(y, 2 * x + 1)
    assert any("runtime.backend.invoke.piece.devices" in each["fields"] for each in receipts)
