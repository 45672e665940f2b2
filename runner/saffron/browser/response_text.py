"""The text of a reply or a download."""

from email.message import Message

import webencodings


def body_text(content: bytes, content_type: str | None = None) -> str:
    """As a browser reads it: by its byte order mark, else by its declared charset, else as UTF-8."""
    header = Message()
    header["content-type"] = content_type or ""
    declared = webencodings.lookup(header.get_content_charset("utf-8"))
    return webencodings.decode(content, declared or webencodings.UTF8)[0]
