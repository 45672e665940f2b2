"""What `saffron prune --json` prints."""

from typing import Literal

from pydantic import Field

from saffron_schema.base import Output


class Orphan(Output):
    path: str
    kind: Literal["recording", "proposal", "artifacts", "picture"]
    reason: str
    matches: str | None = None
    """A scenario with these steps and no recording, as `file:line`. `--yes` keeps such a file. Only `prune` looks."""


class Prune(Output):
    """The stored files that no scenario owns."""

    orphans: list[Orphan]
    deleted: bool
    kept: list[Orphan] = Field(default_factory=list)
    """What `--yes` did not delete, because a scenario matches it."""
    errors: list[str]
    """Why nothing was judged, such as a feature file that does not parse."""
