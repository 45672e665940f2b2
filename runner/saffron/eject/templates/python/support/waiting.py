"""Waiting for what Playwright has no assertion for."""

import time
from collections.abc import Callable
from typing import TypeVar

from playwright.sync_api import Error, Page

import settings

T = TypeVar("T")


def eventually(page: Page, attempt: Callable[[], T]) -> T:
    """Tries until it no longer fails, or the time is up."""
    deadline = time.monotonic() + settings.TIMEOUT / 1000
    while True:
        try:
            return attempt()
        except (AssertionError, Error):
            if time.monotonic() > deadline:
                raise
        page.wait_for_timeout(50)


def pause(milliseconds: int) -> None:
    time.sleep(milliseconds / 1000)
