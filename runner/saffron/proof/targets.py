"""What an action's targets say, for the checks that read them."""

from saffron.locators.selector_parser import parse, role_and_name
from saffron_schema.actions import Action, target_of
from saffron_schema.target import Target
from saffron_schema.target_kinds import search_for


def name_of(target: Target | None) -> str:
    """What the element itself is called, also when only a selector says so. Empty when nothing does."""
    if target is None:
        return ""
    cells = " ".join(cell.text for cell in target.cells or ())
    return target.name_regex or role_and_name(target)[1] or target.has_text or cells


def role_of(target: Target | None) -> str:
    if target is None:
        return ""
    if target.meaning:
        return target.role or (target.seen and target.seen.role) or next(iter(search_for(target.meaning).roles), "")
    return target.role or parse(target.selector or "").fields.get("role", "")


def record_of(scope: Target | None) -> str | None:
    """The text by which a scope is one row or card among its like."""
    if scope and scope.meaning and search_for(scope.meaning).strategy in ("unit", "around"):
        return scope.name or scope.has_text
    return scope.has_text if scope else None


def claimed_text(check: Action) -> str:
    """The text that a check looks for."""
    return getattr(check, "value", None) or name_of(target_of(check))
