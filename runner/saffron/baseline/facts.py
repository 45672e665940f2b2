"""The table of facts. A row says how to observe one, what two runs agree on, when it has changed, and its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic.alias_generators import to_snake

from saffron.baseline import entered_values, flaws, landmarks, page_errors, writes
from saffron.baseline.evidence import MESSAGE, Change, Comparison, Observation, StepEvidence
from saffron.baseline.patterns import Patterns
from saffron.wording.english.request_words import THIRD_PARTY
from saffron_schema.actions import Action
from saffron_schema.baseline import FACT_NAMES, Baseline, FactName

UNKNOWN = Baseline(unobserved=list(FACT_NAMES))
"""That of a step which has none."""


@dataclass(frozen=True)
class Fact:
    name: FactName
    observe: Callable[[Observation], Any]
    agree: Callable[[Any, Any], Any]
    """Takes the values of two runs, either of which may be empty."""
    compare: Callable[[Comparison, int], Iterable[str]]
    """Says what has changed for the worse at a step."""
    describe: Callable[[Comparison, int], Iterable[str]]
    """Says what the step does `now`."""
    is_decisive: bool = False
    """What follows such a change happens on a broken page: it is not healed, and it fails a proof."""


def _either(first: Iterable[str], second: Iterable[str]) -> list[str]:
    """What happens now and then must not be red when it happens again."""
    return sorted({*first, *second})


def _listed(
    name: FactName, observe: Callable[[Observation], Iterable[str]], words: str, sort: Callable[[str], str]
) -> Fact:
    """A fact that is a list of things that went wrong. A new one is a change."""

    def items(baseline: Baseline) -> list[str]:
        return getattr(baseline, to_snake(name)) or []

    return Fact(
        name,
        observe=lambda at: sorted(set(observe(at))),
        agree=_either,
        compare=lambda sides, step: (
            f"the page newly {words.format(item)}" for item in page_errors.new_items(sides, step, items, sort)
        ),
        describe=lambda sides, step: map(words.format, items(sides.now[step])),
    )


def _describe_writes(sides: Comparison, step: int) -> Iterator[str]:
    """A value is named at the first write that carries it after it was entered."""
    for route, times in (sides.now[step].writes or {}).items():
        since = max((at + 1 for at in range(step) if route in (sides.now[at].writes or ())), default=0)
        names = [
            entered_values.field_name(key, sides.actions[at])
            for at in range(since, step + 1)
            for key, routes in (sides.now[at].values or {}).items()
            if route in routes
        ]
        listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        yield f"sends {route}" + f" {writes.in_times(times)}" * (times > 1) + f" with {listed}" * bool(names)


def _describe_values(sides: Comparison, step: int) -> Iterator[str]:
    """Those in a write are told with that write."""
    told = {route for each in sides.now[step:] for route in each.writes or ()}
    for key, routes in (sides.now[step].values or {}).items():
        for route in (each for each in routes if each.startswith(MESSAGE) and each not in told):
            name = entered_values.field_name(key, sides.actions[step])
            yield f"sends {name} over the WebSocket {route.split()[1]}"


def _describe_answers(sides: Comparison, step: int) -> Iterator[str]:
    baseline = sides.now[step]
    for route, answer in (baseline.answers or {}).items():
        if failure := writes.failure_of(answer):
            yield f"is answered {failure} to {route}"
        elif answer.is_copy:
            yield f"may send a copy of what is saved to {route}"
        elif route not in (baseline.writes or ()):
            yield f"succeeds with {route}, if it sends that"


def _compare_error_page(sides: Comparison, step: int) -> Iterator[str]:
    if (how := sides.now[step].error_page) and not sides.was[step].error_page:
        yield f"this holds, but the page is an error page: it {how}"


def _compare_flaws(sides: Comparison, step: int) -> Iterator[str]:
    for flaw in sorted(flaws.new_flaws(sides.was[step], sides.now[step].flaws or ())):
        yield f"the check newly {flaws.describe(flaw)}"


def _compare_pages(sides: Comparison, step: int) -> Iterator[str]:
    for page in sides.now[step].pages or ():
        if why := landmarks.why_another_page(sides.was[step].pages or (), page):
            yield f"this holds only because the page is not the one that it was recorded on: {why}"


FACTS = (
    Fact(
        "writes",
        observe=lambda at: writes.count(at.seen, at.recorded, at.patterns),
        agree=lambda one, other: {route: max(one[route], other[route]) for route in one if route in other},
        compare=writes.compare_counts,
        describe=_describe_writes,
    ),
    Fact(
        "values",
        observe=entered_values.observe_routes,
        agree=entered_values.agreed,
        compare=entered_values.compare_routes,
        describe=_describe_values,
    ),
    Fact(
        "fields",
        observe=entered_values.observe_fields,
        agree=entered_values.agreed,
        compare=entered_values.compare_fields,
        describe=entered_values.describe_fields,
    ),
    Fact(
        "answers",
        observe=lambda at: writes.answers(at.seen.writes, at.patterns),
        agree=writes.agreed_answers,
        compare=writes.compare_answers,
        describe=_describe_answers,
        is_decisive=True,
    ),
    _listed(
        "exceptions",
        observe=lambda at: (
            at.patterns.text(each.text) for each in at.seen.exceptions if page_errors.is_the_apps_fault(each)
        ),
        words="throws {}",
        sort=lambda text: text.partition(":")[0],
    ),
    _listed(
        "failedFiles",
        observe=lambda at: (at.patterns.path(url) for url in at.seen.failed_files if not THIRD_PARTY.search(url)),
        words="fails to load {}",
        sort=lambda path: path.rpartition(".")[2],
    ),
    _listed(
        "alerts",
        observe=lambda at: map(at.patterns.text, page_errors.unexpected_alerts(at.steps, at.step)),
        words='shows the error "{}"',
        sort=lambda _: "",
    ),
    Fact(
        "errorPage",
        observe=lambda at: at.seen.error_page,
        agree=lambda _, second: second,
        compare=_compare_error_page,
        describe=lambda sides, step: (
            [f"is checked on a page that {how}"] if (how := sides.now[step].error_page) else []
        ),
        is_decisive=True,
    ),
    Fact(
        "flaws",
        observe=lambda at: sorted(at.seen.flaws),
        agree=lambda _, second: second,
        compare=_compare_flaws,
        describe=lambda sides, step: map(flaws.describe, sides.now[step].flaws or ()),
        is_decisive=True,
    ),
    Fact(
        "pages",
        observe=lambda at: at.seen.pages,
        agree=landmarks.agreed,
        compare=_compare_pages,
        describe=lambda sides, step: map(landmarks.describe, sides.now[step].pages or ()),
        is_decisive=True,
    ),
)
DECISIVE = frozenset(fact.name for fact in FACTS if fact.is_decisive)


def observe(steps: Sequence[StepEvidence], recorded: Sequence[Baseline | None], patterns: Patterns) -> list[Baseline]:
    was = [each or UNKNOWN for each in recorded]
    observations = (Observation(steps, step, was, patterns) for step in range(len(steps)))
    return [_baseline({fact.name: fact.observe(each) for fact in FACTS}) for each in observations]


def agree(first: Sequence[Baseline], second: Sequence[Baseline]) -> list[Baseline]:
    """The baselines of the steps, from those of two runs."""
    return [
        _baseline({fact.name: fact.agree(_value(one, fact), _value(other, fact)) for fact in FACTS})
        for one, other in zip(first, second, strict=True)
    ]


def changes(sides: Comparison) -> list[Change]:
    found = (
        Change(step, fact.name, message)
        for step, was in enumerate(sides.was)
        for fact in FACTS
        if fact.name == "flaws" or fact.name not in (was.unobserved or ())
        for message in fact.compare(sides, step)
    )
    return list(dict.fromkeys(found))


def describe(actions: Sequence[Sequence[Action]], baselines: Sequence[Baseline]) -> list[list[str]]:
    """For each step, what it does, as in `sends POST /orders with "Name" and "Phone"`."""
    sides = Comparison(actions, baselines, baselines)
    return [[words for fact in FACTS for words in fact.describe(sides, step)] for step in range(len(baselines))]


def _value(baseline: Baseline, fact: Fact) -> Any:
    return getattr(baseline, to_snake(fact.name)) or {}


def _baseline(values: dict[FactName, Any]) -> Baseline:
    return Baseline(**{to_snake(name): value or None for name, value in values.items()})
