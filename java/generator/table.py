"""Reads `llvm-tblgen --dump-json` of Builtins.td, whose first lines explain the notation."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from java_types import BITS, BY_NAME, VECTORS, WIDTHS, Type

Record = dict[str, Any]


@dataclass
class Overload:
    builtin: Record
    result: str
    name: str
    parameters: dict[str, str]
    body: str

    @property
    def signature(self) -> str:
        parameters = ", ".join(f"{kind} {name}" for name, kind in self.parameters.items())
        return f"{self.result} {self.name}({parameters})"


def records(path: Path, kind: str) -> list[Record]:
    """The records of a class in the table's order, which numbers anonymous records."""
    table = json.loads(path.read_text(encoding="utf-8"))
    names = sorted(table["!instanceof"][kind], key=lambda name: int(name.rpartition("_")[2]))
    return [table[name] for name in names]


def builtins(path: Path) -> list[Record]:
    table = records(path, "Builtin")
    summaries: dict[str, str] = {}
    for builtin in table:
        builtin["name"] = builtin["signature"].partition("(")[0].split()[1]
        builtin["summary"] = builtin["summary"] or summaries[builtin["name"]]
        summaries[builtin["name"]] = builtin["summary"]
    return table


def substitute(text: str, chosen: Type) -> str:
    def spread(match: re.Match[str]) -> str:
        separator = {"SUM": " + ", "EACH": ", ", "DO": "\n"}[match[1]]
        return separator.join(
            match[2].replace("@", lane).replace("#", str(i)) for i, lane in enumerate(chosen.lanes)
        )

    text = text.replace("{N}", str(chosen.width)).replace("{E}", chosen.primitive.title())
    text = re.sub(r"\b(SUM|EACH|DO)\{(.*?)\}", spread, text)
    text = re.sub(r"\$(\w+)", r"\1.longValue()", text)
    words = {"T": str(chosen), "P": chosen.primitive, "BITS": str(BITS.get(chosen.primitive))}
    return re.sub(r"\b(T|P|BITS)\b", lambda match: words[match[1]], text)


def written(builtin: Record, chosen: Type) -> Overload:
    """The overload that the table spells out for one of a builtin's types."""
    result, name, *rest = re.findall(r"[\w\[\].]+", substitute(builtin["signature"], chosen))
    body = substitute(textwrap.dedent(builtin["body"]).strip(), chosen)
    if ";" not in body:
        if result in BY_NAME and BY_NAME[result].lanes == ["value"]:
            body = f"new {result}(({BY_NAME[result].primitive}) ({body}))"
        body = f"return {body};"
    return Overload(builtin, result, name, dict(zip(rest[1::2], rest[::2], strict=True)), body)


def lifted(scalar: Overload, width: int, kept: list[str]) -> Iterator[Overload]:
    """The overload that works lane by lane, if its types come in that width."""
    result = Type(scalar.result, width)
    vectors = {n: Type(kind, width) for n, kind in scalar.parameters.items() if n not in kept}
    if any(vector not in VECTORS for vector in (result, *vectors.values())):
        return

    def operand(name: str, lane: str) -> str:
        if name in kept:
            return name
        vector = vectors[name]
        return f"new {vector.scalar}({name}.{lane})" if vector.unsigned else f"{name}.{lane}"

    def call(lane: str) -> str:
        if scalar.builtin["lane"]:
            return str(scalar.builtin["lane"]).replace("@", lane)
        operands = ", ".join(operand(name, lane) for name in scalar.parameters)
        return f"{scalar.name}({operands})" + ".value" * result.unsigned

    parameters = {name: str(vectors.get(name, kind)) for name, kind in scalar.parameters.items()}
    body = f"return new {result}({', '.join(map(call, result.lanes))});"
    yield Overload(scalar.builtin, str(result), scalar.name, parameters, body)


def written_overloads(builtin: Record) -> list[Overload]:
    return [written(builtin, BY_NAME.get(name, Type(name))) for name in builtin["types"] or ["int"]]


def overloads(builtin: Record) -> Iterator[Overload]:
    for scalar in written_overloads(builtin):
        yield scalar
        for width in WIDTHS if builtin["lanewise"] else ():
            yield from lifted(scalar, width, [])
            if builtin["scalarToo"]:
                yield from lifted(scalar, width, builtin["scalarToo"])
