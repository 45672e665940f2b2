"""The examples of a guide, as the files of a project. An example is a fenced block with `title="its/path"`."""

import json
import re
from pathlib import Path

GUIDES = Path(__file__).parents[2] / "docs" / "guides"
_EXAMPLE = re.compile(r'^```\w+ title="([^"]+)"\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def follow(guide, folder, *only):
    """Later examples of the config add their keys to it, and later examples of another file add their lines."""
    files = {}
    for name, text in _EXAMPLE.findall((GUIDES / guide).read_text(encoding="utf-8")):
        if name == "saffron.config.json":
            folder.configure(**json.loads(text))
        elif not only or name in only:
            files[name] = f"{files[name]}\n{text}" if name in files else text
    for name, text in files.items():
        folder.write(name, text.encode())
