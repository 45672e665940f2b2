"""One line of .saffron/history.jsonl."""

from typing import Literal

from pydantic import Field

from saffron_schema.base import Output
from saffron_schema.proposal import Usage
from saffron_schema.report import Shard, Totals

Ending = Literal["green", "retried", "recorded", "healed", "pending", "red", "unrecorded", "flaky", "skipped"]


class HistoryEntry(Output):
    """One run, in brief."""

    version: Literal[1] = 1
    started_at: str
    duration_ms: int
    browser: str
    commit: str | None = None
    shard: Shard | None = None
    replaces: list[str] = Field(default_factory=list)
    """For merged shards, the `startedAt` of each. Trends count this line in place of theirs."""
    interrupted: bool = False
    totals: Totals
    usage: Usage = Field(default_factory=Usage)
    endings: dict[Ending, list[str]]
    """Scenarios, as `<feature slug>/<scenario slug>` with `#2` for an Examples row, by how they ended.

    `retried` is green after an action was tried again, `pending` replayed a proposal, and `unrecorded` is red with no
    recording to replay. `flaky` passed only when the whole scenario was run again.
    """
