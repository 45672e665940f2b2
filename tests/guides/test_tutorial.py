import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.field.apps import free_port

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
QUICK_SIGN_IN = 'PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]\n'
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def test_the_tutorial_goes_as_it_says(tmp_path):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    feature = tmp_path / "features/groups.feature"
    runs, printed = [], ""
    for language, name, text in BLOCK.findall(PAGE.replace("8000", str(free_port()))):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        elif language == "python":
            with (tmp_path / "club/urls.py").open("a") as urls:
                urls.write(text)
        elif language == "diff":
            old, new = ("".join(re.findall(rf"^\{sign}(.*\n)", text, re.MULTILINE)) for sign in "-+")
            feature.write_text(feature.read_text().replace(old, new))
        elif language == "text":
            assert text.rstrip() in printed
        else:
            for command in text.splitlines():
                if command == "python manage.py migrate":
                    with (tmp_path / "club/settings.py").open("a") as settings:
                        settings.write(QUICK_SIGN_IN)
                done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True)
                printed = done.stdout + done.stderr
                if command.startswith("saffron run"):
                    runs.append((re.search(r"1 (green|yellow|red)", printed)[1], done.returncode))
                else:
                    assert done.returncode == 0, printed
    assert runs == [("yellow", 0), ("green", 0), ("red", 1), ("yellow", 0), ("red", 1), ("red", 1)], printed
    assert 'I fill in "User name" with "ada"' in feature.read_text()
