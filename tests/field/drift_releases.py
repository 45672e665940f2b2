"""An application's suite, recorded on an old release and run on the latest.

A break is a step whose element is built or named differently in the two, as the oracle sees them, or at which Saffron
stops or heals. A check that is false on either release is left out: its claim changed, and red would be right.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from tests.field import oracle
from tests.field.apps import running
from tests.field.build import is_suggested, why
from tests.field.releases import CACHE, app_of
from tests.field.suite import place, recordings, suite

SIGNATURE = Path(__file__).with_name("signature.js").read_text()
SURVEYS = CACHE / "surveys"


def measure(measurement, old, new, add, is_wanted):
    """`-k`, `--part` choose among the scenarios, and `--resume` passes over a pair of releases that has results."""
    group, today = f"{old} to {new}", suite(app_of(old))
    today = [today[name] for name in measurement.choose("drift", group, today)]
    done = {(one["group"], one.get("heldOut")) for one in measurement.stored()} if measurement.resume else ()
    if not today or (group, measurement.held_out) in done:
        return
    pairs = {}
    surveys = (_survey(release, today) for release in (old, new))
    for scenario, before, after in zip(today, *surveys, strict=True):
        if before is not None and after is not None:
            kept = [at for at in before if at in after]
            steps, changes = [scenario.steps[at] for at in kept], [_changes(before[at], after[at]) for at in kept]
            breaks = {at: is_wanted(step.text) for at, step in enumerate(steps) if changes[at]}
            # A run for tuning stops short of the first break that is held out.
            end = next((at for at in breaks if not breaks[at] and not measurement.held_out), len(steps))
            if any(breaks[at] for at in breaks if at < end):
                pairs[replace(scenario, steps=tuple(steps[:end]))] = changes[:end]
    recorded = recordings(measurement.build, old, pairs)
    if not recorded:
        return
    project = measurement.build.project(f"drift/{old}-{measurement.part[0]}")
    scenarios = {one.name: one for one in pairs if one.name in recorded}
    for name, scenario in scenarios.items():
        place(project, scenario.slug, scenario, recorded[name])
    with running(new) as app:
        project.use(app)
        results = project.run()
    breaks = {}
    for result in results:
        scenario = scenarios[result["name"]]
        proposal = result.get("proposal") and json.loads((project.root / result["proposal"]).read_text())
        for step, outcome, detail in _breaks(scenario, pairs[scenario], recorded[scenario.name], proposal, result):
            breaks.setdefault(step.text, []).append((outcome, detail))
    for name, outcomes in breaks.items():
        add(group, name, *min(outcomes, key=lambda one: _WORST_FIRST.index(one[0])))


_WORST_FIRST = ["wrong heal", "red", "suggested", "healed", "green", "not reached"]


def _breaks(scenario, changes, recording, proposal, result):
    failed = result.get("failedStepIndex", len(scenario.steps) - 1) if result["status"] == "red" else None
    for at, (step, change) in enumerate(zip(scenario.steps, changes, strict=True)):
        healed = proposal and _bare(proposal["recording"]["steps"][at]["actions"])
        is_healed = proposal and healed != _bare(recording["steps"][at]["actions"])
        if is_healed and not _names(step, healed):  # the oracle found it by these words in both releases
            yield step, "wrong heal", f"{change} | it is: {healed}"
        elif at == failed:
            yield step, "suggested" if is_suggested(result) else "red", f"{change} | {why(result)}"
        elif is_healed:
            yield step, "healed" if failed is None else "suggested", change
        elif change:
            yield step, "not reached" if failed is not None and at > failed else "green", change


def _names(step, actions):
    said = json.dumps(actions, ensure_ascii=False).lower()
    return all(quoted in said for quoted in step.text.lower().split('"')[1::2])


def _bare(value):
    if isinstance(value, dict):
        return {key: _bare(item) for key, item in value.items() if key not in ("seen", "pageFingerprint")}
    return [_bare(item) for item in value] if isinstance(value, list) else value


def _changes(before, after):
    return ", ".join(f"{key} {before[key]!r} became {after[key]!r}" for key in before if before[key] != after[key])


def _survey(release, scenarios):
    """For each scenario, the signature of every step that passes. None if an action fails.

    Saffron has no part in it, so it is kept for as long as the steps and the oracle stay the same.
    """
    shelf, method = SURVEYS / release, SIGNATURE + Path(oracle.__file__).read_text()
    shelf.mkdir(parents=True, exist_ok=True)
    kept = {one: shelf / f"{hashlib.sha256(f'{one}{method}'.encode()).hexdigest()[:12]}.json" for one in scenarios}
    if missing := [one for one in scenarios if not kept[one].exists()]:
        with running(release) as app, oracle.browser() as browser:
            context = browser.new_context(base_url=app.url)
            for one in missing:
                if (signatures := _signatures(context, app, one)) is not None:
                    kept[one].write_text(json.dumps([*signatures.items()]))
    return [dict(json.loads(path.read_text())) if path.exists() else None for path in kept.values()]


def _signatures(context, app, scenario):
    app.reset()
    signatures = {}
    with oracle.tab(context) as page:
        for at, step in enumerate(scenario.steps):

            def note(element, at=at):
                is_element = element and element.evaluate("element => element.localName") != "body"
                signatures[at] = element.evaluate(SIGNATURE) if is_element else {}

            if not oracle.do(page, step, note):
                signatures.pop(at, None)
                if not step.is_check:
                    print(f"left out, as it cannot be done on {app.release}: {scenario.name}: {step.text}", flush=True)
                    return None
    return signatures
