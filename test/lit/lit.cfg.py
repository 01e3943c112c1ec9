# ruff: noqa: F821 (lit supplies `config` and `lit_config`)
import os
import re
import shutil
from pathlib import Path

import lit.formats

# lit pastes paths into commands unquoted, and `rm -rf` must not get half of one.
for folder in __file__, config.jtg_build:
    if re.search(r"""[\s'"\\;&|<>*?]""", os.path.realpath(folder)):
        lit_config.fatal(f"'{folder}' has a space or a shell's character; move the checkout")

config.name = "jtg"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".java", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)

path = os.pathsep.join(
    [
        f"{config.jtg_build}/bin",
        config.llvm_tools,
        os.environ["PATH"],
        f"{config.jtg_build}/venv/bin",
    ]
)
config.environment["PATH"] = path
config.environment["POCL_CACHE_DIR"] = f"{config.jtg_build}/pocl-cache"
config.environment["JTG_CACHE"] = "off"
config.environment["LC_ALL"] = "C.UTF-8"
if "CUDA_HOME" in os.environ:
    config.environment["CUDA_HOME"] = os.environ["CUDA_HOME"]

jar = f"{config.jtg_build}/lib/jtg.jar"
config.substitutions += [
    ("%javac", f"javac -proc:none -g -parameters -encoding UTF-8 -cp {jar}"),
    ("%jar", jar),
    ("%ptxas_12", f"{config.jtg_build}/venv/bin/ptxas"),
    ("%venv_python", f"{config.jtg_build}/venv/bin/python"),
]
config.available_features.update(
    tool for tool in ("ptxas", "nvcc") if shutil.which(tool, path=path)
)
if not any(Path("/dev", name).exists() for name in ("dri", "nvidiactl", "kfd", "dxg")):
    config.available_features.add("no-gpu")
