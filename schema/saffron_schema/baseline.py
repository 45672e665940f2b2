"""What a step did when it was recorded. It decides verdicts, so it is bound and a diff shows it.

A request is written `POST /orders/*/lines`, where `*` is any one part of the path. Its operation may follow, as in
`POST /graphql AddLine`.
"""

from typing import Literal, get_args

from saffron_schema.base import Model

FactName = Literal[
    "writes", "values", "fields", "answers", "exceptions", "failedFiles", "alerts", "errorPage", "flaws", "pages"
]
FACT_NAMES: tuple[FactName, ...] = get_args(FactName)


class Answer(Model):
    """How the app answered a write. With neither `refusal` nor `error`, it succeeded."""

    type: Literal["JSON", "HTML", "other"] | None = None
    """Absent when it is not known. The body is then not judged."""
    refusal: str | None = None
    """Such as `422`, or `a redirect to sign-in`."""
    error: str | None = None
    """How its JSON body reported a failure, such as `"ok": false`."""
    is_copy: bool | None = None
    """The write only repeats what another one saves, as an autosave does. It need not be sent, and may fail."""


class Landmarks(Model):
    """What showed which page an absence was about."""

    path: str | None = None
    texts: list[str]
    """A few headings and labels of the page's own content."""
    has: list[str]
    """What the page had, such as `heading`, `entries` or `password`."""
    timers: list[int] | None = None
    """The timers that the last action set, in whole seconds. The absence waits for any other."""
    address_only: bool | None = None
    """It is the page of a check on the URL, which asks only that something works there."""


class Baseline(Model):
    """An absent fact means that there was nothing of its kind, unless it is `unobserved`."""

    writes: dict[str, int] | None = None
    """The writes that the step's own actions sent, each with how often the same one was sent."""
    values: dict[str, list[str]] | None = None
    """The values that this step entered, as they are written in its actions, each with the writes that carried it."""
    fields: dict[str, list[str]] | None = None
    """For those of the values that share a write with another, the names of the fields that they were sent in."""
    answers: dict[str, Answer] | None = None
    """For those writes, and for the ones that need not be sent again, such as a query."""
    exceptions: list[str] | None = None
    failed_files: list[str] | None = None
    """The app's scripts and stylesheets that did not load, and the reads of a loading page that get a 5xx."""
    alerts: list[str] | None = None
    """The error messages on the page that no check asked for."""
    error_page: str | None = None
    """How the page of its checks failed to load, such as `answered 404`."""
    flaws: list[str] | None = None
    """What was wrong with the elements that its checks found, such as `struck`."""
    pages: list[Landmarks] | None = None
    unobserved: list[FactName] | None = None
    """The facts that are not known, and so are not judged."""
    rows: "dict[str, Baseline] | None" = None
    """For an Outline, the baselines of the rows that differ from this one, by their entry in `baselineRows`."""
