"""Writes the generated part of the Java API, the importer's mapping and the reference page."""

import argparse
import itertools
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import table
from image_classes import image_classes
from java_types import BY_NAME, SPACES, TYPE_IMPORTS, JavaClass, javadoc, method
from table import Record
from value_classes import value_classes

NOTICE = "Generated from dialects/jtg/Builtins.td."
DESCRIPTORS = {
    "void": "V",
    "boolean": "Z",
    "short": "S",
    "int": "I",
    "long": "J",
    "float": "F",
    "double": "D",
}
CPP_TYPES = {
    "boolean": "int32_t",
    "short": "int32_t",
    "int": "int32_t",
    "long": "int64_t",
    "float": "float",
    "double": "double",
}
INTRODUCTION = """\
The static members of `jtg.api.GPU`. T is each of the listed types. *Vectors* means that it also
works lane by lane, at each width that all its types come in; the parameters named there may stay
scalar. P is the type of a lane. [library.md](library.md) explains the types, views and subgroups.
For images T is given by its kind, and [images.md](images.md) says which coordinates each takes.
Devices run a builtin's own Java body, unless it names an op."""


def methods(builtins: Iterable[Record]) -> Iterator[str]:
    for builtin in builtins:
        for overload in table.overloads(builtin):
            yield method(builtin["summary"], f"public static {overload.signature}", overload.body)


def builtin_classes(builtins: list[Record], constants: list[Record]) -> Iterator[JavaClass]:
    fields = (
        f"{javadoc(c['summary'])}\npublic static final int {c['name']} = {c['value']};"
        for c in constants
    )
    yield JavaClass(
        "jtg.api.GPU",
        "Provides the functions that a kernel calls on its device, such as ids, barriers, atomics "
        "and math. To run a kernel on the JVM, call it through `JvmGrid`.",
        [*fields, "private GPU() {}", *methods(b for b in builtins if not b["internal"])],
        [
            "java.lang.invoke.VarHandle",
            "java.util.Locale",
            "jtg.api.images.*",
            *(f"jtg.api.pointers.{space}.*" for space in SPACES),
            *TYPE_IMPORTS,
            "jtg.lib.Intrinsics",
            "jtg.lib.Numerics",
            "jtg.lib.Sampling",
            "jtg.lib.SoftMath",
            "jtg.lib.Texels",
        ],
    )
    yield JavaClass(
        "jtg.lib.Intrinsics",
        "Device operations for jtg's own Java code. Not part of the API.",
        ["private Intrinsics() {}", *methods(b for b in builtins if b["internal"])],
    )


def descriptor(java_type: str) -> str:
    return "[" * java_type.count("[") + DESCRIPTORS[java_type.rstrip("[]")]


def importer_rows(builtin: Record) -> Iterator[str]:
    owner = "jtg/lib/Intrinsics" if builtin["internal"] else "jtg/api/GPU"
    for overload in table.written_overloads(builtin):
        parameters = overload.parameters.values()
        types = f"({''.join(map(descriptor, parameters))}){descriptor(overload.result)}"
        evaluate = "nullptr"
        if builtin["evaluate"]:
            operands = "".join(
                f"auto {'abc'[i]} = operands[{i}].as<{CPP_TYPES[parameter]}>(); "
                for i, parameter in enumerate(parameters)
            )
            value = f"Number::of<{CPP_TYPES[overload.result]}>({builtin['evaluate']})"
            head = "[](ArrayRef<Number> operands)" if parameters else "[](ArrayRef<Number>)"
            evaluate = f"{head} {{ {operands}return {value}; }}"
        yield (
            f'{{"{owner}.{overload.name}{types}", Builtin::Form::{builtin["form"]}, '
            f'"{builtin["deviceOp"]}", "{builtin["attribute"]}", {evaluate}}},'
        )


def distinct(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(texts))


def reference_row(namesakes: list[Record]) -> str:
    short = (re.sub("^Image|(Read|Write)Only$", "", n) for b in namesakes for n in b["types"])
    types = distinct(short, ", ")
    for names, summary in (
        ("byte, short, char, int, long, float, double", "numeric primitives"),
        ("UByte, UShort, UInt, ULong", "unsigned aliases"),
        (", ".join(name for name in BY_NAME if name.startswith("Float")), "float vectors"),
        (", ".join(name for name in BY_NAME if name.startswith("Double")), "double vectors"),
    ):
        types = types.replace(names, summary)
    scalars = distinct((f"`{name}`" for b in namesakes for name in b["scalarToo"]), ", ")
    cells = (
        re.sub("[{}]", "", distinct((f"`{b['signature']}`" for b in namesakes), "<br>")),
        types,
        f"yes; {scalars}" if scalars else "yes" * any(b["lanewise"] for b in namesakes),
        distinct((b["summary"] for b in namesakes), " "),
        distinct((f"`{b['deviceOp']}`" for b in namesakes if "deviceOp" in b), ", "),
    )
    return f"| {' | '.join(cells)} |"


def reference_page(builtins: list[Record], constants: list[Record]) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# Builtins\n\n{INTRODUCTION}"
    public = (builtin for builtin in builtins if not builtin["internal"])
    for section, members in itertools.groupby(public, key=lambda builtin: builtin["section"]):
        yield f"\n## {section}\n\n| Method | T | Vectors | Meaning | Op |\n|-|-|-|-|-|"
        by_name: dict[str, list[Record]] = {}
        for builtin in members:
            by_name.setdefault(builtin["name"], []).append(builtin)
        yield from map(reference_row, by_name.values())
    yield "\n## Constants\n\n| Name | Value | Meaning |\n|-|-|-|"
    for constant in constants:
        yield f"| `{constant['name']}` | {constant['value']:#x} | {constant['summary']} |"


def write(path: Path, lines: Iterable[str]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines).rstrip() + "\n", encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("sources", type=Path, help="lists the Java files, which go beside it")
    parser.add_argument("mapping", type=Path)
    parser.add_argument("page", type=Path)
    paths = parser.parse_args()

    builtins = table.builtins(paths.table)
    constants = table.records(paths.table, "Constant")
    root = paths.sources.parent
    shutil.rmtree(root / "jtg", ignore_errors=True)
    sources = [
        write(root / f"{java.name.replace('.', '/')}.java", [java.source()])
        for java in (*builtin_classes(builtins, constants), *value_classes(), *image_classes())
    ]
    write(paths.sources, (f'"{source}"' for source in sources))
    rows = (row for builtin in builtins if "deviceOp" in builtin for row in importer_rows(builtin))
    write(paths.mapping, [f"// {NOTICE}", *rows])
    write(paths.page, reference_page(builtins, constants))


if __name__ == "__main__":
    main()
