"""The suites as a team would run them: signed in through `signIn`, on two workers with an application each."""

import socket
from contextlib import suppress
from dataclasses import replace

from tests.field.apps import free_port, running
from tests.field.build import is_proved, why
from tests.field.releases import app_of, applications
from tests.field.suite import Scenario, Step, suite

SIGNED_IN = {
    "django": 'I should see "Welcome, admin"',
    "wagtail": 'the page title should contain "Exploring"',
    "gitea": 'I should see "alice/webshop"',
}
SIGN_IN_STEPS = 4
"""The length of each suite's Background."""


def measure(measurement, names):
    for name in applications(names):
        scenarios = suite(app_of(name))
        if chosen := measurement.choose("workers", name, scenarios):
            project = measurement.build.project(f"workers/{name}-{measurement.part[0]}")
            _write(project, name, scenarios, chosen)
            port = _free_pair_of_ports()
            with running(name, port=port) as first, running(name, port=port + 1) as second:
                (project.root / "app-0").symlink_to(first.folder)
                (project.root / "app-1").symlink_to(second.folder)
                project.configure(
                    baseURL=f"http://127.0.0.1:{{worker+{port}}}",
                    reset=first.reset_command.replace(str(first.folder), "app-$SAFFRON_WORKER"),
                    workers=2,
                    sessions={"owner": {"signIn": "features/sign-in.feature:Sign in"}},
                    session="owner",
                )
                recorded = {result["name"]: result for result in project.run()}
                project.accept(recorded.values())
                for result in project.run("--no-agent"):
                    if is_proved(recorded[result["name"]]):
                        measurement.add("workers", name, result["name"], result["status"], why(result))
                    else:
                        measurement.add("workers", name, result["name"], "not recorded", why(recorded[result["name"]]))


def _write(project, name, scenarios, chosen):
    background = list(scenarios.values())[-1].steps[:SIGN_IN_STEPS]
    Scenario("Sign in", (*background, Step("Then", SIGNED_IN[app_of(name)]))).write(project.root, "sign-in")
    for scenario in map(scenarios.get, chosen):
        if scenario.steps[:SIGN_IN_STEPS] == background:
            own = scenario.steps[SIGN_IN_STEPS:]
            opening = () if own[0].text.startswith("I open") else background[:1]
            replace(scenario, steps=(*opening, *own)).write(project.root, scenario.slug)
        else:
            path = project.root / scenario.write(project.root, scenario.slug)
            path.write_text("@signed-out\n" + path.read_text(encoding="utf-8"), encoding="utf-8")


def _free_pair_of_ports():
    while True:
        port = free_port()
        with suppress(OSError, OverflowError), socket.create_server(("127.0.0.1", port + 1)):
            return port
