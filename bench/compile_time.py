#!/usr/bin/env python3
"""Times class file to PTX beside `nvcc -ptx` on each peer, and on kernels ten times as long.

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

# Each is one step of a generated kernel; `n` makes the steps differ.
STEPS = {
    "arithmetic": "s = s * 1.{n}f + in[i + {n}];",
    "branches": "if (s > {n}) {{ s -= in[i + {n}]; }} else {{ out[i] += s; }}",
    "loops": "for (int k = 0; k < count; k++) {{ s += in[k + {n}]; }}",
    "gathers": "s += in[(int) s + {n}];",
}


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


def generate(step: str, steps: int, scratch: Path) -> Path:
    source = scratch / "Steps.java"
    body = "\n".join(step.format(n=n) for n in range(1, steps + 1))
    source.write_text(f"""
        import jtg.api.annotations.*;
        class Steps {{
            @GPU static void kernel(int count, @GPUGlobal float[] in, @GPUGlobal float[] out) {{
                int i = jtg.api.GPU.get_global_id(0);
                float s = in[i];
                {body}
                out[i] += s;
            }}
        }}""")
    return source


def compare_with_nvcc(build: Path, scratch: Path) -> None:
    print("| Kernel | jtg, ms | nvcc, ms | Share |\n|-|-:|-:|-:|")
    for peer in sorted((ROOT / "bench/kernels").glob("*.cu")):
        ours = jtg_seconds(build, build / "bench/exact" / f"{peer.stem}.java", scratch)
        theirs = seconds("nvcc", "-O3", "-fmad=false", "-ptx", peer, "-o", scratch / "b.ptx")
        print(f"| {peer.stem} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | {ours / theirs:.2f} |")


def scale(build: Path, scratch: Path) -> None:
    print("| Steps of | 50, ms | 500, ms | Factor |\n|-|-:|-:|-:|")
    for name, step in STEPS.items():
        short, long = (jtg_seconds(build, generate(step, n, scratch), scratch) for n in (50, 500))
        print(f"| {name} | {short * 1e3:.0f} | {long * 1e3:.0f} | {long / short:.1f} |")


def main() -> None:
    build = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build"
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_nvcc(build, Path(scratch))
        print()
        scale(build, Path(scratch))


if __name__ == "__main__":
    main()
