"""Where a report is written: in a CI system's checkout, or in front of a screen."""

import os
import sys
from pathlib import Path

_CHECKOUTS = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR", "WORKSPACE")  # GitHub's, GitLab's and Jenkins's


def folder_in_checkout(root: Path) -> Path:
    """CI systems read paths from the top of the checkout, and a project may lie in a folder of it."""
    named = [Path(os.environ[name]).resolve() for name in _CHECKOUTS if os.environ.get(name)]
    in_git = (folder for folder in (root, *root.parents) if (folder / ".git").exists())
    return next((root.relative_to(top) for top in (*named, *in_git) if root.is_relative_to(top)), Path())


def has_screen() -> bool:
    """Whether there is anyone to open a page for."""
    if os.environ.get("BROWSER"):
        return True
    if os.environ.get("CI"):
        return False
    # Without this, Python would start a text browser in the terminal.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
