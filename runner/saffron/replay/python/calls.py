"""The `call` action, and the hooks and clean-ups around an execution."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from saffron.failure import Broken, Failure
from saffron.language.model import Function
from saffron.project.tags import tag_filter
from saffron.replay.execution import Execution
from saffron.replay.python.loading import load
from saffron.replay.python.printing import masked_output
from saffron_schema.actions import Call

if TYPE_CHECKING:
    from saffron.api import World

_CLEAN_UP_MS = 30_000
_NUMBERS: dict[object, type] = {int: int, "int": int, float: float, "float": float}


async def call_step(execution: Execution, action: Call) -> None:
    """The step's words choose the function, so a recording cannot call any other."""
    step, values = execution.scenario.steps[execution.step], execution.values
    if step.function is None or step.function.pattern != action.definition:
        raise Broken(f"this step does not call the Python step {action.definition}", "Record the scenario again.")
    given: dict[str, Any] = dict(action.arguments or {})
    if step.table is not None:
        given["table"] = [[values.resolve(cell, execution.step) for cell in cells] for cells in step.table]
    if step.doc_string is not None:
        given["doc_string"] = values.resolve(step.doc_string, execution.step)
    if await _call(execution, step.function, given) is False and action.is_check:
        raise Broken(f"{step.function.location}: {step.function.name}() returned False")


async def run_before_hooks(execution: Execution) -> None:
    for hook in _hooks(execution, "before"):
        await _call(execution, hook, {})


async def finish(execution: Execution, *, hooks: bool) -> list[Failure]:
    """Every clean-up and after hook gets its turn, whichever of them fail."""
    world, failures = execution.world, []
    waiting = _hooks(execution, "after")[::-1] if hooks else []
    while world.clean_ups or waiting:
        try:
            if world.clean_ups:
                await _masked(execution, world.clean_ups.pop(), "a clean-up", _CLEAN_UP_MS)
            else:
                await _call(execution, waiting.pop(), {})
        except Failure as failure:
            failures.append(failure)
    world.caller.close()
    return failures


def has_hooks(execution: Execution) -> bool:
    return bool(_hooks(execution, "before") or _hooks(execution, "after"))


def _hooks(execution: Execution, kind: str) -> list[Function]:
    tags = execution.scenario.tags_of(execution.row)
    return [hook for hook in execution.project.index.step_files().of_kind(kind) if tag_filter(hook.pattern)(tags)]


async def _call(execution: Execution, function: Function, given: dict[str, Any]) -> object:
    if function.kind != "step" and {"page", "request"} & {*function.parameters}:
        if function.kind == "before" or not (execution.sessions or execution.clients):
            await execution.enter(0)
        if not execution.has_browser and "page" in function.parameters:
            return None  # a hook for the page has nothing to do in an @api scenario
    world: World = execution.world
    offered: Mapping[str, Callable[[], object]] = {
        "page": lambda: execution.page,
        "request": lambda: execution.http,
        "world": lambda: world,
    }
    given |= {name: get() for name, get in offered.items() if name in function.parameters}
    where = str(function.location)
    code = await _masked(execution, partial(load, execution.project.root, function), where, function.timeout_ms)
    assert callable(code)
    for name, parameter in inspect.signature(code).parameters.items():
        if isinstance(text := given.get(name), str) and (number := _NUMBERS.get(parameter.annotation)):
            try:
                given[name] = number(text)
            except ValueError:
                raise Broken(
                    f'{where}: {{{name}}} must be {"a whole" if number is int else "a"} number, not "{text}"'
                ) from None
    return await _masked(execution, partial(code, **given), where, function.timeout_ms)


async def _masked(execution: Execution, code: Callable[[], object], where: str, timeout_ms: int) -> object:
    try:
        async with masked_output(execution):
            return await execution.world.caller.call(code, where, timeout_ms)
    except Failure as failure:
        failure.tidy(await execution.collect_secrets())
        raise
