"""What the page's engine is asked: the selectors of its verbs, and a target's meaning as a query."""

import json
from enum import StrEnum
from urllib.parse import quote

from pydantic import JsonValue

from saffron.describe.target import describe_target
from saffron.locators.text_match import pattern_for
from saffron_schema.target import Match, Target
from saffron_schema.target_kinds import search_for


class Purpose(StrEnum):
    """What a meaning is looked up for. Presence is read narrowly, and absence widely."""

    ACT = "act"
    """The one element to act on. One that shows only under the pointer will do."""
    ONE = "one"
    """The one element that a check reads."""
    ALL = "all"
    """All that fit equally well."""
    NONE = "none"
    """Whatever a person might call so."""
    SCOPE = "scope"
    """The one box to look in. Two are a doubt."""
    RIVALS = "rivals"
    """The best fit, and all that would take its place if it were gone."""


def verb(name: str, argument: JsonValue = None) -> str:
    """The selector for one of the verbs in locators/injected/engine.ts."""
    return f"saffron={name}" if argument is None else f"saffron={name}:{quote(json.dumps(argument), safe='')}"


def text_pattern(text: str, match: Match | None, *, alike: bool = False) -> JsonValue:
    if match == "regex":
        return [text, "", True]
    return [pattern_for(text, match or "contains", alike=alike), "iu" if alike else "u", False]


def meaning_selector(target: Target, purpose: Purpose) -> str:
    """For a resolved target that is a meaning, inside its scope."""
    assert target.meaning is not None
    query = target.replace(within=None, frame=None, seen=None).to_json() | {"purpose": purpose}
    if target.text is not None:
        query |= {"text": text_pattern(target.text, target.match, alike=True), "name": target.text}
    if target.has_text is not None:
        query["hasText"] = text_pattern(target.has_text, target.match, alike=True)
    if target.within and target.within.meaning and target.within.name:
        query["scopeName"] = target.within.name
    if purpose is Purpose.SCOPE:
        query["said"] = describe_target(target.replace(within=None, frame=None))
        query["mayBeSeveral"] = search_for(target.meaning).may_be_several and not target.name
    return verb("find", query)
