#!/usr/bin/env python3
"""Times class file to PTX beside `nvcc -ptx` on each peer.

It needs a built tree, javac, and nvcc on PATH; but no GPU. With --cpu it needs no nvcc, and sets
what the cpu module adds to a bundle's time beside what the other default modules take.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = 5
JTG_FLAGS = ["--validation-diagnostics", "quiet"]
NVCC_FLAGS = ["-O3", "-fmad=false", "-ptx"]

Command = list[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def median_seconds(*commands: Command) -> list[float]:
    """The commands alternate, so that a machine that slows down slows them all."""
    rounds = [[seconds(command) for command in commands] for _ in range(SAMPLES + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def jtg_command(build: Path, source: Path, scratch: Path) -> Command:
    classes = tempfile.mkdtemp(dir=scratch)
    path = f"{build}/lib/jtg.jar:{build}/bench/generator-classes"
    subprocess.run(["javac", "-g", "-proc:none", "-cp", path, "-d", classes, source], check=True)
    return [build / "bin/jtg", "compile", classes, *JTG_FLAGS, "-o", scratch / "compiled"]


def compare_with_nvcc(build: Path, names: list[str], scratch: Path) -> None:
    print("| Kernel | jtg, ms | nvcc, ms | Share |\n|-|-:|-:|-:|")
    shares = {}
    for name in names:
        peer = build / "share/jtg/bench" / f"{name}.cu"
        ours, theirs = median_seconds(
            [*jtg_command(build, build / "bench/exact" / f"{name}.java", scratch), "--emit=ptx"],
            ["nvcc", *NVCC_FLAGS, peer, "-o", scratch / "b.ptx"],
        )
        shares[name] = ours / theirs
        print(
            f"| {name} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | {shares[name]:.2f} |", flush=True
        )
    summarize(shares)


def compare_with_other_modules(build: Path, names: list[str], scratch: Path) -> None:
    print("| Kernel | cpu, ms | The others, ms | Share |\n|-|-:|-:|-:|")
    shares = {}
    for name in names:
        command = jtg_command(build, build / "bench/exact" / f"{name}.java", scratch)
        front_end, without, whole = median_seconds(
            [*command, "--emit=mlir"], [*command, "--modules=opencl-c,ptx,spir-v"], command
        )
        ours, theirs = whole - without, without - front_end
        shares[name] = ours / theirs
        print(
            f"| {name} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | {shares[name]:.2f} |", flush=True
        )
    summarize(shares)


def summarize(shares: dict[str, float]) -> None:
    worst = max(shares, key=lambda name: shares[name])
    mean = statistics.geometric_mean(shares.values())
    print(f"\nThe geometric mean is {mean:.2f}, and the worst is {worst}, at {shares[worst]:.2f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", nargs="?", type=Path, default=ROOT / "build")
    parser.add_argument("kernels", nargs="*", help="all by default")
    parser.add_argument("--cpu", action="store_true", help="time the cpu module instead")
    options = parser.parse_args()
    workloads = json.loads((options.build / "share/jtg/bench/workloads.json").read_text())
    names = [workload["name"] for workload in workloads]
    for name in options.kernels:
        if name not in names:
            parser.error(f"there is no kernel '{name}'")
    with tempfile.TemporaryDirectory() as scratch:
        compare = compare_with_other_modules if options.cpu else compare_with_nvcc
        compare(options.build, options.kernels or names, Path(scratch))


if __name__ == "__main__":
    main()
