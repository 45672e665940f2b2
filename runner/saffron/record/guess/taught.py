"""Records a step by a wording that an accepted guess has taught, while the page bears that out."""

from saffron.failure import Failure
from saffron.record.builtin.author import record_step
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.dry_run import try_step
from saffron.record.recorder import Recorder
from saffron.wording.loose.taught import TaughtWordings


async def record_as_taught(recorder: Recorder, taught: TaughtWordings) -> bool:
    """False while the page is untouched. A check that is false raises its `Failure`."""
    readings = taught.readings(recorder.step.wording)
    if len(readings) > 1:  # the words mean one thing here and another there, so just one must find its element
        readings = [one for one in readings if not isinstance((await try_step(recorder, one)).problem, Declined)]
    if len(readings) != 1:
        return False
    try:
        await record_step(recorder, readings[0])
    except Declined as declined:
        if declined.done:
            raise Failure(declined.message, declined.hint) from None
        return False
    recorder.read_as(readings[0])
    recorder.note("taught wording", f"Read as `{readings[0]}`, as an accepted guess has taught.")
    return True
