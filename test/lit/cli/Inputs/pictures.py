"""Checks how `jtg run` reads each form of picture, and writes the files of images.test."""

import io
import itertools
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
# Each pass's first column and row, and its steps.
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def scanline(samples, bits):
    digits = samples.reshape(-1, 1) >> np.arange(bits)[::-1] & 1
    return b"\0" + np.packbits(digits).tobytes()


def png(samples, bits=8, colour_type=RGB, extra=b"", interlaced=False, size=None):
    samples = np.array(samples)
    parts = (
        [samples[y::down, x::across] for x, y, across, down in ADAM7] if interlaced else [samples]
    )
    rows = b"".join(scanline(row, bits) for part in parts for row in part)
    width, height = size or samples.shape[1::-1]
    header = struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, interlaced)
    data = chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + data + chunk(b"IEND", b"")


def every_png():
    """A name, a file and its RGBA, for each colour type and depth, with and without interlacing."""
    random = np.random.default_rng(1)
    forms = [(GREY, bits, [0, 0, 0]) for bits in (1, 2, 4, 8, 16)]
    forms += [(PALETTE, bits, [0]) for bits in (1, 2, 4, 8)]
    for bits in (8, 16):
        forms += [(RGB, bits, [0, 1, 2]), (GREY_ALPHA, bits, [0, 0, 0, 1]), (RGBA, bits, range(4))]
    for (colour_type, bits, channels), interlaced in itertools.product(forms, (False, True)):
        most = 2**bits - 1
        samples = random.integers(0, most + 1, (9, 11, max(channels) + 1))
        rgba = samples[..., list(channels)]
        # A gamma of 1 must not change the samples.
        extra = chunk(b"gAMA", struct.pack(">I", 100_000))
        if colour_type == PALETTE:
            colours = random.integers(0, 256, (most + 1, 4), np.uint8)
            extra += chunk(b"PLTE", colours[:, :3].tobytes())
            extra += chunk(b"tRNS", colours[:, 3].tobytes())
            rgba, most = colours[samples[..., 0]], 255
        elif len(channels) == 3:
            extra += chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
            rgba = np.dstack([rgba, most * (samples != samples[0, 0]).any(axis=2)])
        rgba = np.float32(rgba) / most if bits == 16 else np.uint8(rgba * (255 // most))
        name = f"type {colour_type}, {bits} bits{', interlaced' * interlaced}"
        yield name, png(samples, bits, colour_type, extra, interlaced), rgba


def jpeg(mode="RGB", orientation=1, **options):
    colours = np.random.default_rng(2).integers(0, 256, (3, 4, 3), np.uint8)
    exif = Image.Exif()
    exif[0x112] = orientation
    file = io.BytesIO()
    picture = Image.fromarray(colours).resize((37, 21)).convert(mode)
    picture.save(file, "JPEG", exif=exif, **options)
    return file.getvalue()


def every_jpeg():
    """The same for JPEG files, as a viewer shows them. They get a PNG's name, as downloads do."""
    forms = [{"orientation": code} for code in range(1, 9)]
    for form in [*forms, {"mode": "L"}, {"progressive": True}, {"subsampling": 0}]:
        shown = ImageOps.exif_transpose(Image.open(io.BytesIO(jpeg(**form))))
        yield str(form), jpeg(**form), np.array(shown.convert("RGBA"))


def check_every_form():
    """Reads them in one launch, of a kernel that has a parameter for each."""
    forms = [*every_png(), *every_jpeg()]
    parameters = ", ".join(f'%i{i}: !jtg.image<"2d", read>' for i in range(len(forms)))
    Path("many.mlir").write_text(f"jtg.kernel @many({parameters}) {{ jtg.return }}")
    command = ["jtg", "run", "many.mlir", "--modules=opencl-c", "--global=1"]
    for i, (_, file, _) in enumerate(forms):
        Path(f"{i}.png").write_bytes(file)
        command += [f"--arg=i{i}={i}.png", f"--save=i{i}={i}.npy"]
    subprocess.run(command, check=True)
    for i, (name, _, rgba) in enumerate(forms):
        np.testing.assert_array_equal(np.load(f"{i}.npy"), rgba, name, strict=True)


check_every_form()
two = np.array([[[1, 2, 3], [200, 100, 50]]])
Path("rgb.PNG").write_bytes(png(two))
Path("deep.png").write_bytes(png(two * 257, bits=16))
Path("huge.png").write_bytes(png(two, size=(2_000_000, 100_000)))
Path("cut.png").write_bytes(png(two)[:48])
Path("text.png").write_text("not a picture")
np.save("grey.npy", np.array([[0.2, -1], [7, 0.5]]).T)
np.save("three.npy", np.zeros((2, 2, 3), np.uint8))
np.save("shorts.npy", np.zeros((2, 2, 4), np.int16))
Path("cut.jpg").write_bytes(jpeg()[:-40])
Path("cmyk.jpg").write_bytes(jpeg("CMYK"))
