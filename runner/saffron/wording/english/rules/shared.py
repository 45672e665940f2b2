"""A rule of the grammar, and the phrases and slots that rules share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from saffron.wording.english import elements, literals, tables
from saffron.wording.english.kinds import BY_PLURAL
from saffron.wording.intents import Intent, Place, Ready
from saffron.wording.pattern import Pattern, SlotReader, Terms
from saffron.wording.words import Words
from saffron_schema.actions import action_from_json

Reading = tuple[Intent, ...]
Build = Callable[..., Intent | Sequence[Intent] | None]
"""Takes a pattern's slots by name. None means that the rule does not apply after all."""
Rules = Mapping[str, Build]

HOME_NAMES = ("homepage", "home", "site", "website", "app", "application")
_PHRASES = {
    "$who": "i|we|you|he|she|they|[the|a] (user|visitor|customer|shopper|tester|client)",
    "$i": "[$who] [have|has|am|is|are] [then|also|now|first|finally]",
    "$can": "should be able to|should|must|will|shall|can|could|expect~ to|(am|is|are) able to|do|does",
    "$verify": "[$who] [should|can] (verify~|check~|assert~|ensure~|confirm~|validate~|expect~|make~ sure|see~|observe~"
    "|notice~) [that]",
    "$that": "[$verify]",
    "$should": "(should|must|will|shall|to) [now|still|also|then]",
    "$not": "not|no longer",
    "$be": "$should be|(is|are|was|were|has been|have been|remains|stays|gets|becomes) [now|still|also]"
    "|$should (remain|stay|become|get|have been)",
    "$be_not": "$should $not be|(is|are|was|were) $not|not to be|$should be not",
    "$does": "[$should|does]",
    "$does_not": "($should|does|do) $not|not [to]",
    "$see": "[$who] [$can] [now|still|also|then] see~|[$who] should find|[$who] $be shown",
    "$see_not": "[$who] (($can $not|no longer|should not be able to) see~|should not find)",
    "$shown": "visible|shown|displayed|present|listed|showing|seen",
    "$page": "[the|this] [current] (page|screen)",
    "$here": "(on|in) $page",
    "$where": "[$here|$in {scope}]",
    "$in": "in|into|inside|within|on",
    "$following": "[the] [following|these|below]",
    "$contain": "contain~|include~|show~|display~|mention~",
    "$equal": "$be [equal to|set to]|$does (equal~|read~|say~)",
    "$have": "$does ($contain|have~)",
    "$list": "$does ($contain|list~)",
    "$choose": "select~|choose~|pick~",
    "$browser_tab": "[browser] (tab|window)",
    "$native": "[the|a|an] [browser|native|javascript|js] (alert|confirm|confirmation|prompt) [dialog|box|popup|pop-up]"
    "|[the|a] (browser|native|javascript|js) (dialog|popup|pop-up)",
    "$saying": "saying|that says|reading|asking|containing|with [the] [text|message]|message",
}


def place(words: Words) -> Place | None:
    """`"/login"`, `the login page`, `the "Sign in" page`, `page "login"`, `the URL "/x"`, `the homepage`."""
    keys = [word.key for word in words]
    if len(words) == 1 and (url := literals.address(words)):
        return Place(url, named=not literals.is_address(url))
    if keys[0] in ("the", "my") and len(words) > 1:
        return place(words[1:]) or _named_page(words[1:])
    if keys[0] in ("url", "address", "path", "site", "website", "link") and (url := literals.address(words[1:])):
        return Place(url) if keys[0] != "link" or literals.is_address(url) else None
    if (len(keys) == 1 and keys[0] in HOME_NAMES) or keys == ["base", "url"]:
        return Place("home", named=True)
    if len(words) > 3 and keys[-3:-1] == ["page", "at"] and (url := literals.address(words[-1:])):
        return Place(url) if literals.is_address(url) and elements.bare_name(words[:-3]) else None
    if len(words) > 1 and keys[-1] == "homepage":
        return _named_page(words)
    if len(words) > 1 and keys[0] == "page":
        return place(words[1:])
    if len(words) > 1 and keys[-1] in ("page", "screen", "url"):
        return place(words[:-1]) or _named_page(words[:-1])
    return None


def _page(words: Words) -> Place | None:
    """`the login page`, but not `"Saved" on the page`."""
    is_page = words[-1].key in ("page", "homepage") and not any(word.key in ("on", "in") for word in words[:-1])
    return place(words) if is_page and literals.phrase(words) not in ("the page", "this page") else None


def _named_page(words: Words) -> Place | None:
    name = elements.bare_name(words)
    return Place(name, named=True) if name else None


def _times(words: Words) -> int | None:
    words = words[1:] if len(words) > 1 and words[0].key == "exactly" else words
    count = {"once": 1, "twice": 2, "again": 1}.get(literals.phrase(words))
    if len(words) == 2 and words[1].key == "times" and words[0].sort == "bare":
        spelled = literals.number(words[:1])
        count = spelled if isinstance(spelled, int) else None
    return count if count and count <= 50 else None


def _things(words: Words) -> str | None:
    """`the following tickets`: the app's own word for what a table lists. A kind of element would claim more."""
    key = words[0].key
    is_plural = len(words) == 1 and words[0].sort == "bare" and key.isalpha() and key.endswith("s")
    return key if is_plural and key not in BY_PLURAL else None


def _method(words: Words) -> str | None:
    method = words[0].text.upper() if len(words) == 1 else ""
    return method if method in ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS") else None


_STATES = {state: state for state in ("checked", "unchecked", "enabled", "disabled", "focused", "selected")}
_STATES |= {"expanded": "expanded", "collapsed": "collapsed", "ticked": "checked", "unticked": "unchecked"}
_STATES |= {"on": "checked", "off": "unchecked", "turned on": "checked", "turned off": "unchecked"}
_STATES |= {"switched on": "checked", "switched off": "unchecked", "clickable": "enabled", "in focus": "focused"}
_STATES |= {"greyed out": "disabled", "grayed out": "disabled", "unselected": "unchecked"}

_SLOTS: dict[str, SlotReader] = {
    "{element}": elements.element,
    "{several}": elements.several,
    "{scope}": elements.scope,
    "{bare}": elements.bare_name,
    "{text}": literals.text,
    "{texts}": literals.texts,
    "{all_of}": literals.all_of,
    "{value}": literals.value,
    "{entry}": lambda words: literals.day(words) or literals.value(words),
    "{day}": literals.day,
    "{number}": literals.number,
    "{position}": literals.position,
    "{times}": _times,
    "{ms}": literals.duration,
    "{place}": place,
    "{page}": _page,
    "{url}": literals.address,
    "{key}": literals.key,
    "{name}": literals.capture_name,
    "{status}": literals.status,
    "{sum}": literals.arithmetic,
    "{method}": _method,
    "{things}": _things,
    "{state}": literals.one_of(_STATES),
    "{table}": tables.table,
    "{pairs}": tables.pairs,
    "{column}": tables.column,
    "{doc}": lambda words: words[0].text if len(words) == 1 and words[0].sort == "doc" else None,
    "{words}": lambda words: words,
}


@dataclass(frozen=True)
class Rule:
    pattern: Pattern
    build: Build

    def read(self, words: Words) -> Reading | None:
        for slots in self.pattern.matches(words):
            if built := self.build(**slots):
                return tuple(built) if isinstance(built, Sequence) else (built,)
        return None


def ready(action: str, **fields: object) -> Build:
    """The meaning of a rule whose slots are an action's own keys, as a recording spells them. `fields` are more."""
    return lambda **slots: Ready(action_from_json({"action": action, **fields, **slots}))


def pattern(source: str, terms: Terms) -> Pattern:
    """`terms` add to the shared phrases and slots."""
    return Pattern(source, {**_PHRASES, **_SLOTS, **terms})


def compiled(rules: Rules, terms: Terms) -> tuple[Rule, ...]:
    return tuple(Rule(pattern(source, terms), build) for source, build in rules.items())
