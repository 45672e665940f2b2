"""Optuna Dashboard, with a few studies and their trials. It has no accounts and sends no telemetry.

optuna_site.py fill FOLDER
optuna_site.py serve FOLDER PORT
"""

import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

import bottle
import optuna
import optuna_dashboard

STUDIES = {
    ("bread-recipe", "maximize"): [(200, "wheat", 6.5), (220, "rye", 7.25), (230, "spelt", 9.5), (250, "wheat", 4.75)],
    ("bread-baking-time", "minimize"): [(190, "rye", 55), (240, "wheat", 32), (210, "spelt", 41)],
    ("pizza-dough", "maximize"): [(250, "wheat", 8.5), (220, "spelt", 7)],
    ("old-experiment", "minimize"): [],
}
DISTRIBUTIONS = {
    "temperature": optuna.distributions.IntDistribution(180, 260),
    "flour": optuna.distributions.CategoricalDistribution(["wheat", "rye", "spelt"]),
}


class ThreadingServer(ThreadingMixIn, WSGIServer):
    pass


def fill(storage):
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    for (name, direction), trials in STUDIES.items():
        study = optuna.create_study(storage=storage, study_name=name, direction=direction)
        for temperature, flour, value in trials:
            params = {"temperature": temperature, "flour": flour}
            study.add_trial(optuna.trial.create_trial(params=params, distributions=DISTRIBUTIONS, value=value))
    optuna_dashboard.save_note(optuna.load_study(storage=storage, study_name="pizza-dough"), "Let it rest overnight.")
    unfinished = optuna.load_study(storage=storage, study_name="bread-baking-time")
    unfinished.enqueue_trial({"temperature": 225, "flour": "rye"})
    unfinished.ask(DISTRIBUTIONS)


def serve(storage, port):
    application = optuna_dashboard.wsgi(storage)
    application.add_hook("before_request", application._inmemory_cache.clear)  # cached trials would outlive a reset

    @application.hook("after_request")
    def keep_the_body():
        """This release's page reads every response as JSON, so it reports a save answered with 204 as failed."""
        if bottle.response.status_code == 204:
            bottle.response.status = 200

    make_server("127.0.0.1", port, application, ThreadingServer).serve_forever()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    storage = optuna.storages.RDBStorage(f"sqlite:///{folder}/data.sqlite3")
    if task == "fill":
        fill(storage)
    else:
        serve(storage, int(rest[0]))
