"""Real applications, seeded and served on loopback.

    with running("gitea") as app:          # or "wagtail", "django", or a release such as "django-3.2"
        folder.configure(baseURL=app.url, reset=app.reset_command)
        app.reset()

The accounts are made up. ACCOUNTS lists them, and each one's password is its name followed by "-pass-123".
"""

import hashlib
import http.client
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tests.field import gitea
from tests.field.releases import CACHE, UNFAMILIAR, app_of, install, release_of
from tests.field.restore import copy_data

HERE = Path(__file__).parent
SITES = HERE / "sites"
ACCOUNTS = {
    "django": ["admin", "vera"],
    "wagtail": ["admin", "eddie"],
    "gitea": ["alice", "bob"],
    "trac": [],
    "pretalx": ["admin"],
    "mediawiki": ["admin", "bob"],
    "jupyterlab": ["admin"],
    "roundup": ["admin", "bob"],
    "mlflow": [],
    "ihatemoney": ["flatshare"],
    "optuna": [],
    "mailpit": [],
    "adminer": ["admin"],
    "tiddlywiki": [],
    "appbuilder": ["admin"],
    "syncthing": [],
    "shaarli": ["admin"],
}


@dataclass(frozen=True)
class App:
    release: str
    port: int
    folder: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def reset_command(self):
        return shlex.join([sys.executable, "-I", "-S", str(HERE / "restore.py"), str(self.folder)])

    def reset(self):
        subprocess.run(self.reset_command, shell=True, check=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(name, *, port=None, public_url=None):
    """`public_url` is where browsers reach the application, when that is through a relay."""
    release = release_of(name)
    installed = install(release)
    with tempfile.TemporaryDirectory(prefix=f"field-{release}-") as folder:
        app = App(release, port or free_port(), Path(folder))
        if app_of(release) == "gitea":
            command, options = gitea.prepare(app, installed, public_url or app.url)
            with _server(app, command, **options):
                gitea.fill(app)
                copy_data(app.folder / "live", app.folder / "seed")
                yield app
        else:
            shutil.copytree(_seed(release), app.folder / "seed")
            copy_data(app.folder / "seed", app.folder / "live")
            with _server(app, site_command(release, "serve", app.folder / "live", app.port)):
                yield app


def site_command(release, task, *arguments):
    app = app_of(release)
    script = [SITES / f"{app}_site.py"] if app in UNFAMILIAR else [SITES / "manage.py", app]
    return [CACHE / release / "bin/python", *script, task, *map(str, arguments)]


def _seed(release):
    """Migrations take many seconds, so the filled database is kept until the site's models or data change."""
    package = SITES / ("shop" if app_of(release) == "django" else "home")
    sources = [package / "models.py", package / "seed.py"]
    if app_of(release) in UNFAMILIAR:
        sources = [SITES / f"{app_of(release)}_site.py"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    seed = CACHE / release / f"seed-{digest[:12]}"
    with FileLock(CACHE / f"{release}.lock"):
        if not seed.exists():
            draft = Path(tempfile.mkdtemp(dir=seed.parent))
            (draft / "files").mkdir()
            subprocess.run(site_command(release, "fill", draft), check=True)
            draft.rename(seed)
    return seed


@contextmanager
def _server(app, command, **options):
    log = app.folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, process_group=0, **options) as process,
    ):
        try:
            deadline = time.monotonic() + 120
            while not _answers(app.port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{app.release} did not start:\n{log.read_text()[-3000:]}")
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # the group, since PHP's workers outlive their parent


def _answers(port):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", "/")
        return connection.getresponse().status < 500
    except OSError:
        return False
    finally:
        connection.close()
