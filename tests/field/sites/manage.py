"""The Django and Wagtail sites. It runs in the application's own environment, which has nothing of Saffron's.

manage.py django|wagtail fill FOLDER
manage.py django|wagtail serve FOLDER PORT
manage.py django|wagtail sieve FOLDER
"""

import fcntl
import importlib
import sys
from pathlib import Path

import django
from django.conf import settings

WAGTAIL_APPS = [
    *(f"wagtail.{name}" for name in ("contrib.forms", "contrib.redirects", "embeds", "sites", "users", "snippets")),
    *(f"wagtail.{name}" for name in ("documents", "images", "search", "admin")),
    *("wagtail", "modelcluster", "taggit", "django_filters"),
]


def configure(package, folder):
    contrib = [f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions", "messages", "staticfiles")]
    is_wagtail = package == "home"
    settings.configure(
        SECRET_KEY="only-for-tests",
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF=f"{package}.urls",
        INSTALLED_APPS=[package, *(WAGTAIL_APPS if is_wagtail else ["django.contrib.admin"]), *contrib],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "data.sqlite3")}},
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        CACHES={"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}},  # one would outlive a reset
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT=str(folder / "files"),
        TIME_ZONE="UTC",
        USE_TZ=True,
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            *(["wagtail.contrib.redirects.middleware.RedirectMiddleware"] if is_wagtail else []),
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
        LOGGING={
            "version": 1,
            "handlers": {"log": {"class": "logging.StreamHandler"}},
            "loggers": {"django.server": {"level": "CRITICAL"}, "django.request": {"handlers": ["log"]}},
        },
        WAGTAIL_SITE_NAME="mysite",
        WAGTAILADMIN_BASE_URL="http://127.0.0.1",
        WAGTAIL_ENABLE_UPDATE_CHECK=False,
        WAGTAIL_GRAVATAR_PROVIDER_URL=None,
    )
    django.setup()


def fill(package, folder):
    """The site's migrations are generated, since each release of Wagtail wants its own."""
    from django.core.management import call_command
    from django.db import connection

    connection.cursor().execute("PRAGMA synchronous = OFF")
    Path(folder, "generated_migrations").mkdir()
    Path(folder, "generated_migrations/__init__.py").touch()
    sys.path.append(folder)
    settings.MIGRATION_MODULES = {package: "generated_migrations"}
    call_command("makemigrations", package, verbosity=0)
    call_command("migrate", verbosity=0)
    importlib.import_module(f"{package}.seed").fill()


def serve(folder, port):
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application
    from mutation import Mutable

    site = get_wsgi_application()

    def between_resets(environ, start_response):
        with Path(folder, "requests.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH)
            return site(environ, start_response)

    WSGIRequestHandler.disable_nagle_algorithm = True
    ThreadedWSGIServer.request_queue_size = 128
    server = ThreadedWSGIServer(("127.0.0.1", port), WSGIRequestHandler)
    server.set_app(Mutable(StaticFilesHandler(between_resets)))
    server.serve_forever()


if __name__ == "__main__":
    app, task, folder, *rest = sys.argv[1:]
    package = {"django": "shop", "wagtail": "home"}[app]
    configure(package, Path(folder))
    if task == "fill":
        fill(package, folder)
    elif task == "sieve":
        importlib.import_module("sieve").main()
    else:
        serve(folder, int(rest[0]))
