"""The devices, and why a context takes the one that it does."""

import json
from typing import Any, Unpack

from jtg import _native
from jtg._bundle_data import BundleData, native_bundle
from jtg._options import Options, PathLike, native_options


class Selection(dict[str, Any]):
    """The ranking of the devices, as its JSON has it. `str()` gives it as text."""

    def __init__(self, native: _native.Selection) -> None:
        super().__init__(json.loads(native.json()))
        self._text = native.text()

    def __str__(self) -> str:
        return self._text


def devices(backend: str = "") -> list[_native.Device]:
    """The devices of one back end or of all, best first."""
    return _native.list_devices(backend)


def explain(
    bundle: BundleData | None = None, name: str = "", /, **options: Unpack[Options]
) -> Selection:
    """What a `Context` with these arguments would choose. It opens no device."""
    return Selection(
        _native.explain(
            native_options(options), None if bundle is None else native_bundle(bundle), name
        )
    )


def load_plugin(path: PathLike) -> None:
    """Adds the extensions of a shared library to the contexts that open from now on."""
    _native.load_plugin(path)
