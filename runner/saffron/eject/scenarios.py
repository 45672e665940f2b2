"""A scenario and its recording as tests."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from saffron.eject import code as c
from saffron.eject.actions import add_action
from saffron.eject.draft import Draft, Person
from saffron.eject.gaps import NotEjectable, RowsDiffer
from saffron.eject.names import Names
from saffron.eject.operands import Constants, Operands
from saffron.eject.settings import DEFAULT_SESSION
from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario, Step
from saffron.project.missing_values import unknown_columns
from saffron.project.project import Project
from saffron.project.sessions import Sessions
from saffron.project.settings import with_worker
from saffron.project.tags import tag_filter
from saffron.review.staleness.staleness import recording_state
from saffron.values.amounts import evaluate
from saffron.values.operands import resolve_action
from saffron.values.scope import Values
from saffron_schema import actions as a
from saffron_schema.config import scenario_hooks
from saffron_schema.recording import RecordedStep

_STAND_IN = "100"
"""For a secret or a capture while an action is tried out. It is a text, an amount, a count and a status."""


class _AnyVariable(dict[str, str]):
    """An environment that has every variable and no secret, so that none can reach the code."""

    def __missing__(self, name: str) -> str:
        return _STAND_IN

    def get(self, name: str, default: object = None, /) -> str:
        return _STAND_IN


def _title(step: Step) -> str:
    return f"{step.keyword} {step.text}" + f" [{step.from_step_set}]" * bool(step.from_step_set)


def _drop_unread_variables(test: c.Test) -> None:
    """The calls stay, since each sends a request or can fail."""
    assigned = set(c.assigned_in(*test.statements))
    for name in assigned - c.names_in(*test.statements):
        for block in test.blocks:
            block.statements = [c.Code(each.removeprefix(f"{name} = ")) for each in block.statements]


class Translator:
    """For one file."""

    def __init__(self, project: Project, sessions: Sessions, files: dict[str, bytes]) -> None:
        self.project, self.sessions, self.files = project, sessions, files
        self.constants = Constants()

    def tests(self, scenario: Scenario, rows: Sequence[Row]) -> list[c.Test]:
        """Rows with the same tags are the parameters of one test, if they can share their code."""
        groups: dict[object, list[Row]] = defaultdict(list)
        for row in rows:
            groups[row.tags, tuple(row.values)].append(row)
        tests = [] if rows else [_TestBuilder(self, scenario, [None]).test()]
        for group in groups.values():
            try:
                tests.append(_TestBuilder(self, scenario, group, parameters=True).test())
            except RowsDiffer:
                tests += [_TestBuilder(self, scenario, [row]).test() for row in group]
        return tests

    def sign_in(self, session: str, scenario: Scenario, row: Row | None) -> c.Test:
        test = _TestBuilder(self, scenario, [row], signs_in=True).test()
        test.title = session
        return test


class _TestBuilder:
    def __init__(
        self,
        file: Translator,
        scenario: Scenario,
        rows: Sequence[Row | None],
        *,
        parameters: bool = False,
        signs_in: bool = False,
    ) -> None:
        project = self._project = file.project
        self._scenario, self._rows, self._parameters, self._signs_in = scenario, rows, parameters, signs_in
        self._tags = scenario.tags_of(rows[0])
        self._test = c.Test(scenario.name if parameters else scenario.title(rows[0]), self._tags)
        self._names, self._people = Names.for_variables(), dict[str | None, Person]()
        self._signed_out = file.sessions.starts_signed_out(scenario, rows[0])
        now, locale = datetime.now(project.zone), project.config.date_locale
        cells = [row.values if row else {} for row in rows]
        values = [Values(scenario.steps, each, project.data, _AnyVariable(), now=now, locale=locale) for each in cells]
        texts = Operands(values, file.constants, self._names, parameters=parameters)
        self._draft = Draft(project, scenario, texts, file.files, Person(c.Code("page")))

    def test(self) -> c.Test:
        test, config, texts = self._test, self._project.config, self._draft.texts
        if config.skip and tag_filter(config.skip)(self._tags):
            test.skip = f"Skipped by its tags: {config.skip}"
        elif config.quarantine and tag_filter(config.quarantine)(self._tags):
            test.quarantine = f"In quarantine by its tags: {config.quarantine}"
        test.blocks = [c.Block(_title(step)) for step in self._scenario.steps]
        try:
            steps = self._recorded_steps()
        except NotEjectable as gap:
            test.opening.append(self._failing(gap))
        else:
            self._hooks()
            for texts.step, recorded in enumerate(steps):
                self._step(recorded)
            self._install_clock(steps)
            _drop_unread_variables(test)
        if self._parameters:
            for at, row in enumerate(filter(None, self._rows)):
                test.examples[row.number] = {name: cells[at] for name, cells in texts.parameters.items()}
        return test

    def _recorded_steps(self) -> list[RecordedStep]:
        lacking = unknown_columns(self._project, self._scenario, [*filter(None, self._rows)])
        for problem in (*self._scenario.problems, *lacking):
            raise NotEjectable(str(problem))
        state = recording_state(self._project, self._scenario)
        if state.state != "valid" or state.recording is None:
            faults = {"stale": "the recording is stale", "invalid": "the recording cannot be read"}
            fault = f"{faults[state.state]}: {state.problem}" if state.problem else "this scenario has no recording"
            raise NotEjectable(f"{fault}. Record it with `saffron run`, accept it, and eject again")
        return state.recording.steps

    def _failing(self, gap: Exception) -> c.Code:
        reason = gap.message if isinstance(gap, SaffronError) else str(gap)
        self._test.gaps.append(reason)
        return c.helper("not_ejected", reason)

    def _hooks(self) -> None:
        if self._signs_in:
            return
        config, step_files = self._project.config, self._project.index.step_files()
        for name, hooks in (("after_test", config.after_scenario), ("shell", config.before_scenario)):
            commands = [one.command for one in scenario_hooks(hooks) if tag_filter(one.tags)(self._tags)]
            self._test.opening += [c.helper(name, with_worker(command, 0)) for command in commands]
        for hook in (*step_files.of_kind("before"), *step_files.of_kind("after")):
            if tag_filter(hook.pattern)(self._tags):
                reason = f"the Python hook {hook.name} ({hook.location}) is written for Saffron. Make it a fixture"
                self._test.opening.append(self._failing(NotEjectable(reason)))

    def _step(self, recorded: RecordedStep) -> None:
        draft = self._draft
        step, draft.block = self._scenario.steps[draft.texts.step], self._test.blocks[draft.texts.step]
        is_check = recorded.kind == "assertion" or (step.kind == "assertion" and not recorded.actions)
        try:
            if (person := self._person(step.session)) is not draft.person and draft.person.is_busy:
                draft.settle()
            draft.person = person
            if is_check and not any(action.is_check for action in recorded.actions):
                raise NotEjectable("this step is a check, but its recording checks nothing")
            for action in recorded.actions:
                self._try_out(action)
                add_action(draft, action)
        except (NotEjectable, SaffronError) as gap:
            draft.block.statements.append(self._failing(gap))

    def _try_out(self, action: a.Action) -> None:
        """What replay would refuse before it looked at the page, such as an empty name, is refused here too."""
        texts = self._draft.texts

        def fault(values: Values) -> str | None:
            values.captured = dict.fromkeys(texts.captures, _STAND_IN)
            try:
                resolve_action(values, action, texts.step)
                if isinstance(action, a.ExpectAmount):
                    evaluate(action.equals, values, texts.step)
                elif isinstance(action, a.ExpectEach):
                    values.resolve_list(action.each, texts.step)
            except SaffronError as error:
                return error.message
            return None

        if not isinstance(action, a.Call) and (reason := texts.same_in_all_rows(fault)):
            raise NotEjectable(reason)

    def _person(self, name: str | None) -> Person:
        config, draft = self._project.config, self._draft
        usual = None if self._signed_out else config.session or (DEFAULT_SESSION if config.storage_state else None)
        name = None if name == usual or self._signs_in else name
        if name not in self._people:
            if name and "{captured:" in name:
                raise NotEjectable(f'the session "{name}" is known only when the test runs')
            session = draft.texts.text(name) if name else c.Constant(usual) if usual else None
            variable = self._names.variable(name, "page") if name else "page"
            # A session's cookies live in a browser context, so only a scenario without any does without a browser.
            has_session = self._signs_in or usual or any(step.session for step in self._scenario.steps)
            if "@api" in self._tags and not has_session:
                draft.has_browser, variable = False, "api"
            if session:
                self._test.opening.append(c.let(variable, c.helper("session", session)))
            self._people[name] = Person(c.Code(variable))
        return self._people[name]

    def _install_clock(self, steps: Sequence[RecordedStep]) -> None:
        """Only timers that are started afterwards can be moved."""
        if self._draft.has_browser and any(one.action == "advanceClock" for step in steps for one in step.actions):
            self._test.opening += [c.call(c.member(one.page, "clock"), "install") for one in self._people.values()]
