"""Writes the files that images.test reads."""

import struct
import zlib
from pathlib import Path

import numpy as np


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(name, width, height, bits, colour_type, row, extra=b""):
    header = struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0)
    data = chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(bytes([0, *row])))
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + data + chunk(b"IEND", b""))


png("rgb.PNG", 2, 1, 8, 2, [1, 2, 3, 200, 100, 50])
png("deep.png", 2, 1, 16, 2, [byte for byte in (1, 2, 3, 200, 100, 50) for _ in range(2)])
png("palette.png", 2, 1, 8, 3, [1, 0], chunk(b"PLTE", bytes([200, 100, 50, 1, 2, 3])))
png("huge.png", 100_000, 100_000, 8, 2, [])
Path("cut.png").write_bytes(Path("rgb.PNG").read_bytes()[:48])
Path("text.png").write_text("not a picture")
np.save("grey.npy", np.array([[0.2, 7], [-1, 0.5]], ">f4"))
np.save("three.npy", np.zeros((2, 2, 3), np.uint8))
np.save("doubles.npy", np.zeros((2, 2, 4)))
