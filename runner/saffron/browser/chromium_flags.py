"""The flags that Chromium gets besides Playwright's own."""

import importlib.metadata
import os
import shlex
import sys

from saffron.browser.executables import NoBrowser

_KEEP_FRAMES = "RenderDocument:level/crashed-frame"
"""Chromium then loads a site's next page into the frame that it has, which takes a sixth less CPU time."""
_PLAYWRIGHT_FEATURES = {"1.66": "CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies"}
"""Chromium reads only the last --enable-features, so ours has to repeat Playwright's. Other versions go without."""


def chromium_flags() -> list[str]:
    features = _PLAYWRIGHT_FEATURES.get(importlib.metadata.version("playwright").rpartition(".")[0])
    own = [f"--enable-features={features},{_KEEP_FRAMES}"] if features else []
    words = shlex.shlex(os.environ.get("SAFFRON_BROWSER_ARGS", ""), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash is part of a path
    try:
        return [*own, *words]
    except ValueError as error:
        raise NoBrowser(f"SAFFRON_BROWSER_ARGS cannot be read: {str(error).lower()}") from None
