"""Reading files as people save them, and writing ours so that a crash never leaves half of one."""

import json
import os
import re
import stat
import time
from dataclasses import dataclass
from pathlib import Path

from saffron.errors import SaffronError

MB = 1024 * 1024
FEATURE_LIMIT = 5 * MB
DATA_LIMIT = 20 * MB

Stamp = tuple[int, int, int] | None

_LINE_END = re.compile(r"\r\n|\r|\n")


class BadFile(SaffronError):
    """A file that cannot be read. `reason` does not name it, so that a caller can use a shorter path."""

    def __init__(self, path: Path | str, reason: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {reason}" if line else f"{path}: {reason}")
        self.reason = reason
        self.line = line

    def named(self, path: str) -> "BadFile":
        return BadFile(path, self.reason, self.line)


@dataclass(frozen=True, slots=True)
class SourceText:
    text: str
    """Without a BOM, and with every line ending in a line feed."""
    encoding: str = "utf-8"
    line_ends: tuple[str, ...] = ()
    """How each line ended in the file. Empty when all ended in a line feed."""

    def encode(self, text: str) -> bytes:
        """An edited `text`, in the bytes that the file's own editor would have saved."""
        lines = text.split("\n")
        ends = self.line_ends
        if len(ends) != len(lines) - 1:
            ends = (ends[0] if ends else "\n",) * (len(lines) - 1)
        return "".join(line + end for line, end in zip(lines, (*ends, ""), strict=True)).encode(self.encoding)


def read_text(path: Path, limit: int = FEATURE_LIMIT) -> SourceText:
    """Raises `FileNotFoundError` when there is no such file, and `BadFile` for any other fault."""
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise BadFile(path, "This is not a file.")
        if facts.st_size > limit:
            raise BadFile(path, f"The file is {facts.st_size / MB:.1f} MB, which is over the {limit // MB} MB limit.")
        content = path.read_bytes()
    except FileNotFoundError:
        raise
    except NotADirectoryError as error:
        raise FileNotFoundError(error.errno, error.strerror, str(path)) from None
    except OSError as error:
        raise BadFile(path, f"The file cannot be read: {error.strerror}.") from None
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(path, "This is an Office document or an archive, not text. Save it as text, in UTF-8.")
    try:
        text = content.decode(encoding := json.detect_encoding(content))  # UTF-8, -16 or -32, of any text
    except UnicodeDecodeError as error:
        # Guessing a code page would turn one team's letters into another's, in silence.
        line = len(_LINE_END.findall(error.object[: error.start].decode(encoding, "replace"))) + 1
        reason = f"The file is not {error.encoding.upper()} (byte 0x{error.object[error.start]:02X}). Save it as UTF-8."
        raise BadFile(path, reason, line) from None
    if "\r" not in text:
        return SourceText(text, encoding)
    return SourceText(_LINE_END.sub("\n", text), encoding, tuple(_LINE_END.findall(text)))


def stamp(path: Path) -> Stamp:
    """Changes when the file is written or replaced."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_ino, facts.st_mtime_ns, facts.st_size


def json_bytes(value: object) -> bytes:
    # A lone surrogate from a page becomes its JSON escape.
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def write_atomic(path: Path, content: bytes, *, private: bool = False) -> None:
    """Readers see the old content or the new, never a part. A link is followed, and permissions are kept.

    Only its owner can read a `private` file.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if private or path.exists():
                scratch.chmod(0o600 if private else stat.S_IMODE(path.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def _replace(scratch: Path, path: Path) -> None:
    # Windows refuses for as long as an editor or a virus scanner is reading the file.
    deadline = time.monotonic() + (2 if os.name == "nt" else 0)
    while True:
        try:
            scratch.replace(path)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
        else:
            return
