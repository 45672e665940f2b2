"""Which scenario signs in to which session, and which sessions a scenario needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.project.config import CONFIG_FILE
from saffron.project.project import Project
from saffron.project.selection import Selected, select

SIGNED_OUT_TAG = "@signed-out"
_HINT = 'Name one scenario, as in "features/auth.feature:Sign in as admin".'


@dataclass(frozen=True)
class SignIn:
    session: str
    scenario: Scenario
    row: Row | None

    @property
    def title(self) -> str:
        return self.scenario.title(self.row)


class Sessions:
    """Raises `SaffronError` for a `signIn` that does not name one scenario."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.sign_ins = {
            name: _sign_in(project, name, settings.sign_in)
            for name, settings in project.config.sessions.items()
            if settings.sign_in
        }

    def signed_in_by(self, scenario: Scenario, row: Row | None) -> list[SignIn]:
        return [each for each in self.sign_ins.values() if each.scenario.key == scenario.key and each.row == row]

    def is_sign_in(self, scenario: Scenario) -> bool:
        return any(each.scenario.key == scenario.key for each in self.sign_ins.values())

    def starts_signed_out(self, scenario: Scenario, row: Row | None) -> bool:
        return self.is_sign_in(scenario) or SIGNED_OUT_TAG in scenario.tags_of(row)

    def needed_by(self, scenario: Scenario, row: Row | None) -> list[SignIn]:
        if not self.sign_ins or scenario.problems or self.is_sign_in(scenario):
            return []
        values = self._project.values(scenario, row)
        unnamed = None if self.starts_signed_out(scenario, row) else self._project.config.session
        people = dict.fromkeys(step.session for step in scenario.steps)
        try:
            names = [unnamed if person is None else values.resolve(person, 0) for person in people]
        except SaffronError:  # the step that names this person fails, and says why
            return []
        return [self.sign_ins[name] for name in dict.fromkeys(names) if name in self.sign_ins]

    def with_sign_ins(self, selection: Sequence[Selected]) -> list[Selected]:
        """The sign-ins that are selected or needed, and then the other scenarios."""
        needed = [
            one for each in selection for row in each.rows or (None,) for one in self.needed_by(each.scenario, row)
        ]
        wanted = [Selected(each.scenario, (each.row,) if each.row else ()) for each in needed]
        first: dict[str, Selected] = {}
        for each in (*wanted, *(each for each in selection if self.is_sign_in(each.scenario))):
            rows = {*each.rows, *first.get(each.scenario.key, each).rows}
            first[each.scenario.key] = Selected(each.scenario, tuple(sorted(rows, key=lambda row: row.number)))
        return [*first.values(), *(each for each in selection if each.scenario.key not in first)]


def _sign_in(project: Project, session: str, reference: str) -> SignIn:
    where = f"{CONFIG_FILE}: sessions.{session}.signIn"
    try:
        found = select(project, [reference], None)
    except SaffronError as error:
        raise SaffronError(f"{where}: {error.message}", error.hint or _HINT) from None
    if len(found) > 1:
        raise SaffronError(f"{where}: {reference} has {len(found)} scenarios.", _HINT)
    scenario, rows = found[0].scenario, found[0].rows
    if len(rows) > 1:
        hint = f'Name one of its rows, as in "{scenario.feature}:{scenario.title(rows[0])}".'
        raise SaffronError(f"{where}: {reference} is an Outline with {len(rows)} rows.", hint)
    return SignIn(session, scenario, next(iter(rows), None))
