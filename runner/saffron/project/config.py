"""Finding a project's root, and reading its saffron.config.json and .env."""

import contextlib
import io
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, ValidationError

from saffron.errors import SaffronError
from saffron.nearest import did_you_mean
from saffron.project.files import MB, BadFile, read_text
from saffron.project.json_files import first_fault, read_json
from saffron.project.tags import tag_filter
from saffron.values.dates import known_locale
from saffron_schema.config import Config, scenario_hooks

CONFIG_FILE = "saffron.config.json"
ENV_FILE = ".env"
STATE_FOLDER = ".saffron"
_SEARCH_DEPTH = 3
_MOST_FOLDERS = 2000


class BadConfig(SaffronError):
    def __init__(self, message: str, key: str | None = None, line: int | None = None) -> None:
        super().__init__(message, "`saffron schema config` lists every key and the values that it takes.")
        self.key = key
        self.line = line


def find_root(start: Path) -> Path | None:
    """The nearest folder with a config; else the nearest in which Saffron has already run."""
    folders = [start, *start.parents]
    return next((folder for folder in folders if os.path.isfile(folder / CONFIG_FILE)), None) or next(  # noqa: PTH113
        (folder for folder in folders if all(os.path.isdir(folder / name) for name in (STATE_FOLDER, "features"))),  # noqa: PTH112
        None,
    )


def projects_under(folder: Path) -> list[Path]:
    """Those with a config, a few folders deep."""
    found = []
    for number, (parent, folders, files) in enumerate(os.walk(folder)):
        if CONFIG_FILE in files:
            found.append(Path(parent))
        deep = len(Path(parent).relative_to(folder).parts) >= _SEARCH_DEPTH or number > _MOST_FOLDERS
        folders[:] = [] if deep else [name for name in folders if name[0] != "." and name != "node_modules"]
    return sorted(found)


def load_config(root: Path, overrides: Mapping[str, object]) -> tuple[Config, list[str]]:
    """The settings, and a warning for each key that means nothing."""
    try:
        written = read_json(root / CONFIG_FILE, MB)
    except FileNotFoundError:
        written = {}
    except BadFile as error:
        raise BadConfig(error.named(CONFIG_FILE).message, line=error.line) from None
    if not isinstance(written, dict):
        raise BadConfig(f'{CONFIG_FILE}: expected an object, such as {{"baseURL": "http://localhost:3000"}}.')
    given = {key: value for key, value in overrides.items() if value is not None}
    name = given.get("env", written.get("env"))
    overlay = _environments(written).get(name, {}) if isinstance(name, str) else {}
    settings = _overlaid(_overlaid({}, written), overlay) | given
    try:
        config = Config.from_json(settings)
        fault = next(_unknown_names(config), None)
    except ValidationError as error:
        fault = first_fault(error, settings)
    if fault:
        key, reason = fault
        if key not in given and _has_key(overlay, key):
            key = f"environments.{name}.{key}"
        raise BadConfig(f"{'on the command line' if key in given else CONFIG_FILE}: {key}: {reason}", key)
    return config, list(dict.fromkeys([*_unknown_keys(config, ""), *_unknown_in_environments(written)]))


def _environments(written: dict[str, Any]) -> dict[str, dict[str, Any]]:
    listed = written.get("environments")
    return {name: keys for name, keys in listed.items() if isinstance(keys, dict)} if isinstance(listed, dict) else {}


def _overlaid(base: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    """Objects merge key by key, a null takes its key away, and anything else is replaced."""
    merged = dict(base)
    for key, value in overlay.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _overlaid(base[key], value)
        else:
            merged[key] = value
    return merged


def _has_key(value: Any, path: str) -> bool:
    first, _, rest = path.partition(".")
    first = first.partition("[")[0]
    return isinstance(value, dict) and first in value and (not rest or _has_key(value[first], rest))


def _unknown_in_environments(written: dict[str, Any]) -> Iterator[str]:
    for overlay in _environments(written).values():
        with contextlib.suppress(ValidationError):  # a wrong value is an error once that environment is chosen
            yield from _unknown_keys(Config.from_json(_overlaid(_overlaid({}, written), overlay)), "")


def check_env_name(config: Config, data_files: Callable[[], list[Path]]) -> None:
    """A name that changes nothing is misspelt, and the run would test another app than the one that was meant."""
    if config.env is None or config.env in config.environments:
        return
    overlays = {path.stem.partition(".")[2] for path in data_files()} - {""}
    if config.env in overlays:
        return
    known = sorted({*config.environments, *overlays})
    message = f'there is no environment "{config.env}", and no data file *.{config.env}.json.'
    message += did_you_mean(config.env, known) or (f" There are: {', '.join(known)}." if known else "")
    raise BadConfig(f"env: {message}", "env")


def _unknown_names(config: Config) -> Iterator[tuple[str, str]]:
    """The key and the fault of each value that has the right type, and means nothing."""
    if config.timezone:
        try:
            ZoneInfo(config.timezone)
        except (KeyError, ValueError, OSError):
            advice = did_you_mean(config.timezone, available_timezones()) or ' Use a name such as "Europe/Berlin".'
            yield "timezone", f'there is no time zone "{config.timezone}".{advice}'
    if "date_locale" in config.model_fields_set and not known_locale(config.date_locale):
        yield "dateLocale", f'there is no locale "{config.date_locale}". Use a tag such as "en-GB" or "de-DE".'
    if config.session and config.session not in config.sessions:
        advice = did_you_mean(config.session, config.sessions) or " Add it under `sessions`."
        yield "session", f'there is no session "{config.session}".{advice}'
    expressions = {"skip": config.skip, "quarantine": config.quarantine}
    for key, hooks in (("beforeScenario", config.before_scenario), ("afterScenario", config.after_scenario)):
        expressions |= {f"{key}[{at}].tags": hook.tags for at, hook in enumerate(scenario_hooks(hooks))}
    for key, expression in expressions.items():
        try:
            tag_filter(expression)
        except SaffronError as error:
            yield key, error.message


def _unknown_keys(value: Any, prefix: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _unknown_keys(item, f"{prefix}{key}.")
    elif isinstance(value, list):
        for item in value:
            yield from _unknown_keys(item, prefix)
    elif isinstance(value, BaseModel):
        known = {field.alias or name: name for name, field in type(value).model_fields.items()}
        for key in value.model_extra or ():
            yield f'{CONFIG_FILE}: unknown key "{prefix}{key}".{did_you_mean(key, known)}'
        for key, name in known.items():
            yield from _unknown_keys(getattr(value, name), f"{prefix}{key}.")


def load_env_file(root: Path) -> tuple[dict[str, str], list[str]]:
    """The variables in .env, as written: `$` expands nothing. A warning never quotes a line, which may be a secret."""
    if (root / ENV_FILE).is_dir():  # a virtual environment
        return {}, []
    try:
        text = read_text(root / ENV_FILE, MB).text
    except FileNotFoundError:
        return {}, []
    except BadFile as error:
        return {}, [error.named(ENV_FILE).message]
    from dotenv.parser import parse_stream

    variables, warnings = {}, []
    for entry in parse_stream(io.StringIO(text)):
        if entry.key and entry.value is not None:
            variables[entry.key] = entry.value
        elif entry.error or entry.key:
            source = entry.original.string
            line = entry.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            warnings.append(f"{ENV_FILE}:{line}: This line is not NAME=value, or a quote is not closed. It is ignored.")
    return variables, warnings
