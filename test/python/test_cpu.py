import multiprocessing
import signal

import numpy as np
import pytest

import jtg


@pytest.fixture(scope="module")
def cpu():
    return jtg.Context(backend="cpu")


def test_a_signal_ends_a_kernel(cpu, bundle):
    def ring(number, frame):
        raise TimeoutError

    dawdle = cpu.load(bundle, "dawdle")
    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        with pytest.raises(TimeoutError):
            dawdle(2**31 - 1, np.zeros(1 << 20, np.int32))
    finally:
        signal.signal(signal.SIGALRM, previous)
    dawdle(1, np.zeros(4, np.int32))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_threads_of_its_own(cpu, bundle):
    saxpy = cpu.load(bundle, "saxpy")
    x, y = np.ones(1 << 22, np.float32), np.zeros(1 << 22, np.float32)

    def add():
        saxpy(1, x, y)
        assert y.min() == y.max() > 0

    add()
    child = multiprocessing.get_context("fork").Process(target=add, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
