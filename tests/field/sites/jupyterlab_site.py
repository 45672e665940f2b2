"""JupyterLab, with a few notebooks and files. It has a password and no user names.

jupyterlab_site.py fill FOLDER
jupyterlab_site.py serve FOLDER PORT
"""

import json
import os
import sqlite3
import sys
from pathlib import Path

import nbformat
from jupyter_server.auth import passwd
from jupyterlab.labapp import LabApp
from tornado.ioloop import PeriodicCallback

FILES = {
    "README.md": "# Bakery figures\n\nSales of our three shops.\n",
    "todo.txt": "Order more flour\n",
    "scratch.txt": "Nothing worth keeping\n",
    "data/sales.csv": "shop,loaves,cakes\nHarbour,120,14\nMarket,95,31\nStation,210,8\n",
    "data/prices.json": '{"loaf": 3, "cake": 12}\n',
}
NOTEBOOKS = {
    "sales.ipynb": ("# Weekly sales", "loaves = [120, 95, 210]", "sum(loaves)"),
    "forecast.ipynb": ("# Forecast", "growth = 1.1"),
}
OVERRIDES = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False}}


def fill(folder):
    sqlite3.connect(folder / "data.sqlite3").close()  # restore.py expects one
    work = folder / "files/work"
    (work / "data").mkdir(parents=True)
    for name, text in FILES.items():
        (work / name).write_text(text)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}}
    for name, (heading, *code) in NOTEBOOKS.items():
        cells = [nbformat.v4.new_markdown_cell(heading), *map(nbformat.v4.new_code_cell, code)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), work / name)
    (folder / "files/just-reset").touch()
    settings = Path(sys.prefix, "share/jupyter/lab/settings")
    settings.mkdir(exist_ok=True)
    (settings / "overrides.json").write_text(json.dumps(OVERRIDES))


def serve(folder, port):
    files = folder / "files"
    os.environ.update(
        PATH=f"{sys.prefix}/bin{os.pathsep}{os.environ['PATH']}",
        JUPYTER_CONFIG_DIR=str(folder / "config"),
        JUPYTER_DATA_DIR=str(folder / "share"),
        IPYTHONDIR=str(folder / "ipython"),
    )
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": files / "work",
        "ServerApp.allow_root": True,
        "ServerApp.terminals_enabled": False,
        "PasswordIdentityProvider.hashed_password": passwd("admin-pass-123", "sha256"),
        "FileContentsManager.delete_to_trash": False,
        "LabApp.user_settings_dir": files / "settings",
        "LabApp.workspaces_dir": files / "workspaces",
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    server = LabApp.initialize_server(["--no-browser", *(f"--{name}={value}" for name, value in options.items())])

    async def stop_kernels_after_reset():
        if (files / "just-reset").exists():
            (files / "just-reset").unlink()
            for session in await server.session_manager.list_sessions():
                await server.session_manager.delete_session(session["id"])

    server.io_loop.add_callback(PeriodicCallback(stop_kernels_after_reset, 200).start)
    server.start()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        serve(Path(folder), rest[0])
