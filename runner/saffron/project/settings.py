"""The tokens that settings take: `{env:NAME}`, and `{worker}` for the index of a worker."""

import re
from collections.abc import Callable, Iterator, Mapping

from saffron.errors import SaffronError
from saffron.project.data import ENV_TOKEN, env_names_in
from saffron.values.credentials import credentials_in, telling_part
from saffron_schema.config import Config

WORKER_VARIABLE = "SAFFRON_WORKER"

_WORKER = re.compile(r"\{worker(?: *\+ *([0-9]{1,9}))?\}")
_USER_AND_PASSWORD = re.compile(r"(?<=://)[^/]*@")


def with_worker(text: str, worker: int) -> str:
    return _WORKER.sub(lambda token: str(worker + int(token[1] or 0)), text)


def names_worker(setting: object) -> bool:
    text = str(setting)
    return _WORKER.search(text) is not None or WORKER_VARIABLE in text


def with_variables(text: str, env: Mapping[str, str]) -> str:
    """A variable with no value stays a token. A run refuses to start with one: see `require_variables`."""
    return ENV_TOKEN.sub(lambda token: env.get(token[1]) or token[0], text)


def has_app_per_worker(written: Config) -> bool:
    """Whether each worker has data of its own, so that one's `reset` leaves the others alone."""
    return names_worker((written.base_url, written.api.base_url, written.web_server, written.reset))


def for_worker(written: Config, env: Mapping[str, str], worker: int) -> Config:
    """Addresses are resolved here. What may be a secret stays a token until it is sent."""
    return _with_addresses(written, lambda _, text: with_variables(with_worker(text, worker), env))


def secret_names(written: Config) -> set[str]:
    """The variables behind passwords and headers."""
    context = written.context
    texts = [text for key, text in _sent(written) if key != "context.locale" and not key.endswith(".username")]
    texts += [each.passphrase or "" for each in context.client_certificates]
    texts += [found for _, text in _addresses(written) for found in _USER_AND_PASSWORD.findall(text)]
    return {name for text in texts for name in env_names_in(text)}


def credentials(config: Config) -> list[str]:
    """The passwords and keys that are written out in settings, as in `https://user:password@host`."""
    context = config.context
    found = [each.passphrase or "" for each in context.client_certificates]
    if login := context.http_credentials:
        found.append(telling_part(login.username, login.password))
    for key, text in (("connect", config.connect), *_addresses(config), *_sent(config)):
        found += credentials_in(text, key)
    return [text for text in found if not ENV_TOKEN.search(text)]


def faults(written: Config, env: Mapping[str, str]) -> Iterator[str]:
    """Each setting that its variables leave without a usable value."""
    passphrases = [("context.clientCertificates", each.passphrase) for each in written.context.client_certificates]
    for key, text in (*_addresses(written), *_sent(written), *passphrases):
        for name in env_names_in(text or ""):
            if not env.get(name):
                yield f"{key}: the variable {name} {'is empty' if name in env else 'is not set'}."
    for key, text in _addresses(written):
        address = with_variables(text, env)
        if not ENV_TOKEN.search(address) and not re.match(r"https?://[^\s/]", address):
            yield f"{key}: {text} must give a URL that starts with http:// or https://."


def require_variables(written: Config, env: Mapping[str, str]) -> None:
    if found := list(faults(written, env)):
        raise SaffronError(
            "\n".join(f"saffron.config.json: {fault}" for fault in found),
            "Variables come from the environment or .env.",
        )


def _sent(written: Config) -> Iterator[tuple[str, str]]:
    context, api = written.context, written.api
    if context.locale:
        yield "context.locale", context.locale
    if credentials := context.http_credentials:
        yield "context.httpCredentials.username", credentials.username
        yield "context.httpCredentials.password", credentials.password
    headers = {"context.extraHTTPHeaders": context.extra_http_headers, "api.headers": api.headers}
    headers |= {f"api.services.{name}.headers": s.headers for name, s in api.services.items() if not isinstance(s, str)}
    yield from ((f"{key}.{name}", value) for key, each in headers.items() for name, value in each.items())


def _addresses(written: Config) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []

    def note(key: str, text: str) -> str:
        found.append((key, text))
        return text

    _with_addresses(written, note)
    return found


def _with_addresses(config: Config, change: Callable[[str, str], str]) -> Config:
    api, server = config.api, config.web_server
    services = {
        name: change(f"api.services.{name}", service)
        if isinstance(service, str)
        else service.replace(base_url=change(f"api.services.{name}.baseURL", service.base_url))
        for name, service in api.services.items()
    }
    return config.replace(
        base_url=config.base_url and change("baseURL", config.base_url),
        api=api.replace(base_url=api.base_url and change("api.baseURL", api.base_url), services=services),
        web_server=server and server.replace(url=server.url and change("webServer.url", server.url)),
    )
