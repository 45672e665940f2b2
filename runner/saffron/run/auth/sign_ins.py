"""Signs in once for each session, hands the result to the scenarios that need it, and renews it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from weakref import WeakKeyDictionary

from saffron.browser.host import BrowserHost
from saffron.failure import Broken, translating
from saffron.language.model import Row, Scenario
from saffron.project.project import Project
from saffron.project.sessions import Sessions, SignIn
from saffron.replay.execution import Execution
from saffron.replay.player import Stop, play, unless_tolerable
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron.run.auth import session_expiry
from saffron.run.auth.session_expiry import SignedIn
from saffron_schema.recording import Recording

StartExecution = Callable[[SignIn], AbstractAsyncContextManager[Execution]]

_STAYS_SIGNED_OUT = (
    "If this scenario is meant to sign out, tag it @signs-out. If not, check that the sign-in ends with a check that "
    "it worked, and that no hook ends the app's sessions."
)


class SessionExpired(Exception):
    """The scenario began with a sign-in that no longer worked, and changed nothing. It can start over."""


class NotSignedIn(Broken):
    """A scenario did not run, for a failure that another result explains."""

    def __init__(self, sign_in: SignIn) -> None:
        super().__init__(f'not run: the sign-in "{sign_in.title}" failed')
        self.sign_in = sign_in


class SignIns:
    """Workers share a sign-in, unless each has an app of its own."""

    def __init__(self, sessions: Sessions, host: BrowserHost, *, app_per_worker: bool) -> None:
        self.sessions = sessions
        self._host = host
        self._app_per_worker = app_per_worker
        self._kept: dict[tuple[int, str], SignedIn] = {}
        self._locks: dict[tuple[int, str], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._used: WeakKeyDictionary[Execution, dict[str, SignedIn]] = WeakKeyDictionary()
        self._proposed: dict[str, Recording] = {}
        self._failed: set[str] = set()

    def note_result(self, scenario: Scenario, row: Row | None, *, passed: bool, proposed: Recording | None) -> None:
        """A sign-in has run as the scenario that it is. Renewals replay what it `proposed`, if anything."""
        for each in self.sessions.signed_in_by(scenario, row):
            (self._failed.discard if passed else self._failed.add)(each.session)
            if proposed:
                self._proposed[each.session] = proposed

    async def keep(self, execution: Execution) -> None:
        """The execution has passed. If it was a sign-in, others can start where it ended."""
        for each in self.sessions.signed_in_by(execution.scenario, execution.row):
            with translating("keep the sign-in"):
                signed_in = await session_expiry.capture(execution, each.session)
            self._kept[self._app(execution.project), each.session] = signed_in

    async def forget(self, project: Project) -> None:
        """The app has been reset, and its sessions with it."""
        for kept in [kept for (app, _), kept in self._kept.items() if app == self._app(project)]:
            await self.discard(kept)

    async def discard(self, spent: SignedIn) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if kept is not spent}
        await self._host.drop_spares(spent.state)

    async def discard_ended(self, execution: Execution) -> None:
        for session, used in self._used.get(execution, {}).items():
            if await session_expiry.signed_out(execution, session, used):
                await self.discard(used)

    async def judge(
        self, execution: Execution, stop: Stop | None, warn: Callable[[str], None], *, may_start_over: bool
    ) -> Stop | None:
        """What passes or fails in front of a sign-in page says nothing about the app, and is not to be healed."""
        lapse = await self._lapse(execution, failed=stop is not None)
        if lapse is None or (stop and stop.failure.hint == _STAYS_SIGNED_OUT):
            return stop
        if may_start_over and not session_expiry.has_written(execution):
            raise SessionExpired(lapse)
        if stop is None:
            warn(f"{lapse}. {_STAYS_SIGNED_OUT}")
            return None
        was = stop.failure
        message = f"{was.message}\n{lapse}"
        failure = Broken(message, _STAYS_SIGNED_OUT, expected=was.expected, seen=was.seen, values=was.values)
        return Stop(stop.step, failure)

    async def _lapse(self, execution: Execution, *, failed: bool) -> str | None:
        """Says how the app turned away a session that this execution started in, if it did."""
        for session, used in self._used.get(execution, {}).items():
            if sign := await session_expiry.turned_away(execution, session, used, failed=failed):
                await self.discard(used)
                return f'"{session}" was no longer signed in: {sign}'
        return None

    def hand_over(self, execution: Execution, obtained: dict[str, SignedIn]) -> None:
        self._used[execution] = obtained

    def refuse_after_failure(self, scenario: Scenario, row: Row | None) -> None:
        for each in self.sessions.needed_by(scenario, row) if self._failed else ():
            if each.session in self._failed:
                raise NotSignedIn(each)

    async def obtain(
        self, project: Project, scenario: Scenario, row: Row | None, start: StartExecution
    ) -> dict[str, SignedIn]:
        obtained = {}
        for each in self.sessions.needed_by(scenario, row):
            key = self._app(project), each.session
            async with self._locks[key]:
                if each.session in self._failed:
                    raise NotSignedIn(each)
                if key in self._kept and not self._kept[key].is_current:
                    await self.discard(self._kept[key])
                if key not in self._kept:
                    await self._renew(project, each, start)
                obtained[each.session] = self._kept[key]
        return obtained

    def _app(self, project: Project) -> int:
        """Which copy of the app this project's worker uses."""
        return project.worker if self._app_per_worker else 0

    async def _renew(self, project: Project, sign_in: SignIn, start: StartExecution) -> None:
        recording = self._recording(project, sign_in)
        for _ in range(project.config.scenario_retries + 1):
            async with start(sign_in) as execution:
                execution.screenshots.defers = True  # its pictures are judged in its own turn
                if (stop := unless_tolerable(await play(execution, recording))) is None:
                    return await self.keep(execution)
        assert stop is not None
        self._failed.add(sign_in.session)
        step = sign_in.scenario.steps[stop.step]
        raise Broken(
            f'could not sign in again as "{sign_in.session}": {step.location}: {stop.failure.message}',
            "A sign-in runs again when it expires, after a reset and after a sign-out. It must pass each time.",
        )

    def _recording(self, project: Project, sign_in: SignIn) -> Recording:
        if proposed := self._proposed.get(sign_in.session):
            return proposed
        committed = recording_state(project, sign_in.scenario)
        if committed.state == "valid" and committed.recording:
            return committed.recording
        waiting = pending(project, sign_in.scenario)
        if waiting and waiting.proposal and waiting.is_replayed:
            return waiting.proposal.recording
        place = f"{sign_in.scenario.feature}:{sign_in.scenario.line}"
        raise Broken(f'the sign-in "{sign_in.title}" has no recording', f"Record it with `saffron run {place}`.")
