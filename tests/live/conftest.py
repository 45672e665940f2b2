import contextlib

import pytest

from tests.live.prompt import Prompt


@pytest.fixture
async def live(host, site, folder):
    async with contextlib.AsyncExitStack() as opened:

        async def start(path=None, line=None, **settings):
            folder.configure(**{"baseURL": site.url, "retries": 0, **settings})
            return await opened.enter_async_context(Prompt.opened(host, folder.root, path, line))

        yield start
