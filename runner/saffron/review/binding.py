"""The digests that tie a proposal to what it was filed against."""

import json
import unicodedata
from collections.abc import Sequence

from saffron.language.model import Scenario
from saffron.timestamps import timestamp
from saffron_schema.digests import committed_digest, digest, proposed_digest
from saffron_schema.proposal import Binding, FeatureEdit, Proposal
from saffron_schema.recording import VERSION, Recording


def bind(
    scenario: Scenario, base: Recording | None, recording: Recording, edits: Sequence[FeatureEdit] = ()
) -> Binding:
    steps = [
        [step.keyword, step.text, step.kind, step.table, step.doc_string, step.from_step_set, step.background]
        for step in scenario.steps
    ]
    return Binding(
        scenario=digest(unicodedata.normalize("NFC", json.dumps(steps, ensure_ascii=False))),
        base=committed_digest(base) if base else None,
        recording=proposed_digest(recording, edits),
    )


def new_proposal(scenario: Scenario, base: Recording | None, recording: Recording, narrative: str) -> Proposal:
    """With no proof, notes or feature edits yet."""
    binding, now = bind(scenario, base, recording), timestamp()
    return Proposal(
        version=VERSION, mode="record", created_at=now, narrative=narrative, binding=binding, recording=recording
    )


def what_moved(scenario: Scenario, base: Recording | None, proposal: Proposal) -> str | None:
    filed, now = proposal.binding, bind(scenario, base, proposal.recording, proposal.feature_edits)
    if filed.scenario != now.scenario:
        return "the scenario's steps changed since the proposal was filed"
    if filed.base != now.base:
        change = "was deleted" if base is None else "was added" if filed.base is None else "changed"
        return f"the committed recording {change} since the proposal was filed"
    if filed.recording != now.recording:
        edits = " or its feature edits" if proposal.feature_edits else ""
        return f"the proposal's own recording{edits} changed since it was filed"
    return None
