"""The tools that `saffron mcp` has besides those that record. None of them accepts a proposal."""

from saffron.agent.tools.tool import Call


class ProjectStatus(Call):
    """Scenarios, their last results, and pending proposals."""

    tool = "project_status"
    read_only = True
    search: str = ""


class SearchSteps(Call):
    """The project's wordings with every word of `query`. Reuse recorded ones."""

    tool = "search_steps"
    read_only = True
    query: str = ""


class ListStepSets(Call):
    """The project's StepSets, with their steps."""

    tool = "list_step_sets"
    read_only = True


class ShowDiff(Call):
    """What pending proposals would change. `path` is a proposal or feature file; default: all."""

    tool = "show_diff"
    read_only = True
    path: str | None = None


class ReplayScenario(Call):
    """Replay committed recordings only. `scenario` is a folder, file, file:line or "file:Scenario name"."""

    tool = "replay_scenario"
    scenario: str


class RecordScenario(Call):
    """Run `scenario`, recording or healing if need be. Answers with the result, or a step for you to do with the
    other tools. Only a person can accept its proposal."""

    tool = "record_scenario"
    scenario: str
    rerecord: bool = False


CALLS: tuple[type[Call], ...] = (ProjectStatus, SearchSteps, ListStepSets, ShowDiff, ReplayScenario, RecordScenario)
