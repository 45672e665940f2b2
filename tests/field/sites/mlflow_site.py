"""MLflow's tracking server, with a few experiments, runs and registered models. This release sends no telemetry.

mlflow_site.py fill FOLDER
mlflow_site.py serve FOLDER PORT
"""

import os
import sys
from pathlib import Path

START = 1_740_000_000_000
RUNS = {
    "churn-prediction": [
        ("baseline", "logistic", 0.81),
        ("small-forest", "forest", 0.86),
        ("big-forest", "forest", 0.91),
        ("boosted", "xgboost", 0.93),
    ],
    "demand-forecast": [("last-week", "naive", 0.62), ("seasonal", "arima", 0.78)],
    "old-prototype": [],
}


def fill(database):
    from mlflow import MlflowClient

    client = MlflowClient(database, database)
    for name, runs in RUNS.items():
        experiment = client.create_experiment(name, f"mlflow-artifacts:/{name}")
        for hour, (run_name, model, accuracy) in enumerate(runs):
            start = START + hour * 3_600_000
            run = client.create_run(experiment, start, run_name=run_name).info.run_id
            client.log_param(run, "model", model)
            client.log_metric(run, "accuracy", accuracy, start)
            client.set_terminated(run, end_time=start + 90_000)
    for name in ("churn-classifier", "demand-model"):
        client.create_registered_model(name)
    client.create_model_version("churn-classifier", "mlflow-artifacts:/churn-prediction/model")


def serve(database, folder, port):
    os.environ.update(
        _MLFLOW_SERVER_FILE_STORE=database,
        _MLFLOW_SERVER_ARTIFACT_ROOT="mlflow-artifacts:/",
        _MLFLOW_SERVER_SERVE_ARTIFACTS="true",
        _MLFLOW_SERVER_ARTIFACT_DESTINATION=str(folder / "files"),
    )
    from mlflow.server import app, handlers

    handlers.initialize_backend_stores(database, database, "mlflow-artifacts:/")
    app.run("127.0.0.1", port)


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    os.chdir(folder)  # MLflow makes an "mlruns" folder wherever it runs
    database = f"sqlite:///{folder}/data.sqlite3"
    if task == "fill":
        fill(database)
    else:
        serve(database, Path(folder), int(rest[0]))
