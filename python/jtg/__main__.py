"""`python -m jtg`, and the wheel's `jtg` script: the `jtg` command."""

import os
import sys

from jtg._compile import COMMAND


def main() -> None:
    os.execv(COMMAND, ["jtg", *sys.argv[1:]])


if __name__ == "__main__":
    main()
