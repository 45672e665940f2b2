"""Has a released Saffron write the files beside this one: `python -m tests.released.write PATH_TO_ITS_SAFFRON NAME…`.

They are written once and then left alone: `demo` and `pages` by commit b9b4b62, and `learned` by 85a14c6.
`pages/features/other.feature` and its recordings are written by hand.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness.pages import Site

HERE = Path(__file__).parent


def serve(site, edit=lambda html: html, name="pages"):
    for page in (HERE / name / "site").iterdir():
        site[f"/{page.name}"] = edit(page.read_text(encoding="utf-8"))


def renamed_button(html):
    return html.replace(">Save<", ">Save changes<")


def write_pages(saffron):
    root = HERE / "pages"

    def run(*arguments):
        subprocess.run([saffron, *arguments], cwd=root, check=True)

    with Site() as site, tempfile.TemporaryDirectory() as empty:
        subprocess.run([saffron, "init", "--base-url", site.url], cwd=empty, check=True)
        shutil.copy(Path(empty, "saffron.config.json"), root)
        serve(site)
        run("run", "--provider", "builtin", "features/pages.feature")
        run("accept", "--all")
        run("accept", ".saffron/proposals/pages-feature/cards.json")  # it is held
        serve(site, renamed_button)
        run("run", "--provider", "builtin", "features/pages.feature")
    for local in ("reports", "artifacts", "local"):
        shutil.rmtree(root / ".saffron" / local, ignore_errors=True)


def write_learned(saffron):
    """It leaves a heal and a first recording pending, and a rejected heal."""
    root = HERE / "learned"

    def run(*arguments):
        subprocess.run([saffron, *arguments], cwd=root, check=True)

    with Site() as site:
        (root / "saffron.config.json").write_text(json.dumps({"baseURL": site.url}) + "\n", encoding="utf-8")
        serve(site, name="learned")
        run("run", "--provider", "builtin", "features/desk.feature")
        run("accept", *(str(path) for path in root.glob(".saffron/proposals/*/*.json")))
        serve(site, renamed_button, "learned")
        healed = ("features/desk.feature:Book a berth", "features/desk.feature:Book again")
        run("run", "--provider", "builtin", *healed, "features/new.feature")
        run("reject", ".saffron/proposals/desk-feature/book-again.json")
    for local in ("reports", "artifacts", "local"):
        shutil.rmtree(root / ".saffron" / local, ignore_errors=True)


def write_demo(saffron):
    with tempfile.TemporaryDirectory() as folder:
        python = str(Path(saffron).with_name("python"))
        copy = "import sys, pathlib, saffron.demo.project as p; p.copy_suite(pathlib.Path(sys.argv[1]), 48731)"
        subprocess.run([python, "-c", copy, folder], cwd=folder, check=True)
        subprocess.run([saffron, "run"], cwd=folder, check=True)
        subprocess.run([saffron, "accept", "--all"], cwd=folder, check=True)
        for part in ("features", "data", "files", "sessions", ".saffron/cache"):
            shutil.copytree(Path(folder, part), HERE / "demo" / part, dirs_exist_ok=True)
        config = json.loads(Path(folder, "saffron.config.json").read_bytes())
    del config["webServer"]  # it names this machine's Python
    (HERE / "demo/saffron.config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        {"pages": write_pages, "demo": write_demo, "learned": write_learned}[name](sys.argv[1])
