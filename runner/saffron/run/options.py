"""The choices of one run that are not settings of the project."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from saffron.language.model import Scenario

if TYPE_CHECKING:
    from saffron.record.job import Agent


@dataclass(frozen=True)
class RunOptions:
    no_agent: bool = False
    """Replay committed recordings, and do nothing else."""
    rerecord: bool = False
    headed: bool = False
    hooks: bool = True
    shard: tuple[int, int] | None = None
    """Which shard, from 1, of how many."""
    last_failed: bool = False
    repeat: int = 1
    verbose: bool = False
    """Keep what each step did, and the page's errors, for scenarios that pass too."""
    slow_mo_ms: int = 0
    """A pause after each of the browser's actions, for someone who is watching."""
    agent: Callable[[Scenario], "Agent"] | None = None
    """Stands in for the configured provider."""
