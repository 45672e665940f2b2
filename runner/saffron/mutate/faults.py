"""A fault: one way in which the app is made to misbehave for one replay."""

from dataclasses import dataclass

from saffron_schema.mutation import FaultKind


@dataclass(frozen=True)
class Answer:
    """A response of the app, as it can be given again."""

    status: int
    headers: dict[str, str]
    body: bytes = b""
    sent_cookies: str = ""
    """The Cookie header of its request."""

    @property
    def is_redirect(self) -> bool:
        return 300 <= self.status < 400 and "location" in self.headers


@dataclass(frozen=True, eq=False)
class Fault:
    kind: FaultKind
    step: int
    condition: str
    """In words that follow `If`."""
    request: str = ""
    """The route of the write, or the key of the read."""
    answer: Answer | None = None
    """What the sound app answered to the write."""
    entry: int = 0
    """Which of the values that its step enters."""
    last_step: int = 0
    """The last one that sends a request which it is about."""
    earlier_step: int | None = None
    """For a stale read, the one that got the earlier answer."""
    texts: tuple[str, ...] = ()
    """As templates: a line and the number in it, or rows with tabs between their cells."""

    @property
    def is_lasting(self) -> bool:
        """It may be in the app's data, and so on pages that the scenario does not open."""
        return self.kind in ("droppedWrite", "lostValue", "changedValue", "inertAction")

    def sentence(self, *, caught: bool) -> str:
        return f"If {self.condition}, this scenario {'goes red' if caught else 'stays green'}."
