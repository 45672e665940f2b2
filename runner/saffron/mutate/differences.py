"""What a user could see of a fault, and the checks that would tell the sound page from the faulty one."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from saffron.language.wording import in_quotes, quoted_values
from saffron.mutate.views import Place, View
from saffron.mutate.volatile_text import has_number, is_time_or_id, shape_of
from saffron.values.tokens import find_tokens
from saffron.wording.english import writing

_LONGEST_TEXT = 80


@dataclass(frozen=True)
class Check:
    place: Place
    line: str
    """A step under `Then`."""
    foreign_values: int
    """How many of its values the scenario does not have already."""

    @property
    def cost(self) -> int:
        """In steps. A value of the scenario's own is worth a short detour."""
        return len(self.place.detour) + 1 + 2 * self.foreign_values


@dataclass(frozen=True)
class SoundPages:
    """What a sound replay showed."""

    views: Mapping[Place, View]
    own: Collection[str]
    """The values that the scenario enters or quotes."""
    control_names: Collection[str]
    has_reset: bool
    written_totals: Collection[str] = ()
    """The lines whose number one of its writes changed. If it were shared, it would differ in the next replay."""

    def checks_against(self, faulty: Mapping[Place, View]) -> list[Check]:
        """The best first. They are yet to be proved."""
        checks = [
            Check(place, line, sum(self._is_foreign(value.value, place) for value in quoted_values(line)))
            for place, view in faulty.items()
            if place in self.views
            for line in dict.fromkeys(self._telling(self.views[place], view))
            if all(self._is_reliable(value.value, self.views[place]) for value in quoted_values(line))
        ]
        return sorted(checks, key=lambda check: check.cost)

    def places_that_differ(self, faulty: Mapping[Place, View]) -> list[Place]:
        return [
            place for place, view in faulty.items() if place in self.views and _facts(view) != _facts(self.views[place])
        ]

    def is_visible(self, faulty: Mapping[Place, View], again: Mapping[Place, View]) -> bool:
        """Whether `faulty` differs in more than a second sound replay, `again`, does."""
        for place in faulty.keys() & again.keys() & self.views.keys():
            sound = _facts(self.views[place])
            noise = set(map(shape_of, sound ^ _facts(again[place])))
            if any(shape_of(fact) not in noise for fact in sound ^ _facts(faulty[place])):
                return True
        return False

    def _is_foreign(self, value: str, place: Place) -> bool:
        return value not in self.own and value != self.views[place].path

    def _telling(self, sound: View, faulty: View) -> Iterator[str]:
        if sound.path != faulty.path:
            yield writing.is_at(sound.path)
        own = sorted(set(self.own) - set(self.control_names), key=lambda value: (-len(value), value))
        names = (row[0] for rows in sound.lists for row in rows)
        others = sorted([*names, *sorted(sound.lines, key=len)], key=has_number)
        texts = [text for text in (*own, *others) if len(text) > 1 and text not in self.control_names]
        yield from (writing.see(in_quotes(text)) for text in texts if sound.shows(text) and not faulty.shows(text))
        yield from sorted(sound.states - faulty.states)
        still_true = set(self._cell_checks(faulty))
        yield from (line for line in self._cell_checks(sound) if line not in still_true)
        # An absence is only about what the sound app showed before, never about what the fault made up.
        gone = (
            text for text in (*own, *faulty.lines) if text in self._ever_shown and text[1:] and not has_number(text)
        )
        yield from (writing.see(in_quotes(t), present=False) for t in gone if faulty.shows(t) and not sound.shows(t))

    def _cell_checks(self, view: View) -> Iterator[str]:
        for key, *cells in (row for rows in view.lists for row in rows):
            yield from (writing.see_in_row(cell, key) for cell in cells if cell in self.own or key in self.own)

    @cached_property
    def _ever_shown(self) -> set[str]:
        views = self.views.values()
        shown_values = (value for value in self.own if any(view.shows(value) for view in views))
        return {*shown_values, *(line for view in views for line in view.lines)}

    def _is_reliable(self, text: str, view: View) -> bool:
        if len(text) > _LONGEST_TEXT or "\n" in text or any(token.kind == "env" for token in find_tokens(text)):
            return False
        if text in self.own:
            return True
        rest = text
        for value in sorted(self.own, key=len, reverse=True):
            rest = rest.replace(value, " ") if len(value) > 3 else rest
        if is_time_or_id(rest, view.address) or (text.startswith("/") and has_number(rest)):
            return False
        # Without a reset, other scenarios change totals. One that this scenario counts up from nothing is its own.
        return self.has_reset or not has_number(rest) or text in self.written_totals or self._starts_at_zero(text)

    def _starts_at_zero(self, text: str) -> bool:
        lines = (line for _, view in sorted(self.views.items()) for line in view.lines)
        first = next((line for line in lines if shape_of(line) == shape_of(text)), text)
        return first != text and not any(digit in first for digit in "123456789")


def _facts(view: View) -> set[str]:
    rows = (" | ".join(row) for rows in view.lists for row in rows)
    facts = {view.address, *view.lines, *view.states, *rows}
    return {shape_of(fact) if is_time_or_id(fact, view.address) and fact not in view.states else fact for fact in facts}
