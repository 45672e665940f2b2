"""Reads a recording or a proposal of any version as today's. No other code knows version 1.

The migration works on parsed JSON and changes no file. What it cannot make sense of it passes on, for the models to
refuse. The schemas of version 1 are in version1/.
"""

from collections.abc import Callable, Iterator
from typing import Any

from saffron_schema.baseline import FACT_NAMES
from saffron_schema.digests import committed_digest, digest, proposed_digest
from saffron_schema.learned_waits import method_writes
from saffron_schema.negation import denied_by
from saffron_schema.proposal import Proposal
from saffron_schema.recording import VERSION, Recording

Json = dict[str, Any]

_PRODUCER = "saffron-runner"
_TARGET_KEYS = ("target", "to", "advance", "later")
_ROUTE_KEYS = ("role", "label", "text", "testId", "placeholder", "fallbackSelectors")
_LEARNED_KEYS = ("onErrorPage", "despite", "landmarks", "pageFingerprint")
_NEGATABLE = ("expectText", "expectValue", "expectUrl", "expectTitle")

# What `requires` may list: these actions under their own names, and a feature for each of these fields.
_REQUIRED_ACTIONS = (
    "selectText", "deselectOption", "setDate", "expectSorted", "expectBefore", "expectPicture", "expectAccessible",
    "call", "expectCall", "mock", "unmock", "goOffline", "goOnline", "resize", "setClock", "advanceClock",
    "setCookie", "setStorage", "expectCookie", "expectStorage", "expectNoConsoleErrors",
)  # fmt: skip
_REQUIRED_BY_FIELD = {
    "kind": "meanings",
    "reads": "meanings",
    "negated": "negation",
    "ignoreQuery": "ignoreQuery",
    "saves": "saving-checks",
}


class MigrationError(ValueError):
    def __init__(self, path: str, reason: str) -> None:
        super().__init__(reason)
        self.path, self.reason = path, reason


def read_recording(stored: Any) -> Recording:
    """Raises `MigrationError`, or pydantic's `ValidationError`."""
    return Recording.from_json(_recording(stored, ""))


def read_proposal(stored: Any, committed: Callable[[], Any]) -> Proposal:
    """`committed` gives the scenario's committed recording as it is stored, or None. Raises as `read_recording`."""
    if not _is_version_1(stored):
        return Proposal.from_json(stored)
    migrated = stored | {"version": VERSION}
    if "recording" in stored:
        migrated["recording"] = _recording(stored["recording"], "recording.")
    return _rebound(Proposal.from_json(migrated), stored["recording"], committed())


def _is_version_1(stored: Any) -> bool:
    return isinstance(stored, dict) and stored.get("version") == 1


def _recording(stored: Any, path: str) -> Any:
    if not _is_version_1(stored):
        return stored
    _refuse_unknown_requirements(stored.get("requires"), path)
    migrated = _without(stored, "producer", "requires") | {"version": VERSION}
    is_ours = stored.get("producer") == _PRODUCER
    if not is_ours:
        migrated["checksOnly"] = True

    def step(old: Json, at: str) -> Json:
        return _each(_without(old, "otherFingerprints"), "actions", at, action) | {"baseline": _baseline(old, is_ours)}

    return _with_data_in_steps(_each(migrated, "steps", path, step))


def _with_data_in_steps(recording: Json) -> Json:
    """Each value goes to the steps that name it, or else to the first."""
    data, steps = recording.get("data"), recording.get("steps")
    if not (isinstance(data, dict) and isinstance(steps, list) and all(isinstance(each, dict) for each in steps)):
        return recording
    named = [{key: data[key] for key in data if f"{{data:{key}}}" in str(step)} for step in steps]
    others = {key: value for key, value in data.items() if not any(key in each for each in named)}
    named[:1] = [first | others for first in named[:1]]
    steps = [step | {"data": own or None} for step, own in zip(steps, named, strict=True)]
    return _without(recording, "data") | {"steps": steps}


def _refuse_unknown_requirements(requires: Any, path: str) -> None:
    for index, entry in enumerate(requires if isinstance(requires, list) else ()):
        if entry not in (*_REQUIRED_ACTIONS, *_REQUIRED_BY_FIELD.values()):
            reason = f'this file needs "{entry}", which this release does not have. Update Saffron to read it'
            raise MigrationError(f"{path}requires[{index}]", reason)


def action(stored: Json, path: str = "") -> Json:
    targets = {key: target(stored[key], f"{path}{key}.") for key in _TARGET_KEYS if isinstance(stored.get(key), dict)}
    migrated = _each(stored | targets, "ignoring", path, target)
    migrated = {key: value for key, value in migrated.items() if key not in _LEARNED_KEYS}
    if isinstance(sets_off := stored.get("setsOff"), dict) and (writes := _texts(sets_off, "writes")):
        migrated["setsOff"] = _without(sets_off, "writes") | {"requests": [*_texts(sets_off, "requests"), *writes]}
    is_pattern = stored.get("action") in _NEGATABLE and stored.get("match") == "regex"
    if is_pattern and (denied := denied_by(str(stored.get("value")))):
        migrated |= {"value": denied, "negated": not stored.get("negated") or None}
    return migrated


def target(stored: Json, path: str = "") -> Json:
    """A route had no `kind`, and was a set of candidates. The first becomes the target, and the rest its fallbacks."""
    migrated = _without(stored, "afterDenial")
    if isinstance(stored.get("within"), dict):
        migrated["within"] = target(stored["within"], f"{path}within.")
    if "kind" in migrated:
        return _without(migrated, "label", "placeholder", "fallbackSelectors")
    candidates = list(_candidates(migrated))
    if not candidates:
        raise MigrationError(path.rstrip("."), f"a target needs one of kind, {', '.join(_ROUTE_KEYS)}.")
    if "role" not in migrated and migrated.keys() & {"name", "nameRegex"}:
        raise MigrationError(path.rstrip("."), "a target with a name needs a role.")
    first, *later = candidates
    return first | _without(migrated, "name", "nameRegex", *_ROUTE_KEYS) | ({"fallbacks": later} if later else {})


def _candidates(route: Json) -> Iterator[Json]:
    by_words = [
        {"kind": kind, field: route[key]}
        for key, kind, field in (
            ("label", "label", "name"),
            ("text", "literalText", "text"),
            ("testId", "testId", "testId"),
            ("placeholder", "placeholder", "name"),
        )
        if key in route
    ]
    if "role" in route:
        # A role with no name would fit any one button, so the next candidate narrowed it.
        named = [{"kind": "role", key: route[key]} for key in ("name", "nameRegex") if key in route]
        first = [*named, *by_words, {"kind": "role"}][0] | {"role": route["role"]}
        yield first | {"kind": "role"} if first["kind"] == "literalText" else first
    yield from by_words
    selectors = route.get("fallbackSelectors", [])
    for selector in selectors if isinstance(selectors, list) else [selectors]:
        yield {"kind": "selector", "selector": selector}


def _baseline(step: Json, is_ours: bool) -> Json | None:
    """What a step's actions had learned, each for itself. All else is unobserved, so it has just the guards it had."""
    stored = step.get("actions")
    actions = [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []
    flaws = {flaw for each in actions for flaw in _texts(each, "despite")}
    if any(isinstance(each.get("target"), dict) and each["target"].get("afterDenial") for each in actions):
        flaws.add("near a denial")
    baseline = {
        "answers": {route: answer for each in actions for route, answer in _answers(each.get("setsOff"))},
        "errorPage": any(each.get("onErrorPage") for each in actions) and "answered with an error status",
        "flaws": sorted(flaws),
        "pages": [
            each["landmarks"] | {"addressOnly": each.get("action") == "expectUrl" or None}
            for each in actions
            if isinstance(each.get("landmarks"), dict)
        ],
    }
    knew_its_page = any(each.get("onErrorPage") is not None for each in actions)
    has_absence = any(each.get("action") == "expectHidden" or each.get("count") in (0, "0") for each in actions)
    observed = {
        "answers": is_ours and baseline["answers"],
        "errorPage": is_ours and (knew_its_page or has_absence),
        "flaws": knew_its_page or any(each.get("despite") is not None for each in actions),
        "pages": baseline["pages"],
    }
    if not any((*baseline.values(), *observed.values())):
        return None
    unobserved = [name for name in FACT_NAMES if not observed.get(name)]
    return {key: value for key, value in baseline.items() if value} | {"unobserved": unobserved}


def _answers(sets_off: Any) -> Iterator[tuple[str, Json]]:
    """A write that was refused when it was recorded was listed under `requests`."""
    if isinstance(sets_off, dict) and (writes := _texts(sets_off, "writes")):
        yield from ((route, {}) for route in writes)
        refused = (route for route in _texts(sets_off, "requests") if method_writes(route.partition(" ")[0]))
        yield from ((route, {"refusal": "an error status"}) for route in refused)


def _texts(holder: Json, key: str) -> list[str]:
    items = holder.get(key)
    return [each for each in items if isinstance(each, str)] if isinstance(items, list) else []


def _rebound(proposal: Proposal, proposed: Json, committed: Any) -> Proposal:
    """A digest that still fits its file is taken anew, of the migrated one. One that does not fit stays stale."""
    binding, edits = proposal.binding, proposal.feature_edits
    changes = [[edit.step, edit.original, edit.text, edit.keyword] for edit in edits]
    if binding.recording == digest([_as_bound(proposed), changes]):
        binding = binding.replace(recording=proposed_digest(proposal.recording, edits))
    try:
        base = read_recording(committed)
    except ValueError:  # there is none, or it is reported when it is read for itself
        return proposal.replace(binding=binding)
    if binding.base == digest(_as_bound(committed)):
        binding = binding.replace(base=committed_digest(base))
    return proposal.replace(binding=binding)


def _as_bound(recording: Json) -> Json:
    """What version 1 took the digest of: the recording as it would have written it, less all that was advisory."""
    steps = [
        _without(step, "otherFingerprints") | {"actions": [_action_as_bound(each) for each in step["actions"]]}
        for step in recording["steps"]
    ]
    needed = {entry for step in steps for each in step["actions"] for entry in _requirements(each)}
    requires = {"requires": sorted(needed.union(recording.get("requires") or ()))} if needed else {}
    return _without(recording) | requires | {"steps": steps}


def _action_as_bound(stored: Json) -> Json:
    bound = _without(stored, "pageFingerprint", "setsOff", "landmarks", "despite")
    if bound.get("onErrorPage") is False:
        del bound["onErrorPage"]
    if bound["action"] == "waitFor":
        bound.setdefault("state", "visible")
    return bound | {key: _without_hints(bound[key]) for key in _TARGET_KEYS if isinstance(bound.get(key), dict)}


def _without_hints(stored: Json) -> Json:
    return _without(stored, "seen") | ({"within": _without_hints(stored["within"])} if stored.get("within") else {})


def _requirements(part: Json) -> Iterator[str]:
    if part.get("action") in _REQUIRED_ACTIONS:
        yield part["action"]
    yield from (feature for key, feature in _REQUIRED_BY_FIELD.items() if key in part)
    for key in (*_TARGET_KEYS, "within"):
        if isinstance(part.get(key), dict):
            yield from _requirements(part[key])


def _without(stored: Json, *keys: str) -> Json:
    """A null is as good as an absent key."""
    return {key: value for key, value in stored.items() if key not in keys and value is not None}


def _each(holder: Json, key: str, path: str, migrate: Callable[[Json, str], Json]) -> Json:
    """`holder` with each object of its list `key` migrated."""
    items = holder.get(key)
    if not isinstance(items, list):
        return holder
    migrated = [migrate(one, f"{path}{key}[{at}].") if isinstance(one, dict) else one for at, one in enumerate(items)]
    return holder | {key: migrated}
