#!/usr/bin/env python3
"""Draws the README's chart from the output of jtg-bench.

Each bar is a kernel's speed relative to the same kernel in C, at its round size. Every figure
comes from the output, so the chart cannot disagree with the run.
"""

import argparse
import math
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parent.parent
PEER_LANGUAGES = {"cuda": "CUDA C", "opencl": "OpenCL C"}

# The background is transparent, so the colours are mid-tones that show on both white and black.
TEXT, BAR, MEAN = "#767e88", "#2f81f7", "#cc5f14"
STYLE = {
    "font.size": 8,
    "text.color": TEXT,
    "axes.labelcolor": TEXT,
    "xtick.color": TEXT,
    "ytick.color": TEXT,
    # Text stays text, which keeps the file small, and a fixed salt makes its ids repeatable.
    "svg.fonttype": "none",
    "svg.hashsalt": "jtg",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
}


class InputError(Exception):
    """The text is not the output of a whole run of jtg-bench."""


@dataclass(frozen=True)
class Results:
    device: str
    peer_language: str
    ratios: dict[str, float]
    mean: float
    # The most that a ratio counts for in the mean.
    cap: float


def table_rows(output: str, *columns: str) -> list[dict[str, str]]:
    """The rows of the first Markdown table that has these columns."""
    for table in re.findall(r"(?:^\|.*\n?)+", output, re.MULTILINE):
        header, *rows = (
            [cell.strip() for cell in line.strip()[1:-1].split("|")] for line in table.splitlines()
        )
        if set(columns) <= set(header):
            if any(len(row) != len(header) for row in rows):
                raise InputError(f"a row of the table with the column '{columns[0]}' is cut short")
            return [dict(zip(header, row, strict=True)) for row in rows[1:]]
    raise InputError(
        f"there is no table with the columns {', '.join(columns)}; "
        "give the whole standard output of jtg-bench"
    )


def positive_number(text: str) -> float:
    if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) == 0:
        raise InputError(f"expected a positive number, but found '{text}'")
    return float(text)


def find(pattern: str, output: str, what: str) -> str:
    if match := re.search(pattern, output, re.MULTILINE):
        return match[1]
    raise InputError(f"there is no line that gives {what}")


def read_ratios(output: str, backend: str) -> dict[str, float]:
    measured = defaultdict(list)
    for row in table_rows(output, "Kernel", "Back end", "Ratio"):
        if row["Back end"] == backend:
            measured[row["Kernel"]].append(positive_number(row["Ratio"]))
    if not measured:
        raise InputError(f"no kernel ran on the back end '{backend}'")
    # Only their order tells the row of the round size from that of the size one less.
    for kernel, ratios in measured.items():
        if len(ratios) != 2:
            raise InputError(f"expected 2 rows of {kernel} on {backend}, but found {len(ratios)}")
    return {kernel: ratios[0] for kernel, ratios in measured.items()}


def read_mean(output: str, backend: str) -> float:
    for row in table_rows(output, "Sizes", "Back end", "Ratio"):
        if (row["Back end"], row["Sizes"]) == (backend, "round"):
            return positive_number(row["Ratio"])
    raise InputError(f"there is no geometric mean for the back end '{backend}'")


def read_results(output: str, backend: str) -> Results:
    return Results(
        ratios=read_ratios(output, backend),
        mean=read_mean(output, backend),
        cap=positive_number(find(r"ratio counted as at most (\S+)", output, "the mean's cap")),
        device=find(rf"^- {backend}: (.+), driver ", output, "the device"),
        peer_language=PEER_LANGUAGES[backend],
    )


def draw_bars(axes: Axes, results: Results) -> None:
    kernels = sorted(results.ratios, key=lambda kernel: (results.ratios[kernel], kernel))
    # Bars start at 1, so a kernel that is slower than its peer points down.
    axes.bar(kernels, [results.ratios[kernel] - 1 for kernel in kernels], bottom=1, color=BAR)
    axes.axhline(1, color=TEXT, linewidth=1)
    axes.axhline(
        results.mean,
        color=MEAN,
        linestyle="--",
        linewidth=1.2,
        label=f"Geometric mean {results.mean:.2f}×, with no kernel counted as more than "
        f"{results.cap:g}×",
    )
    axes.legend(loc="upper left", frameon=False, labelcolor=MEAN, fontsize=9)
    axes.set_xlim(-0.7, len(kernels) - 0.3)
    axes.tick_params(axis="x", labelrotation=90)


def draw_scale(axes: Axes, results: Results) -> None:
    low = min(1, *results.ratios.values()) / 1.4
    high = max(results.cap, *results.ratios.values()) * 1.4
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    ticks = [step * 10.0**decade for decade in decades for step in (1, 2, 5)]
    axes.set_yscale("log")
    axes.set_yticks(ticks, [f"{tick:g}×" for tick in ticks])
    axes.set_ylim(low, high)
    axes.set_ylabel(f"Speed relative to {results.peer_language} (log scale)")
    axes.minorticks_off()
    axes.tick_params(length=0)
    axes.grid(axis="y", color=TEXT, alpha=0.2, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.set_frame_on(False)


def draw(results: Results) -> Figure:
    # 800 by 400 CSS pixels.
    figure = Figure(figsize=(800 / 96, 400 / 96), layout="constrained")
    axes = figure.add_subplot()
    draw_bars(axes, results)
    draw_scale(axes, results)
    language = results.peer_language
    figure.suptitle(
        f"jtg against the same code in {language}: {len(results.ratios)} kernels on "
        f"{results.device}",
        fontsize=10,
        fontweight="bold",
    )
    axes.set_title(
        f"The {language} is a line-for-line translation of the Java, not a tuned library. "
        "At 1× the two are equally fast.",
        fontsize=8.5,
    )
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file with jtg-bench's standard output")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/images/speed.svg")
    parser.add_argument("--backend", choices=PEER_LANGUAGES, default="cuda")
    options = parser.parse_args()
    try:
        results = read_results(options.results.read_text(encoding="utf-8"), options.backend)
        with matplotlib.style.context(["default", STYLE]):
            draw(results).savefig(
                options.output, format="svg", transparent=True, metadata={"Date": None}
            )
    except (InputError, UnicodeDecodeError) as error:
        sys.exit(f"chart.py: error: {options.results}: {error}")
    except OSError as error:
        sys.exit(f"chart.py: error: {error}")


if __name__ == "__main__":
    main()
