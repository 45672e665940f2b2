"""A recording or a heal that waits for review."""

from typing import Literal

from pydantic import Field

from saffron_schema.base import Model
from saffron_schema.recording import Recording

Mode = Literal["record", "heal"]


class Note(Model):
    """Something that a reviewer should know about one step."""

    kind: str
    held: bool
    """Whether `accept --all` skips the proposal because of it."""
    step: int | None = None
    """An index into the recording's steps."""
    file: str | None = None
    line: int | None = None
    message: str
    suggestions: list[str] | None = None
    """For a guess, its runners-up: other texts for the step that work on its page."""


class FeatureEdit(Model):
    """New words for one of the proposal's own steps, or a step to add."""

    step: int
    """An index into the recording's steps."""
    original: str | None = None
    """Absent for a step that is added. The recording has that step already."""
    text: str
    keyword: str | None = None
    """A new keyword, when that changes too."""
    reason: str | None = None


class Usage(Model):
    """What a model was asked for."""

    ai_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None
    """Absent when the price is not known."""
    provider: str | None = None
    model: str | None = None

    def __add__(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost_usd, other.cost_usd) if cost is not None]
        return Usage(
            ai_calls=self.ai_calls + other.ai_calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cache_read_tokens=self.cache_read_tokens + other.cache_read_tokens,
            cache_write_tokens=self.cache_write_tokens + other.cache_write_tokens,
            cost_usd=sum(costs) if costs else None,
            provider=other.provider or self.provider,
            model=other.model or self.model,
        )


class Binding(Model):
    """Digests of what the proposal was filed against. `accept` refuses it when one has moved."""

    scenario: str
    base: str | None = None
    """Absent when there was no committed recording."""
    recording: str


class Proposal(Model):
    """A recording that waits for review, with the evidence for it."""

    version: Literal[2]
    mode: Mode
    created_at: str
    verified: bool | None = None
    """Absent when no proof ran."""
    proof_error: str | None = None
    narrative: str = ""
    adaptations: list[str] = Field(default_factory=list)
    notes: list[Note] = Field(default_factory=list)
    feature_edits: list[FeatureEdit] = Field(default_factory=list)
    usage: Usage = Field(default_factory=Usage)
    binding: Binding
    recording: Recording
