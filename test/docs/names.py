"""Checks that the manual explains each flag, annotation, variable and page that a message names."""

import re
import sys
from pathlib import Path

root = Path(__file__).parents[2]
product = ["dialects", "java", "lib", "passes", "python", "runtime", "tools"]
files = [
    file
    for folder in product
    for file in (root / folder).rglob("*")
    if file.suffix in {".cpp", ".h", ".java", ".py", ".scala"}
]
manual = "".join(page.read_text(encoding="utf-8") for page in root.glob("docs/*.md"))

NAME = re.compile(
    r"(?<= )(?:--[a-z][a-z-]+|-[AD]jtg\.[\w.]*\w|@GPU\w+|JTG_[A-Z_]+|GPU\.[a-z]\w+|docs/[\w-]+\.md)"
)
names = {}
for file in files:
    # Neighbouring literals are one string.
    source = re.sub(r'"\s+\+? ?"', "", file.read_text(encoding="utf-8"))
    for text in re.findall(r'"((?:[^"\\\n]|\\.)*)"', source):
        if text.count(" ") >= 3 and "\\n" not in text:
            names |= dict.fromkeys(NAME.findall(text.replace("'", " ")), file)
assert len(names) > 20
# These belong to javac, TableGen and every program.
for flag in ["--release", "--dump-json", "--help"]:
    names.pop(flag, None)


def is_explained(name):
    if name.startswith("docs/"):
        return (root / name).exists()
    return re.sub(r"^(-[AD]|GPU\.)", "", name) in manual


sys.exit(
    "\n".join(
        f"{file.relative_to(root)}: the manual does not have {name}"
        for name, file in names.items()
        if not is_explained(name)
    )
    or None
)
