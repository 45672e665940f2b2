"""What a control shows when its text was never filled in or translated."""

import re

_SIGNS = (
    (
        "an unfilled template",
        r"\{\{|\}\}|\{%|%\}|[$#%]\{|<%|%>|\{[\w.]*\}" r"|\[\[.+\]\]|%(?:\(\w+\)|\d\$)?[sd@](?!\w)|__\w+__",
    ),
    ("a value that is missing", r"\b(?:undefined|null|NaN|nil)\b|(?<=\w )None$|\[object \w+\]|Invalid Date|<no value>"),
    ("markup as text", r"&(?:amp|lt|gt|quot|nbsp|#\d+);|</?(?:b|i|em|strong|span|br|svg|div)\b[^>]*>"),
    ("text in the wrong encoding", r"\ufffd|[ÃÂ][\u0080-\u00bf]|â€"),
    (
        "a message key",
        r"(?i:translation missing|missing translation|\[missing\b|MISSING_MESSAGE)|\?\?\??[\w.]+\?\?"
        # A host or a file has dots too, and ends in a way that a key does not.
        r"|^[a-z][\w-]+(?:[.:][A-Za-z][\w-]+)+(?<!\.com)(?<!\.org)(?<!\.net)(?<!\.pdf)(?<!\.csv)(?<!\.txt)$"
        r"|^[A-Z]\w+(?:\.[A-Z]\w+)+$|^[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+$|^[a-z]{2,}(?:[A-Z][a-z]+)+$",
    ),
)


def brokenness(old: str, new: str) -> str | None:
    """What is wrong with `new`. A label that was already written that way, as a file's name may be, is meant so."""
    return next((what for what, sign in _SIGNS if re.search(sign, new) and not re.search(sign, old)), None)
