"""Imports a class file again and again, each time with other bytes changed."""

import random
import subprocess
import sys
from pathlib import Path

path = Path(sys.argv[1])
intact = path.read_bytes()
for seed in range(int(sys.argv[2])):
    generator = random.Random(seed)
    damaged = bytearray(intact)
    # The methods' code is towards the end.
    position = int(generator.triangular(8, len(intact), 0.8 * len(intact)))
    damaged[position] = generator.randrange(202)
    path.write_bytes(damaged)
    command = ["jtg-translate", "--import-class", str(path)]
    result = subprocess.run(command, capture_output=True, check=False)
    errors = result.stderr.decode(errors="replace")
    print(ascii(errors))
    if result.returncode not in (0, 1) or "' op " in errors:
        sys.exit(f"seed {seed} ended with status {result.returncode}:\n{errors}")
