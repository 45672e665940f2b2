"""pretalx, with the conference that its own `create_test_event` makes. Its schedule editor is not built.

pretalx_site.py fill FOLDER
pretalx_site.py serve FOLDER PORT
"""

import os
import random
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command


def configure(folder, port):
    os.environ.update(
        DJANGO_SETTINGS_MODULE="pretalx.settings",
        PRETALX_DATA_DIR=str(Path(sys.prefix, "data")),
        PRETALX_DB_NAME=str(folder / "data.sqlite3"),
        PRETALX_FILESYSTEM_MEDIA=str(folder / "files"),
        PRETALX_SITE_URL=f"http://127.0.0.1:{port}",
        PRETALX_DEBUG="False",
    )
    settings.STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
    settings.WHITENOISE_USE_FINDERS = True
    settings.VITE_IGNORE = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    django.setup()


def fill():
    from django.db import connection
    from pretalx.person.models import User

    connection.cursor().execute("PRAGMA synchronous = OFF")
    call_command("migrate", verbosity=0)
    User.objects.create_superuser(email="admin@example.test", password="admin-pass-123", name="Ada Admin")
    random.seed(7)  # its own seed covers only the names, not which track a proposal is in
    call_command("create_test_event", stage="review", seed="7")


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    configure(Path(folder), rest[0] if rest else 80)
    if task == "fill":
        fill()
    else:
        call_command("runserver", f"127.0.0.1:{rest[0]}", use_reloader=False, use_static_handler=False)
