"""Takes secrets out of a trace's texts and files."""

from saffron.values.secrets import Masker

_SHORTEST_START = 4
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"wOFF", b"wOF2", b"OTTO", b"\0\1\0\0\0", b"\0\0\1\0")


class Redactor:
    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._labels = masker.labels
        self._known: dict[str, str] = {}

    def text(self, text: str) -> str:
        if text not in self._known:  # a trace says most things many times
            *cut, last = self._masker.mask(text).split("…")
            self._known[text] = "…".join([*map(self._without_start, cut), last])
        return self._known[text]

    def file(self, content: bytes) -> bytes:
        """What cannot be searched, such as an archive or a compressed request, is emptied. Pictures and fonts stay."""
        if not self._labels:
            return content
        try:
            if b"\0" not in content:
                return self.text(content.decode()).encode()
        except UnicodeDecodeError:
            pass
        if not content.startswith(_MEDIA) and content[4:8] != b"ftyp":
            return b""
        return b"" if any(self._masker.find(content.decode(errors="replace"))) else content

    def _without_start(self, text: str) -> str:
        """Playwright's log cuts long text short, and may do so in the middle of a secret."""
        for value, label in self._labels.items():
            for size in range(min(len(value), len(text)), _SHORTEST_START - 1, -1):
                if text[-size] == value[0] and text.endswith(value[:size]):
                    return text[:-size] + label
        return text
