"""Visual checks of an unchanged application on a busy machine and a slow network. None should be red."""

from tests.field.apps import free_port
from tests.field.build import why
from tests.field.flaky import busy_cores
from tests.field.latency import relay
from tests.field.looks import PAGES, pictured
from tests.field.releases import app_of, applications

LONGEST_DELAY = 0.5
WORKERS = 4


def measure(measurement, names):
    for name in applications(names):
        if not (pages := measurement.choose("looks-steady", name, PAGES[app_of(name)])):
            continue
        with pictured(measurement, "looks-steady", name) as (project, proxy, settings):
            port, app_port = free_port(), int(proxy.upstream.partition(":")[2])
            proxy.upstream = f"127.0.0.1:{port}"
            project.configure(**settings, workers=WORKERS)
            chosen = (f"features/looks.feature:{page}" for page in pages)
            with busy_cores(), relay(port, app_port, longest=LONGEST_DELAY, seed=1):
                results = project.run("--no-agent", "--repeat", str(measurement.replays), *chosen)
        for result in results:
            if result["name"] in pages:
                measurement.add("looks-steady", name, result["scenario"], result["status"], why(result))
