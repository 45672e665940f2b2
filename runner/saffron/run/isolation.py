"""Which replays may run on a reused page. All that is not listed here gets a new browser context."""

from saffron.browser import urls
from saffron.project.settings import names_worker
from saffron.replay.execution import Execution
from saffron.replay.python.calls import has_hooks
from saffron_schema import actions as a
from saffron_schema import browser_state as s
from saffron_schema.config import Config
from saffron_schema.recording import Recording

_WIPEABLE_ACTIONS = (
    *(a.Navigate, a.History, a.Click, a.Point, a.Enter, a.Press, a.Drag, a.UploadFile, a.Dialog),
    *(a.WaitFor, a.Wait, a.Response, a.CaptureText, a.Request, a.ExpectStatus, a.ExpectJson, a.ExpectDialog),
    *(a.ExpectPresence, a.ExpectContent, a.ExpectPage, a.ExpectState, a.ExpectCount, a.ExpectAttribute),
    *(a.ExpectDiffers, a.ExpectAmount, a.ExpectEach, a.ExpectSorted, a.ExpectBefore),
    *(s.ExpectStored, s.ExpectNoErrors),
)


def may_reuse_page(execution: Execution, recording: Recording) -> bool:
    return (
        _config_allows(execution.config)
        and not execution.observes_all
        and not has_hooks(execution)
        and all(isinstance(action, _WIPEABLE_ACTIONS) for step in recording.steps for action in step.actions)
        and _all_start_at(recording, execution.config.base_url or "")
    )


def _config_allows(config: Config) -> bool:
    """Only Chromium can wipe an origin. A trace, a video and a worker's own headers belong to a context."""
    return (
        config.isolation == "auto"
        and config.base_url is not None
        and config.browser in ("chromium", "chrome", "msedge")
        and config.trace == config.video == "off"
        and not names_worker(config.context.extra_http_headers)
    )


def _all_start_at(recording: Recording, base_url: str) -> bool:
    """A page remembers that the app wants HTTPS. A new one knows that too, once it has opened the app."""
    first_actions = {step.session: step.actions[0] for step in reversed(recording.steps) if step.actions}
    return all(
        action.action == "goto" and (action.url.startswith("/") or urls.origin(action.url) == urls.origin(base_url))
        for action in first_actions.values()
    )
