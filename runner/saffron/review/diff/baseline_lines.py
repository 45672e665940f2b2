"""A recording's baselines in words, step by step, as the diff and the editor show them."""

from saffron.baseline.facts import UNKNOWN, describe
from saffron.baseline.rows import row_key
from saffron.language.model import Scenario
from saffron_schema.diff import BaselineLine
from saffron_schema.recording import Recording


def baseline_words(recording: Recording, scenario: Scenario | None = None) -> list[list[str]]:
    """Another Examples row is told where it differs from the first."""
    actions, shared = [step.actions for step in recording.steps], [step.baseline or UNKNOWN for step in recording.steps]
    first = describe(actions, shared)
    words = [[*each] for each in first]
    numbers = {row_key(row): row.number for row in (scenario.rows if scenario else ())}
    for key in dict.fromkeys(key for each in shared for key in each.rows or ()):
        own = describe(actions, [(each.rows or {}).get(key, each) for each in shared])
        for step in (step for step in range(len(own)) if own[step] != first[step]):
            words[step].append(f"in example {numbers.get(key, key)}: {'; '.join(own[step]) or 'none of that'}")
    return words


def baseline_lines(before: list[str], after: list[str]) -> list[BaselineLine]:
    return [
        *(BaselineLine(change="removed", text=text) for text in before if text not in after),
        *(BaselineLine(change="same" if text in before else "added", text=text) for text in after),
    ]
