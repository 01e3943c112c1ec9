#!/usr/bin/env python3
"""Measures CPU time and peak memory at a usual size and at ten times it, and for endless inputs.

Usage: scaling.py [BUILD [WORD]]. It needs a built tree, javac and an OpenCL device.
WORD picks the rows that hold it.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build"
Command = list[str]

# Each is one step of a generated kernel; `n` makes the steps differ.
STEPS = {
    "arithmetic": "s = s * 1.{n}f + in[i + {n}];",
    "branches": "if (s > {n}) {{ s -= in[i + {n}]; }} else {{ out[i] += s; }}",
    "loops": "for (int k = 0; k < count; k++) {{ s += in[k + {n}]; }}",
    "gathers": "s += in[(int) s + {n}];",
}


def measure(command: Command, status: int = 0) -> tuple[float, int]:
    """Gives seconds of CPU time and MiB, those of the compiler that `jtg` starts included."""
    with Path("log").open("w") as log:
        process = subprocess.Popen([BUILD / "bin/jtg", *command], stdout=log, stderr=log)
        _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"jtg {command[0]} did not end with {status}:\n{Path('log').read_text()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def kernel(body: str, name: str = "kernel") -> str:
    return f"""@GPU static void {name}(int count, float[] in, float[] out) {{
        int i = jtg.api.GPU.get_global_id(0);
        float s = in[i];
        {body}
        out[i] += s;
    }}"""


def compiling(*members: str) -> Command:
    Path("K.java").write_text(f"import jtg.api.annotations.*; class K {{ {' '.join(members)} }}")
    options = ["-g", "-proc:none", "-J-Xss64m", "-cp", str(BUILD / "lib/jtg.jar")]
    subprocess.run(["javac", *options, "K.java"], check=True)
    return ["compile", "K.class", "-o", "k.jtgb"]


def repeat(step: str, size: int) -> str:
    return "\n".join(step.format(n=n) for n in range(1, size + 1))


def steps(step: str, size: int) -> Command:
    return compiling(kernel(repeat(step, size)))


def cases(size: int) -> Command:
    return compiling(kernel(f"switch (count) {{ {repeat('case {n}: s *= in[{n}];', size)} }}"))


def helper_calls(size: int) -> Command:
    helper = "static float mix(float a, float b) { return a > b ? a * 0.5f : a + b; }"
    return compiling(helper, kernel(repeat("s = mix(s, {n});", size)))


def kernels(size: int) -> Command:
    return compiling(*(kernel(f"s *= {n};", f"kernel{n}") for n in range(size)))


def initialiser(code: str, length: int = 1) -> Command:
    table = f"static final int[] T = new int[{length}]; static {{ {code} }}"
    return compiling(table, kernel("s += T[i];"))


def iterations(size: int) -> Command:
    return initialiser(f"for (int k = 0; k < {size}; k++) T[0] = T[0] * 31 + k;")


def table(size: int) -> Command:
    return initialiser("for (int k = 0; k < T.length; k++) T[k] = k * k;", size)


def jar(size: int) -> Command:
    compiling(kernel(""), "static class Other00000 {}")
    other = Path("K$Other00000.class").read_bytes()
    with zipfile.ZipFile("k.jar", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("K.class")
        for n in range(size):
            archive.writestr(f"K$Other{n:05}.class", other.replace(b"r00000", b"r%05d" % n))
    return ["compile", "k.jar", "-o", "k.jtgb"]


def bundle(size: int) -> Command:
    measure(kernels(size))
    return ["inspect", "k.jtgb"]


def npy(size: int) -> Command:
    measure(compiling(kernel("")))
    header = f"{{'descr': '>f4', 'fortran_order': False, 'shape': ({size},)}}".ljust(118)
    with Path("in.npy").open("wb") as file:
        file.write(b"\x93NUMPY\1\0\x76\0" + header.encode())
        file.truncate(128 + 4 * size)
    values = ["--arg=count=0", "--arg=in=in.npy", "--arg=out=zeros:1"]
    return warmed(["run", "k.jtgb", "--backend=opencl", "--global=1", *values])


def fixture(size: int) -> Command:
    measure(compiling('@GPUTest(inputs = "in.json", expectedOutputs = "out.json")', kernel("")))
    Path("in.json").write_text(f'{{"count": 0, "in": [{"1.5, " * (size - 1)}1.5]}}')
    Path("out.json").write_text('{"out": [1.5]}')
    return warmed(["test", "k.jtgb", "--backend=opencl"])


def warmed(command: Command) -> Command:
    """Lets the driver compile the kernel first."""
    measure(command)
    return command


def call_tree(depth: int) -> Command:
    calls = [
        f"static float f{n}(float x) {{ return f{n + 1}(f{n + 1}(x)); }}" for n in range(depth)
    ]
    leaf = f"static float f{depth}(float x) {{ return x * x + 1; }}"
    return compiling(*calls, leaf, kernel("s = f0(s);"))


def endless(statement: str) -> Command:
    return initialiser(f"while (T.length > 0) {{ T[0]++; {statement} }}")


GROWING: dict[str, tuple[int, Callable[[int], Command]]] = {
    **{f"Steps of {name}": (50, partial(steps, step)) for name, step in STEPS.items()},
    "Calls of a helper": (50, helper_calls),
    "Arms of an `else if`": (20, lambda n: steps("if (s < {n}) s *= in[{n}]; else", n)),
    "Early returns": (20, partial(steps, "if (in[{n}] < s) return; out[i] += {n};")),
    "Cases that fall through": (20, cases),
    "Kernels in a class": (10, kernels),
    "Iterations of an initialiser's loop": (200_000, iterations),
    "Elements of a table": (10_000, table),
    "Classes in a jar": (5_000, jar),
    "Kernels in a bundle, inspected": (10, bundle),
    "Elements of a big-endian `.npy` file": (4_000_000, npy),
    "Numbers in a fixture": (500_000, fixture),
}

# With the exit status. A table that the compiler gives up on is left to the JVM.
GIVEN_UP: dict[str, tuple[int, Callable[[], Command]]] = {
    "An endless initialiser": (0, partial(endless, "")),
    "One that logs": (0, partial(endless, "System.out.println(T[0]);")),
    "One that reads a long string": (0, partial(endless, f'T[0] += "{"é" * 30_000}".charAt(7);')),
    "A tree of 2⁶⁰ calls": (1, partial(call_tree, 60)),
    "A tree of 2¹⁷ calls": (1, partial(call_tree, 17)),
}


def main() -> None:
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    print("| Input | Usual size | Seconds | MiB | Ten times: seconds | MiB |\n|-|-:|-:|-:|-:|-:|")
    for name, (size, make) in GROWING.items():
        if word in name:
            cells = ("{:.2f} | {}".format(*measure(make(n))) for n in (size, 10 * size))
            print(f"| {name} | {size:,} | {' | '.join(cells)} |", flush=True)
    print("\n| Given up on | Seconds | MiB |\n|-|-:|-:|")
    for name, (status, make_command) in GIVEN_UP.items():
        if word in name:
            seconds, mebibytes = measure(make_command(), status)
            print(f"| {name} | {seconds:.1f} | {mebibytes} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
