"""One change to the app may touch many scenarios. Their `baseline changed` proposals are read and accepted together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from saffron.describe.counts import counted
from saffron.review.baseline_changes import CHANGED, is_only_baseline
from saffron.review.lines import Line, lines
from saffron.review.pending import Pending
from saffron_schema.digests import digest


@dataclass(frozen=True)
class ChangeGroup:
    """Proposals that have just these changes, so that accepting them all accepts nothing unread."""

    changes: tuple[str, ...]
    members: tuple[Pending, ...]

    @property
    def id(self) -> str:
        return digest(self.changes).removeprefix("sha256:")[:8]

    def lines(self) -> Iterator[Line]:
        yield Line("heading", f"The same change in {counted(len(self.members), 'scenario')}")
        for change in self.changes:
            yield from lines("warning", change, f"! HELD {CHANGED}: ")
        yield Line("plain", "")
        for each in self.members:
            where = f"  ({each.scenario.feature}:{each.scenario.line})" if each.scenario else ""
            yield from lines("plain", each.name + where, "  ")
        yield from (Line("plain", ""), Line("plain", f"If it is meant: saffron accept --change {self.id}"))


def change_groups(waiting: Iterable[Pending]) -> list[ChangeGroup]:
    """The largest first."""
    members: dict[tuple[str, ...], list[Pending]] = defaultdict(list)
    for each in waiting:
        if changes := _changes_of(each):
            members[changes].append(each)
    groups = [ChangeGroup(changes, tuple(found)) for changes, found in members.items()]
    return sorted(groups, key=lambda group: -len(group.members))


def _changes_of(pending: Pending) -> tuple[str, ...]:
    if not pending.usable or not is_only_baseline(pending.usable):
        return ()
    held = [note for note in pending.notes if note.held]
    return tuple(sorted({note.message for note in held})) if all(note.kind == CHANGED for note in held) else ()
