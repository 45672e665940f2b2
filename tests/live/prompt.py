import contextlib

from saffron.live.app import AppUnderTest
from saffron.live.page import LivePage
from saffron.live.repl.repl import Repl
from saffron.live.repl.script import Script
from saffron.live.session import LiveSession
from saffron.project.project import Project
from saffron.run.options import RunOptions


class Prompt:
    """`saffron live` inside the test's process, in the tests' shared browser."""

    def __init__(self, host, root, path=None, line=None):
        project = Project.open(root)
        self.session = LiveSession(AppUnderTest(project, RunOptions(headed=True), host))
        self.script = Script(project, path, line) if path else Script(project)
        self.repl = Repl(LivePage(self.session), self.script, next(iter(self.script.scenario().rows), None))

    @classmethod
    @contextlib.asynccontextmanager
    async def opened(cls, host, root, path=None, line=None):
        prompt = cls(host, root, path, line)
        try:
            await prompt.repl.start(prompt.script.count_up_to(line) if line else 0)
            yield prompt
        finally:
            await prompt.repl.page.end_mode()
            await prompt.session.close()
            await prompt.session.app.close()

    @property
    def page(self):
        return self.session.recorder.execution.page

    async def ask(self, line):
        return await self.repl.answer(line)

    async def do(self, *lines):
        answer = None
        for line in lines:
            answer = await self.ask(line)
            assert answer.ok, f"{line}: {answer.message}"
        return answer
