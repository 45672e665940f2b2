"""What a page says when it shows an obstacle in place of its content."""

import re

TROUBLE = re.compile(
    r"\b(sign[ -]?in|log[ -]?in|log[ -]?on|(signed|logged) out|expired|errors?|went wrong|oops|failed|crashed|try again"
    r"|(could|can) ?n[o'’]t|can['’]t|unable to|not found|denied|forbidden|unauthori[sz]ed|unavailable|maintenance"
    r"|offline|loading|please wait)\b",
    re.IGNORECASE,
)
