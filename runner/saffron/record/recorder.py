"""Every author records through this. An action is kept only if replay's own engine has just performed it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from playwright.async_api import Error as PlaywrightError

from saffron.language.model import Step
from saffron.record.naming import name_node, read_node
from saffron.record.refusal import Refusal, refuse_misuse
from saffron.record.snapshot import Node, Snapshot, take_snapshot
from saffron.record.stray_secrets import without_stray_secrets
from saffron.replay import urls
from saffron.replay.engine import perform
from saffron.replay.error_pages import claims_absence, error_page, refuse_error_page
from saffron.replay.execution import Execution
from saffron.replay.failure import translate
from saffron.replay.finding import look
from saffron.replay.reading import Found, Reading
from saffron.values.factor import factor_action
from saffron.values.operands import resolve_target
from saffron.values.secrets import Masker
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import FeatureEdit, Note
from saffron_schema.recording import PRODUCER, Author, Kind, RecordedStep, Recording
from saffron_schema.target import Target


@dataclass
class Draft:
    """What has been recorded for one step."""

    kind: Kind
    actions: list[a.Action] = field(default_factory=list)


class Recorder:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.scenario = execution.scenario
        self.values = execution.values
        self.config = execution.config
        self.masker = Masker(execution.project.masker().secrets | execution.masker.secrets)
        self.drafts = [Draft(step.kind) for step in self.scenario.steps]
        self.notes: list[Note] = []
        self.edits: list[FeatureEdit] = []
        self.adaptations: list[str] = []
        """What was healed, in words."""
        execution.keep_bodies = True
        for session in execution.sessions.values():
            session.network.keep_bodies = True

    @property
    def index(self) -> int:
        return self.execution.step

    @property
    def step(self) -> Step:
        return self.scenario.steps[self.index]

    @property
    def draft(self) -> Draft:
        return self.drafts[self.index]

    async def snapshot(self) -> Snapshot:
        try:
            return await take_snapshot(self.execution.page, max(self.config.action_timeout_ms, 10_000))
        except PlaywrightError as error:
            raise translate(error, "read the page") from None

    async def name(self, node: Node, *, within: Target | None = None, nth: int | None = None) -> Target:
        """A target that finds just this node of the latest snapshot. Raises `Refusal` when none does."""
        try:
            return await name_node(self.execution, node, within=within, nth=nth)
        except PlaywrightError as error:
            raise translate(error, f'name {node.role} "{node.name}"') from None

    async def read(self, node: Node) -> Reading:
        try:
            return await read_node(self.execution, node)
        except PlaywrightError as error:
            raise translate(error, f'read {node.role} "{node.name}"') from None

    async def look(self, target: Target) -> Found:
        """The target's visible matches now. Nothing is recorded or waited for."""
        try:
            return await look(self.execution, resolve_target(self.values, target, self.index))
        except PlaywrightError as error:
            raise translate(error, "look for an element") from None

    async def settle(self) -> None:
        if self.execution.has_browser:
            try:
                await self.execution.session.settle(self.execution.deadline(), patient=False)
            except PlaywrightError as error:
                raise translate(error, "wait for the page") from None

    async def record(self, action: a.Action, *, timeout_ms: float | None = None) -> None:
        """Factor out tokens, perform, keep. Raises `Refusal` or `Failure`.

        Operands are templates: pass text from the page through `quote`.
        """
        try:
            await refuse_misuse(self.execution, self.step, action, is_check_step=self.draft.kind == "assertion")
        except PlaywrightError as error:
            raise translate(error, "look for an element") from None
        action = await self._in_exact_row(self._portable(action))
        action = factor_action(self.values, action, self.index, self.draft.actions)
        if (
            isinstance(action, a.ExpectPresence | a.ExpectCount)
            and claims_absence(action)
            and error_page(self.execution)
        ):
            action = action.replace(on_error_page=True)
        tabs = len(self.execution.session.tabs) if self.execution.has_browser else 0
        await self.adopt(action, timeout_ms=timeout_ms)
        # Replay follows a new tab by itself, but only this action makes it wait for one.
        if (
            tabs
            and not isinstance(action, a.Navigate)
            and len(opened := self.execution.session.tabs) > tabs
            and not opened[-1].is_closed()
        ):
            await self.adopt(a.Tab(action="switchTab", index=len(opened) - 1))
            await self.settle()

    async def adopt(self, action: a.Action, *, timeout_ms: float | None = None, retries: int = 0) -> None:
        """Perform and keep an action that is already in its stored form."""
        fingerprint = await perform(self.execution, action, timeout_ms=timeout_ms, retries=retries, fingerprint=True)
        refuse_error_page(self.execution, action)
        action = without_stray_secrets(action, self.masker)
        self.draft.actions.append(action.replace(page_fingerprint=fingerprint))
        if does(action, Effect.TRIGGERS):
            await self.settle()  # the next author should see the page that this action leads to

    def withdraw_dialog(self) -> None:
        """Take back the answer to a dialog that never opened."""
        armed = self.execution.session.armed_dialogs
        if armed:
            draft = self.drafts[armed.pop()[0]]
            draft.actions.pop(max(at for at, action in enumerate(draft.actions) if isinstance(action, a.Dialog)))

    def note(self, kind: str, message: str, *, held: bool = False) -> None:
        self.notes.append(note_on(self.scenario.steps, self.index, kind, message, held=held))

    def edit(self, text: str, *, keyword: str | None = None, reason: str | None = None) -> None:
        """Suggest new words for the current step."""
        self.edits = [edit for edit in self.edits if edit.step != self.index]
        self.edits.append(
            FeatureEdit(step=self.index, original=self.step.text, text=text, keyword=keyword, reason=reason)
        )

    def as_action(self) -> None:
        """The current step stands under `Then`, but is plainly an action."""
        self.draft.kind = "action"

    def recording(self, author: Author) -> Recording:
        return Recording(
            version=1,
            producer=PRODUCER,
            feature=self.scenario.feature,
            scenario=self.scenario.name,
            recorded_at=timestamp(),
            recorded_by=author,
            data=self.values.data_used() or None,
            steps=[_recorded(step, draft) for step, draft in zip(self.scenario.steps, self.drafts, strict=True)],
        )

    async def _in_exact_row(self, action: a.Action) -> a.Action:
        """A row that is named by a whole cell is found by that cell: once "Ann" is gone, "Ann Lee" is not her."""
        target = a.target_of(action)
        row = target.within if target else None
        if not target or not row or (row.role, row.match) != ("row", "words") or not row.has_text:
            return action
        if claims_absence(action) or action.action == "expectCount" or row.nth is not None:
            return action  # a stricter scope would make these easier to pass
        exact = row.replace(match="exact")
        is_a_cell = (await self.look(exact.replace(frame=target.frame or row.frame))).count == 1
        narrowed = target.replace(within=exact)
        return a.with_target(action, narrowed) if is_a_cell and (await self.look(narrowed)).count else action

    def _portable(self, action: a.Action) -> a.Action:
        """Without what ties it to this environment, and for a check, without what only a healer would read."""
        if isinstance(action, a.Navigate):
            return action.replace(url=urls.relative(action.url, self.config.base_url))
        if isinstance(action, a.Request):
            return self._by_service(action)
        if action.is_check and (target := a.target_of(action)):
            named = target.name or target.label
            target = target.replace(test_id=None, fallback_selectors=None) if named else target
            return a.with_target(action, target.replace(seen=None))
        return action

    def _by_service(self, request: a.Request) -> a.Request:
        api = self.config.api
        if request.service is not None and request.service not in api.services:
            raise Refusal(
                f'there is no service "{request.service}"', "Add it under api.services in saffron.config.json."
            )
        bases: dict[str | None, str] = {
            name: at if isinstance(at, str) else at.base_url for name, at in api.services.items()
        }
        bases[None] = api.base_url or self.config.base_url or ""
        for service, base in sorted(bases.items(), key=lambda entry: -len(entry[1])):
            if base and (url := urls.relative(request.url, base)) != request.url:
                return request.replace(url=url, service=service)
        return request


def note_on(steps: Sequence[Step], index: int, kind: str, message: str, *, held: bool) -> Note:
    location = steps[index].location
    return Note(kind=kind, held=held, step=index, file=location.file, line=location.line, message=message)


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _recorded(step: Step, draft: Draft) -> RecordedStep:
    return RecordedStep(
        gherkin=step.text,
        keyword=step.keyword,
        kind=draft.kind,
        table=[list(row) for row in step.table] if step.table is not None else None,
        doc_string=step.doc_string,
        from_step_set=step.from_step_set,
        session=step.session,
        actions=list(draft.actions),
    )
