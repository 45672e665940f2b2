"""Installs Saffron as a user does: by pip, from a wheel or a git URL, far from this checkout.

Nothing is downloaded. Each environment is given links to the distributions that Saffron declares, and to no others.
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

CHECKOUT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir"]
ENV = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_", "PIP_"))}


def run(*arguments, cwd, **env):
    done = subprocess.run(arguments, cwd=cwd, env=ENV | env, capture_output=True, encoding="utf-8", timeout=400)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def link_distributions(requirements, folder):
    """Those that `requirements` name, and theirs in turn."""
    waiting, seen = [(Requirement(text), "") for text in requirements], set()
    while waiting:
        wanted, extra = waiting.pop()
        if str(wanted) in seen or (wanted.marker and not wanted.marker.evaluate({"extra": extra})):
            continue
        seen.add(str(wanted))
        found = distribution(wanted.name)
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (folder / top).exists():
                (folder / top).symlink_to(found.locate_file(top))
        waiting += [(Requirement(text), each) for text in found.requires or () for each in wanted.extras or {""}]


def repository_in(folder):
    """The working tree as one commit, without what git ignores."""
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Saffron", "--no-verify"]):
        run(*git, *arguments, cwd=folder)
    return folder


def wheel_of(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", source.parent, cwd=source)
    (wheel,) = source.parent.glob("*.whl")
    return wheel


def install(what, folder):
    """Returns the `saffron` program, and the content of each file of its packages."""
    declared = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    (builder := folder.with_name(f"{folder.name} builder")).mkdir()
    link_distributions(declared["build-system"]["requires"], builder)
    venv.create(folder, symlinks=os.name != "nt")
    scripts, (site,) = folder / ("Scripts" if os.name == "nt" else "bin"), list(folder.glob("[Ll]ib/**/site-packages"))
    link_distributions(declared["project"]["dependencies"], site)
    python = shutil.which("python", path=scripts)
    offline = ["--no-index", "--no-build-isolation", "--no-compile"]
    run(*PIP, "--python", python, "install", *offline, what, cwd=folder, PYTHONPATH=str(builder))
    files = (path for package in ("saffron", "saffron_lsp", "saffron_schema") for path in (site / package).rglob("*"))
    return shutil.which("saffron", path=scripts), {
        str(f.relative_to(site)): f.read_bytes() for f in files if f.is_file()
    }
