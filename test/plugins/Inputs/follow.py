"""Follows a tutorial in the working folder: writes its files, and runs its commands.

A block after a line that ends in `NAME`: is a file. In a console block, each line of
output must be among what the command before it prints; `...` stands for any text.
"""

import re
import subprocess
import sys
from pathlib import Path

commands = 0
blocks = re.findall(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", Path(sys.argv[1]).read_text(), re.S)
for name, language, text in blocks:
    if name:
        Path(name).write_text(text)
    elif language == "console":
        for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, *expected = step.splitlines()
            done = subprocess.run(
                command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
            assert done.returncode == 0, (command, done.stdout)
            for line in expected:
                pattern = ".*".join(map(re.escape, line.split("...")))
                assert re.search(pattern, done.stdout), (command, line, done.stdout)
            commands += 1
assert commands > 0
