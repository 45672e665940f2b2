"""The faults in the network that a sound replay calls for."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from playwright.async_api import Request

from saffron.baseline.entered_values import carries
from saffron.baseline.evidence import Entry, Write
from saffron.baseline.routes import is_same_route
from saffron.mutate.faults import Answer, Fault
from saffron.mutate.request_fields import tampered
from saffron.mutate.tampering import emptied
from saffron.mutate.traffic import Traffic
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution
from saffron.values.credentials import is_secret_name
from saffron_schema.actions import target_of

_MOST_READS = 2
"""Of each kind, in one step."""
_TYPED = ("fill", "type", "setDate")


@dataclass(frozen=True)
class _Sent:
    step: int
    request: Request
    write: Write | None
    answer: Answer | None

    @property
    def is_accepted(self) -> bool:
        return self.answer is not None and self.answer.status < 400


class NetworkPlan:
    """Reads the traffic of a sound replay that has ended. The baseline says which writes are a step's own."""

    def __init__(self, execution: Execution, traffic: Traffic, template: Callable[[str], str]) -> None:
        self._execution, self._traffic, self._template = execution, traffic, template
        self._entries = [
            (step, at, entry)
            for step, seen in sorted(execution.evidence.items())
            for at, entry in enumerate(seen.entries)
        ]
        exchanges = [
            (exchange.sent_at, effects.step, exchange.request)
            for session in execution.sessions.values()
            for effects in session.side_effects
            for exchange in effects.exchanges
            if traffic.is_data(exchange.request) and not session.network.is_background(exchange)
        ]
        sent = (
            _Sent(step, request, traffic.as_write(request), traffic.answers.get(request))
            for _, step, request in sorted(exchanges, key=lambda each: each[0])
        )
        self._sent = [each for each in sent if not each.write or self._is_own(each.step, each.write)]
        self._writes = [(each, each.write) for each in self._sent if each.write]
        self.writing_steps = {each.step for each, _ in self._writes}
        self.loading_steps = {each.step for each in self._sent if each.request.is_navigation_request()}
        self._password_steps = {step for step, _, entry in self._entries if _is_password(entry)}
        self.first_step = self._first_step()
        entries = (entry for step, _, entry in self._entries if step >= self.first_step and not _is_password(entry))
        self.entered = [template(entry.value) for entry in entries if entry.value]
        """The values that the scenario enters from then on, as templates."""

    def busy_steps(self, faults: Collection[Fault]) -> set[int]:
        """Those that send a write, or enter what goes into one."""
        return self.writing_steps | self._password_steps | {each.step for each in faults if each.answer}

    def _first_step(self) -> int:
        """The one after the sign-in, where that only sets the scenario up."""
        steps = self._execution.scenario.steps
        password = min(self._password_steps, default=len(steps))
        signed_in = min((step for step in self.writing_steps if step >= password), default=None)
        if signed_in is None or (steps[signed_in].under_when and not steps[signed_in].background):
            return 0
        return signed_in + 1

    def faults(self, required: Collection[str]) -> Iterator[Fault]:
        """The fields that are `required`, by their HTML name, are never lost: the app would only refuse that."""
        for step, at, entry in self._entries:
            for fault in () if _is_password(entry) else self._value_faults(step, at, entry):
                if fault.kind != "lostValue" or not any(name in required for name in entry.field_names):
                    yield fault
        faults = [*self._dropped_writes(), *self._read_faults()]
        alike, taken = Counter((each.step, each.kind) for each in faults), Counter[tuple[int, str]]()
        for fault in faults:
            taken[key := (fault.step, fault.kind)] += 1
            if fault.kind == "droppedWrite" or taken[key] <= _MOST_READS:
                yield replace(fault, condition=f"{fault.condition} ({self._named(fault)})") if alike[key] > 1 else fault

    def _named(self, fault: Fault) -> str:
        address = fault.request.partition(" ")[0]
        return fault.request if fault.answer else patterns_for(self._execution).path(address)

    def _is_own(self, step: int, write: Write) -> bool:
        execution = self._execution
        baseline = execution.observed[step] if execution.observes_all else execution.baselines[step]
        routes = baseline.writes if baseline else None
        return any(is_same_route(route, self._traffic.route_of(write)) for route in routes or ())

    def _dropped_writes(self) -> Iterator[Fault]:
        firsts = {(each.step, self._traffic.route_of(write)): (each, write) for each, write in reversed(self._writes)}
        for (step, route), (sent, write) in reversed(firsts.items()):
            if sent.is_accepted:
                entries = (entry for at, _, entry in self._entries if at <= step and entry.value)
                values = tuple(self._template(entry.value) for entry in entries if carries(write, entry))
                condition = "the app answers as usual but saves nothing"
                yield Fault("droppedWrite", step, step, condition, route, sent.answer, values=values)

    def _value_faults(self, step: int, at: int, entry: Entry) -> Iterator[Fault]:
        writes = [(each, write) for each, write in self._writes if each.step >= step]
        carriers = [
            (each, write)
            for each, write in writes
            if tampered(self._traffic.content_of(each.request) or b"", write.content_type, entry, is_lost=True)
            or (entry.action.action == "uncheck" and write.body.is_form and each is writes[0][0])
        ]
        for sent, write in [(each, write) for each, write in carriers if each.is_accepted][:1]:
            name, route, last_step = _name_of(entry), self._traffic.route_of(write), carriers[-1][0].step
            values = (self._template(entry.value),) if entry.value else ()
            lost = Fault("lostValue", step, last_step, f"the app loses {name}", route, sent.answer, at, values)
            yield lost
            if entry.action.action in _TYPED or (entry.action.action == "selectOption" and entry.option_values):
                yield replace(lost, kind="changedValue", condition=f"the app gets {name} wrong")

    def _read_faults(self) -> Iterator[Fault]:
        """For the first answer that each read gets after a write, if that is about what was written."""
        earlier: dict[str, bytes] = {}
        read_since_write: set[str] | None = None
        values = [entry.value.encode() for _, _, entry in self._entries if entry.value]
        for each in self._sent:
            if each.write:
                read_since_write = set()
            elif each.answer and each.answer.status == 200:
                key, body = self._traffic.key_of(each.request.url, each.request.post_data_buffer), each.answer.body
                if read_since_write is not None and key not in read_since_write and earlier.get(key) != body:
                    read_since_write.add(key)
                    last_step = max(other.step for other in self._sent if other.request.url == each.request.url)
                    if key in earlier:
                        yield Fault("staleRead", each.step, last_step, "the page still shows the old data", key)
                    if emptied(body) and (key in earlier or any(value in body for value in values)):
                        yield Fault("emptyList", each.step, last_step, "the list comes back empty", key)
                earlier[key] = body


def _is_password(entry: Entry) -> bool:
    return entry.action.action in _TYPED and any(map(is_secret_name, entry.field_names))


def _name_of(entry: Entry) -> str:
    target = target_of(entry.action)
    html_name = next(iter(entry.field_names[-2:]), "")  # the last is its id
    name, is_tick = ((target and target.name) or "").rstrip(":* "), entry.action.action in ("check", "uncheck")
    noun = "the tick" if entry.action.action == "check" else "the state" if is_tick else "the value"
    if target and target.within and target.within.name:
        return f'the {name} of "{target.within.name}"' if name and not is_tick else f'{noun} of "{target.within.name}"'
    if not is_tick and re.fullmatch(r"\w+( \w+)?", name):
        return f"the {name}"
    return f'{noun} of "{name or html_name}"' if name or html_name else noun
