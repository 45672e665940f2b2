import subprocess

import pytest

from saffron.project.project import Project
from saffron.project.scaffold import protect_env_file


def git(folder, *arguments):
    subprocess.run(["git", *arguments], cwd=folder.root, check=True, capture_output=True)


@pytest.fixture(autouse=True)
def repository(folder):
    git(folder, "init")
    folder.write("features/a.feature", 'Feature: A\nScenario: B\nWhen I type "{env:WORD}"\n')
    folder.write(".env", "WORD=kayak\n")


def test_an_env_file_that_git_would_add_is_ignored_once(folder):
    folder.write(".gitignore", b"build\r\n")
    assert protect_env_file(Project.open(folder.root)) == [
        ".env holds a secret, and git did not ignore it, so it was added to .gitignore"
    ]
    assert protect_env_file(Project.open(folder.root)) == []
    assert (folder.root / ".gitignore").read_bytes() == b"build\r\n\r\n# Saffron\r\n.env\r\n"


@pytest.mark.parametrize(
    "arrange",
    [
        lambda folder: git(folder, "add", "--force", ".env"),
        lambda folder: folder.write(".git/info/exclude", ".e*\n"),
        lambda folder: folder.write(".env", "PORT=3000\n"),
        lambda folder: (folder.root / ".git").rename(folder.root / "no-repository"),
    ],
    ids=["tracked", "ignored elsewhere", "no secret", "no repository"],
)
def test_any_other_is_left_alone(folder, arrange):
    arrange(folder)
    assert protect_env_file(Project.open(folder.root)) == []
    assert not (folder.root / ".gitignore").exists()


def test_a_rule_that_takes_it_back_in_is_reported(folder):
    folder.write(".gitignore", ".env\n!.env\n")
    assert "end it with the line .env" in protect_env_file(Project.open(folder.root))[0]
