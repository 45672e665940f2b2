"""Ids and attributes in selectors."""

import re

# Counters and hashes that frameworks make up for each build or page load.
_GENERATED = re.compile(
    r"\d{3,}|[0-9a-f]{8,}|^(:|«|_r_|ember|react-|radix-|mui-|headlessui-|ng-|mat-|cdk-|css-|sc-)|[-_]\d+$"
)


def is_generated(identifier: str) -> bool:
    return _GENERATED.search(identifier) is not None


def stable(names: str) -> list[str]:
    """The ids or classes that a person chose, and that need no escaping."""
    return [name for name in names.split() if re.fullmatch(r"[A-Za-z][\w-]*", name) and not is_generated(name)]


def with_attribute(tag: str, key: str, value: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", value).replace("\n", "\\a ")
    return f'{tag}[{key}="{escaped}"]'
