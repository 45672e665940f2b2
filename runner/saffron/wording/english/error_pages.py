"""What a page says when it shows an obstacle in place of its content."""

import re

TROUBLE = re.compile(
    r"\b(sign[ -]?in|log[ -]?in|log[ -]?on|(signed|logged) out|expired|errors?|went wrong|oops|failed|crashed|try again"
    r"|(could|can) ?n[o'’]t|can['’]t|unable to|not found|denied|forbidden|unauthori[sz]ed|unavailable|maintenance"
    r"|offline|loading|please wait)\b",
    re.IGNORECASE,
)
SIGN_IN_PATH = re.compile(r"\b(sign|log)[_-]?[io]n\b", re.IGNORECASE)
NOTHING_FOUND = re.compile(r"\b(no|0|nothing|not find)\b.{0,22}\b(for|match(es|ing|ed)?|named)\W*$", re.IGNORECASE)
"""Ends where a search's own words follow: `No results for`."""
STACK_TRACE = re.compile(r"Traceback \(most recent call|Stack ?trace:|\bat \S+ ?\(\S+:\d+(:\d+)?\)")
FAILURE = re.compile(
    r"(?<!\bno )(?<!\b0 )\b(errors?|went wrong|oops|fail(ed|ure)|crashed|try again|unable to"
    r"|(could|was|were|did) ?n[o'’]t|not (been )?(saved|sent|stored)|denied|forbidden|declined|rejected|invalid"
    r"|problem|timed out|not found|unexpected|session (has )?expired|(cannot|can['’]t)(?! be undone)"
    r"|fehler|fehlgeschlagen|erreur|échec|erro|falha)\b|失败|错误|失敗|エラー",
    re.IGNORECASE,
)
"""A message that something did not work, as against a notice."""
