"""The variables that hold the keys of model services."""

from saffron.project.project import Project

ANTHROPIC_KEY = "ANTHROPIC_API_KEY"
OPENAI_KEY = "OPENAI_API_KEY"


def key_in(project: Project, variable: str) -> str:
    """Empty when it is not set."""
    return project.env.get(variable, "").strip()
