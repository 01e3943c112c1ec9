"""Writes what is derived from Builtins.td, given `llvm-tblgen --dump-json` of it."""

import argparse
import itertools
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]

NOTICE = "Generated from dialects/jtg/Builtins.td."
DESCRIPTORS = {
    "void": "V",
    "boolean": "Z",
    "byte": "B",
    "short": "S",
    "char": "C",
    "int": "I",
    "long": "J",
    "float": "F",
    "double": "D",
    "int[]": "[I",
}
CPP_TYPES = {"int": "int32_t", "long": "int64_t", "float": "float", "double": "double"}


def records(table: Record, kind: str) -> list[Record]:
    """The records of a class in the table's order, which numbers anonymous records."""
    names = sorted(table["!instanceof"][kind], key=lambda name: int(name.rpartition("_")[2]))
    return [table[name] for name in names]


def overloads(builtin: Record) -> Iterator[tuple[str, str]]:
    """The signature and the statements of each overload."""
    body = textwrap.dedent(builtin["body"]).strip()
    if ";" not in body:
        body = f"return {body};"
    for java_type in builtin["types"] or [""]:
        yield re.sub(r"\bT\b", java_type, builtin["signature"]), re.sub(r"\bT\b", java_type, body)


def javadoc(text: str) -> str:
    return "/** " + re.sub(r"`(.*?)`", r"{@code \1}", text) + " */"


def java_members(builtins: list[Record]) -> Iterator[str]:
    for builtin in builtins:
        for signature, body in overloads(builtin):
            statements = textwrap.indent(body, "    ")
            yield f"{javadoc(builtin['summary'])}\npublic static {signature} {{\n{statements}\n}}"


def java_class(name: str, summary: str, imports: list[str], members: list[str]) -> str:
    package, _, simple = name.rpartition(".")
    body = textwrap.indent("\n\n".join([f"private {simple}() {{}}", *members]), "    ")
    lines = [f"// {NOTICE}", f"package {package};", ""]
    lines += [f"import {imported};" for imported in imports]
    lines += ["", javadoc(summary), '@SuppressWarnings("cast")']
    lines += [f"public final class {simple} {{", body, "}", ""]
    return "\n".join(lines)


def importer_rows(builtins: list[Record]) -> Iterator[str]:
    for builtin in builtins:
        if "deviceOp" not in builtin:
            continue
        owner = "jtg/lib/Intrinsics" if builtin["internal"] else "jtg/api/GPU"
        for signature, _ in overloads(builtin):
            result, name, *rest = re.findall(r"[\w\[\]]+", signature)
            parameters = rest[::2]
            descriptor = f"({''.join(DESCRIPTORS[p] for p in parameters)}){DESCRIPTORS[result]}"
            evaluate = "nullptr"
            if builtin["evaluate"]:
                operands = "".join(
                    f"auto {letter} = operands[{i}].as<{CPP_TYPES[parameter]}>(); "
                    for i, (letter, parameter) in enumerate(zip("abc", parameters, strict=False))
                )
                value = f"Number::of<{CPP_TYPES[result]}>({builtin['evaluate']})"
                evaluate = f"[](ArrayRef<Number> operands) {{ {operands}return {value}; }}"
            yield (
                f'{{"{owner}.{name}{descriptor}", Builtin::Form::{builtin["form"]}, '
                f'"{builtin["deviceOp"]}", "{builtin["attribute"]}", {evaluate}}},'
            )


def reference_page(builtins: list[Record], constants: list[Record]) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# Builtins\n"
    yield "The static members of `jtg.api.GPU`. One with no op is Java code that devices run too."
    for section, members in itertools.groupby(builtins, key=lambda builtin: builtin["section"]):
        yield f"\n## {section}\n\n| Method | T | Meaning | Op |\n|-|-|-|-|"
        for builtin in members:
            types = ", ".join(builtin["types"])
            op = f"`{builtin['deviceOp']}`" if "deviceOp" in builtin else ""
            yield f"| `{builtin['signature']}` | {types} | {builtin['summary']} | {op} |"
    yield "\n## Constants\n\n| Name | Value | Meaning |\n|-|-|-|"
    for constant in constants:
        yield f"| `{constant['name']}` | {constant['value']} | {constant['summary']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("table", "gpu", "intrinsics", "mapping", "page"):
        parser.add_argument(argument, type=Path)
    paths = parser.parse_args()

    table = json.loads(paths.table.read_text(encoding="utf-8"))
    builtins = records(table, "Builtin")
    constants = records(table, "Constant")
    public = [builtin for builtin in builtins if not builtin["internal"]]
    internal = [builtin for builtin in builtins if builtin["internal"]]
    fields = [
        f"{javadoc(c['summary'])}\npublic static final int {c['name']} = {c['value']};"
        for c in constants
    ]
    outputs = {
        paths.gpu: java_class(
            "jtg.api.GPU",
            "What a kernel can ask of its device. On the JVM, call kernels through `JvmGrid`.",
            ["java.lang.invoke.VarHandle", "jtg.lib.Intrinsics", "jtg.lib.Numerics"],
            [*fields, *java_members(public)],
        ),
        paths.intrinsics: java_class(
            "jtg.lib.Intrinsics",
            "Device operations for jtg's own Java code. Not part of the API.",
            [],
            list(java_members(internal)),
        ),
        paths.mapping: "\n".join([f"// {NOTICE}", *importer_rows(builtins), ""]),
        paths.page: "\n".join([*reference_page(public, constants), ""]),
    }
    for path, text in outputs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
