"""Checks that the dependencies between C++ folders point one way, as utils/layers.toml lays down.

It reads the includes of each file. The runtime's folders could also call one another through the
public headers, so it reads the symbols of their object files too.
"""

import argparse
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

NOT_THE_PRODUCT = ("bench/", "cmake/", "examples/", "test/")


def read_rules(text: str) -> dict[str, set[str]]:
    """Gives for each folder the folders that it may depend on."""
    rules: dict[str, set[str]] = {}
    for name, part in tomllib.loads(text).items():
        below: set[str] = set()
        for used in part.get("uses", []):
            found = {folder for folder in rules if Path(folder).is_relative_to(used)}
            if not found and str(Path(used).parent) not in rules:
                sys.exit(f"layers: '{name}' uses '{used}', which no earlier part has")
            below |= found or {str(Path(used).parent)}
        for layer in part["layers"]:
            rules |= {folder: below | {folder} for folder in layer.split()}
            below |= set(layer.split())
    return rules


def layer_of(file: str, rules: dict[str, set[str]]) -> str:
    return file if file in rules else str(Path(file).parent)


def check_includes(root: Path, files: list[str], rules: dict[str, set[str]]) -> Iterator[str]:
    for file in files:
        layer = layer_of(file, rules)
        if layer not in rules:
            yield f"{file}: its folder is not in utils/layers.toml"
            continue
        for name in re.findall(r'^#include "(.*)"', (root / file).read_text("utf-8"), re.M):
            header = f"include/{name}" if name.startswith("jtg/") else name
            if header in files and layer_of(header, rules) not in rules[layer]:
                yield f"{file}: {layer} may not include {header}"


def check_symbols(objects: dict[Path, str], rules: dict[str, set[str]]) -> Iterator[str]:
    def symbols(file: Path, kinds: str) -> list[str]:
        listing = subprocess.check_output(["nm", "--demangle", file], text=True)
        return re.findall(rf"^.{{16}} [{kinds}] (.*)", listing, re.M)

    homes = {name: folder for file, folder in objects.items() for name in symbols(file, "TDBR")}
    for file, folder in objects.items():
        for name in symbols(file, "U"):
            if homes.get(name, folder) not in rules[folder]:
                yield f"{folder} may not use {name}, which {homes[name]} defines"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder in which the runtime has been built")
    build = parser.parse_args().build
    root = Path(__file__).resolve().parents[1]
    rules = read_rules((root / "utils/layers.toml").read_text("utf-8"))

    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.h", "*.cpp"]
    files = subprocess.check_output(listing, cwd=root, text=True).splitlines()
    files = [file for file in files if not file.startswith(NOT_THE_PRODUCT)]
    # The runtime is compiled as one unit for each folder.
    objects = {
        file: folder
        for folder in rules
        if folder.startswith("runtime/")
        for file in build.glob(f"runtime/CMakeFiles/*/Unity/unity_{Path(folder).name}_cxx.cxx.o")
    }
    if not objects:
        sys.exit(f"layers: the runtime has not been built in {build}")
    problems = [*check_includes(root, files, rules), *check_symbols(objects, rules)]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
