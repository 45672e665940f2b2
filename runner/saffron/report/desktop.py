"""Whether there is anyone to open a page for."""

import os
import sys


def has_screen() -> bool:
    if os.environ.get("BROWSER"):
        return True
    if os.environ.get("CI"):
        return False
    # Without this, Python would start a text browser in the terminal.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
