"""Makes a page of the manual from the Markdown that mlir-tblgen writes."""

import argparse
import re
from pathlib import Path

INTRODUCTIONS = {
    "ops": """# Operations, types and attributes

This page is the reference of the `jtg` dialect, and [The dialect](dialect.md) explains how its
parts fit together. `make docs` generates it from the TableGen files in `dialects/jtg`.
""",
    "passes": """# Passes

Each of these passes is a flag of `jtg-opt`. [Architecture](architecture.md#a-compilation) gives the
pipelines that run them, and [Contributing](../CONTRIBUTING.md#adding-a-pass) shows how to add one.
`make docs` generates this page from the `Passes.td` files in `passes`.
""",
}


def as_sentence(table: re.Match[str]) -> str:
    """Names an op's operands, attributes or results, whose table would take many lines."""
    rows = re.findall(r"^\| ?(.+?) \|(?: .* \|)? (.*) \|$", table["rows"], re.M)[2:]
    rows += re.findall(r"<tr><td><code>(\w+)</code>.*<td>(.*)</td></tr>", table["rows"])
    items = [f"`{name.strip('`')}` ({text})" if text else f"`{name}`" for name, text in rows]
    return f"{table['title']}: {', '.join(items)}.\n"


def tidy(text: str) -> str:
    text = re.sub(r"\A.*?(?=^##+ )", "", text, flags=re.S | re.M)
    text = re.sub(r"^(Traits|Interfaces|Effects): .*\n", "", text, flags=re.M)
    text = re.sub(r"^(### .*) \(jtg::\w+\)$", r"\1", text, flags=re.M)
    text = re.sub(r"^_(.*)_$", r"\1.", text, flags=re.M)
    text = text.replace("### `-jtg", "## `--jtg").replace("#### Options", "Options:")
    tables = r"^#### (?P<title>Operands|Results|Attributes|Parameters):\n\n(?P<rows>(?:[|<].*\n)+)"
    text = re.sub(tables, as_sentence, text, flags=re.M)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generated", type=Path)
    parser.add_argument("page", type=Path, help="ops.md or passes.md")
    arguments = parser.parse_args()
    text = tidy(arguments.generated.read_text("utf-8"))
    arguments.page.write_text(f"{INTRODUCTIONS[arguments.page.stem]}\n{text}", "utf-8")


if __name__ == "__main__":
    main()
