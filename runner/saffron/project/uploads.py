"""The files that steps upload."""

from pathlib import Path


def upload_fault(root: Path, name: str) -> tuple[str, str] | None:
    """Why the file cannot be uploaded, and what to do."""
    try:
        path = (root / name).resolve()
        is_file = path.is_file()
    except (OSError, ValueError):
        return f"the file to upload, {name}, cannot be read", "Its path counts from the project root."
    if not path.is_relative_to(root.resolve()):
        return f"{name} is outside the project, and only its own files are uploaded", "Copy it into the project."
    return (
        None if is_file else (f"the file to upload, {name}, does not exist", "Its path counts from the project root.")
    )
