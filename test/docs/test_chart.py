"""Tests bench/chart.py on the output of the jtg-bench that JTG_BENCH names."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

CHART = Path(__file__).resolve().parents[2] / "bench/chart.py"
KERNELS = ["DotProductReduce", "Saxpy", "Transpose"]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def output() -> str:
    command = [os.environ["JTG_BENCH"], "--small", "--backend", "opencl", *KERNELS]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def chart(output: str, svg: Path, backend: str = "opencl") -> subprocess.CompletedProcess[str]:
    results = svg.with_suffix(".txt")
    results.write_text(output)
    command = [sys.executable, str(CHART), str(results), "--backend", backend, "-o", str(svg)]
    return subprocess.run(command, capture_output=True, text=True)


def with_ratios(output: str, ratios: dict[str, tuple[float, float]]) -> str:
    """Replaces each kernel's measured ratios, at its round size and at one less."""
    remaining = {kernel: iter(pair) for kernel, pair in ratios.items()}
    rows = [line.split("|") for line in output.splitlines()]
    column = next(row.index(" Ratio ") for row in rows if " Ratio " in row)
    for row in rows:
        if len(row) > column and row[1].strip() in remaining:
            row[column] = f" {next(remaining[row[1].strip()]):.2f} "
    return "\n".join("|".join(row) for row in rows)


def bar_heights(svg: ElementTree.Element) -> list[float]:
    """From left to right. A bar's path starts on the base line, and y grows downwards."""
    bars = [path for path in svg.iter(f"{SVG}path") if "fill: #" in path.get("style", "")]
    ys = [[float(y) for y in re.findall(r"[ML] \S+ (\S+)", bar.attrib["d"])] for bar in bars]
    return [corners[0] - corners[2] for corners in ys]


def test_shows_the_round_sizes_sorted_on_a_log_scale(output: str, tmp_path: Path) -> None:
    ratios = {"DotProductReduce": (32.0, 1.0), "Saxpy": (0.5, 9.0), "Transpose": (4.0, 3.0)}
    assert chart(with_ratios(output, ratios), tmp_path / "a.svg").returncode == 0
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    texts = [text.text or "" for text in svg.iter(f"{SVG}text")]
    order = ["Saxpy", "Transpose", "DotProductReduce"]
    assert [text for text in texts if text in KERNELS] == order
    heights = bar_heights(svg)
    doublings = [math.log2(ratios[kernel][0]) for kernel in order]
    assert [height / -heights[0] for height in heights] == pytest.approx(doublings, rel=1e-3)


def test_names_the_device_and_the_mean_repeatably(output: str, tmp_path: Path) -> None:
    for name in ("a.svg", "b.svg"):
        assert chart(output, tmp_path / name).returncode == 0
    svg = (tmp_path / "a.svg").read_text()
    assert svg == (tmp_path / "b.svg").read_text()
    device = output.partition("- opencl: ")[2].partition(", driver")[0]
    mean = output.partition("| opencl | round | 3 | ")[2].split()[0]
    assert f"3 kernels on {device}<" in svg
    assert f"Geometric mean {mean}×, with no kernel counted as more than 10×" in svg


@pytest.mark.parametrize(
    ("removed", "backend", "message"),
    [
        (r"(?s).*", "opencl", "there is no table with the columns Kernel, Back end, Ratio"),
        (r"(?s)Geometric.*", "opencl", "there is no table with the columns Sizes"),
        (r"\| Saxpy .*\n", "opencl", "expected 2 rows of Saxpy on opencl, but found 1"),
        (r"- opencl.*", "opencl", "there is no line that gives the device"),
        (r"", "cuda", "no kernel ran on the back end 'cuda'"),
    ],
)
def test_refuses_incomplete_output(
    output: str, tmp_path: Path, removed: str, backend: str, message: str
) -> None:
    result = chart(re.sub(removed, "", output, count=1), tmp_path / "a.svg", backend)
    assert result.returncode == 1
    assert message in result.stderr
    assert not (tmp_path / "a.svg").exists()
