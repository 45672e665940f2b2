from saffron.browser.artifacts import video
from saffron.deadline import Deadline
from saffron.values.secrets import Masker

SPINNER = "<style>@keyframes spin { to { rotate: 1turn } }</style><p style='animation: spin 1s infinite'>Wait</p>"


async def test_a_page_that_is_too_busy_to_be_read_may_be_showing_a_secret(host, monkeypatch):
    recorder, masker = video.VideoRecorder(), Masker({"TOKEN": "tide-table-77"})
    async with await host.new_context() as context:
        (page,) = context.pages
        await page.set_content(SPINNER)
        await recorder.start(context)
        await page.evaluate("setTimeout(() => { for (;;); }, 100)")  # the spinner turns without the page's thread
        monkeypatch.setattr(video, "_READ_SECONDS", 0.05)

        async for _ in Deadline(10_000).attempts():
            if is_refused := await recorder.shows_secret(masker):
                break

        assert is_refused
        assert not await recorder.shows_secret(Masker())
