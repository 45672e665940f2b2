"""What must be in place before a browser opens."""

from collections.abc import Sequence

from saffron.errors import SaffronError
from saffron.project.missing_values import unknown_columns
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.project.settings import require_variables
from saffron.values.parameters import texts_of

_LISTED = 10


def require_values(project: Project, selection: Sequence[Selected]) -> None:
    require_variables(project.written, project.env)
    if problems := project.index.step_files().problems:
        raise SaffronError("\n".join(map(str, problems[:_LISTED])), "`saffron check` lists every problem.")
    missing: dict[str, str] = {}
    for each in selection:
        scenario = each.scenario
        if scenario.problems:
            continue
        for problem in unknown_columns(project, scenario, each.rows):
            missing.setdefault(str(problem), str(problem))
        has_tokens = any("{" in text or "<" in text for step in scenario.steps for text in texts_of(step))
        for row in (each.rows or (None,)) if has_tokens else ():
            for index, _, message in project.values(scenario, row).missing():
                missing.setdefault(message, f"{scenario.steps[index].location}: {message}")
    if missing:
        lines = list(missing.values())
        more = [f"and {len(lines) - _LISTED} more"] if len(lines) > _LISTED else []
        raise SaffronError(
            "\n".join(lines[:_LISTED] + more),
            "Variables come from the environment or .env, and data from the data folder.",
        )


def needs_browser(selection: Sequence[Selected]) -> bool:
    return any(
        "@api" not in each.scenario.tags and not (each.rows and all("@api" in row.tags for row in each.rows))
        for each in selection
    )
