"""The recording that a scenario left behind when it was renamed, or when its file was moved."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from saffron.language.model import Scenario
from saffron.project.pictures import picture_ids
from saffron.project.project import Project
from saffron.review.staleness.staleness import staleness
from saffron_schema.proposal import Note
from saffron_schema.recording import Recording

_LEAST_LIKENESS = 0.7


@dataclass(frozen=True, slots=True)
class Former:
    key: str
    recording: Recording
    fits: bool
    """It would be valid as the scenario's own. If not, a few steps were edited along with the name."""

    def is_namesake_or_neighbour(self, scenario: Scenario) -> bool:
        return self.recording.scenario == scenario.name or self.recording.feature == scenario.feature

    def note(self, project: Project, scenario: Scenario) -> Note:
        message = (
            f"The actions of the unchanged steps come from {project.store.cache_file(self.key)}, "
            f'the recording of "{self.recording.scenario}" in {self.recording.feature}, which is gone. '
            "Once this is accepted, `saffron prune` deletes that file."
        )
        return scenario.note(None, "renamed", message, held=False)


class Renames:
    """Reads the recordings that no scenario owns when it is first asked, so a plain replay never pays for it."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def former(self, scenario: Scenario) -> Former | None:
        """For a scenario with no recording of its own."""
        if scenario.problems or self._project.store.recording_path(scenario.key).exists():
            return None
        texts = tuple(step.text for step in scenario.steps)

        def closeness(former: Former) -> tuple[bool, bool, str]:
            return former.recording.scenario == scenario.name, former.recording.feature == scenario.feature, former.key

        for former in sorted(self._orphans.get(texts, ()), key=closeness, reverse=True):
            if staleness(self._project, scenario, former.recording) is None:
                return replace(former, fits=True)
        alike = [
            (likeness, closeness(former), former)
            for steps, orphans in self._orphans.items()
            for former in orphans
            if former.is_namesake_or_neighbour(scenario)
            if (likeness := SequenceMatcher(None, texts, steps, autojunk=False).ratio()) >= _LEAST_LIKENESS
        ]
        return max(alike)[-1] if alike else None

    def left_pictures(self, scenario: Scenario) -> dict[str, Recording]:
        """By id, the pictures of each ownerless recording that may have been this scenario's, however much changed."""
        texts = {step.text for step in scenario.steps}
        return {
            identity: former.recording
            for steps, orphans in self._orphans.items()
            for former in orphans
            if former.is_namesake_or_neighbour(scenario) or texts.intersection(steps)
            for identity in picture_ids(former.recording)
        }

    def heirs(self) -> Iterator[tuple[Scenario, Former]]:
        for scenario in self._project.scenarios() if self._orphans else ():
            if former := self.former(scenario):
                yield scenario, former

    @cached_property
    def _orphans(self) -> dict[tuple[str, ...], list[Former]]:
        """By the texts of their steps."""
        project, found = self._project, defaultdict(list)
        keys = project.store.recording_keys()
        paths = {path for slug in {key.partition("/")[0] for key in keys} for path in project.index.with_slug(slug)}
        features = [project.feature(path) for path in paths]
        owned = {scenario.key for feature in features for scenario in feature.scenarios}
        hidden = {project.index.slug(feature.path) for feature in features if feature.error}
        for key in keys:
            is_ownerless = key not in owned and key.partition("/")[0] not in hidden
            if is_ownerless and (recording := project.store.usable_recording(key)):
                found[tuple(step.gherkin for step in recording.steps)].append(Former(key, recording, fits=False))
        return found
