"""What must be in place before a browser opens."""

from collections.abc import Sequence

from saffron.errors import SaffronError
from saffron.project.missing_values import missing_values
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.project.settings import require_variables

_LISTED = 10


def require_values(project: Project, selection: Sequence[Selected]) -> None:
    require_variables(project.written, project.env)
    if problems := project.index.step_files().problems:
        raise SaffronError("\n".join(map(str, problems[:_LISTED])), "`saffron check` lists every problem.")
    missing: dict[str, str] = {}
    for each in (each for each in selection if not each.scenario.problems):
        for problem in missing_values(project, each.scenario, each.rows):
            missing.setdefault(problem.message, str(problem))
    if missing:
        lines = list(missing.values())
        more = [f"and {len(lines) - _LISTED} more"] if len(lines) > _LISTED else []
        raise SaffronError(
            "\n".join(lines[:_LISTED] + more),
            "Variables come from the environment or .env, and data from the data folder.",
        )


def needs_browser(selection: Sequence[Selected]) -> bool:
    return any("@api" not in each.scenario.tags_of(row) for each in selection for row in each.rows or (None,))
