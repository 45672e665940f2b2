"""Visual and accessibility checks in words."""

from saffron.describe.target import describe_target
from saffron_schema.appearance import Appearance, ExpectPicture


def describe_appearance(check: Appearance) -> str:
    left_out = [describe_target(part) for part in check.ignoring or ()]
    if isinstance(check, ExpectPicture):
        claim = "looks as in its picture"
    else:
        claim = f"has no accessibility violations{f' that are {check.impact} or worse' if check.impact else ''}"
        left_out += [f"the rule {rule}" for rule in check.skip_rules or ()]
    return f"{subject_of(check)} {claim}" + (f", ignoring {' and '.join(left_out)}" if left_out else "")


def subject_of(check: Appearance) -> str:
    return describe_target(check.target) if check.target else "the page"
