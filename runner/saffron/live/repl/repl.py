"""The REPL of `saffron live`. Each line is a step, or a command that starts with a colon."""

from collections.abc import Awaitable, Callable

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.live.finish import prove_and_propose
from saffron.live.gherkin_text import with_keyword
from saffron.live.page import LivePage
from saffron.live.repl.script import Script
from saffron.nearest import did_you_mean
from saffron_schema.live import LiveAnswer, StepFailure

COMMANDS = {
    ":steps": "List the steps that fit the page now. Words after it narrow the list",
    ":undo": "Take back the last step",
    ":pick": "Click an element in the browser, and list the steps for it",
    ":record": "Turn what you do in the browser into steps, until the next line",
    ":save": "FILE:SCENARIO NAME  Write the steps that worked, prove them and file the proposal",
    ":show": "List the steps so far",
    ":next": "Run the file's next step",
    ":rest": "Run the rest of the file's steps",
    ":skip": "Drop the file's next step",
    ":again": "Run from the top, in a fresh browser",
    ":help": "List these commands",
    ":quit": "Leave, and close the browser",
}
_FENCE = '"""'


class Repl:
    def __init__(self, page: LivePage, script: Script, row: Row | None) -> None:
        self.page, self.session, self.script, self._row = page, page.session, script, row
        self.has_quit = False
        self._unfinished: list[str] = []
        """A step that waits for the rest of its table or doc string."""

    @property
    def is_mid_step(self) -> bool:
        return bool(self._unfinished)

    async def start(self, count: int) -> LiveAnswer:
        """Run the Background and the file's first `count` steps."""
        if failure := await self._run():
            return self._refused(failure)
        answer = await self._run_waiting(count) if count else LiveAnswer(ok=True, message="")
        row = f"Example {self._row.number} is live. " if self._row else ""
        return answer.replace(message=(row + answer.message).strip())

    async def answer(self, line: str) -> LiveAnswer:
        try:
            self.session.app.reread()
            answer = await self._answer(line)
        except SaffronError as error:
            return self.session.refusal(error)
        return answer.replace(message=self.session.mask(answer.message))

    async def _answer(self, line: str) -> LiveAnswer:
        text = line.strip()
        if self._unfinished:
            if self._unfinished.count(_FENCE) == 1 or text.startswith(("|", _FENCE)):
                self._unfinished.append(text if text.startswith(("|", _FENCE)) else line)
                if self._unfinished.count(_FENCE) < 2:
                    return LiveAnswer(ok=True, message="")
                text = ""
            source, self._unfinished = "\n  ".join(self._unfinished), []
            if not (answer := await self._step(source)).ok or not text:
                return answer
        if self.page.mode == "record":
            answer = await self.page.end_mode()
            self.script.add_recorded(answer.suggestions)
            if text in ("", ":record"):
                return answer
        if not text or text.startswith("#"):
            return LiveAnswer(ok=True, message="")
        if text.startswith(":"):
            return await self._command(*text.partition(" ")[::2])
        source = with_keyword(text, self.script.language, is_first=not self.session.steps)
        if source.endswith(":"):
            self._unfinished = [source]
            return LiveAnswer(ok=True, message="Give its table or doc string, then an empty line.")
        return await self._step(source)

    async def _command(self, name: str, rest: str) -> LiveAnswer:
        rest = rest.strip()
        commands: dict[str, Callable[[], Awaitable[LiveAnswer]]] = {
            ":steps": lambda: self._steps(rest),
            ":undo": self._undo,
            ":pick": self._pick,
            ":record": self._record,
            ":save": lambda: self._save(rest),
            ":next": lambda: self._run_waiting(1),
            ":rest": lambda: self._run_waiting(len(self.script.waiting)),
            ":again": self._again,
        }
        if name not in COMMANDS:
            raise SaffronError(f"There is no command {name}.{did_you_mean(name, COMMANDS)}", ":help lists them.")
        if rest and name not in (":steps", ":save"):
            raise SaffronError(f"{name} takes nothing after it.")
        if name in commands:
            return await commands[name]()
        if name == ":skip":
            self._require_waiting()
            return LiveAnswer(ok=True, message=f"Dropped: {self.script.waiting.pop(0).strip()}")
        self.has_quit = name == ":quit"
        listed = [*self.script.worked, *(f"{source}  (not run)" for source in self.script.waiting)]
        helped = [f"{command:8} {meaning}" for command, meaning in COMMANDS.items()]
        return LiveAnswer(ok=True, message="\n".join({":show": listed, ":help": helped}.get(name, [])))

    async def _run(self, *more: str, again: bool = False) -> StepFailure | None:
        scenario = self._scenario(*more)
        async with self.page.working():
            return await self.session.run_to(scenario, self._row, len(scenario.steps), again=again)

    def _scenario(self, *more: str) -> Scenario:
        scenario = self.script.scenario(*more)
        if scenario.problems:
            raise SaffronError(scenario.problems[0].message)
        return scenario

    async def _step(self, source: str) -> LiveAnswer:
        was = self.session.state().problem
        if failure := await self._run(source):
            return self._refused(failure)
        self.script.worked.append(source)
        said = [f"{was or ''} The steps before it ran again from the top.".strip()] if self.session.started_over else []
        dialog = self.session.now.dialogs.unanswered if self.session.now else None
        said += [str(dialog)] if dialog else [was] if was and not said else []
        return LiveAnswer(ok=True, message=" ".join(["Done.", *said]), suggestions=dialog.answers if dialog else [])

    def _refused(self, failure: StepFailure) -> LiveAnswer:
        steps = self.script.scenario().steps
        earlier = f"`{steps[failure.index].text}` failed, before this step. " if failure.index < len(steps) else ""
        return LiveAnswer(ok=False, message=earlier + failure.message, suggestions=failure.suggestions)

    def _require_waiting(self) -> None:
        if not self.script.waiting:
            raise SaffronError("The file has no more steps to run.")

    async def _run_waiting(self, count: int) -> LiveAnswer:
        self._require_waiting()
        script = self.script
        ends = [len(script.scenario(*script.waiting[: number + 1]).steps) for number in range(count)]
        async with self.page.working():
            failure = await self.session.run_to(self._scenario(*script.waiting), self._row, ends[-1])
        ran = sum(end <= len(self.session.steps) for end in ends)
        script.worked += script.waiting[:ran]
        del script.waiting[:ran]
        if failure:
            answer = self._refused(failure)
            return answer.replace(message=f"{script.waiting[0].strip()}\n{answer.message}")
        return LiveAnswer(ok=True, message=f"Ran {counted(ran, 'step')}, up to: {script.worked[-1].strip()}")

    async def _again(self) -> LiveAnswer:
        failure = await self._run(again=True)
        return self._refused(failure) if failure else LiveAnswer(ok=True, message="Ran again from the top.")

    async def _undo(self) -> LiveAnswer:
        if not self.script.worked:
            raise SaffronError("There is no step to take back.")
        said = f"Took back: {self.script.worked.pop().strip()}"
        async with self.page.working():
            failure = await self.session.undo_to(self._scenario(), self._row)
        if failure:
            said += "\nThe page may still show its effect, since the earlier steps failed a second time. "
            said += failure.message
        elif self.session.started_over:
            said += "\nThe earlier steps ran again, in a fresh browser."
        return LiveAnswer(ok=True, message=said)

    async def _steps(self, words: str) -> LiveAnswer:
        if self.session.is_closed:
            raise SaffronError("The browser was closed.", ":again runs the steps in a new one.")
        lines = [offer.line for offer in await self.page.offers(words)]
        lines = [line for line in lines if all(word in line.casefold() for word in words.casefold().split())]
        message = f"{counted(len(lines), 'step')} for this page."
        if self.page.unlisted and words:
            message += " The page is long, so only the best matches are listed. More words narrow them down."
        elif self.page.unlisted:
            message += f" It has {self.page.unlisted} more controls and texts: `:steps WORDS` searches all of them."
        return LiveAnswer(ok=True, message=message, suggestions=lines)

    def _require_window(self) -> None:
        if not self.session.app.resources.options.headed:
            raise SaffronError("There is no browser window to click in.", "Start with --headed, or use :steps.")

    async def _pick(self) -> LiveAnswer:
        self._require_window()
        return await self.page.pick()

    async def _record(self) -> LiveAnswer:
        self._require_window()
        await self.page.record()
        return LiveAnswer(ok=True, message="Recording. Use the app in the browser, then press Enter here.")

    async def _save(self, place: str) -> LiveAnswer:
        saved = self.script.save(place)
        row = next((each for each in saved.rows if self._row and each.values == self._row.values), None)
        async with self.page.working():
            answer = await prove_and_propose(self.session, saved, row or next(iter(saved.rows), None))
        kept = f", with {counted(len(self.script.waiting), 'step')} that it had" if self.script.waiting else ""
        return answer.replace(message=f"Saved in {saved.feature}:{saved.line}{kept}.\n{answer.message}")
