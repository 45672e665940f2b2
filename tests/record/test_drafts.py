from saffron.record.builtin.author import record_step
from tests.harness.actions import read_action
from tests.replay.shorthand import button, click

PAGE = "<p id=n>Boat 7</p><button onclick='confirm(`Sure?`)'>Delete</button>"
YES = read_action({"action": "dialog", "accept": True})


async def test_a_rollback_forgets_actions_notes_captures_and_answers(pages):
    recorder = await pages.recorder(PAGE, "When I prepare\nThen I look")
    await recorder.record(YES)
    before, armed = recorder.checkpoint(), list(recorder.execution.session.armed_dialogs)
    await recorder.execution.enter(1)
    recorder.as_action()
    recorder.withdraw_dialogs()
    await recorder.record(read_action({"action": "captureText", "target": {"text": "Boat"}, "saveAs": "boat"}))
    await recorder.record(read_action({"action": "dialog", "accept": False}))
    recorder.note("recording", "Looked.")
    recorder.rollback(before)
    assert recorder.checkpoint() == before
    assert list(recorder.execution.session.armed_dialogs) == armed
    # The page has used this answer, so it does not wait for a second dialog.
    await recorder.record(read_action(click(button("Delete"))))
    recorder.rollback(before)
    assert (len(recorder.draft.actions), len(recorder.execution.session.armed_dialogs)) == (1, 0)


async def test_a_value_is_saved_without_rewriting_the_request_that_ran(pages, site):
    site["/orders"] = {"id": 41}
    recorder = await pages.recorder("", 'When I order\nAnd I save "id" from the response as "order"')
    await recorder.record(read_action({"action": "request", "method": "GET", "url": "/orders"}))
    sent = recorder.draft
    await recorder.execution.enter(1)
    await record_step(recorder)
    assert (recorder.drafts[0], recorder.values.captured) == (sent, {"order": "41"})
