"""How steps and addresses say that someone signs out."""

SIGN_OUT_WORDS = r"\b(?:sign|log)(?:s|ed|ged|ging|ing)?[ -]?(?:out|off)\b"
SIGN_OUT_ADDRESS = r"(?:sign|log)[_-]?(?:out|off)(?![a-z])|^DELETE \S*/sessions?\b"
