"""The pictures that one execution takes, and what it does about one that is new or differs."""

from dataclasses import dataclass, field

from saffron.failure import Failure
from saffron.project.pictures import picture_id


class NewPicture(Failure):
    """The page has no equal among the pictures of its check."""


@dataclass(frozen=True)
class Shot:
    """A picture that its check has no equal of."""

    variant: str
    png: bytes
    reason: str
    is_first: bool = False
    """The check has no picture at all yet."""
    is_missing: bool = False
    """The check has none for this variant."""
    before: bytes | None = None
    difference: bytes | None = None


@dataclass
class Screenshots:
    """As it is made, every shot fails its step."""

    defers: bool = False
    """The steps go on, so that one proposal has every new picture. Whoever sets this must judge `shots` at the end."""
    takes_firsts: bool = False
    """An author is recording, so a check with no picture gets its first."""
    skips_missing: bool = False
    """A proof on another row has nothing to compare with. That row's own turn takes its picture."""
    unfiled: dict[str, bytes] = field(default_factory=dict)
    """By id, the pictures of a recording that is not yet a proposal."""
    shots: dict[int, Shot] = field(default_factory=dict)
    """By step."""
    matched: dict[int, tuple[str, str]] = field(default_factory=dict)
    """By step, the variant and the id of the picture that the page agreed with."""

    @property
    def taken(self) -> dict[int, tuple[str, str]]:
        return {step: (shot.variant, picture_id(shot.png)) for step, shot in self.shots.items()}

    @property
    def contents(self) -> dict[str, bytes]:
        """By id, each picture that no file holds yet."""
        return self.unfiled | {picture_id(shot.png): shot.png for shot in self.shots.values()}

    def begin(self, step: int) -> None:
        """A step can be done again, by an agent or in live authoring."""
        self.shots.pop(step, None)
        self.matched.pop(step, None)

    def add(self, step: int, shot: Shot) -> None:
        """Raises `Failure` unless the shot is wanted."""
        self.shots[step] = shot
        if not (self.defers or (shot.is_first and self.takes_firsts)):
            raise NewPicture(shot.reason)
