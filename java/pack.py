"""Writes one of jtg's jars. The same inputs give the same bytes.

Each native file gets its digests beside it, for jtg.internal.files.NativeFile.
"""

import argparse
import hashlib
import zipfile
import zlib
from pathlib import Path

MANIFEST = "META-INF/MANIFEST.MF"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", type=Path)
    parser.add_argument("--folders", type=Path, nargs="+", required=True)
    parser.add_argument("--natives", nargs="*", default=[], metavar="PLATFORM/NAME=FILE")
    arguments = parser.parse_args()

    entries = {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for folder in arguments.folders
        for file in folder.rglob("*")
        if file.is_file()
    }
    for native in arguments.natives:
        name, file = native.split("=", 1)
        content = Path(file).read_bytes()
        digests = f"{hashlib.sha256(content).hexdigest()} {zlib.crc32(content)}"
        entries[f"META-INF/jtg-native/{name}"] = content
        entries[f"META-INF/jtg-native/{name}.digests"] = digests.encode()

    draft = arguments.jar.with_suffix(".draft")
    with zipfile.ZipFile(draft, "w") as jar:
        # A reader that streams a jar looks for the manifest at its start.
        for name in sorted(entries, key=lambda name: (name != MANIFEST, name)):
            entry = zipfile.ZipInfo(name, date_time=(1980, 2, 1, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            jar.writestr(entry, entries[name], zipfile.ZIP_DEFLATED)
    draft.replace(arguments.jar)


if __name__ == "__main__":
    main()
