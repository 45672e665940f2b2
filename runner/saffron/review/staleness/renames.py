"""The recording that a scenario left behind when it was renamed, or when its file was moved."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from typing import NamedTuple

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

    def note(self, project: Project, scenario: Scenario) -> Note:
        message = (
            f"The actions of the unchanged steps come from {project.store.cache_file(self.key)}, "
            f'the recording of "{self.recording.scenario}" in {self.recording.feature}, which is gone. '
            "Once this is accepted, `saffron prune` deletes that file."
        )
        return scenario.note(None, "renamed", message, held=False)


class _Clue(NamedTuple):
    """What a recording is looked up by. None stands for any."""

    steps: tuple[str, ...] | None = None
    name: str | None = None
    file: str | None = None


class Renames:
    """Reads the recordings that no scenario owns when it is first asked, so a plain replay never pays for it."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def former(self, scenario: Scenario) -> Former | None:
        """For a scenario with no recording of its own."""
        if scenario.problems or self._project.store.recording_path(scenario.key).exists():
            return None
        texts, name, file = tuple(step.text for step in scenario.steps), scenario.name, scenario.feature
        for wanted in (_Clue(texts, name, file), _Clue(texts, name), _Clue(texts, file=file), _Clue(texts)):
            for key, recording in self._orphans.get(wanted, ()):
                if staleness(self._project, scenario, recording) is None:
                    return Former(key, recording, fits=True)
        ranked = []
        for key, recording in (*self._orphans.get(_Clue(name=name), ()), *self._orphans.get(_Clue(file=file), ())):
            likeness = SequenceMatcher(None, texts, _texts(recording), autojunk=False).ratio()
            if likeness >= _LEAST_LIKENESS:
                rank = likeness, recording.scenario == name, recording.feature == file, key
                ranked.append((rank, Former(key, recording, fits=False)))
        return max(ranked, key=lambda each: each[0])[1] if ranked else None

    def left_pictures(self, scenario: Scenario) -> dict[str, Recording]:
        """By id, the pictures of each ownerless recording that may have been this scenario's, however much changed."""
        texts = {step.text for step in scenario.steps}
        return {
            identity: recording
            for _, recording in self._orphans.get(_Clue(), ())
            for identity in picture_ids(recording)
            if recording.scenario == scenario.name
            or recording.feature == scenario.feature
            or texts.intersection(_texts(recording))
        }

    def heirs(self) -> Iterator[tuple[Scenario, Former]]:
        for scenario in self._project.scenarios() if self._orphans else ():
            if former := self.former(scenario):
                yield scenario, former

    @cached_property
    def _orphans(self) -> dict[_Clue, list[tuple[str, Recording]]]:
        project, found = self._project, defaultdict(list)
        keys = project.store.recording_keys()
        paths = {path for slug in {key.partition("/")[0] for key in keys} for path in project.index.with_slug(slug)}
        features = [project.feature(path) for path in paths]
        owned = {scenario.key for feature in features for scenario in feature.scenarios}
        hidden = {project.index.slug(feature.path) for feature in features if feature.error}
        for key in sorted(keys, reverse=True):
            is_ownerless = key not in owned and key.partition("/")[0] not in hidden
            if is_ownerless and (recording := project.store.usable_recording(key)):
                texts, name, file = _texts(recording), recording.scenario, recording.feature
                for clue in product((texts, None), (name, None), (file, None)):
                    found[_Clue(*clue)].append((key, recording))
        return found


def _texts(recording: Recording) -> tuple[str, ...]:
    return tuple(step.gherkin for step in recording.steps)
