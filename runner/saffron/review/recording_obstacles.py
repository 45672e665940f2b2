"""What stands in the way of recording a step, as far as that can be known without a browser."""

from collections.abc import Iterator

from saffron.language.model import Problem, Scenario, Step
from saffron.project.project import Project
from saffron.project.uploads import upload_fault
from saffron.values.scope import Values
from saffron.values.tokens import TokenError, find_tokens
from saffron.wording.english.page_names import address_of, site_in, unknown_page
from saffron.wording.intents import At, Intent, Upload, Visit
from saffron.wording.parse import read

_MOST_ROWS = 20


def obstacles(project: Project, scenario: Scenario, index: int) -> Iterator[Problem]:
    """An unknown page, or a file to upload that is not there."""
    step = scenario.steps[index]
    intents = [intent for intent in read(step) or () if isinstance(intent, Visit | At | Upload)]
    rows = scenario.rows[:_MOST_ROWS] or (None,)
    found = (_obstacle(project, project.values(scenario, row), index, one) for one in intents for row in rows)
    for code, message, hint in dict.fromkeys(filter(None, found)):
        yield Problem(code, "warning", f"{message[0].upper()}{message[1:]}. {hint}", step.location)


def needs_agent(step: Step) -> Iterator[Problem]:
    if step.wording and read(step) is None:
        message = (
            "This is no plain wording. It is left to an agent if one is set up, or else to a guess that you review."
        )
        yield Problem("needs-agent", "info", message, step.location)


def _obstacle(project: Project, values: Values, index: int, intent: Intent) -> tuple[str, str, str] | None:
    if isinstance(intent, Upload):
        path = _known_now(values, intent.path, index)
        fault = path and upload_fault(project.root, path)
        return ("missing-file", *fault) if fault else None
    assert isinstance(intent, Visit | At)
    name, pages = _known_now(values, intent.place.text, index), project.config.pages
    if not name or address_of(intent.place, name, pages) or site_in(name):
        return None
    return ("unknown-page", *unknown_page(name, pages))


def _known_now(values: Values, text: str, index: int) -> str | None:
    """None for what only a run can tell, and for a missing value, which is reported as that."""
    if any(token.kind in ("captured", "unique") for token in find_tokens(text)):
        return None
    try:
        return values.resolve(text, index)
    except TokenError:
        return None
