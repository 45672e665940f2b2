"""What each action does. Code that treats a sort of action alike asks here, and keeps no list of its own."""

from enum import Flag, auto
from typing import assert_never

from saffron_schema.actions import Action, CaptureText, ExpectCount, ExpectJson, Request
from saffron_schema.learned_waits import method_writes


class Effect(Flag):
    NONE = 0
    TRIGGERS = auto()
    """The page can notice it, so the page has to settle afterwards."""
    ACTS = auto()
    """Later checks may be about what it brought about."""
    CHANGES = auto()
    """It may change what the page or the server holds, so it could make a check true."""
    MOVES = auto()
    """It is part of the way through the app."""
    LOADS = auto()
    """It loads a document."""
    SWITCHES = auto()
    """It goes to another tab."""
    ENTERS = auto()
    """It gives a field a value."""
    READS = auto()
    """It reads the text or the value of its element."""
    LOOKS = auto()
    """A step that only checks may do it on the way to its check."""
    WAITS = auto()
    """It only gets the page ready for the next action."""
    REACHES_UNSEEN = auto()
    """Its element need not be visible beforehand."""
    ARRANGES = auto()
    """It changes what the page finds around it, which only a step that asks for that may do."""


_OPERATES = Effect.TRIGGERS | Effect.ACTS | Effect.CHANGES


def effects_of(action: Action) -> Effect:
    """mypy fails here for a kind of action that has no entry."""
    if isinstance(action, Request):
        return Effect.ACTS | Effect.CHANGES if method_writes(action.method) else Effect.LOOKS
    match kind := action.action:
        case "goto" | "newTab" | "goBack" | "reload":
            return _OPERATES | Effect.MOVES | Effect.LOADS
        case "click":
            return _OPERATES | Effect.MOVES | Effect.LOOKS
        case "press":
            return _OPERATES | Effect.MOVES
        case "fill" | "type" | "selectOption" | "deselectOption" | "setDate" | "check" | "uncheck":
            return _OPERATES | Effect.ENTERS
        case "uploadFile":
            return _OPERATES | Effect.ENTERS | Effect.REACHES_UNSEEN
        case "drag":
            return _OPERATES
        case "hover" | "selectText":
            return Effect.TRIGGERS | Effect.ACTS | Effect.LOOKS
        case "scrollTo":
            return Effect.TRIGGERS | Effect.LOOKS | Effect.WAITS | Effect.REACHES_UNSEEN
        case "scrollToTop" | "scrollToBottom":
            return Effect.TRIGGERS | Effect.ACTS | Effect.REACHES_UNSEEN
        case "switchTab":
            return Effect.ACTS | Effect.MOVES | Effect.SWITCHES | Effect.LOOKS
        case "closeTab":
            return Effect.ACTS | Effect.MOVES | Effect.SWITCHES
        case "waitFor":
            return Effect.LOOKS | Effect.WAITS | Effect.REACHES_UNSEEN
        case "waitForResponse":
            return Effect.LOOKS | Effect.WAITS
        case "call":
            return _OPERATES
        case "mock" | "unmock" | "setClock" | "setCookie" | "setStorage":
            return Effect.ARRANGES
        case "goOffline" | "goOnline" | "resize" | "advanceClock":
            return Effect.ARRANGES | Effect.TRIGGERS | Effect.ACTS
        case "expectCall" | "expectCookie" | "expectStorage" | "expectNoConsoleErrors":
            return Effect.LOOKS
        case "dialog" | "wait":
            return Effect.NONE
        case "captureText" | "expectText" | "expectValue" | "expectDiffers" | "expectAmount" | "expectEach":
            return Effect.LOOKS | Effect.READS
        case "expectVisible" | "expectHidden" | "expectState" | "expectCount" | "expectAttribute":
            return Effect.LOOKS
        case "expectSorted" | "expectBefore" | "expectPicture" | "expectAccessible":
            return Effect.LOOKS
        case "expectUrl" | "expectTitle" | "expectDialog" | "expectDownload":
            return Effect.LOOKS
        case "expectResponse" | "expectStatus" | "expectJson":
            return Effect.LOOKS
        case _:
            assert_never(kind)


def does(action: Action, effects: Effect) -> bool:
    """Whether the action has any of these effects."""
    return bool(effects_of(action) & effects)


def captures_of(action: Action) -> set[str]:
    """The names of the captures that it makes."""
    if isinstance(action, Request):
        return set(action.extract or ())
    if isinstance(action, ExpectJson) and action.saves:
        return {action.saves}
    return {action.save_as} if isinstance(action, CaptureText) else set()


def claims_absence(action: Action) -> bool:
    return action.action == "expectHidden" or (isinstance(action, ExpectCount) and str(action.count) == "0")
