"""Changing a user's file while keeping every byte that need not change."""

import re
from dataclasses import dataclass
from pathlib import Path

from scholarfolio.bibliography.library import not_utf8
from scholarfolio.model.problems import UserError
from scholarfolio.storage.editing import save_together


@dataclass
class TextFile:
    """A file of the site, with its byte-order mark and line ends as they are."""

    root: Path
    name: str
    saved: str  #: the text as it was read; "" if the file does not exist
    text: str

    @classmethod
    def read(cls, root: Path, name: str) -> "TextFile":
        data = _bytes(root / name)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError as error:
            raise UserError(str(not_utf8(name, data[: error.start]))) from None
        if "\0" in text:  # UTF-16
            raise UserError(str(not_utf8(name, b"")))
        return cls(root, name, text, text)

    @property
    def newline(self) -> str:
        ends = re.findall(r"\r\n|\r|\n", self.saved)
        return max(("\n", "\r\n", "\r"), key=ends.count)

    def append(self, lines: str, *, gap: bool) -> None:
        """Add whole lines, after a blank one if ``gap``."""
        content = self.text.removeprefix("\ufeff")
        ends = len(re.findall(r"\r\n|\r|\n", content[len(content.rstrip("\r\n")) :]))
        missing = max(0, (2 if gap else 1) - ends) if content else 0
        self.text += ("\n" * missing + lines.rstrip("\n") + "\n").replace("\n", self.newline)

    def is_edited(self) -> bool:
        """Tell whether the file on disk has changed since it was read."""
        return _bytes(self.root / self.name) != self.saved.encode()


def save_changed(root: Path, files: list[TextFile]) -> None:
    changed = [file for file in files if file.text != file.saved]
    for file in changed:
        if file.is_edited():
            raise UserError(f"{file.name} was edited just now, so nothing was saved; try again")
    save_together(root, {file.name: file.text.encode() for file in changed})


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""
