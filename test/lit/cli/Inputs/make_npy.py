"""Writes good and bad .npy files of the floats 1 to 6 into the current folder."""

import struct
from pathlib import Path


def npy(descr: str = "<f4", shape: str = "(2, 3)", version: int = 1) -> bytes:
    header = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}"
    start = b"\x93NUMPY" + bytes([version, 0])
    size_format = "<H" if version == 1 else "<I"
    header = header.ljust(127 - len(start) - struct.calcsize(size_format)) + "\n"
    data = struct.pack(f"{descr[0]}6f", 1, 2, 3, 4, 5, 6)
    return start + struct.pack(size_format, len(header)) + header.encode() + data


for name, content in {
    "plain": npy(),
    "big endian=é": npy(descr=">f4"),
    "v3": npy(version=3),
    "short": npy()[:-1],
    "huge": npy(shape="(4294967296, 4294967296)"),
    "order": npy().replace(b"<f4", b"1f4"),
    "shape": npy(shape="(2, x)"),
    "header": npy(version=3)[:8] + struct.pack("<I", 1 << 21),
    "text": b"1,2,3,4,5,6\n",
}.items():
    Path(f"{name}.npy").write_bytes(content)
