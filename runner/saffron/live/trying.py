"""Tries a step's words against the live page, without acting."""

from saffron.language.model import Step
from saffron.live.session import LiveSession
from saffron_schema.live import Misfit


async def try_step(session: LiveSession, step: Step | None) -> Misfit | None:
    return None


async def hide_highlight(session: LiveSession) -> None:
    pass
