"""The faults in the network that a sound replay calls for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from playwright.async_api import Request

from saffron.baseline.entered_values import carries
from saffron.baseline.evidence import Entry, Write
from saffron.baseline.routes import is_incidental
from saffron.mutate.faults import Answer, Fault
from saffron.mutate.request_fields import tampered
from saffron.mutate.tampering import emptied
from saffron.mutate.traffic import Traffic
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution
from saffron.values.credentials import is_secret_name
from saffron_schema.actions import target_of

_MOST_READS = 2
"""Of each kind, after one write."""
_TYPED = ("fill", "type", "setDate")


@dataclass(frozen=True)
class _Sent:
    step: int
    request: Request
    write: Write | None
    answer: Answer | None


class NetworkPlan:
    """Reads the traffic of a sound replay that has ended."""

    def __init__(self, execution: Execution, traffic: Traffic) -> None:
        self._execution, self._traffic = execution, traffic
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
        self._sent = [each for each in sent if not (each.write and self._is_incidental(each.write))]
        self.writing_steps = {each.step for each in self._sent if each.write}
        self.password_steps = {step for step, _, entry in self._entries if _is_password(entry)}

    @property
    def first_step(self) -> int:
        """The one after the sign-in, where that only sets the scenario up."""
        steps = self._execution.scenario.steps
        password = min(self.password_steps, default=len(steps))
        signed_in = min((step for step in self.writing_steps if step >= password), default=None)
        if signed_in is None or (steps[signed_in].under_when and not steps[signed_in].background):
            return 0
        return signed_in + 1

    def faults(self, required: Collection[str]) -> Iterator[Fault]:
        """The fields that are `required`, by their HTML name, are never lost: the app would only refuse that."""
        yield from self._dropped_writes()
        for step, at, entry in self._entries:
            for fault in () if _is_password(entry) else self._value_faults(step, at, entry):
                if fault.kind != "lostValue" or not any(name in required for name in entry.field_names):
                    yield fault
        yield from self._read_faults()

    def _is_incidental(self, write: Write) -> bool:
        carries_value = any(entry.value and carries(write, entry) for _, _, entry in self._entries)
        return is_incidental(write.method, write.url, carries_value=carries_value)

    def _dropped_writes(self) -> Iterator[Fault]:
        planned = set()
        for each in self._sent:
            if each.write and each.answer and each.answer.status < 400:
                route = self._traffic.route_of(each.write)
                if (each.step, route) not in planned:
                    planned.add((each.step, route))
                    condition = f"the app answers {route} as usual and saves nothing"
                    yield Fault(
                        "droppedWrite", each.step, condition, route, _without_renewals(each), last_step=each.step
                    )

    def _value_faults(self, step: int, at: int, entry: Entry) -> Iterator[Fault]:
        writes = [(each, each.write) for each in self._sent if each.write and each.step >= step]
        carriers = [
            (each, write)
            for each, write in writes
            if tampered(self._traffic.content_of(each.request) or b"", write.content_type, entry, is_lost=True)
            or (entry.action.action == "uncheck" and write.body.is_form and each is writes[0][0])
        ]
        if not (accepted := [(each, write) for each, write in carriers if each.answer and each.answer.status < 400]):
            return
        (sent, write), name = accepted[0], _name_of(entry)
        route, last_step = self._traffic.route_of(write), carriers[-1][0].step
        lost = Fault("lostValue", step, f"the app loses the {name}", route, sent.answer, at, last_step)
        yield lost
        if entry.action.action in _TYPED or (entry.action.action == "selectOption" and entry.option_values):
            yield replace(lost, kind="changedValue", condition=f"the app gets the {name} wrong")

    def _read_faults(self) -> Iterator[Fault]:
        earlier: dict[str, bytes] = {}
        read_at: dict[str, int] = {}
        before_write: dict[str, bytes] | None = None
        stale = empty = 0
        for each in self._sent:
            if each.write:
                before_write, stale, empty = dict(earlier), 0, 0
            if each.write or each.answer is None or each.answer.status != 200:
                continue
            key, body = self._traffic.key_of(each.request.url, each.request.post_data_buffer), each.answer.body
            is_news = before_write is not None and earlier.get(key) != body
            is_first = before_write is not None and earlier.get(key) is before_write.get(key)
            path = patterns_for(self._execution).path(key.partition(" ")[0])
            last_step = max(other.step for other in self._sent if other.request.url == each.request.url)
            if is_news and is_first and key in earlier and (stale := stale + 1) <= _MOST_READS:
                yield Fault(
                    "staleRead",
                    each.step,
                    f"{path} still gives what it gave before the change",
                    key,
                    last_step=last_step,
                    earlier_step=read_at[key],
                )
            if is_news and is_first and emptied(body) and (empty := empty + 1) <= _MOST_READS:
                yield Fault("emptyList", each.step, f"{path} comes back as an empty list", key, last_step=last_step)
            earlier[key], read_at[key] = body, each.step


def _without_renewals(sent: _Sent) -> Answer:
    """A cookie that the app only renews is the sound replay's session, which must not replace a later one's."""
    assert sent.answer is not None
    headers, held = dict(sent.answer.headers), sent.answer.sent_cookies.split("; ")
    if new := [line for line in headers.pop("set-cookie", "").splitlines() if line.partition(";")[0] not in held]:
        headers["set-cookie"] = "\n".join(new)
    return replace(sent.answer, headers=headers)


def _is_password(entry: Entry) -> bool:
    return entry.action.action in _TYPED and any(map(is_secret_name, entry.field_names))


def _name_of(entry: Entry) -> str:
    target = target_of(entry.action)
    html_name = next(iter(entry.field_names[-2:]), "")  # the last is its id
    name = ((target and target.name) or html_name).rstrip(":* ")
    if target and target.within and target.within.name:
        return f'{(target.name or target.kind or "value").rstrip(":* ")} of "{target.within.name}"'
    if entry.action.action in ("check", "uncheck"):
        return f'state of "{name}"' if name else "state of the checkbox"
    return name if 0 < len(name.split()) <= 2 else f'value of "{name}"' if name else "value"
