"""The one check that may follow a heal: on the value or state of the very element whose action was healed."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from saffron.describe.action import describe_action
from saffron.describe.target import describe_target
from saffron.record.recorder import Recorder
from saffron.wording.english.terms import words
from saffron_schema import actions as a
from saffron_schema.target import Target

KIND = "changed check"
_STATES_OF_A_FIELD = ("expectValue", "expectState")


@dataclass(frozen=True)
class Rename:
    """A heal of this execution."""

    old: Target
    new: Target
    marks: tuple[str, str | None, str | None]
    """The page's path, and the element's id and HTML name. They know it again after a reload."""
    ref: str


async def rename_of(recorder: Recorder, old: Target, new: Target) -> Rename | None:
    readings = (await recorder.look(new)).readings
    return Rename(old, new, _marks(recorder, readings[0].attributes), readings[0].ref) if readings else None


async def follow(recorder: Recorder, check: a.Action, renames: list[Rename]) -> bool:
    """Performs and keeps the check on the renamed element, with its claim unchanged. False if it is about another."""
    target = a.target_of(check)
    if check.action not in _STATES_OF_A_FIELD or target is None:
        return False
    for rename in (one for one in renames if _names_the_same(target, one.old)):
        await recorder.settle()
        new = rename.new.replace(seen=None)
        readings = (await recorder.look(new)).readings
        if (await recorder.look(target)).count or len(readings) != 1:
            continue
        marks = _marks(recorder, readings[0].attributes)
        if readings[0].ref == rename.ref or (marks == rename.marks and any(marks[1:])):
            await recorder.adopt(a.with_target(check, new), retries=recorder.config.retries)
            message = (
                f"`{describe_action(check)}` now reads {describe_target(new)}, which an earlier step was healed to. "
                "What it expects is unchanged. Accept only if that is the same field."
            )
            recorder.note(KIND, message, held=True)
            return True
    return False


def _marks(recorder: Recorder, attributes: dict[str, str]) -> tuple[str, str | None, str | None]:
    return urlsplit(recorder.execution.page.url).path, attributes.get("id"), attributes.get("name")


def _names_the_same(one: Target, other: Target) -> bool:
    """An action and a check may call one field by different kinds."""

    def core(target: Target) -> object:
        name = target.name or ""
        return words(name) or None, target.within and target.within.replace(seen=None), target.frame, target.nth

    return core(one) == core(other) and bool(one.name)
