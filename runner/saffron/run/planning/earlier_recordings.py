"""Which earlier recordings a step starts from. Needs no browser, so `--plan` gives the run's own answer."""

from saffron.language.model import Scenario, Step
from saffron.project.project import Project
from saffron.record.seeding import Library, Seed, kept_steps
from saffron.review.staleness.renames import Former, Renames
from saffron.review.staleness.staleness import calls_fit
from saffron.run.options import RunOptions
from saffron.values.scope import Values
from saffron.wording.parse import read
from saffron_schema.recording import Recording


def library_for(project: Project, options: RunOptions) -> Library | None:
    return Library(project) if project.config.reuse_steps and not options.rerecord else None


def earlier_work(
    project: Project, scenario: Scenario, stale: Recording | None, values: Values, options: RunOptions, renames: Renames
) -> tuple[dict[int, Seed], Former | None]:
    """The steps that the scenario has recorded before, and the name under which, if that was another."""
    if options.rerecord:
        return {}, None
    former = renames.former(scenario)
    known = _inherited(project, scenario, former, values) if former else known_steps(project, scenario, stale, values)
    return known, former


def known_steps(project: Project, scenario: Scenario, stale: Recording | None, values: Values) -> dict[int, Seed]:
    """Committed checks are kept even when `reuseSteps` is off: recording again is no way around them."""
    kept = kept_steps(scenario, stale, values) if stale else {}
    kept = {index: seed for index, seed in kept.items() if calls_fit(scenario.steps[index], seed.actions)}
    return {index: seed for index, seed in kept.items() if seed.has_check or project.config.reuse_steps}


def _inherited(project: Project, scenario: Scenario, former: Former, values: Values) -> dict[int, Seed]:
    """A recording that fits is taken whole, so that a rename needs no author."""
    old = former.recording
    if former.fits:
        as_they_are = {index: Seed(tuple(step.actions), old) for index, step in enumerate(old.steps)}
        return as_they_are | kept_steps(scenario, old, values)
    idle = {step.gherkin for step in old.steps if not step.actions and step.kind == "action"}
    still_idle = {index: Seed((), old) for index, step in enumerate(scenario.steps) if step.text in idle}
    return still_idle | known_steps(project, scenario, old, values)


def seeds_for(scenario: Scenario, index: int, values: Values, library: Library | None) -> list[Seed]:
    seeds = library.seeds(scenario, index, values) if library and not scenario.steps[index].function else []
    seeds = [seed for seed in seeds if calls_fit(scenario.steps[index], seed.actions)]
    if seeds and read(scenario.steps[index]) is not None:
        return [seed for seed in seeds if not _needs_grounding(seed)]
    return seeds


def goes_first(seed: Seed, step: Step) -> bool:
    """The built-in recorder looks at this page, so on a plain step only a recording written by hand goes before it."""
    return read(step) is None or seed.source.recorded_by == "manual"


def _needs_grounding(seed: Seed) -> bool:
    """Whether a check that the grammar can read is better looked up on the page than copied.

    An absence copied from elsewhere passes on any page, and another value may be another kind of thing.
    """
    absent = any(action.action == "expectHidden" for action in seed.actions)
    return seed.has_check and (absent or (seed.reworded and seed.source.recorded_by == "builtin"))
