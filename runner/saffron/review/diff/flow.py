"""Notes on how a heal changed the path through the app."""

from saffron.describe.action import describe_action
from saffron.language.model import Scenario
from saffron.review.diff.pairing import identity, pair_actions, pair_steps
from saffron_schema.actions import Action
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import Note
from saffron_schema.recording import Recording


def flow_changes(scenario: Scenario, committed: Recording, healed: Recording, stopped_at_url: str | None) -> list[Note]:
    """A note for each click, key press, navigation or tab move that a step no longer makes, or newly makes."""
    notes = []
    start = f"replay stopped on {stopped_at_url}; " if stopped_at_url else ""
    for i, j in pair_steps(committed.steps, healed.steps):
        olds, news = [] if i is None else committed.steps[i].actions, [] if j is None else healed.steps[j].actions
        step = j if j is not None and j < len(scenario.steps) else None
        for old, new in pair_actions(olds, news):
            if old and new and _is_same_move(old, new):
                continue
            for action, change in ((old, "no longer does this"), (new, "now does this")):
                if action and does(action, Effect.MOVES):
                    message = f"{start}the step {change}: {describe_action(action)}"
                    notes.append(scenario.note(step, "flow change", message, held=False))
    return notes


def _is_same_move(old: Action, new: Action) -> bool:
    """A renamed button is a locator change. Another URL, key or tab is another move."""
    if old.action == new.action == "click":
        return True
    if old.action == new.action == "press":
        return identity(old.replace(target=None)) == identity(new.replace(target=None))
    return identity(old) == identity(new)
