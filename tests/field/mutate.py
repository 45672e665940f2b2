"""`saffron mutate` on the suites: its cost, its suggestions, and the real defects caught with and without them.

Each scenario has a project of its own, which `--resume` goes on with. It holds the scenario twice: `after` takes the
suggestions, and `before` stays as it was written. With `--weak`, a scenario ends at its success message, which is
its only check, and one without such a message is left out.
"""

import hashlib
import json
import re
from dataclasses import replace

from tests.field.build import Project, why
from tests.field.changes import changeable, load
from tests.field.releases import APPS
from tests.field.suite import place, suite

STAGE = "mutate"
STEADY_REPLAYS = 10
BEFORE, AFTER = "features/before.feature", "features/after.feature"
SUCCESS = re.compile(r'I should see ".*(successfully|created|published|copied|deleted|updated|added)', re.IGNORECASE)


def measure(measurement, names):
    for app in [name for name in APPS if not names or name in names]:
        scenarios, name = (_weakened(suite(app)), f"weak-{app}") if measurement.weak else (suite(app), app)
        sample = sorted(scenarios, key=lambda each: hashlib.sha256(each.encode()).digest())[: measurement.sample]
        due = measurement.choose(STAGE, f"{name} scenarios", sample)
        defects = (
            {each.name: each for each in load("defects", app) if each.scenario in sample} if measurement.defects else {}
        )
        due_defects = measurement.choose(STAGE, f"{name} defects after", defects)
        if not due and not due_defects:
            continue
        with changeable(app) as site:
            for title in due:
                _mutate(measurement, name, site, scenarios[title])
            for title in due_defects:
                _meet_defect(measurement, name, site, defects[title], scenarios[defects[title].scenario])
    _print_cost(measurement)


def _weakened(scenarios):
    weak = {}
    for name, scenario in scenarios.items():
        if messages := [at for at, step in enumerate(scenario.steps) if SUCCESS.match(step.text)]:
            actions = [step for step in scenario.steps[: messages[-1]] if not step.is_check]
            weak[name] = replace(scenario, steps=(*actions, scenario.steps[messages[-1]]))
    return weak


def _mutate(measurement, name, site, scenario):
    def add(group, item, outcome, detail="", **more):
        measurement.add(STAGE, f"{name} {group}", item, outcome, detail, **more)

    project = measurement.build.project(f"{STAGE}/{name}-{scenario.slug}")
    project.use(site.app)
    results = project.run(scenario.write(project.root, "after"))
    if not project.accept(results):
        return add("scenarios", scenario.name, "not recorded", why(results[0]))
    place(
        project, "before", scenario, json.loads(scenario.recording(project.root, "after").read_text(encoding="utf-8"))
    )
    durations = [result["durationMs"] for result in project.run(BEFORE, "--no-agent", "--repeat", "2")]
    replay_ms = min(durations)
    output = project.saffron("mutate", AFTER, "--json", "--verbose")
    (project.root / "mutate.txt").write_text(output.stderr, encoding="utf-8")
    (result,) = json.loads(output.stdout)["scenarios"]
    if result["notMeasured"]:
        return add("scenarios", scenario.name, "not measured", result["notMeasured"])
    for fault in (fault for fault in result["faults"] if not fault["caught"]):
        item = f"{scenario.name}, step {fault['step']}: {fault['description']}"
        add("misses", item, "suggested" if fault["suggestions"] else "no suggestion", "; ".join(fault["suggestions"]))
    if result["proposal"]:
        accepted = project.saffron("accept", result["proposal"])
        assert accepted.returncode == 0, accepted.stdout + accepted.stderr
        replays = project.run(AFTER, "--no-agent", "--repeat", str(min(measurement.replays, STEADY_REPLAYS)))
        for number, replay in enumerate(replays, 1):
            add("replays", f"{scenario.name}, replay {number}", replay["status"], why(replay))
    sizes = {
        "counted": len(result["faults"]),
        "caught": sum(fault["caught"] for fault in result["faults"]),
        "leftOut": len(result["leftOut"]),
        "replays": result["measureMs"] / replay_ms,
        "searchReplays": result["searchMs"] / replay_ms,
        "coldStart": durations[0] / replay_ms - 1,  # a process's first replay waits for the browser, with no cache
    }
    return add("scenarios", scenario.name, "measured", **sizes)


def _meet_defect(measurement, name, site, change, scenario):
    project = Project(measurement.build, measurement.build.folder / f"{STAGE}/{name}-{scenario.slug}")

    def outcome_of(feature):
        if not (project.root / BEFORE).exists():
            return "not measured", "its scenario was not recorded"
        project.use(site.app)
        with site.changed(change) as use:
            (result,) = project.run(feature, "--no-agent")
        if not use.applied:
            return "not applied", why(result)
        return "caught" if result["status"] == "red" else "missed", why(result)

    before = outcome_of(BEFORE)
    # The suggestions only add steps, so they can change nothing but a miss.
    steps_of = [(project.root / each).read_text().count("\n") for each in (BEFORE, AFTER) if before[0] == "missed"]
    after = outcome_of(AFTER) if len(set(steps_of)) > 1 else before
    measurement.add(STAGE, f"{name} defects before", change.name, *before)
    measurement.add(STAGE, f"{name} defects after", change.name, *after)


def _print_cost(measurement):
    measured = [each for each in measurement.stored() if each["stage"] == STAGE and each["outcome"] == "measured"]
    for group in dict.fromkeys(each["group"] for each in measured):
        own = [each for each in measured if each["group"] == group]
        keys = ("counted", "caught", "leftOut", "replays", "searchReplays", "coldStart")
        total = {key: sum(each.get(key, 0) for each in own) for key in keys}
        tried = max(total["counted"] + total["leftOut"], 1)
        print(
            f"{group}: {total['caught']} of {total['counted']} faults caught, {total['leftOut']} left out;"
            f" {total['replays'] / tried:.2f} replays for each fault that was tried"
            f" ({(total['replays'] - total['coldStart']) / tried:.2f} without each process's cold start),"
            f" and {total['searchReplays'] / len(own):.1f} for each scenario's search"
        )
