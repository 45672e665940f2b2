"""An action as it is stored, so that it replays in another environment."""

from saffron.browser import urls
from saffron.record.refusal import Refusal
from saffron_schema import actions as a
from saffron_schema.config import Config
from saffron_schema.negation import denied_by
from saffron_schema.target import Seen


def portable(action: a.Action, config: Config) -> a.Action:
    """Without what ties it to this environment, and for a check, without what only a healer would read."""
    if isinstance(action, a.Navigate):
        return action.replace(url=urls.relative(action.url, config.base_url))
    if isinstance(action, a.Request):
        return _by_service(action, config)
    if isinstance(action, a.ExpectContent | a.ExpectPage) and action.match == "regex":
        denied = denied_by(action.value)
        action = action.replace(value=denied, negated=not action.negated or None) if denied else action
    if action.is_check and (target := a.target_of(action)):
        found_as = Seen(name=target.seen.name) if target.loose and target.seen else None  # the diff shows it
        return a.with_target(action, target.replace(seen=found_as))
    return action


def _by_service(request: a.Request, config: Config) -> a.Request:
    api = config.api
    if request.service is not None and request.service not in api.services:
        raise Refusal(f'there is no service "{request.service}"', "Add it under api.services in saffron.config.json.")
    bases: dict[str | None, str] = {
        name: at if isinstance(at, str) else at.base_url for name, at in api.services.items()
    }
    bases[None] = api.base_url or config.base_url or ""
    for service, base in sorted(bases.items(), key=lambda entry: -len(entry[1])):
        if base and (url := urls.relative(request.url, base)) != request.url:
            return request.replace(url=url, service=service)
    return request
