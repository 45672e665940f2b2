"""The same regressions, against the Playwright Test suite that `saffron eject` writes."""

import re

from tests.field.build import scenarios_in
from tests.field.changed_site import measure_changes
from tests.harness.ejected import Ejected, failures
from tests.harness.project import ProjectFolder


def measure(measurement, names):
    measure_changes(measurement, names, "regressions-ejected", "regressions", _judge_for)


def _judge_for(project, app, green):
    folder = ProjectFolder(project.root)
    folder.configure(baseURL=app.url)
    suite = Ejected(folder, "typescript", *map(scenarios_in(project.root).get, green))

    def failure_of(scenario):
        app.reset()
        return "".join(failures(suite.run("--grep", f"{re.escape(scenario)}$")).values())

    when_sound = {scenario: failure_of(scenario) for scenario in green}

    def judge(change):
        if when_sound[change.scenario]:
            return "not measured", f"the ejected test fails when sound: {when_sound[change.scenario]}"
        failure = failure_of(change.scenario)
        return "red" if failure else "green", failure

    return judge
