"""Every author records through this. An action is kept only if replay's own engine has just performed it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from saffron.baseline.rows import row_key, with_baselines
from saffron.failure import Failure, translating
from saffron.language.model import Scenario, Step
from saffron.locators.element_state import Found, Reading
from saffron.locators.generator import Use
from saffron.locators.query import Purpose
from saffron.locators.resolver import Root, root_of
from saffron.record.drafts import Armed, Checkpoint, Draft
from saffron.record.element_target import target_for
from saffron.record.frames import Frames, read_node
from saffron.record.observer import Observer, about_the_path
from saffron.record.portable import portable
from saffron.record.refusal import refuse_misuse, refuse_second_picture
from saffron.record.snapshot import Node, Snapshot, take_snapshot
from saffron.replay.baseline.page_evidence import perform_observed
from saffron.replay.baseline.verdict import observed_baselines
from saffron.replay.dry_run import is_dry_run, stop_dry_run
from saffron.replay.engine import perform
from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.replay.waiting.settle import settle
from saffron.timestamps import timestamp
from saffron.values.operands import resolve_target
from saffron.values.parameterize import factor_action, with_masked_hints
from saffron.values.passwords import storable_data
from saffron.values.secrets import Masker
from saffron_schema import actions as a
from saffron_schema.effects import Effect, captures_of, does
from saffron_schema.proposal import FeatureEdit, Note
from saffron_schema.recording import VERSION, Author, Recording
from saffron_schema.target import Target


class Recorder:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.values = execution.values
        self.config = execution.config
        self._drafts = [Draft(step.kind) for step in self.scenario.steps]
        self._withdrawn: list[tuple[int, a.Dialog]] = []
        self._observer = Observer(execution)
        self.notes: list[Note] = []
        self.edits: list[FeatureEdit] = []
        self.adaptations: list[str] = []
        """What was healed, in words."""
        execution.observes_all = execution.keep_bodies = execution.screenshots.takes_firsts = True
        for session in execution.sessions.values():
            session.network.keep_bodies = True

    @property
    def masker(self) -> Masker:
        return self.execution.masker

    @property
    def scenario(self) -> Scenario:
        return self.execution.scenario

    @property
    def drafts(self) -> tuple[Draft, ...]:
        return tuple(self._drafts)

    @property
    def index(self) -> int:
        return self.execution.step

    @property
    def step(self) -> Step:
        return self.scenario.steps[self.index]

    @property
    def draft(self) -> Draft:
        return self._drafts[self.index]

    def resolve(self, template: str | None) -> str:
        """With its tokens' values at the current step."""
        return self.values.resolve(template or "", self.index)

    def root_of(self, target: Target) -> Root:
        """The page, or the frame that the target is in."""
        return root_of(self.execution.page, resolve_target(self.values, target, self.index))

    async def snapshot(self) -> Snapshot:
        with translating("read the page"):
            if self.draft.kind == "action":
                await self._observer.catch_up()
            return await take_snapshot(self.execution.page, max(self.config.action_timeout_ms, 10_000))

    async def name(
        self,
        element: Node | Reading,
        *,
        frame: Frames = None,
        use: Use = "act",
        within: Target | None = None,
        nth: int | None = None,
    ) -> Target:
        """The target to store for a node of the latest snapshot, or an element that was read: see `target_for`."""
        with translating(f'name {element.role} "{element.name}"'):
            return await target_for(self.execution, element, frame=frame, use=use, within=within, nth=nth)

    async def read(self, node: Node) -> Reading:
        with translating(f'read {node.role} "{node.name}"'):
            return await read_node(self.execution, node)

    async def look(self, target: Target, purpose: Purpose = Purpose.ACT) -> Found:
        """The target's visible matches now. Nothing is recorded or waited for."""
        with translating("look for an element"):
            if self.draft.kind == "action":
                await self._observer.catch_up()
            return await look(self.execution, resolve_target(self.values, target, self.index), purpose=purpose)

    async def settle(self) -> None:
        if self.execution.has_browser:
            with translating("wait for the page"):
                await settle(self.execution.session, self.execution.deadline())
            await self.execution.collect_secrets()  # before an author reads the page

    async def record(self, action: a.Action, *, timeout_ms: float | None = None) -> None:
        """Factor out tokens, perform, keep. Raises `Refusal` or `Failure`.

        Operands are templates: pass text from the page through `quote`.
        """
        if is_dry_run():
            await self.adopt(action)
            return
        refuse_second_picture(action, self.draft.actions)
        with translating("look for an element"):
            await refuse_misuse(self.execution, self.step, action, is_check_step=self.draft.kind == "assertion")
        action = about_the_path(portable(action, self.config))
        action = factor_action(self.values, action, self.index, self.draft.actions)
        tabs = len(self.execution.session.tabs) if self.execution.has_browser else 0
        await self._perform_and_keep(action, timeout_ms, retries=0, is_new=True)
        # Replay follows a new tab by itself, but only this action makes it wait for one.
        if (
            tabs
            and not isinstance(action, a.Navigate)
            and len(opened := self.execution.session.tabs) > tabs
            and opened[-1] is self.execution.page
        ):
            await self.adopt(a.Tab(action="switchTab", index=len(opened) - 1))
            await self.settle()

    async def adopt(self, action: a.Action, *, timeout_ms: float | None = None, retries: int = 0) -> None:
        """Perform and keep an action that is already in its stored form."""
        if is_dry_run():  # which keeps nothing
            await perform(self.execution, action)
        else:
            await self._perform_and_keep(action, timeout_ms, retries=retries, is_new=False)

    async def _perform_and_keep(
        self, action: a.Action, timeout_ms: float | None, *, retries: int, is_new: bool
    ) -> None:
        execution, observer = self.execution, self._observer
        try:
            with translating("wait for the page"):
                await observer.before(action)
                await perform_observed(execution, action, timeout_ms=timeout_ms, retries=retries)
        except Failure as failure:
            failure.tidy(self.masker)
            raise
        action = observer.with_its_query(action) if is_new else action
        if is_new and execution.last_action.choice_shown is not None and isinstance(action, a.Enter):
            action = action.replace(shown=execution.last_action.choice_shown)
        action = with_masked_hints(action, self.masker)
        self._keep((*self.draft.actions, action))
        if does(action, Effect.TRIGGERS) and execution.has_browser:
            await self.settle()  # the next author should see the page that this action leads to
            observer.follow(action)

    async def arm(self, answer: a.Dialog) -> None:
        """Record the answer to a dialog that a later step speaks of. It does nothing yet, so any step may hold it."""
        await self.adopt(factor_action(self.values, answer, self.index, self.draft.actions))

    def withdraw_dialogs(self) -> None:
        """Take back the answers to dialogs that never opened."""
        while armed := self.execution.session.armed_dialogs:
            stop_dry_run()
            self._withdrawn.append(armed.pop())
            draft = self._drafts[step := self._withdrawn[-1][0]]
            last = max(at for at, action in enumerate(draft.actions) if isinstance(action, a.Dialog))
            self._drafts[step] = replace(draft, actions=draft.actions[:last] + draft.actions[last + 1 :])

    def checkpoint(self) -> Checkpoint:
        sessions = self.execution.sessions
        return Checkpoint(
            step=self.index,
            drafts=self.drafts,
            notes=tuple(self.notes),
            edits=tuple(self.edits),
            adaptations=tuple(self.adaptations),
            captured=dict(self.values.captured),
            replies=len(self.execution.replies),
            armed={person: Armed(tuple(one.armed_dialogs), one.armed_upload) for person, one in sessions.items()},
            withdrawn=len(self._withdrawn),
        )

    def rollback(self, to: Checkpoint) -> None:
        """Forget all that was recorded since. The page stays as it is, so an answer that it has used is not rearmed."""
        self.execution.step, self._drafts = to.step, list(to.drafts)
        self.notes, self.edits, self.adaptations = list(to.notes), list(to.edits), list(to.adaptations)
        self.values.captured = dict(to.captured)
        del self.execution.replies[to.replies :]
        for person, session in self.execution.sessions.items():
            was = to.armed.get(person, Armed())
            unused = {id(entry) for entry in (*session.armed_dialogs, *self._withdrawn[to.withdrawn :])}
            session.armed_dialogs = deque(entry for entry in was.dialogs if id(entry) in unused)
            session.armed_upload = session.armed_upload and was.upload
        del self._withdrawn[to.withdrawn :]

    def take_back(self, start: int) -> tuple[a.Action, ...]:
        """Remove the current step's actions from `start` on, with what they left waiting in the execution."""
        execution, taken = self.execution, self.draft.actions[start:]
        self._keep(self.draft.actions[:start])
        for action in taken:
            for name in captures_of(action):
                self.values.captured.pop(name, None)
            if isinstance(action, a.Dialog) and execution.session.armed_dialogs:
                execution.session.armed_dialogs.pop()
            elif isinstance(action, a.UploadFile) and action.target is None:
                execution.session.armed_upload = None
            elif isinstance(action, a.Request):
                del execution.replies[-1:]
        return taken

    def take_over(self, recording: Recording, step: int, done: int) -> None:
        """Start from what a replay has performed: the steps before `step`, and `done` actions of that one."""
        for index, was in enumerate(recording.steps):
            actions = was.actions if index < step else was.actions[:done] if index == step else []
            self._drafts[index] = Draft(was.kind, tuple(actions), was.read_as)

    def revise(self, scenario: Scenario, kept: int) -> None:
        """Go on with a scenario whose first `kept` steps are the present ones. Earlier checkpoints no longer fit."""
        self.execution.revise(scenario, kept)
        self._drafts[kept:] = [Draft(step.kind) for step in scenario.steps[len(self._drafts[:kept]) :]]
        self.notes = [note for note in self.notes if note.step is None or note.step < kept]
        self.edits = [edit for edit in self.edits if edit.step < kept]

    def note(self, kind: str, message: str, *, held: bool = False, suggestions: Sequence[str] = ()) -> None:
        note = self.scenario.note(self.index, kind, message, held=held)
        self.notes.append(note.replace(suggestions=list(suggestions) or None))

    def read_as(self, wording: str | None) -> None:
        """The current step was recorded by this plain wording, and not by its own."""
        self._drafts[self.index] = replace(self.draft, read_as=wording)

    def edit(self, text: str, *, keyword: str | None = None, reason: str | None = None) -> None:
        """Suggest new words for the current step."""
        self.edits = [edit for edit in self.edits if edit.step != self.index]
        self.edits.append(
            FeatureEdit(step=self.index, original=self.step.text, text=text, keyword=keyword, reason=reason)
        )

    def as_action(self) -> None:
        """The current step stands under `Then`, but is plainly an action."""
        self._drafts[self.index] = replace(self.draft, kind="action")

    def recording(self, author: Author) -> Recording:
        data_by_step = storable_data(self.values, self.masker)
        recording = Recording(
            version=VERSION,
            feature=self.scenario.feature,
            scenario=self.scenario.name,
            recorded_at=timestamp(),
            recorded_by=author,
            steps=[
                self._with_side_effects(draft).recorded(step).replace(data=data or None)
                for step, draft, data in zip(self.scenario.steps, self.drafts, data_by_step, strict=True)
            ],
        )
        observed = {row_key(self.execution.row): observed_baselines(self.execution)}
        return with_baselines(recording, self.scenario, observed, keep_others=False)

    def _with_side_effects(self, draft: Draft) -> Draft:
        return replace(draft, actions=tuple(self._observer.with_effects(each) for each in draft.actions))

    def _keep(self, actions: tuple[a.Action, ...]) -> None:
        self._drafts[self.index] = replace(self.draft, actions=actions)
