"""What was measured, kept between commands so that a stage can run in parts, and the table that sums it up."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field

from tests.field.build import Build

# For each stage: its title, and the outcomes that count as good.
STAGES = {
    "first-try": ("Proved at first try", {"recorded", "guessed"}),
    "widgets": ("Widget checks right", {"right"}),
    "offers": ("Scenarios whose live offers all work", {"right"}),
    "defects": ("Defects caught", {"caught"}),
    "regressions": ("Regressions red", {"red"}),
    "regressions-ejected": ("Regressions red in the ejected suite", {"red"}),
    "harmless": ("Harmless changes green or healed", {"green", "yellow"}),
    "flaky": ("Steady replays", {"green"}),
    "drift": ("Drift green or healed", {"green", "healed"}),
    "looks": ("Style defects caught", {"caught"}),
    "looks-steady": ("Steady pictures", {"green"}),
    "mutate": ("Mutation testing", {"measured", "suggested", "green", "caught"}),
    "workers": ("Green with signIn on 2 workers", {"green"}),
    "isolation": ("The same on reused pages", {"same"}),
}


@dataclass
class Measurement:
    """One command's choice of items, and their results."""

    build: Build
    pattern: str = ""
    part: tuple[int, int] = (1, 1)
    resume: bool = False
    replays: int = 20
    held_out: bool = False
    sample: int | None = None
    defects: bool = False
    weak: bool = False
    lanes: int = 7
    busy: int | None = None
    delay: float = 1.5
    results: list[dict] = field(default_factory=list)

    def __post_init__(self):
        self.commit = self.build.commit
        self.build.folder.mkdir(parents=True, exist_ok=True)

    def choose(self, stage, group, names):
        """The names that `-k`, `--part` and `--resume` leave. A part is a run of neighbours."""
        names = [name for name in names if re.search(self.pattern, f"{group} {name}", re.IGNORECASE)]
        index, count = self.part
        names = names[len(names) * (index - 1) // count : len(names) * index // count]
        done = {_key(result) for result in self.stored()} if self.resume else set()
        return [name for name in names if (stage, group, name) not in done]

    def add(self, stage, group, name, outcome, detail="", **more):
        result = {"stage": stage, "group": group, "name": name, "outcome": outcome, "detail": detail, **more}
        self.results.append(result := {**result, "commit": self.commit})
        with (self.build.folder / "results.jsonl").open("a") as file:
            file.write(json.dumps(result) + "\n")
        if outcome not in STAGES[stage][1] and self.shows(result):
            print(describe(result), flush=True)

    def shows(self, result):
        return self.held_out or not result.get("heldOut")

    def stored(self):
        """The latest result of every item that this build was measured on."""
        path = self.build.folder / "results.jsonl"
        lines = path.read_text().splitlines() if path.exists() else []
        return list({_key(result): result for result in map(json.loads, lines)}.values())


def _key(result):
    return result["stage"], result["group"], result["name"]


def describe(result):
    return f"{result['outcome'].upper()}  {result['group']}: {result['name']}\n    {result['detail'][:600]}"


def table(results):
    rows = [("Measure", "On", "Result", "Outcomes")]
    for stage, (title, good) in STAGES.items():
        groups = {}
        for result in results:
            if result["stage"] == stage:
                groups.setdefault(result["group"] + " (held out)" * result.get("heldOut", False), []).append(result)
        if len(groups) > 1:
            groups["all"] = [result for group in groups.values() for result in group]
        for name, group in groups.items():
            counts = Counter(result["outcome"] for result in group)
            outcomes = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
            if offered := sum(result.get("offered", 0) for result in group):
                outcomes += f"; {sum(result['faults'] for result in group)} faults in {offered} offers"
            rows.append((title, name, f"{sum(counts[outcome] for outcome in good)} of {len(group)}", outcomes))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join([*lines, f"Measured on {', '.join(sorted({result['commit'] for result in results}))}."])
