"""The screenshots and traces that a report names. A report may come from anywhere, so its paths are checked."""

import re
from pathlib import Path

from saffron.project.pictures import LARGEST_PICTURE
from saffron_schema.report import Report

_ARTIFACT = re.compile(r"\.saffron/artifacts/[a-z0-9-]+/[a-z0-9-]+/(failure|picture|trace)[a-z0-9.-]*\.(png|zip)")


def is_artifact(name: str) -> bool:
    return _ARTIFACT.fullmatch(name) is not None


def screenshots(report: Report) -> list[str]:
    return [name for name in shown_files(report) if is_artifact(name)]


def shown_files(report: Report) -> list[str]:
    """The screenshots of failures, and the pictures of visual checks."""
    pictures = (file for result in report.scenarios for each in result.pictures for file in each.files.values())
    return list(dict.fromkeys([*(result.screenshot for result in report.scenarios if result.screenshot), *pictures]))


def read_picture(state_folder: Path, name: str) -> bytes | None:
    """`state_folder` is a project's .saffron/, or a copy of it under any name."""
    path = state_folder / name.removeprefix(".saffron/")
    try:
        readable = is_artifact(name) and not path.is_symlink() and path.stat().st_size <= LARGEST_PICTURE
        return path.read_bytes() if readable and path.is_file() else None
    except OSError:
        return None
