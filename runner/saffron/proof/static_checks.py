"""The notes that come of reading a recording. They need no browser, and load no Playwright."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from saffron.describe.action import describe_action
from saffron.describe.target import describe_target
from saffron.proof import clock, data_values, duplicate_wording, heal_losses, volatile_locators, weakened_checks
from saffron.proof.candidate import Candidate
from saffron.proof.targets import name_of, role_of
from saffron.values.tokens import all_tokens
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.learned_waits import method_writes
from saffron_schema.proposal import Note

_OPTIONS = ("option", "menuitem", "menuitemradio", "radio", "treeitem")


def read_notes(candidate: Candidate) -> list[Note]:
    checks = (
        heal_losses.behavior_changes,
        heal_losses.lost_requirements,
        weakened_checks.notes,
        _acting_checks,
        volatile_locators.notes,
        clock.notes,
        data_values.notes,
        _choice_openers,
        _error_pages,
        _unanswered,
        duplicate_wording.notes,
    )
    return [note for check in checks for note in check(candidate) if note.step in candidate.new_steps]


def _acting_checks(candidate: Candidate) -> Iterator[Note]:
    """`check changed the page`: a check that acts first may be what makes itself true."""
    for index, step in enumerate(candidate.recording.steps):
        done = [describe_action(action) for action in step.actions if does(action, Effect.CHANGES)]
        if step.kind == "assertion" and done:
            yield candidate.hold(
                "check changed the page",
                index,
                f"This check also acts: {', then '.join(done)}. That may be what makes it true. "
                "Move the action into a `When` step, or accept it if it only opens what is checked.",
            )


def _choice_openers(candidate: Candidate) -> Iterator[Note]:
    """`choice opener`: a list is opened through a control that shows the value of the recorded row."""
    steps = enumerate(candidate.recording.steps)
    clicks = [
        (index, action) for index, step in steps for action in step.actions if action.action in ("click", "check")
    ]
    for (index, opener), (chosen_in, choice) in pairwise(clicks):
        if not isinstance(opener, a.Click) or role_of(opener.target) in _OPTIONS:
            continue
        role = role_of(a.target_of(choice))
        is_choice = role in _OPTIONS or (index == chosen_in and not role)
        if is_choice and (shared := _columns(candidate, opener) & _columns(candidate, choice)):
            yield candidate.advise(
                "choice opener",
                index,
                f"The choice is opened through {describe_target(opener.target)}. That control shows the current "
                f"choice, which is {min(shared)} only on the row that was recorded. Name it by its label in the step.",
            )


def _columns(candidate: Candidate, action: a.Action) -> set[str]:
    tokens = all_tokens(name_of(a.target_of(action)))
    return {token.text for token in tokens if token.kind == "column" and token.name in candidate.values.row}


def _error_pages(candidate: Candidate) -> Iterator[Note]:
    """`error page`: it has the address that was asked for, and often quotes it. Some check must say more."""
    placed = [(index, action) for index, step in enumerate(candidate.recording.steps) for action in step.actions]
    names_a_status = any(isinstance(action, a.Response) and action.status for _, action in placed)
    baselines = enumerate(step.baseline for step in candidate.recording.steps)
    on_error_page = {index for index, baseline in baselines if baseline and baseline.error_page}
    opened = ""
    for is_error, run in groupby(placed, key=lambda each: each[1].is_check and each[0] in on_error_page):
        checks = list(run)
        if not is_error:
            opened = next((each.url for _, each in reversed(checks) if isinstance(each, a.Navigate)), opened)
        elif (
            not names_a_status
            and checks[0][1].action != "expectHidden"
            and all(_echoes(one, opened) for _, one in checks)
        ):
            yield candidate.hold(
                "error page",
                checks[0][0],
                "The page answered with an error status, and this check only finds its address. "
                "If the error is meant, also check what the page says about it.",
            )


def _echoes(check: a.Action, address: str) -> bool:
    text = target.text if check.action == "expectVisible" and (target := a.target_of(check)) else None
    return check.action == "expectUrl" or (text is not None and text.casefold() in address.casefold())


def _unanswered(candidate: Candidate) -> Iterator[Note]:
    """`never answered`: a request is taken for a long poll, because it looked like one while recording."""
    said: set[str] = set()
    for index, step in enumerate(candidate.recording.steps):
        for action in step.actions:
            for route in sorted(set(action.sets_off.unending or () if action.sets_off else ()) - said):
                said.add(route)
                loads = does(action, Effect.LOADS) or (action.sets_off and action.sets_off.page)
                is_lost_write = method_writes(route.partition(" ")[0]) and not loads
                yield (candidate.hold if is_lost_write else candidate.advise)(
                    "never answered",
                    index,
                    f"{route} had no answer for a long time, or was sent again and again. It counts as a long poll, "
                    "so nothing waits for it. If it is just slow, raise actionTimeoutMs and record again.",
                )
