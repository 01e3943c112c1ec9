"""Lets a program that Ctrl-C has ended leave without waiting for its kernels."""

import atexit
import sys

from jtg import _native


@atexit.register
def _abandon_devices_after_ctrl_c() -> None:
    interactive = hasattr(sys, "ps1")
    if not interactive and isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        _native.abandon_devices()
