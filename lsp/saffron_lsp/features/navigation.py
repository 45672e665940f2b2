"""Definition, references and rename."""

import asyncio
from collections import defaultdict
from itertools import islice

from lsprotocol import types

from saffron.language.functions import values_for
from saffron.language.model import Location
from saffron.language.step_sets import Call, bind
from saffron.language.syntax import Block, WrittenStep
from saffron.language.wording import split_session
from saffron.project.json_files import line_of
from saffron.project.set_calls import calls_in, files_that_may_call, scenarios_running
from saffron.values.tokens import Token
from saffron_lsp.server.protocol import request_failed
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File

_MOST_RECORDINGS = 20


def definition(ls: Server, file: File, params: types.DefinitionParams) -> list[types.Location]:
    point = file.point(params.position)
    token = file.token_at(point)
    places = _of_token(file, token, point.line) if token else []
    if not places and (found := _set_at(file, point.line)):
        places = [found[0].name_location]
    if not places and file.root and (step := file.step_at(point.line)):
        functions, wording = file.project.index.step_files().of_kind("step"), split_session(step.text)[1]
        places = [function.location for function in functions if values_for(function, wording) is not None]
    return [ls.files.location(file, place) for place in places or _recordings(file, point)]


def _of_token(file: File, token: Token, line: int) -> list[Location]:
    if token.kind == "data" and file.root:
        keys, sources = token.name.split(".")[1:], file.project.data.sources(token.name)
        return [Location(file.project.relative(at), line_of(at, keys) if at.suffix == ".json" else 1) for at in sources]
    block = file.document.block_at(line)
    headers = [examples.rows[0] for examples in block.children if examples.rows] if block else []
    places = []
    for header in (each for each in headers if token.name in each.cells):
        column = file.positions.text(header.line).find(token.name) + 1
        places.append(Location(file.path, header.line, max(column, 1), column + len(token.name)))
    return places


def _recordings(file: File, point: Location) -> list[Location]:
    """A step's actions in the committed recording, or else in the proposal. For a scenario, the file."""
    if file.root is None:
        return []
    step, scenario = file.step_at(point.line), file.scenario_at(point.line)
    owners = list(islice(scenarios_running(file.project.index, step.location), _MOST_RECORDINGS)) if step else []
    found = []
    for owner, indices in owners or ([(scenario, [])] if scenario and scenario.line == point.line else []):
        store = file.project.store
        inner: list[str | int] = ["steps", indices[0], "gherkin"] if indices else []
        if (path := store.recording_path(owner.key)).is_file():
            found.append(Location(store.cache_file(owner.key), line_of(path, inner)))
        elif (path := store.proposal_path(owner.key)).is_file():
            found.append(Location(store.proposal_file(owner.key), line_of(path, ["recording", *inner])))
    return found


def _set_at(file: File, line: int) -> tuple[Block, Location] | None:
    """The set that a line defines or calls, and where its name stands on that line."""
    block, step = file.document.block_at(line), file.step_at(line)
    if block and block.kind == "set" and block.location.line == line and block.name:
        return block, block.name_location
    call = file.project.index.sets().called_by(step) if step else None
    return (call.definition, _name_in(step, call)) if step and call else None


def _name_in(step: WrittenStep, call: Call) -> Location:
    starts_with_session = split_session(call.definition.name)[0] is not None
    return step.tail(step.text if starts_with_session else split_session(step.text)[1])


async def _calls(file: File, block: Block) -> list[tuple[Location, Call]]:
    index, found = file.project.index, []
    for path in files_that_may_call(index, block):
        found += [(_name_in(step, call), call) for step, call in calls_in(index, path, block)]
        await asyncio.sleep(0)  # other requests go on while many files are parsed
    return found


async def references(ls: Server, file: File, params: types.ReferenceParams) -> list[types.Location]:
    found = _set_at(file, params.position.line + 1)
    if found is None:
        return []
    places = [found[0].name_location] if params.context.include_declaration else []
    return [ls.files.location(file, place) for place in [*places, *(at for at, _ in await _calls(file, found[0]))]]


def prepare_rename(ls: Server, file: File, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    found = _set_at(file, params.position.line + 1)
    return types.PrepareRenamePlaceholder(file.positions.range(found[1]), found[0].name) if found else None


async def rename(ls: Server, file: File, params: types.RenameParams) -> types.WorkspaceEdit | None:
    found = _set_at(file, params.position.line + 1)
    if found is None:
        return None
    block, name = found[0], params.new_name.strip()
    if refusal := file.project.index.sets().why_not_renamed(block, name):
        raise request_failed(refusal)
    texts = [(place, bind(name, call.arguments, requote=True)) for place, call in await _calls(file, block)]
    changes = defaultdict(list)
    for place, text in [(block.name_location, name), *texts]:
        location = ls.files.location(file, place)
        changes[location.uri].append(types.TextEdit(location.range, text))
    return types.WorkspaceEdit(changes=dict(changes))
