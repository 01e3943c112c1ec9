"""Forks and Ctrl-C, each in a program of its own."""

import os
import signal
import subprocess
import sys

import pytest

START = """
import multiprocessing, os, signal, sys, threading, time
import numpy as np
import jtg

kernels = jtg.load(sys.argv[1])

def halve(number):
    data = np.array([number], np.int32)
    kernels.divide(2, data)
    return int(data[0])

assert halve(8) == 4
"""


@pytest.fixture
def run(context, bundle, tmp_path):
    """Runs `START` and then the given code, by default on the back end under test."""
    bundle.save(tmp_path / "kernels.jtgb")

    def run_code(code, backend=context.device.backend):
        return subprocess.run(
            [sys.executable, "-Wignore", "-c", START + code, tmp_path / "kernels.jtgb"],
            env={**os.environ, "JTG_BACKEND": backend},
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    return run_code


POOL = """
with multiprocessing.get_context("fork").Pool(2) as pool:
    try:
        print(pool.map(halve, [2, 4, 6]))
    except jtg.Error as error:
        print(error)
if (child := os.fork()) == 0:
    jtg.devices()
    sys.exit(7)
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), halve(10))
"""


def test_a_forked_child_works_or_is_told_why_not(run, context):
    done = run(POOL)
    assert ("[1, 2, 3]" if context.device.backend == "cpu" else "'spawn'") in done.stdout, done
    assert done.stdout.endswith("7 5\n"), done


def test_a_forked_child_takes_a_back_end_that_works_there(run, context):
    if context.device.backend == "cpu":
        pytest.skip("its own works there")
    done = run('del os.environ["JTG_BACKEND"]' + POOL)
    assert done.stdout == "[1, 2, 3]\n7 5\n", done
    assert ("unavailable" in done.stderr) == (context.device.device_class != "CPU")


@pytest.mark.parametrize(
    "wait",
    [
        "launch.run()",
        "threading.Thread(target=launch.run, daemon=True).start(); time.sleep(60)",
        "launch.submit(); del context, kernel, launch; time.sleep(0)",
        "launch.submit(); context.pinned(1 << 20, 'i4'); context.wait()",
    ],
    ids=["run", "daemon", "free", "allocate"],
)
def test_ctrl_c_ends_a_wait_and_the_program(run, context, wait):
    # Either would take minutes. Lavapipe ends long loops itself.
    iterations, items = (
        (60000, 1 << 24) if context.device.device_class == "CPU" else (2**31 - 1, 1 << 20)
    )
    done = run(f"""
context = jtg.Context()
kernel = context.load(kernels, "dawdle")
launch = kernel.prepare({iterations}, context.zeros({items}, "i4"))
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
{wait}
""")
    assert done.returncode == -signal.SIGINT, done
    assert done.stderr.endswith("KeyboardInterrupt\n")
