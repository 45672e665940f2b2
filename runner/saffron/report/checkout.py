"""CI systems read paths from the top of the checkout, and a project may lie in a folder of it."""

import os
from pathlib import Path

_CHECKOUTS = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR", "WORKSPACE")  # GitHub's, GitLab's and Jenkins's


def folder_in_checkout(root: Path) -> Path:
    named = [Path(os.environ[name]).resolve() for name in _CHECKOUTS if os.environ.get(name)]
    in_git = (folder for folder in (root, *root.parents) if (folder / ".git").exists())
    return next((root.relative_to(top) for top in (*named, *in_git) if root.is_relative_to(top)), Path())
