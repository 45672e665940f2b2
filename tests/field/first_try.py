"""Scenarios that record and pass their proof as written, with a config of only `baseURL` and `reset`."""

import re

from tests.field.apps import running
from tests.field.build import ROOT, SUITES, is_guessed, is_proved, scenarios_in
from tests.field.releases import APPS, UNFAMILIAR, app_of, applications

NEWCOMER_SUITES = ROOT.parent / "shared/field"
"""Scenarios written with no sight of the grammar. They are not part of the project, and are run where they exist."""


def measure(measurement, names):
    for name in applications(names, among=[*APPS, *UNFAMILIAR]):
        written = "blind" if app_of(name) in UNFAMILIAR else "own"
        suites = {f"{name}, {written}": SUITES / app_of(name), f"{name}, newcomer": NEWCOMER_SUITES / app_of(name)}
        chosen = {group: measurement.choose("first-try", group, scenarios_in(suite)) for group, suite in suites.items()}
        if not any(chosen.values()):
            continue
        with running(name) as app:
            for group, suite in suites.items():
                if chosen[group]:
                    _record(measurement, app, group, suite, chosen[group])


def _record(measurement, app, group, suite, scenarios):
    project = measurement.build.project(f"first-try/{group.replace(', ', '-')}-{measurement.part[0]}", suite)
    project.use(app)
    for result in project.run(*map(scenarios_in(suite).get, scenarios)):
        if is_guessed(result):
            outcome = "guessed"
        else:
            outcome = "recorded" if is_proved(result) else "unproved" if result.get("verified") is False else "red"
        detail = "" if outcome == "guessed" else " ".join(f"{result.get('failedStep')} | {result.get('error')}".split())
        measurement.add("first-try", group, result["name"], outcome, detail)
        if lines := list(_to_label(result)):
            print(*([f"GUESSED  {group}: {result['name']}"] if outcome == "guessed" else []), *lines, sep="\n")


def _to_label(result):
    """Each guessed step beside its reading, and a miss's first three offers, for a reviewer to mark right or wrong."""
    hint = result.get("hint") or ""
    for step, reading in re.findall(r"^  (\S.*)\n    Read as `(.*?)`\.(?: Runner|$)", hint, re.MULTILINE):
        yield f"    guess  {step}  =>  {reading}"
    for reading in re.findall(r"^A guess read it as: (.*)", hint, re.MULTILINE):
        yield f"    guess  {result['failedStep']}  =>  {reading}"
    for offer in result.get("suggestions", ())[:3]:
        yield f"    offer  {offer}"
