"""Optuna Dashboard, with a few studies and their trials. It has no accounts and sends no telemetry.

optuna_site.py fill FOLDER
optuna_site.py serve FOLDER PORT
"""

import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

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


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    storage = optuna.storages.RDBStorage(f"sqlite:///{folder}/data.sqlite3")
    if task == "fill":
        fill(storage)
    else:
        make_server("127.0.0.1", int(rest[0]), optuna_dashboard.wsgi(storage), ThreadingServer).serve_forever()
