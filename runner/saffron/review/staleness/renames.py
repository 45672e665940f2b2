"""The recording that a scenario left behind when it was renamed, or when its file was moved."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.project.store import Unreadable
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
        return Note(kind="renamed", held=False, file=scenario.feature, line=scenario.line, message=message)


class Renames:
    """Reads the recordings that no scenario owns when it is first asked, so a plain replay never pays for it."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def former(self, scenario: Scenario) -> Former | None:
        """For a scenario with no recording of its own."""
        if scenario.problems or self._project.store.recording_path(scenario.key).exists():
            return None
        texts = [step.text for step in scenario.steps]
        sharing = {key: recording for text in set(texts) for key, recording in self._by_step.get(text, ())}
        ranked = []
        for key, recording in sharing.items():
            likeness = SequenceMatcher(None, texts, [step.gherkin for step in recording.steps], autojunk=False).ratio()
            same_name, same_file = recording.scenario == scenario.name, recording.feature == scenario.feature
            fits = likeness == 1 and staleness(self._project, scenario, recording) is None
            if fits or (likeness >= _LEAST_LIKENESS and (same_name or same_file)):
                ranked.append(((fits, likeness, same_name, same_file, key), Former(key, recording, fits)))
        return max(ranked, key=lambda each: each[0])[1] if ranked else None

    def heirs(self) -> Iterator[tuple[Scenario, Former]]:
        for scenario in self._project.scenarios() if self._by_step else ():
            if former := self.former(scenario):
                yield scenario, former

    @cached_property
    def _by_step(self) -> dict[str, list[tuple[str, Recording]]]:
        project, found = self._project, defaultdict(list)
        keys = project.store.recording_keys()
        paths = {path for slug in {key.partition("/")[0] for key in keys} for path in project.index.with_slug(slug)}
        features = [project.feature(path) for path in paths]
        owned = {scenario.key for feature in features for scenario in feature.scenarios}
        hidden = {project.index.slug(feature.path) for feature in features if feature.error}
        for key in keys:
            if key not in owned and key.partition("/")[0] not in hidden:
                try:
                    recording = project.store.read_recording(key)
                except Unreadable:
                    continue
                if recording:
                    for text in {step.gherkin for step in recording.steps}:
                        found[text].append((key, recording))
        return found
