"""A moment as every stored file writes it."""

from datetime import UTC, datetime


def timestamp(moment: datetime | None = None) -> str:
    """In UTC, to the millisecond. Without `moment`, now."""
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
