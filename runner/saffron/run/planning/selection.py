"""What a run will do with a selection: its shard, less what is skipped, with the sign-ins that it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from saffron.errors import SaffronError
from saffron.language.model import Row
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.project.sessions import Sessions
from saffron.project.tags import tag_filter
from saffron.run.options import RunOptions
from saffron.run.scheduling.schedule import shard_of, suite_digest
from saffron_schema.report import Shard

_TAG_SETTINGS = {"@skip": "skip", "@ignore": "skip", "@quarantine": "quarantine"}


@dataclass(frozen=True)
class RunSelection:
    running: list[Selected]
    skipped: list[Selected]
    chosen: set[str]
    """The keys of the scenarios that were asked for, as against sign-ins that others need."""
    shard: Shard | None
    sessions: Sessions
    hints: list[str]


def select_for_run(project: Project, selection: Sequence[Selected], options: RunOptions) -> RunSelection:
    config, sessions, shard = project.config, Sessions(project), None
    if options.shard:
        index, count = options.shard
        shard = Shard(index=index, count=count, suite=suite_digest(selection, config.shard_by))
        selection = shard_of(selection, index, count, config.shard_by)
    if options.last_failed:
        selection = _failed_last(project, selection, may_be_empty=shard is not None)
    skips = tag_filter(config.skip) if config.skip else lambda _: False
    running = sessions.with_sign_ins(_where(selection, lambda each, row: not skips(each.scenario.tags_of(row))))
    runs = {(each.scenario.key, row) for each in running for row in each.rows or (None,)}
    skipped = _where(selection, lambda each, row: (each.scenario.key, row) not in runs)
    return RunSelection(
        running, skipped, {each.scenario.key for each in selection}, shard, sessions, _hints(project, running)
    )


def _where(selection: Sequence[Selected], wanted: Callable[[Selected, Row | None], bool]) -> list[Selected]:
    narrowed = [Selected(each.scenario, tuple(row for row in each.rows if wanted(each, row))) for each in selection]
    pairs = zip(narrowed, selection, strict=True)
    return [new for new, old in pairs if (new.rows if old.rows else wanted(old, None))]


def _failed_last(project: Project, selection: Sequence[Selected], *, may_be_empty: bool) -> list[Selected]:
    store = project.store
    results = [result for each in store.last_results().values() for result in each]
    failed = {(result.cache_file, result.example) for result in results if result.status == "red"}
    chosen = _where(selection, lambda each, row: (store.cache_file(each.scenario.key), row and row.number) in failed)
    if not chosen and not may_be_empty:
        why = "no selected scenario was red when it last ran" if results else "nothing has run in this checkout yet"
        raise SaffronError(f"--last-failed has nothing to run: {why}.", "Run without --last-failed.")
    return chosen


def _hints(project: Project, running: Sequence[Selected]) -> list[str]:
    tags = {tag for each in running for row in each.rows or (None,) for tag in each.scenario.tags_of(row)}
    return [
        f'The tag {tag} does nothing by itself, so its scenarios run as usual. Set "{key}": "{tag}" in '
        "saffron.config.json."
        for tag, key in _TAG_SETTINGS.items()
        if tag in tags and getattr(project.config, key) is None
    ]
