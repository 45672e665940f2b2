"""The project's settings, as the options of a Playwright browser context or HTTP client."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from playwright.async_api import StorageState

from saffron.browser import urls
from saffron.browser.executables import NoBrowser
from saffron.failure import Broken
from saffron.project.project import Project
from saffron.project.settings import with_variables
from saffron_schema.config import ClientCertificate, Config

Options = dict[str, Any]
State = Path | StorageState | None
"""The cookies and storage that a context starts with."""


def named_origins(config: Config) -> list[str]:
    """The app's own origins, and the others that the config names."""
    services = (each if isinstance(each, str) else each.base_url for each in config.api.services.values())
    named = (config.base_url, config.api.base_url, *services, *(config.allowed_origins or ()))
    return urls.with_https(urls.origin(url) for url in named if url)


def extra_headers(project: Project) -> dict[str, str]:
    return _resolved(project.config.context.extra_http_headers, project)


def state_file(project: Project, person: str | None, *, signed_out: bool) -> Path | None:
    """A named person starts from their own state only, so that two people never share a sign-in."""
    if person is None:
        name = None if signed_out else project.config.storage_state
    else:
        settings = project.config.sessions.get(person)
        name = settings.storage_state if settings and not settings.sign_in else None
    if name is not None and not (project.root / name).is_file():
        raise Broken(f"the storageState file {name} does not exist", "Create it first, for example in `setup`.")
    return None if name is None else project.root / name


def http_options(project: Project, state: State, origins: Sequence[str]) -> Options:
    """`origins` get the credentials, unless those name their own."""
    context = project.config.context
    credentials = _resolved(context.http_credentials.to_json(), project) if context.http_credentials else {}
    origins = [urls.origin(credentials["origin"])] if "origin" in credentials else origins
    options = {
        "storage_state": state,
        "http_credentials": credentials and [credentials | {"origin": origin} for origin in origins],
        "ignore_https_errors": context.ignore_https_errors,
        "client_certificates": [_certificate(each, project) for each in context.client_certificates],
    }
    return {name: value for name, value in options.items() if value}


def browser_options(project: Project, state: State, origins: Sequence[str]) -> Options:
    """`device` and `timeout_ms` are the host's to apply."""
    config, context = project.config, project.config.context
    options = {
        "device": next(iter(config.devices), None),
        "timeout_ms": config.action_timeout_ms,
        "viewport": config.viewport and {"width": config.viewport.width, "height": config.viewport.height},
        "timezone_id": config.timezone,
        "locale": context.locale and with_variables(context.locale, project.env),
        "geolocation": context.geolocation and context.geolocation.to_json(),
        "permissions": context.permissions,
        "color_scheme": context.color_scheme,
    }
    return http_options(project, state, origins) | {name: value for name, value in options.items() if value}


def device_options(devices: Mapping[str, Options], name: str | None) -> Options:
    if name is None:
        return {}
    spelled = next((known for known in devices if known.casefold() == name.casefold()), None)
    if spelled is None:
        nearest = get_close_matches(name, devices, 3, 0.3)
        raise NoBrowser(f'device: Playwright knows no "{name}"', f"Nearest: {', '.join(nearest)}" if nearest else None)
    return {key: value for key, value in devices[spelled].items() if key != "default_browser_type"}


def _resolved(texts: Mapping[str, str], project: Project) -> dict[str, str]:
    return {name: with_variables(text, project.env) for name, text in texts.items()}


def _certificate(certificate: ClientCertificate, project: Project) -> Options:
    given: Options = _resolved(certificate.to_json(), project)
    for key in given.keys() & {"certPath", "keyPath", "pfxPath"}:
        if not (project.root / given[key]).is_file():
            raise Broken(f"context.clientCertificates: the file {given[key]} does not exist")
        given[key] = project.root / given[key]
    return given
