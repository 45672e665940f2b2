"""Harmless changes. None should be red for the baseline, and one accept must mend any that is."""

import shutil

from tests.field.build import why
from tests.field.changed_site import forget_proposals, measure_changes, run_scenario


def measure(measurement, names):
    measure_changes(measurement, names, "harmless", "harmless", _judge_for)


def _judge_for(project, app, green):
    cache, kept = project.root / ".saffron/cache", project.root / "accepted-when-sound"
    shutil.copytree(cache, kept)

    def judge(change):
        result = run_scenario(project, change)
        outcome = result["status"]
        if outcome == "red" and any(note["kind"] == "baseline changed" for note in result.get("notes", ())):
            project.saffron("accept", result["proposal"])
            is_mended = run_scenario(project, change, "--no-agent")["status"] == "green"
            outcome = "baseline changed, mended by one accept" if is_mended else "baseline changed, not mended"
            shutil.copytree(kept, cache, dirs_exist_ok=True)
        forget_proposals(project)
        return outcome, why(result)

    return judge
