"""Turns the errors of both model SDKs into messages for the user, and says which are worth a retry."""

import contextlib
import json
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Literal

import httpx2

from saffron.agent.providers.api_keys import key_in
from saffron.failure import Failure
from saffron.project.project import Project
from saffron.record.job import AgentLost

TOO_LONG = (
    "the conversation outgrew the model's context",
    'Split the scenario, leave `snapshotMode` at "none", or give the model a larger context.',
)
_LATER = "Run the scenario again later."
_SAYS_TOO_LONG = re.compile(r"prompt is too long|context[ _](length|size|window|limit)|input token count", re.I)
# Not "quota" or "billing": Gemini uses those words for its ordinary rate limit.
_SAYS_NO_CREDIT = re.compile(r"credit balance|insufficient_quota", re.I)
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')


class ServiceError(AgentLost):
    """The service gave no answer. That says nothing about the step or the app."""

    def __init__(
        self,
        message: str,
        hint: str,
        kind: Literal["busy", "unreachable", "fault", "lasting"] = "lasting",
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message, hint)
        self.kind, self.retry_after = kind, retry_after


class Service:
    """A model service, as error messages speak of it."""

    def __init__(self, project: Project, name: str, key_variable: str, check_address: str) -> None:
        """`check_address` is the hint for when nothing answers, or the wrong thing does."""
        self.name, self.key_variable, self.check_address = name, key_variable, check_address
        self.key = key_in(project, key_variable)
        if not (self.key.isascii() and self.key.isprintable()):
            raise Failure(f"{key_variable} holds characters that no key has", "Copy it again.")

    @contextlib.contextmanager
    def translating_errors(self, sdk: ModuleType) -> Iterator[None]:
        """`anthropic` and `openai` have errors of the same names."""
        try:
            yield
        except sdk.APITimeoutError:
            raise ServiceError(f"the request to {self.name} timed out", _LATER, "fault") from None
        except sdk.APIConnectionError:
            raise ServiceError(f"{self.name} could not be reached", self.check_address, "unreachable") from None
        except sdk.APIStatusError as error:
            raise self._rejected(error.response, error.body) from None

    def _rejected(self, response: httpx2.Response, body: object) -> ServiceError:
        name, status, said = self.name, response.status_code, _message_in(body)
        said = said.replace(self.key, self.key_variable) if self.key else said
        detail = f"(status {status}): {' '.join(said.split())[:300]}"
        if status == 413 or (status in (400, 500) and _SAYS_TOO_LONG.search(said)):
            return ServiceError(f"{TOO_LONG[0]} {detail}", TOO_LONG[1])
        if status == 402 or _SAYS_NO_CREDIT.search(str(body)):
            return ServiceError(f"{name} asks for payment {detail}", "Check the account's credit.")
        wait = _retry_after(response, body)
        if status == 429:
            hint = "Run the scenario again later, or with fewer --workers."
            return ServiceError(f"{name} reports a rate limit {detail}", hint, "busy", wait)
        if status in (408, 502, 503, 504, 529):
            return ServiceError(f"{name} is overloaded {detail}", _LATER, "busy", wait)
        if status >= 500:
            return ServiceError(f"{name} failed {detail}", _LATER, "fault", wait)
        what, hint = {
            401: ("did not accept the key", f"Check {self.key_variable}."),
            403: ("does not let this key use the model", f"Check {self.key_variable}, and `model` in the config."),
            404: ("does not know the model", f"Check `model` and `healModel`. {self.check_address}"),
        }.get(status, ("did not accept the request", "Check that `model` can call tools, and its `modelOptions`."))
        return ServiceError(f"{name} {what} {detail}", hint)


def _message_in(body: Any) -> str:
    match body:
        case [inner, *_] | {"error": inner} | {"message": inner}:  # Gemini wraps its error in a list
            return _message_in(inner)
    return str(body or "")


def _retry_after(response: httpx2.Response, body: object) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", value := response.headers.get(name, "")):
            return float(value) * unit
    found = _RETRY_DELAY.search(json.dumps(body))  # Google says it in the body
    return float(found[1]) if found else None
