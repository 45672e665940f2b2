"""A dry run of the engine: it judges each check once, waits for nothing, and stops before it would touch the page."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

from saffron_schema import actions as a
from saffron_schema.target import Target

# It belongs to one task, so that a step that really runs at the same time is not affected.
_targets: ContextVar[list[Target] | None] = ContextVar("dry run", default=None)


class _WouldActError(Exception):
    pass


@contextlib.contextmanager
def dry_run() -> Iterator[list[Target]]:
    """Gives a list that fills with the resolved target of each action and check. The block ends at the first action."""
    targets: list[Target] = []
    token = _targets.set(targets)
    try:
        with contextlib.suppress(_WouldActError):
            yield targets
    finally:
        _targets.reset(token)


def is_dry_run() -> bool:
    return _targets.get() is not None


def skips(action: a.Action) -> bool:
    """Whether a dry run goes on without this resolved action. It ends here if the action would leave a trace."""
    if (targets := _targets.get()) is None:
        return False
    if isinstance(action, a.Dialog):  # an answer is armed before the action that opens its dialog
        return True
    targets += filter(None, [a.target_of(action)])
    if not action.is_check or action.action in ("expectCall", "expectPicture"):
        stop_dry_run()
    return False


def stop_dry_run() -> None:
    """Ends a dry run, if there is one."""
    if is_dry_run():
        raise _WouldActError
