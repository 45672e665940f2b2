"""Each suite replayed twice, on reused pages and with `"isolation": "context"`. The results should be the same."""

from tests.field.apps import running
from tests.field.build import SUITES, scenarios_in, why
from tests.field.releases import APPS, UNFAMILIAR, app_of, applications


def measure(measurement, names):
    for name in applications(names, among=[*APPS, *UNFAMILIAR]):
        scenarios = scenarios_in(SUITES / app_of(name))
        if chosen := measurement.choose("isolation", name, scenarios):
            project = measurement.build.project(f"isolation/{name}-{measurement.part[0]}", SUITES / app_of(name))
            with running(name) as app:
                project.use(app)
                recorded = [result["name"] for result in project.accept(project.run(*map(scenarios.get, chosen)))]
                if not recorded:
                    continue
                paths = [scenarios[each] for each in recorded]
                for reusing, fresh in zip(
                    *(_replay(project, app, paths, way) for way in ("auto", "context")), strict=True
                ):
                    outcome = "same" if _verdict(reusing) == _verdict(fresh) else "different"
                    detail = f"reused: {reusing['status']} {why(reusing)}; new: {fresh['status']} {why(fresh)}"
                    measurement.add("isolation", name, fresh["name"], outcome, detail)


def _replay(project, app, paths, isolation):
    project.use(app, isolation=isolation)
    return project.run("--no-agent", *paths)


def _verdict(result):
    return result["status"], result.get("failedStep"), result.get("warnings")
