"""Writes the inputs of limits.test that are too long to spell out."""

import struct
import zipfile
import zlib
from pathlib import Path


def write_jar(name, count, claimed_mebibytes):
    with zipfile.ZipFile(name, "w") as jar:
        for n in range(count):
            jar.writestr(f"C{n}.class", b"")
        for entry in jar.infolist():
            entry.file_size = claimed_mebibytes << 20


def write_bundle(name, payload):
    header = struct.pack("<4s3I", b"JTGB", 1, len(payload), zlib.crc32(payload))
    Path(name).write_bytes(header + payload)


def helpers(prefix, depth, body):
    calls = [body.replace("f", f"{prefix}{n + 1}") for n in range(depth)] + ["x * x + 1"]
    return "\n".join(
        f"static int {prefix}{n}(int x) {{ return {call}; }}" for n, call in enumerate(calls)
    )


write_jar("class.jar", 1, 65)
write_jar("classes.jar", 17, 64)
write_bundle("lists.jtgb", b"\x81" * 1_000_000)
write_bundle("pieces.jtgb", b"\x7f" * 1_000_000)

brackets = "[" * 1_000_000
Path("brackets.mlir").write_text(f"module attributes {{a.b = {brackets}")
Path("quoted.mlir").write_text(f"""// {brackets}
    jtg.kernel @k() {{
      jtg.printf "\\"{brackets[:2000]}"()
      jtg.return
    }}""")

Path("Calls.java").write_text(f"""class Calls {{
    {helpers("twice", 60, "f(f(x))")}
    {helpers("once", 130, "f(x)")}
    @jtg.api.annotations.GPU static void tree(int[] a) {{ a[0] = twice0(a[0]); }}
    @jtg.api.annotations.GPU static void chain(int[] a) {{ a[0] = once0(a[0]); }}
}}""")


def write_kernel(name, body):
    Path(f"{name}.java").write_text(f"""class {name} {{
        @jtg.api.annotations.GPU static void kernel(int k, int[] a) {{ {body} }}
    }}""")


def steps(step, count):
    return " ".join(step.replace("N", str(n)) for n in range(count))


write_kernel("Nested", steps("if (a[N] > k) {", 110) + steps("} a[N]++;", 110))
write_kernel("Returns", steps("if (k == N) return; a[0]++;", 300))
write_kernel("Arms", steps("if (k == N) a[0] = 2 * N; else", 300) + ";")
write_kernel("Cases", "switch (k) {" + steps("case N: a[0]++;", 300) + "}")
write_kernel("Waits", "switch (k) {" + steps("case N: jtg.api.GPU.barrier(1);", 150) + "}")
write_kernel(
    "Rounds",
    "for (;; a[0]++) { jtg.api.GPU.barrier(1); if (k-- == 0) break;"
    + steps("if (jtg.api.GPU.get_local_id(0) == N) continue; a[N]++;", 150)
    + "}",
)
for name, checks in ("Short", 1), ("Long", 400):
    write_kernel(name, "int s = k;" + steps("s = a[s];", checks) + "a[0] = (s | k) - (s & k);")

regions = 101
Path("nested.mlir").write_text(
    "jtg.kernel @k(%c: i1) {"
    + "scf.if %c {" * regions
    + "jtg.fence"
    + "}" * regions
    + "jtg.return }"
)
