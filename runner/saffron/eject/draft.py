"""A test while it is being written: what its earlier actions have left for the later ones."""

from dataclasses import dataclass, field

from saffron.eject import code as c
from saffron.eject.gaps import NotEjectable
from saffron.eject.locators import Purpose, locate
from saffron.eject.operands import Operands
from saffron.language.model import Scenario
from saffron.project.project import Project
from saffron.project.uploads import upload_fault
from saffron_schema.learned_waits import LearnedWaits
from saffron_schema.target import Target


@dataclass
class Person:
    """One browser context."""

    page: c.Code
    trigger: tuple[c.Block, int] | None = None
    """Where the latest action that the page could notice stands."""
    set_off: LearnedWaits | None = None
    """What that started, until something has waited for it."""
    has_mark: bool = False
    has_download: bool = False
    has_checked: bool = False

    @property
    def is_busy(self) -> bool:
        """Whether to go on now could cut short what the latest action started. A check has waited for a new page."""
        if not (started := self.set_off):
            return False
        sent = (started.writes and not self.has_checked) if started.page else (started.requests or started.writes)
        return bool(sent or started.timer_ms or started.scripts)


@dataclass
class Draft:
    project: Project
    scenario: Scenario
    texts: Operands
    files: dict[str, bytes]
    """Those that the suite needs beside its code."""
    person: Person
    block: c.Block = field(default_factory=lambda: c.Block(""))
    has_browser: bool = True
    has_response: bool = False

    @property
    def page(self) -> c.Code:
        if not self.has_browser:
            raise NotEjectable("this step needs a browser, and an @api scenario has none")
        return self.person.page

    def locate(self, target: Target, purpose: Purpose = "one") -> c.Code:
        return locate(self.texts, self.page, target, purpose)

    def settle(self) -> None:
        """Waits for what the latest action started, unless that has been done."""
        if set_off := self.person.set_off:
            self.block.statements.append(c.helper("settle", self.page, debounce=set_off.timer_ms))
            self.person.set_off = None

    def since_trigger(self) -> c.Code | None:
        """Marks the page's traffic before the latest action."""
        if self.person.trigger and not self.person.has_mark:
            block, position = self.person.trigger
            block.statements.insert(position, c.let("since", c.helper("traffic_so_far", self.page)))
            self.person.has_mark = True
        return c.Code("since") if self.person.has_mark else None

    def file(self, operand: str) -> c.Code:
        """A file of the project, which the suite gets a copy of."""

        def copied(row: Operands) -> c.Code:
            name = row.rows[0].resolve(operand, row.step)
            if c.has_call(row.text(operand)):
                raise NotEjectable(
                    f"the file {operand} cannot be copied, because its name is known only when the test runs"
                )
            if fault := upload_fault(self.project.root, name):
                raise NotEjectable(fault[0])
            path = (self.project.root / name).resolve()
            copy = "files/" + path.relative_to(self.project.root.resolve()).as_posix().removeprefix("files/")
            while self.files.setdefault(copy, path.read_bytes()) != path.read_bytes():
                copy = f"files/{copy}"
            return c.Constant(copy)

        return c.helper("suite_file", self.texts.for_each_row("file", copied) if "<" in operand else copied(self.texts))
