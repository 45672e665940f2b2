"""A fault: one way in which the app is made to misbehave for one replay."""

from dataclasses import dataclass

from saffron_schema.mutation import FaultKind


@dataclass(frozen=True)
class Answer:
    """A response of the app, as it can be given again."""

    status: int
    headers: dict[str, str]
    body: bytes = b""

    @property
    def is_redirect(self) -> bool:
        return 300 <= self.status < 400 and "location" in self.headers


@dataclass(frozen=True, eq=False)
class Fault:
    """Its texts are templates."""

    kind: FaultKind
    step: int
    last_step: int
    """The last one that it has a hand in."""
    condition: str
    """In words that follow `If`."""
    request: str = ""
    """For a fault in the network: the route of the write, or the key of the read."""
    answer: Answer | None = None
    """What the sound app answered to the write."""
    entry: int = 0
    """Which of the values that its step enters."""
    values: tuple[str, ...] = ()
    """The entered values that the app does not get."""
    texts: tuple[str, ...] = ()
    """For a fault in the page: a line and the number in it, or rows with tabs between their cells."""
    messages: tuple[str, ...] = ()
    """What the page says once after the write, such as "Saved". A faulty app would still say it."""

    @property
    def is_lasting(self) -> bool:
        """It may be in the app's data, and so on pages that the scenario does not open."""
        return self.kind in ("droppedWrite", "lostValue", "changedValue", "inertAction")
