import re

import pytest

from saffron_schema import migrate
from saffron_schema.negation import denied_by

SAVE = {"kind": "role", "role": "button", "name": "Save"}


@pytest.mark.parametrize(
    ("route", "target"),
    [
        ({"role": "button", "name": "Save", "label": None}, SAVE),
        (
            {"role": "button", "name": "Save", "testId": "go", "fallbackSelectors": ["#go"]},
            SAVE | {"fallbacks": [{"kind": "testId", "testId": "go"}, {"kind": "selector", "selector": "#go"}]},
        ),
        (
            {"role": "textbox", "label": "Town"},
            {"kind": "label", "name": "Town", "role": "textbox", "fallbacks": [{"kind": "label", "name": "Town"}]},
        ),
        (
            {"text": "Paid", "nth": 1, "within": {"fallbackSelectors": ["tr"], "hasText": "Ann"}},
            {
                "kind": "literalText",
                "text": "Paid",
                "nth": 1,
                "within": {"kind": "selector", "selector": "tr", "hasText": "Ann"},
            },
        ),
        ({"kind": "button", "name": "Save"}, {"kind": "button", "name": "Save"}),
    ],
)
def test_a_routes_first_candidate_is_the_target_and_the_rest_are_fallbacks(route, target):
    assert migrate.target(route) == target


@pytest.mark.parametrize("pattern", ["^(?!Bob$)", "^(?!.*(a|b))", "^(?!a|B)", "^(?!a)(b)", "^(?![)])", "^(?!a)b|ob"])
def test_a_lookahead_becomes_the_negation_of_its_opposite(pattern):
    for text in ("Bob", "Bobby", "a", "ab", "b", "xa", ")", "aob", ""):
        assert bool(re.search(pattern, text)) != bool(re.search(denied_by(pattern), text))
    check = migrate.action({"action": "expectUrl", "value": pattern, "match": "regex"})
    assert (check["value"], check["negated"]) == (denied_by(pattern), True)


@pytest.mark.parametrize(
    ("fields", "checks_only"),
    [
        ({"producer": "saffron-runner", "recordedBy": "agent"}, None),
        ({"recordedBy": "manual"}, True),
        ({"recordedBy": "agent"}, True),
    ],
)
def test_who_wrote_a_file_decides_how_much_of_it_counts(fields, checks_only):
    actions = [{"action": "reload", "pageFingerprint": "sha256:1"}]
    steps = [{"gherkin": "x", "keyword": "When", "kind": "action", "actions": actions}]
    head = {"version": 1, "feature": "f", "scenario": "s", "recordedAt": "t"}
    recording = migrate.read_recording(head | fields | {"steps": steps})
    assert (recording.checks_only, recording.steps[0].actions[0].to_json()) == (checks_only, {"action": "reload"})
    assert migrate.read_recording(recording.to_json()) == recording


def test_what_an_action_had_learned_becomes_its_steps_baseline():
    page = {"path": "/crew", "texts": ["Crew"], "has": ["content"]}
    save = {"action": "reload", "setsOff": {"requests": ["POST /try"], "writes": ["POST /me"]}}
    target = {"kind": "text", "text": "Ines", "afterDenial": True}
    gone = {"action": "expectHidden", "target": target, "onErrorPage": False, "despite": ["struck"], "landmarks": page}
    steps = [{"gherkin": "{data:a}", "keyword": "When", "kind": "action", "actions": [each]} for each in (save, gone)]
    head = {"version": 1, "producer": "saffron-runner", "feature": "f", "scenario": "s", "recordedAt": "t"}
    recording = migrate.read_recording(head | {"recordedBy": "agent", "data": {"a": 1, "b": 2}, "steps": steps})
    acted, checked = (step.baseline.to_json() for step in recording.steps)
    assert acted["answers"] == {"POST /me": {}, "POST /try": {"refusal": "an error status"}}
    assert (checked["flaws"], checked["pages"]) == (["near a denial", "struck"], [page])
    assert checked["unobserved"] == ["writes", "values", "fields", "answers", "exceptions", "failedFiles", "alerts"]
    assert recording.steps[0].actions[0].sets_off.requests == ["POST /try", "POST /me"]
    assert [step.data for step in recording.steps] == [{"a": 1, "b": 2}, {"a": 1}]
