"""An app that we did not write: Django's admin, recorded by the built-in recorder, accepted and replayed."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.django_admin import PASSWORD, django_admin

pytestmark = pytest.mark.slow


def results(folder):
    return {row["scenario"]: row["status"] for row in folder.report["scenarios"]}


def test_the_suite_records_and_replays_green_and_still_notices_a_change(folder):
    shutil.copytree(Path(__file__).with_name("features"), folder.root / "features")
    folder.write(".env", f"ADMIN_PASSWORD={PASSWORD}\n")
    with django_admin() as admin:
        folder.configure(baseURL=admin.url, reset=admin.reset_command, provider="builtin")

        recorded = folder.saffron("run")
        assert set(results(folder).values()) == {"yellow"}, recorded.output
        assert len(results(folder)) >= 8

        accepted = folder.saffron("accept", "--all")
        assert folder.files(".saffron/proposals/*/*") == [], accepted.output

        replayed = folder.saffron("run", "--no-agent")
        assert (replayed.code, set(results(folder).values())) == (0, {"green"}), replayed.output

        admin.reset()
        with closing(sqlite3.connect(admin.database)) as database, database:
            database.execute("UPDATE auth_user SET is_active = 0 WHERE username = 'bob'")
        folder.configure(reset=None, actionTimeoutMs=2000)
        broken = folder.saffron("run", "features/users.saffron:Filter by active status")
        assert (broken.code, folder.report["scenarios"][0]["failedStep"]) == (1, 'I should see "1 user"')

    assert not [
        name for name in folder.files(".saffron/**/*") if PASSWORD.encode() in (folder.root / name).read_bytes()
    ]
