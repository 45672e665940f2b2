"""What a user could see of a fault, and the checks that would tell the sound page from the faulty one."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from saffron.language.wording import in_quotes, quoted_values
from saffron.mutate.views import Place, View, has_words, name_of
from saffron.mutate.volatile_text import has_letters, has_number, is_time_or_id, shape_of, tells_time
from saffron.wording.english import writing

_LONGEST_TEXT = 80
_SHORTEST_NUMBER = 4
"""A shorter one could stand anywhere on the page."""


@dataclass(frozen=True)
class Check:
    place: Place
    line: str
    """A step under `Then`."""
    foreign_values: int
    """How many of its values the scenario does not have already."""

    @property
    def cost(self) -> int:
        """In steps. A value of the scenario's own is worth a detour."""
        return len(self.place.detour) + 1 + 3 * self.foreign_values


@dataclass(frozen=True)
class SoundPages:
    """What a sound replay showed."""

    views: Mapping[Place, View]
    has_reset: bool
    entered: Collection[str] = ()
    quoted: Collection[str] = ()
    control_names: Collection[str] = ()
    """Of the fields and buttons that the scenario uses. To see one of them says nothing about the data."""
    written_totals: Collection[str] = ()
    """The lines whose number one of its writes changed. If it were shared, it would differ in the next replay."""

    @cached_property
    def own(self) -> list[str]:
        """The scenario's values, those that it enters first."""
        quoted = (text for text in self.quoted if has_letters(text) and text not in self.control_names)
        return list(dict.fromkeys([*self.entered, *quoted]))

    def checks_against(self, faulty: Mapping[Place, View]) -> list[Check]:
        """The best first. They are yet to be proved."""
        places = (place for place in faulty if place in self.views)
        found = (self._as_check(at, line) for at in places for line in self._telling(self.views[at], faulty[at]))
        return sorted(dict.fromkeys(filter(None, found)), key=lambda check: check.cost)

    def is_visible(self, faulty: Mapping[Place, View], again: Mapping[Place, View]) -> bool:
        """Whether `faulty` differs in more than a second sound replay, `again`, does."""
        for place in faulty.keys() & again.keys() & self.views.keys():
            sound = _facts(self.views[place])
            noise = set(map(shape_of, sound ^ _facts(again[place])))
            if any(shape_of(fact) not in noise for fact in sound ^ _facts(faulty[place])):
                return True
        return False

    def shows_after_detour(self, value: str) -> bool:
        return any(view.shows_value(value) for place, view in self.views.items() if place.detour)

    def one_time_messages(self, step: int, *, is_last_write: bool) -> tuple[str, ...]:
        """What the page says after this step, and neither before it nor when it is loaded again."""
        after = next((view for place, view in sorted(self.views.items()) if place.before > step), View("", ()))
        others = [view for place, view in self.views.items() if place.before <= step or place.detour]
        is_reloaded = any(place.detour and view.address == after.address for place, view in self.views.items())
        texts = after.lines if is_reloaded and is_last_write else after.messages
        return tuple(text for text in texts if not any(text in (*view.lines, *view.messages) for view in others))

    def _telling(self, sound: View, faulty: View) -> Iterator[str]:
        yield from self._row_checks(sound, faulty)
        others = [*map(name_of, sound.rows), *sorted(sound.lines, key=lambda line: (has_number(line), len(line)))]
        figures = {cell for row in sound.rows for cell in row if not has_letters(cell)}  # they go with their row
        texts = filter(self._stands_alone, (*self.own, *(text for text in others if text not in figures)))
        yield from (writing.see(in_quotes(text)) for text in texts if sound.shows(text) and not faulty.shows(text))
        for name in filter(sound.shows, self.own):
            was, now = sound.kinds_called(name), faulty.kinds_called(name)  # a message may repeat the name
            yield from (writing.see(f"the {in_quotes(name)} {kind}", present=kind in was) for kind in sorted(was ^ now))
        if sound.path != faulty.path:
            yield writing.is_at(sound.path)
        for first, second in (pair for pair in sound.neighbours if faulty.has_in_order(pair[1], pair[0])):
            yield f"{writing.see(in_quotes(first))} before {in_quotes(second)}"
        # A control that only the sound page has is in its usual state, which says nothing.
        known = {*self.control_names, *faulty.states.values()}
        for line, name in sound.states.items():
            if line not in faulty.states and (name in known or any(in_quotes(each) in line for each in self.entered)):
                yield line
        # An absence is only about what the sound app showed before, never about what the fault made up.
        for text in filter(self._stands_alone, (*self.own, *faulty.lines)):
            is_gone = faulty.shows(text) and not sound.shows(text) and (text in self.own or not has_number(text))
            if is_gone and any(view.shows(text) for view in self.views.values()):
                yield writing.see(in_quotes(text), present=False)

    def _row_checks(self, sound: View, faulty: View) -> Iterator[str]:
        """For the rows that have one of the scenario's values, or a number that it has changed."""
        for rows in sound.lists:
            times = Counter(cell for row in rows for cell in set(row))
            for row in rows:
                names = [cell for cell in row if times[cell] == 1 and has_letters(cell)]
                key = next((name for name in names if name in self.own), names[0] if names else None)
                for cell in row:
                    has_entry = any(has_words(cell, value) for value in self.entered)
                    is_detail = (key in self.own and not cell.isdecimal()) or cell in self.written_totals
                    is_telling = key and cell != key and not any(key in one and cell in one for one in faulty.rows)
                    if key and is_telling and (has_entry or is_detail):
                        yield writing.see_in_row(cell, key)

    def _stands_alone(self, text: str) -> bool:
        is_figure = len(text) >= _SHORTEST_NUMBER and (text in self.entered or not text.isdecimal())
        return text not in self.control_names and ((has_letters(text) and len(text) > 1) or is_figure)

    def _as_check(self, place: Place, line: str) -> Check | None:
        """None for one that leans on a secret, a time, an id, or a total or a record that is not the scenario's."""
        view, values = self.views[place], {each.value for each in quoted_values(line)}
        foreign = values - {*self.own, *self.control_names}
        for text in foreign:
            rest = text
            for value in sorted(self.own, key=len, reverse=True):
                rest = rest.replace(value, " ") if len(value) >= _SHORTEST_NUMBER else rest
            if len(text) > _LONGEST_TEXT or is_time_or_id(rest, view.address):
                return None
            # A number is the scenario's own if it stands beside one of its values, or is counted up from nothing.
            is_own = values != foreign or text in self.written_totals or self._starts_at_zero(text)
            if has_number(rest) and (text == view.path or not (self.has_reset or is_own)):
                return None
            if not self.has_reset and self._is_another_record(text, view):
                return None
        reformatted = (text for text in foreign if text.startswith(tuple(self.entered)))
        return None if "{env:" in line else Check(place, line, len(foreign - {view.path, *reformatted}))

    def _is_another_record(self, text: str, view: View) -> bool:
        """It is only in rows with none of the scenario's values, which another database need not have."""
        rows = [" ".join(row) for row in view.rows if text in row]
        return bool(rows) and not any(has_words(row, value) for row in rows for value in self.own)

    def _starts_at_zero(self, text: str) -> bool:
        lines = (line for _, view in sorted(self.views.items()) for line in view.lines)
        first = next((line for line in lines if shape_of(line) == shape_of(text)), text)
        return first != text and not any(digit in first for digit in "123456789")


def _facts(view: View) -> set[str]:
    facts = {view.address, *view.lines, *view.images, *map(" | ".join, (*view.rows, *view.neighbours))}
    return {*view.states, *(shape_of(fact) if tells_time(fact) else fact for fact in facts)}
