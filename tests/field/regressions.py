"""Regressions in what a scenario's steps do, each run against its scenario with default settings."""

from tests.field.build import why
from tests.field.changed_site import forget_proposals, measure_changes, run_scenario


def measure(measurement, names):
    measure_changes(measurement, names, "regressions", "regressions", _judge_for)


def _judge_for(project, app, green):
    def judge(change):
        result = run_scenario(project, change)
        forget_proposals(project)
        return result["status"], why(result)

    return judge
