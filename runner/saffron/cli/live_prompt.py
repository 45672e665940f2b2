"""The prompt of `saffron live`: completion from the page, and a history for each project."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from saffron.errors import SaffronError
from saffron.live.repl.repl import COMMANDS, Repl
from saffron.printable import printable

_KEYWORDS = ("given", "when", "then", "and", "but")
_MOST = 100


class _FromPage(Completer):
    def __init__(self, repl: Repl) -> None:
        self._repl = repl

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        return [
            Completion(name, -len(typed), display_meta=meaning)
            for name, meaning in COMMANDS.items()
            if name.startswith(typed)
        ]

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        typed = document.text_before_cursor
        if typed.startswith(":"):
            for command in self.get_completions(document, complete_event):
                yield command
        elif not document.text_after_cursor and not self._repl.is_mid_step:
            first, space, rest = typed.partition(" ")
            keyword, words = (first.capitalize(), rest) if space and first.lower() in _KEYWORDS else (None, typed)
            with contextlib.suppress(SaffronError):
                for offer in (await self._repl.page.completions(words, is_check=keyword == "Then"))[:_MOST]:
                    text = printable(offer.text)
                    yield Completion(f"{keyword or offer.keyword} {text}", -len(typed), text, offer.detail)


class _History(FileHistory):
    def __init__(self, path: str, mask: Callable[[str], str]) -> None:
        super().__init__(path)
        self._mask = mask

    def store_string(self, string: str) -> None:
        with contextlib.suppress(OSError):  # a checkout that cannot be written
            super().store_string(self._mask(string))


async def prompted_lines(repl: Repl) -> AsyncIterator[str]:
    store = repl.session.project.store
    store.run_lock()  # makes the folder, and has git ignore it
    history = _History(str(store.local_dir / "live-history"), repl.session.mask)
    prompt: PromptSession[str] = PromptSession(history=history, completer=_FromPage(repl))
    print("Type a step. Tab lists those that fit the page, :help the commands, and Ctrl-D leaves.")
    while True:
        label = "  " if repl.is_mid_step else "recording> " if repl.page.mode else "live> "
        try:
            yield await prompt.prompt_async(label, handle_sigint=False)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
