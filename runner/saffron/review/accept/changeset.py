"""Everything that one accept changes, gathered in memory and then written as one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from saffron.language.model import Location
from saffron.project.files import json_bytes, read_text
from saffron.project.pictures import picture_ids, picture_path, pictures_beside, read_picture
from saffron.project.project import Project
from saffron.project.store import Unreadable
from saffron.review.accept.added_steps import adds_steps, plan_additions, with_lines
from saffron.review.accept.feature_edits import plan_edits, without_clashes
from saffron.review.accept.fixes import Fixes, fixes_of
from saffron.review.accept.outcome import Accepted, Propagated, Refused
from saffron.review.accept.propagate import apply_fixes, checks_on_old_names
from saffron.review.accept.rewrite import Rewrite, in_step, rewritten, rewritten_texts
from saffron.review.accept.transaction import Write, commit, content_of
from saffron.review.pending import Pending
from saffron.values.operands import action_tokens
from saffron_schema.recording import Recording


class Changeset:
    """Use it under the store's lock."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._recordings: dict[str, Recording] = {}
        self._features: list[Write] = []
        self._promoted: dict[str, Pending] = {}

    def promote(self, pending: Pending) -> Accepted:
        assert pending.proposal is not None
        self._recordings[pending.key] = pending.proposal.recording
        self._promoted[pending.key] = pending
        return Accepted(pending, self._project.store.cache_file(pending.key))

    def propagate(self, accepted: Sequence[Accepted]) -> None:
        sources = []
        for each in accepted:
            fixes = fixes_of(each.pending)
            each.reached, each.withheld = [], fixes.withheld
            if fixes.targets or fixes.requests or fixes.old_names:
                sources.append((each, fixes))
        # What is being accepted was proved and reviewed as it stands.
        others = [key for key in self._project.store.recording_keys() if key not in self._promoted] if sources else []
        for key in others:
            try:
                recording = self._project.store.read_recording(key)
            except Unreadable as error:
                sources[0][0].withheld.append(f"{error.path} cannot be read, so it was left alone")
            else:
                if recording:
                    self._fix(key, recording, sources)
                    self._list_checks(key, recording, sources)
        for key in self._promoted:
            self._list_checks(key, self._recordings[key], sources)

    def edit_features(self, accepted: Sequence[Accepted]) -> None:
        project = self._project
        taken: dict[Location, Rewrite] = {}
        editor_of: dict[Location, Accepted] = {}
        for each in accepted:
            plan = without_clashes(plan_edits(project, each.pending), taken)
            each.edits = [edit.preview for edit in plan]
            editor_of = {edit.rewrite.location: each for edit in plan if edit.rewrite} | editor_of
        rewrites = list(taken.values())
        texts = rewritten_texts(project, rewrites)
        for path, lines in self._added_lines(accepted).items():
            texts[path] = with_lines(texts.get(path) or project.index.text(path), lines)
        for path, text in texts.items():
            old, source = content_of(project.root / path), read_text(project.root / path)
            if source.text != project.index.text(path):
                raise Refused(f"{path} has unsaved changes, so nothing was accepted.", "Save it and accept again.")
            self._features.append(Write(path, old, source.encode(text)))
        for before, after in rewritten(project, rewrites):
            try:
                recording = self._recordings.get(before.key) or project.store.read_recording(before.key)
            except Unreadable:
                continue
            if recording and after and (synced := in_step(recording, before, after)) != recording:
                self._recordings[before.key] = synced
                if before.key not in self._promoted:
                    editor = next(editor_of[step.location] for step in before.steps if step.location in editor_of)
                    editor.synced.append(project.store.cache_file(before.key))

    def _added_lines(self, accepted: Sequence[Accepted]) -> dict[str, dict[int, str]]:
        by_file: dict[str, dict[int, str]] = {}
        for scenario, proposal in ((each.pending.scenario, each.pending.proposal) for each in accepted):
            if scenario and proposal and adds_steps(proposal):
                additions = plan_additions(self._project, scenario, proposal.feature_edits)
                assert additions is not None  # or it would be stale
                by_file.setdefault(scenario.feature, {}).update(additions.lines)
        return by_file

    def write(self) -> None:
        store = self._project.store
        recordings = [
            Write(store.cache_file(key), content_of(store.recording_path(key)), json_bytes(recording.to_json()))
            for key, recording in self._recordings.items()
        ]
        proposals = [
            Write(each.file, content_of(store.proposal_path(key)), None) for key, each in self._promoted.items()
        ]
        if proposals:
            pictures = [write for key in self._promoted for write in self._picture_writes(key)]
            arriving, leaving = ([each for each in pictures if bool(each.new) is is_new] for is_new in (True, False))
            commit(self._project, [*self._features, *arriving, *recordings, *proposals, *leaving])

    def _picture_writes(self, key: str) -> Iterator[Write]:
        """Afterwards the recording has the pictures that it names, and no others."""
        project, named = self._project, picture_ids(self._recordings[key])
        proposed, committed = project.store.proposal_path(key), project.store.recording_path(key)
        wanted: dict[Path, bytes | None] = dict.fromkeys(pictures_beside(proposed).values())
        wanted |= {file: None for identity, file in pictures_beside(committed).items() if identity not in named}
        for identity in sorted(named):
            if png := read_picture([proposed], identity):
                wanted[picture_path(committed, identity)] = png
        return (Write(project.relative(file), content_of(file), new) for file, new in wanted.items())

    def _list_checks(self, key: str, recording: Recording, sources: Sequence[tuple[Accepted, Fixes]]) -> None:
        for each, fixes in sources:
            for index, check in checks_on_old_names(fixes, recording):
                scenario = self._project.scenario(key)
                steps = scenario.steps[index : index + 1] if scenario else ()
                is_current = steps and steps[0].text == recording.steps[index].gherkin
                where = steps[0].location if is_current else f"{self._project.store.cache_file(key)}, step {index + 1}"
                each.old_checks.append(f'{where} ("{recording.scenario}"): {check}')

    def _fix(self, key: str, recording: Recording, sources: Sequence[tuple[Accepted, Fixes]]) -> None:
        # A heal's fixes meet only what was committed: A -> B from one and B -> C from another do not make A -> C.
        fixed, file = recording, self._project.store.cache_file(key)
        for each, fixes in sources:
            candidate, changes = apply_fixes(fixes, fixed)
            if not changes or not set(changes) <= set(apply_fixes(fixes, recording)[1]):
                continue
            if name := self._foreign_variable(key, fixed, candidate):
                each.withheld.append(f'"{recording.scenario}" does not name {{env:{name}}}, which the fix uses')
            elif each.reached is not None:
                each.reached.append(Propagated(file, recording.scenario, changes))
                self._recordings[key] = fixed = candidate

    def _foreign_variable(self, key: str, old: Recording, new: Recording) -> str | None:
        for name in sorted(_variables(new) - _variables(old)):
            scenario = self._project.scenario(key)
            if scenario is None or not self._project.values(scenario).may_read(name):
                return name
        return None


def _variables(recording: Recording) -> set[str]:
    tokens = (token for step in recording.steps for action in step.actions for token in action_tokens(action))
    return {token.name for token in tokens if token.kind == "env"}
