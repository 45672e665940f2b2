"""A mutation run. The lock, hooks, sign-ins, workers, shards and stopping are those of an ordinary run."""

import dataclasses
import math
import os
from collections.abc import Callable, Sequence

from saffron.browser.executables import NoBrowser
from saffron.browser.host import BrowserHost
from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.mutate.measurement import Measurement
from saffron.mutate.replays import Subject
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.report.files import write_page
from saffron.report.saved import latest_report
from saffron.review.accept.added_steps import adds_steps
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron.run.options import RunOptions
from saffron.run.planning.selection import select_for_run
from saffron.run.runner import Run
from saffron.run.scheduling.schedule import Job, Variant
from saffron.run.shared_resources import SharedResources
from saffron.status.mutation import last_mutation, measured_digest, save_mutation
from saffron_schema.events import Listener
from saffron_schema.mutation import Mutation, ScenarioMutation
from saffron_schema.proposal import Proposal
from saffron_schema.report import Report


class MutationRun(Run):
    def __init__(
        self,
        project: Project,
        selection: Sequence[Selected],
        options: RunOptions,
        listeners: Sequence[Listener],
        on_result: Callable[[ScenarioMutation], None] = lambda _: None,
        *,
        force: bool = False,
        host: BrowserHost | None = None,
    ) -> None:
        """With `force`, scenarios that have not changed are measured again. `options` must have `no_agent`."""
        self._on_result = on_result
        self.known: list[ScenarioMutation] = []
        """The results that need no replay."""
        self.due: list[Selected] = []
        planned = select_for_run(project, selection, options)
        for each in (each for each in planned.running if each.scenario.key in planned.chosen):
            scenario, rows = each.scenario, each.rows[:1]
            is_sign_in = planned.sessions.is_sign_in(scenario)
            if reason := "it signs in for other scenarios" if is_sign_in else _obstacle(project, each):
                self.known.append(_blank(scenario).replace(not_measured=reason))
            elif not force and (last := last_mutation(project, scenario)):
                self.known.append(last)
            else:
                self.due.append(Selected(scenario, rows))
        self._measured: list[ScenarioMutation] = []
        super().__init__(project, self.due, dataclasses.replace(options, shard=None), listeners, host=host)

    def mutation(self, report: Report) -> Mutation:
        scenarios = sorted([*self.known, *self._measured], key=lambda each: (each.feature, each.line))
        caught, total = sum(each.caught for each in scenarios), sum(len(each.faults) for each in scenarios)
        return Mutation(
            score=math.floor(1000 * caught / total) / 10 if total else None,
            caught=caught,
            missed=total - caught,
            duration_ms=report.duration_ms,
            interrupted=report.interrupted,
            errors=report.errors,
            scenarios=scenarios,
        )

    def write_report(self, report: Report) -> str | None:
        """Adds the results to the HTML report of the last ordinary run. Returns that page's path."""
        project = self._project
        try:
            return project.relative(write_page(project, latest_report(project) or report))
        except (OSError, SaffronError) as error:
            self._warn(f"could not write the HTML report: {error}")
            return None

    def _job(self, each: Selected) -> Job:
        job = super()._job(each)
        if each not in self.due:
            return job  # a sign-in

        async def run(variant: Variant, worker: int) -> None:
            result = await self._measure(self._resources.of(worker, variant.device), each.scenario, variant.row)
            self._measured.append(result)
            self._on_result(result)

        return Job(job.variants[:1], run, job.alone)

    def _save_results(self) -> None:
        """A scenario's last result stays that of an ordinary run."""

    async def _measure(self, resources: SharedResources, scenario: Scenario, row: Row | None) -> ScenarioMutation:
        project = resources.project
        recording = recording_state(project, scenario).recording
        assert recording is not None
        subject = Subject(resources, scenario, recording, row)
        measurement = Measurement(subject, lambda activity: resources.busy(activity, scenario.name))
        try:
            resources.sign_ins.refuse_after_failure(scenario, row)
            result, proposal = await measurement.run(_blank(scenario))
        except NoBrowser:
            raise
        except Exception as error:  # whatever happens to one scenario, the others are still measured
            if os.environ.get("SAFFRON_DEBUG") == "1" and not isinstance(error, SaffronError):
                raise
            reason = error.message if isinstance(error, SaffronError) else f"{type(error).__name__}: {error}"
            return _blank(scenario).replace(not_measured=resources.masker.mask(reason))
        result = _filed(
            project, scenario, result.replace(digest=measured_digest(project, scenario, recording)), proposal
        )
        result = ScenarioMutation.from_json(resources.masker.mask_json(result.to_json()))
        save_mutation(project, scenario, result)
        return result


def _filed(
    project: Project, scenario: Scenario, result: ScenarioMutation, proposal: Proposal | None
) -> ScenarioMutation:
    """It replaces earlier suggestions, and no proposal of another kind that can still be accepted."""
    store = project.store
    with store.lock():
        waiting = pending(project, scenario)
        is_ours = waiting and waiting.proposal and adds_steps(waiting.proposal)
        if proposal and waiting and not is_ours and not (waiting.stale and waiting.proposal):
            warning = f"the steps were not filed, as {waiting.file} waits for review. Then run this with --force"
            return result.replace(warnings=[*result.warnings, warning])
        if proposal:
            return result.replace(proposal=project.relative(store.write_proposal(scenario.key, proposal)))
        if is_ours:
            store.delete_proposal(scenario.key)
    return result


def _obstacle(project: Project, each: Selected) -> str | None:
    scenario, state = each.scenario, recording_state(project, each.scenario)
    if scenario.problems:
        return str(scenario.problems[0])
    if "@api" in scenario.tags_of(each.rows[0] if each.rows else None):
        return "an @api scenario has no browser for faults to go behind"
    if state.state == "missing":
        return "it has no committed recording"
    return None if state.state == "valid" else f"its recording is {state.state}: {state.problem}"


def _blank(scenario: Scenario) -> ScenarioMutation:
    return ScenarioMutation(feature=scenario.feature, scenario=scenario.name, line=scenario.line, digest="")
