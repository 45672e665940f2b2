"""Starts a heal before the time-out when an element has plainly been renamed."""

from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.replay.waiting.after_action import await_side_effects
from saffron.values.operands import resolve_target
from saffron_schema.actions import Action, target_of
from saffron_schema.digests import without_hints
from saffron_schema.target import Target


class EarlyHeal:
    """One for a run. Only a heal that is certain ends a wait early: otherwise the element may just be late."""

    def __init__(self) -> None:
        self._healed: list[Target] = []

    def note_healed(self, target: Target) -> None:
        if without_hints(target) not in self._healed:
            self._healed.append(without_hints(target))

    async def is_renamed_again(self, execution: Execution, action: Action) -> bool:
        """Before the first try, for a target that this run has healed: whether its heir shows up before it does."""
        target = target_of(action)
        if not self._healed or target is None or without_hints(target) not in self._healed:
            return False
        await await_side_effects(execution, action)
        async for _ in execution.deadline().attempts():
            if (await look(execution, resolve_target(execution.values, target, execution.step))).count:
                break
            if await self.is_renamed(execution, action):
                return True
        return False

    async def is_renamed(self, execution: Execution, action: Action) -> bool:
        """After a try that did not reach the page: whether the page is at rest, and the healer certain."""
        from saffron.heal.healer import is_certain  # a replay that passes loads no author
        from saffron.record.recorder import Recorder

        is_at_rest = not execution.session.network.loading()
        return is_at_rest and target_of(action) is not None and await is_certain(Recorder(execution), action)
