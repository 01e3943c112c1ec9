#!/usr/bin/env python3
"""Times class file to PTX beside `nvcc -ptx` on each peer.

Usage: compile_time.py [BUILD]. It needs a built tree, javac, and nvcc on PATH; but no GPU.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = 9


def seconds(*command: str | Path) -> float:
    times = []
    for _ in range(SAMPLES + 1):
        start = time.perf_counter()
        subprocess.run(command, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def jtg_seconds(build: Path, source: Path, scratch: Path) -> float:
    classes = tempfile.mkdtemp(dir=scratch)
    jar = build / "lib/jtg.jar"
    subprocess.run(["javac", "-g", "-proc:none", "-cp", jar, "-d", classes, source], check=True)
    return seconds(build / "bin/jtg", "compile", classes, "--emit", "ptx", "-o", scratch / "a.ptx")


def compare_with_nvcc(build: Path, scratch: Path) -> None:
    print("| Kernel | jtg, ms | nvcc, ms | Share |\n|-|-:|-:|-:|")
    for peer in sorted((ROOT / "bench/kernels").glob("*.cu")):
        ours = jtg_seconds(build, build / "bench/exact" / f"{peer.stem}.java", scratch)
        theirs = seconds("nvcc", "-O3", "-fmad=false", "-ptx", peer, "-o", scratch / "b.ptx")
        print(f"| {peer.stem} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | {ours / theirs:.2f} |")


def main() -> None:
    build = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build"
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_nvcc(build, Path(scratch))


if __name__ == "__main__":
    main()
