"""Replays of an unchanged application on a busy machine and a slow network. Each should be green."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.field.apps import free_port, running
from tests.field.build import why
from tests.field.latency import relay
from tests.field.releases import app_of, applications, release_of
from tests.field.suite import place, recordings, suite


def measure(measurement, names):
    for name in applications(names):
        items = {
            f"{scenario.name}, replay {number}": (number, scenario)
            for number in range(1, measurement.replays + 1)
            for scenario in suite(app_of(name)).values()
        }
        chosen = {item: items[item] for item in measurement.choose("flaky", name, items)}
        if not chosen:
            continue
        needed = dict.fromkeys(scenario for _, scenario in chosen.values())
        recorded = recordings(measurement.build, release_of(name), needed)
        replays = {}
        for item, (number, scenario) in chosen.items():
            if scenario.name in recorded:
                replays.setdefault(number, []).append(scenario)
            else:
                measurement.add("flaky", name, item, "not measured", "its scenario was not recorded")
        waiting = iter(replays.items())
        count = min(measurement.lanes, len(replays))  # a reset keeps one copy of the app to one scenario at a time
        with busy_cores(measurement.busy), ThreadPoolExecutor(measurement.lanes) as pool:
            lanes = [pool.submit(_lane, measurement, name, recorded, waiting) for _ in range(count)]
            for lane in lanes:
                lane.result()


def _lane(measurement, name, recorded, waiting):
    url = f"http://127.0.0.1:{(port := free_port())}"
    with running(name, public_url=url) as app:
        for number, scenarios in waiting:
            project = measurement.build.project(f"flaky/{name}-{number}-{measurement.part[0]}")
            project.use(app, baseURL=url)
            for scenario in scenarios:
                place(project, scenario.slug, scenario, recorded[scenario.name])
            with relay(port, app.port, longest=measurement.delay, seed=number):
                results = project.run("--no-agent")
            for result in results:
                measurement.add("flaky", name, f"{result['name']}, replay {number}", result["status"], why(result))


@contextmanager
def busy_cores(count=None):
    with ExitStack() as stack:
        for _ in range(os.cpu_count() if count is None else count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(process.kill)
        yield
