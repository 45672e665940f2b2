"""Three facts about what went wrong beside the steps: uncaught exceptions, files that failed to load, and alerts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from saffron.baseline.evidence import Alert, Comparison, StepEvidence, Thrown
from saffron.wording.english.cues import REFUSAL
from saffron.wording.english.error_pages import FAILURE
from saffron.wording.english.request_words import HARMLESS_EXCEPTION, THIRD_PARTY
from saffron_schema.baseline import Baseline

_MISSING_GLOBAL = re.compile(r"ReferenceError: (?:Can't find variable: (\S+)|(\S+) is not defined)")


def is_the_apps_fault(thrown: Thrown) -> bool:
    return not (
        HARMLESS_EXCEPTION.search(thrown.text) or THIRD_PARTY.search(thrown.script) or _misses_third_party(thrown)
    )


def unexpected_alerts(steps: Sequence[StepEvidence], step: int) -> list[str]:
    """The error messages that first appeared at `step`. Where a check asks for one, its neighbours are meant too."""
    expected = [text for each in steps for text in each.expected_texts]
    meant = {
        alert.text
        for each in steps
        if each.expects_error or any(_is_asked_for(alert, text) for alert in _errors(each) for text in expected)
        for alert in each.alerts
    }
    # A toast may be red because something was deleted, and say just what the check looks for.
    meant |= {
        alert.text
        for alert in steps[step].alerts
        if not FAILURE.search(alert.text) and any(alert.text.startswith(f"{text}.") for text in expected)
    }
    earlier = {alert.text for each in steps[:step] for alert in each.alerts}
    return [alert.text for alert in _errors(steps[step]) if alert.text not in meant | earlier]


def new_items(
    sides: Comparison, step: int, items: Callable[[Baseline], list[str] | None], sort: Callable[[str], str]
) -> Iterator[str]:
    """Those that no step had. One that has gone makes up for a new one of its `sort`: it may only be reworded."""
    known = {item for baseline in sides.was for item in items(baseline) or ()}
    gone = Counter(map(sort, known.difference(*(items(baseline) or () for baseline in sides.now))))
    for at, baseline in enumerate(sides.now[: step + 1]):
        for item in (each for each in items(baseline) or () if each not in known):
            known.add(item)
            gone[sort(item)] -= 1
            if at == step and gone[sort(item)] < 0:
                yield item


def _misses_third_party(thrown: Thrown) -> bool:
    """A test environment often leaves out a third party's script, as js.stripe.com's, and so its global, `Stripe`."""
    missing = _MISSING_GLOBAL.match(thrown.text)
    if not missing:
        return False
    name = missing[1] or missing[2]
    in_addresses = {word for url in thrown.missing_scripts for word in re.findall(r"[a-z]{3,}", url.lower())}
    return bool(THIRD_PARTY.search(name)) or name.lower() in in_addresses


def _errors(step: StepEvidence) -> list[Alert]:
    """A confirmation and a cookie notice may have the role `alert` too."""
    return [each for each in step.alerts if FAILURE.search(each.text) or (each.is_alert and each.looks_like_error)]


def _is_asked_for(alert: Alert, text: str) -> bool:
    """A check on "saved" does not ask for "It could not be saved"."""
    is_telling = 2 * len(text) >= len(alert.text) or REFUSAL.search(text) or FAILURE.search(text)
    return text.casefold() in alert.text.casefold() and bool(is_telling)
