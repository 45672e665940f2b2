"""The pinned releases of the real applications, and their installation into the user's cache folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "saffron-field"

SHAARLI_LIBRARIES = """
    arthurhoaro-web-thumbnailer gettext-languages klogger malkusch-lock netscape-bookmark-parser nikic-fast-route
    oscarotero-gettext parsedown parsedown-extra pimple psr-container psr-http-message psr-log pubsubhubbub-publisher
    slim text-template
"""

# Each application's releases, oldest first. Its bare name means the last one.
RELEASES = {
    "django-3.2": ["django==3.2.25"],
    "django-4.2": ["django==4.2.30"],
    "django-5.2": ["django==5.2.20"],
    "wagtail-4.1": ["wagtail==4.1.9", "django==4.1.13"],
    "wagtail-5.2": ["wagtail==5.2.8", "django==4.2.30"],
    "wagtail-6.3": ["wagtail==6.3.8", "django==5.2.20"],
    "wagtail-7.0": ["wagtail==7.0.10", "django==5.2.20"],
    "wagtail-8.1": ["wagtail==8.1.1", "django==5.2.20"],
    "gitea-1.25.4": ["gitea=1.25.4"],
    "gitea-1.25.5": ["gitea=1.25.5"],
    "trac-1.6": ["trac==1.6", "setuptools==79.0.1"],
    "pretalx-2025.2": ["pretalx==2025.2.2", "django==5.2.20", "faker==40.83.0", "freezegun==1.5.5"],
    # Debian keeps only the latest security update of a release, so the last number cannot be pinned.
    "mediawiki-1.39": ["mediawiki=1:1.39.*", "mediawiki-classes=1:1.39.*"],
    "jupyterlab-4.4": ["jupyterlab==4.4.10", "jupyter-server==2.17.0", "ipykernel==6.30.1"],
    "roundup-2.5": ["roundup==2.5.0"],
    "mlflow-2.22": ["mlflow==2.22.5", "sqlalchemy==2.0.41", "setuptools==79.0.1"],
    "ihatemoney-7.2": ["ihatemoney==7.2.1"],
    "optuna-0.21": ["optuna-dashboard==0.21.0", "optuna==5.1.0"],
    "mailpit-1.30": ["mailpit=1.30.1"],
    "adminer-4.8": ["adminer=4.8.1-*"],
    "tiddlywiki-5.4": ["tiddlywiki@5.4.1"],
    "appbuilder-5.3": ["flask-appbuilder==5.3.0", "sqlalchemy==2.1.10"],
    "syncthing-2.0": ["syncthing=2.0.15"],
    "shaarli-0.12": ["shaarli=0.12.1*", "fonts-fork-awesome", *(f"php-{name}" for name in SHAARLI_LIBRARIES.split())],
}
APPS = ["django", "wagtail", "gitea"]
UNFAMILIAR = ["trac", "pretalx", "mediawiki", "jupyterlab", "roundup", "mlflow", "ihatemoney", "optuna"]
UNFAMILIAR += ["mailpit", "adminer", "tiddlywiki", "appbuilder", "syncthing", "shaarli"]
"""Applications that are only there for a first try with scenarios written blind."""


def app_of(name):
    return name.partition("-")[0]


def releases_of(app):
    return [release for release in RELEASES if app_of(release) == app]


def release_of(name):
    return name if name in RELEASES else releases_of(name)[-1]


def applications(names, among=APPS):
    """The applications and releases among the names on the command line. No names at all mean every application."""
    return [name for name in names or among if app_of(name) in among]


def install(release):
    """The folder that holds the release. One that was left half-made is made again."""
    folder = CACHE / release
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{release}.lock"):
        if not (folder / "installed").exists():
            print(f"installing {release}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            INSTALLERS.get(app_of(release), _from_pypi)(folder, RELEASES[release])
            (folder / "installed").touch()
    return folder


def _add_python(folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)


def _from_pypi(folder, packages):
    _add_python(folder)
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", folder / "bin/python"]
    subprocess.run([*pip, "install", "--no-compile", *packages], check=True)


def _from_debian(folder, packages):
    """Unpacks the packages, which needs no root, beside a Python for the site's script."""
    if not (shutil.which("apt-get") and shutil.which("php")):
        sys.exit(f"{folder.name} needs Debian 12 and PHP: apt-get install php-{{cli,sqlite3,mbstring,xml,intl,apcu}}")
    _add_python(folder)
    subprocess.run(["apt-get", "download", "-qq", *packages], cwd=folder, check=True)
    for archive in folder.glob("*.deb"):
        subprocess.run(["dpkg", "--extract", archive, folder], check=True)
        archive.unlink()


def _from_conda_forge(folder, packages):
    if not shutil.which("micromamba"):
        sys.exit(f"{folder.name} comes from conda-forge. Install micromamba: https://mamba.readthedocs.io")
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", folder, *channel, *packages], check=True)
    _add_python(folder)


def _from_npm(folder, packages):
    _add_python(folder)
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", folder, *packages], check=True)


INSTALLERS = {
    **dict.fromkeys(["gitea", "mailpit", "syncthing"], _from_conda_forge),
    **dict.fromkeys(["mediawiki", "adminer", "shaarli"], _from_debian),
    "tiddlywiki": _from_npm,
}
