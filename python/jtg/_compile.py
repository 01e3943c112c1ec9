"""Compiling, by way of the `jtg` command that the package holds."""

import os
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from jtg._bundle import Bundle, load
from jtg._errors import CompileError, CompileWarning
from jtg._options import PathLike

COMMAND = Path(__file__).parent / "bin" / "jtg"
JAR = Path(__file__).parent / "lib" / "jtg.jar"
"""The Java library, for javac's class path."""


def compile(
    *inputs: PathLike,
    class_path: PathLike | Sequence[PathLike] = (),
    modules: str | Sequence[str] = (),
    optimize: bool = True,
    cuda_arch: str | None = None,
    validation: Literal["off", "warn", "diagnostic", "strictSafety", "strictOptimizer"] = "warn",
    dump: PathLike | None = None,
    flags: Sequence[str] = (),
) -> Bundle:
    """Compiles `.java`, `.class`, `.jar`, `.mlir` and `.jtgb` files and folders of classes.

    The options are those of `jtg compile`, and `flags` gives any others. A refusal raises a
    `CompileError`, and any other message is a `CompileWarning`.
    """
    if isinstance(class_path, str | os.PathLike):
        class_path = [class_path]
    options = {
        "--class-path": os.pathsep.join(os.fspath(entry) for entry in class_path),
        "--modules": modules if isinstance(modules, str) else ",".join(modules),
        "--cuda-arch": cuda_arch,
        "--validation": validation,
        "--dump": dump and os.fspath(dump),
    }
    words = [f"{flag}={value}" for flag, value in options.items() if value]
    words += [*flags] if optimize else [*flags, "-O0"]
    with tempfile.TemporaryDirectory(prefix="jtg-") as folder:
        output = Path(folder, "kernels.jtgb")
        result = subprocess.run(
            [COMMAND, "compile", *words, "-o", output, "--", *inputs],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        messages = result.stderr.rstrip()
        if result.returncode != 0:
            raise CompileError(messages or f"jtg compile ended with status {result.returncode}")
        if messages:
            warnings.warn(messages, CompileWarning, stacklevel=2)
        return load(output)
