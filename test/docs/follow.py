"""Follows a page of the manual in a new folder: writes its files, and runs its commands.

A block after a line that ends in `NAME`: is a file. In a console block, each line of
output must be among what the command before it prints; `...` stands for any text.
A command must fail if its output shows an error, and else succeed.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def run(command, expected, folder):
    done = subprocess.run(
        command, shell=True, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    report = f"$ {command}\n{done.stdout}"
    assert (done.returncode != 0) == any("error: " in line for line in expected), report
    for line in expected:
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert re.search(pattern, done.stdout), f"expected: {line}\n{report}"


page = Path(sys.argv[1]).read_text(encoding="utf-8")
commands = 0
with tempfile.TemporaryDirectory() as folder:
    for name, language, text in re.findall(r"(?:`([\w.]+)`:\n\n)?```(\w*)\n(.*?)```", page, re.S):
        if name:
            Path(folder, name).write_text(text, encoding="utf-8")
        elif language == "console":
            for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
                command, *expected = step.splitlines()
                run(command, expected, folder)
                commands += 1
assert commands > 0
