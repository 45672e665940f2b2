"""Brings a bundle's proposals into this checkout. Nothing that the bundle says about itself is believed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from saffron.browser.urls import origin
from saffron.describe.counts import counted
from saffron.language.model import Scenario
from saffron.language.slugs import slug
from saffron.project.files import BadFile, write_atomic
from saffron.project.pictures import picture_ids, pictures_beside
from saffron.project.project import Project
from saffron.project.store import Unreadable
from saffron.report.bundle import Bundle
from saffron.report.html import page
from saffron.report.saved import SavedReport
from saffron.review.accept.transaction import recover
from saffron.review.binding import bind
from saffron.review.diff.diff import diff_steps, summarise
from saffron.review.pending import pending, why_orphaned, why_stale
from saffron_schema.actions import Navigate, Request
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

IMPORTED = "imported"
"""The kind of the note that holds a proposal, and the folder of a scenario's artifacts that came with it."""

_ADDRESS = re.compile(r"https?://[^\s\"'\\]+", re.IGNORECASE)


@dataclass(frozen=True)
class ImportResult:
    name: str
    file: str
    status: Literal["imported", "already here", "refused"]
    remark: str | None = None


def import_proposals(project: Project, bundle: Bundle, *, replace: bool) -> list[ImportResult]:
    with project.store.lock():
        recover(project)
        return [_import_proposal(project, bundle, key, replace) for key in sorted(bundle.proposals)]


def _import_proposal(project: Project, bundle: Bundle, key: str, replace: bool) -> ImportResult:
    file, scenario = bundle.proposals[key], project.scenario(key)
    if scenario is None:
        return ImportResult(key, file, "refused", why_orphaned(project, key))
    name = scenario.name
    try:
        proposal = project.store.proposal_from(key, bundle.json(file), file)
    except (BadFile, Unreadable) as error:
        return ImportResult(name, file, "refused", f"the proposal cannot be read: {error.reason}")
    try:
        base = project.store.read_recording(key)
    except Unreadable as error:
        return ImportResult(name, file, "refused", f"the committed recording cannot be read: {error.message}")
    if stale := why_stale(project, scenario, base, proposal):
        if base and bind(scenario, None, base) == bind(scenario, None, proposal.recording):
            return ImportResult(name, file, "already here", "it is the committed recording")
        return ImportResult(name, file, "refused", f"STALE: {stale}")
    pictures = bundle.pictures_of(key, proposal.recording)
    if picture_ids(proposal.recording) - picture_ids(base) - pictures.keys():
        return ImportResult(name, file, "refused", "one of its pictures is missing from the bundle, or was changed")
    remark = None
    if local := pending(project, scenario):
        if local.proposal and not local.stale and _same_change(scenario, local.proposal, proposal):
            return ImportResult(name, file, "already here", "the same proposal is pending")
        if not replace:
            which = "stale proposal" if local.stale else "different proposal"
            return ImportResult(
                name, file, "refused", f"a {which} is pending here, and was kept; --replace takes this one"
            )
        kept = project.store.local_dir / "replaced" / f"{key}.{local.revision}.json"
        write_atomic(kept, project.store.proposal_path(key).read_bytes())
        for identity, picture in pictures_beside(project.store.proposal_path(key)).items():
            write_atomic(kept.with_name(f"{Path(key).name}.{identity}.png"), picture.read_bytes())
        remark = f"it replaces the proposal that was pending here, which is now {project.relative(kept)}"
    project.store.write_proposal(key, _held(project, scenario, base, proposal, bundle.path.name), pictures)
    return ImportResult(name, file, "imported", remark)


def _same_change(scenario: Scenario, one: Proposal, other: Proposal) -> bool:
    recording = other.recording.replace(recorded_at=one.recording.recorded_at)
    return bind(scenario, None, recording, other.feature_edits).recording == one.binding.recording


def _held(project: Project, scenario: Scenario, base: Recording | None, proposal: Proposal, source: str) -> Proposal:
    doubts = [f"it came from {source}, and was not proved in this checkout. Read its diff before you accept it."]
    if base and (checks := summarise(diff_steps(base, proposal.recording)).checks).changed + checks.removed:
        doubts.append(f"It changes or drops {counted(checks.changed + checks.removed, 'committed check')}.")
    if strangers := sorted(set(_origins(proposal.recording)) - _known_origins(project, scenario, base)):
        # A run replays a verified proposal, with this checkout's secrets, before anyone has read it.
        doubts.append(f"It goes to {', '.join(strangers)}, which this project does not name, so no run will replay it.")
        proposal = proposal.replace(verified=proposal.verified and None)
    notes = [Note(kind=IMPORTED, held=True, message=" ".join(doubts))]
    notes += [note for note in proposal.notes if note.kind != IMPORTED]
    return proposal.replace(notes=[_placed(note, scenario) for note in notes])


def _placed(note: Note, scenario: Scenario) -> Note:
    """Lines may have moved since, and a note must not point an editor at some other file."""
    step = note.step if note.step in range(len(scenario.steps)) else None
    return scenario.note(step, note.kind, note.message, held=note.held)


def _origins(recording: Recording) -> Iterator[str]:
    for action in (action for step in recording.steps for action in step.actions):
        if isinstance(action, Navigate | Request) and not action.url.startswith("/"):
            # A browser reads a backslash as a slash. What starts with a token could be any address.
            url = action.url.strip().replace("\\", "/")
            if _ADDRESS.match(url):
                yield origin(url)
            elif re.match(r"[^/?#]*[:{<]", url):
                yield url.partition("/")[0]


def _known_origins(project: Project, scenario: Scenario, base: Recording | None) -> set[str]:
    steps = [[step.text, step.table, step.doc_string] for step in scenario.steps]
    written = json.dumps([project.config.to_json(), steps], ensure_ascii=False)
    tokens = re.findall(r"\{(?:env|data):[^{}]*\}|<[^<>]*>", " ".join(step.text for step in scenario.steps))
    return {*map(origin, _ADDRESS.findall(written)), *tokens, *(_origins(base) if base else ())}


def import_artifacts(project: Project, bundle: Bundle) -> int:
    """Beside this checkout's own screenshots and traces, never over them."""
    count = 0
    for name in bundle.artifacts:
        key, _, file = name.removeprefix(".saffron/artifacts/").rpartition("/")
        if project.scenario(key):
            write_atomic(project.store.artifacts_dir(key) / IMPORTED / file, bundle.read(name))
            count += 1
    return count


def import_page(project: Project, saved: SavedReport) -> Path:
    """Drawn here from the JSON. A page that came from elsewhere is never opened: it could hold any script."""
    path = project.store.reports_dir / f"{IMPORTED}-{slug(saved.path.stem)}.html"
    # An imported proposal has gained a note, and with it a revision of its own.
    write_atomic(path, page(saved.report.replace(revisions={}), [], saved.pictures))
    return path
