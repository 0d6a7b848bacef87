"""What the cleaners share: reading a part of a file, changing it, and hiding home folders."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

_BLOCK = 1 << 20
#: The remedy for a file whose metadata may be the very thing that its author wants to offer.
OR_ZIP = "or put it in a .zip file to publish it with all that it records"

#: A path starts after no letter, unless the letter ends a terminal's code for a colour.
_START = r"(?:(?<![\w.~/-])|(?<=\dm)|(?<=file://)|(?<=file:///))"
_HOME = re.compile(
    rf"{_START}(?:(?:/mnt/\w|/cygdrive/\w|/?[A-Za-z]:)[\\/]+(?i:Users|Documents and Settings)[\\/]+"
    r"(?:[^\\/\n\"'<>:]{1,64}(?=[\\/])|[\w.@-]+)"
    r"|(?:/[\w.-]+){0,3}?/(?:home\d*|homes|[Uu]sers)/[\w.@-]+)"
)


class CannotClean(Exception):
    """A refusal, whose cause and remedy follow '"x.heic" is not published, since'."""


class Damaged(CannotClean):
    def __init__(self) -> None:
        super().__init__(
            "it is damaged or cut off, so its private details cannot be erased; "
            "save or export it again"
        )


class Edit(NamedTuple):
    """A change that puts ``new``, then ``zeros`` zero bytes, in place of ``start`` to ``stop``."""

    start: int
    stop: int
    new: bytes = b""
    zeros: int = 0


class Content:
    """A file's bytes, of which only the slices that are asked for are read."""

    def __init__(self, source: BinaryIO | bytes) -> None:
        self._stream = io.BytesIO(source) if isinstance(source, bytes) else source
        self.size = self._stream.seek(0, io.SEEK_END)

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self.size)
        self._stream.seek(start)
        return self._stream.read(max(0, stop - start))

    def number(self, start: int, size: int, is_little: bool = False) -> int:
        if start + size > self.size:
            raise Damaged
        return int.from_bytes(self[start : start + size], "little" if is_little else "big")

    def blocks(self, start: int, stop: int) -> Iterator[bytes]:
        for place in range(start, stop, _BLOCK):
            yield self[place : min(stop, place + _BLOCK)]

    def real_changes(self, edits: Iterable[Edit]) -> list[Edit]:
        """Sort the edits, and leave out those that would change nothing."""
        changes, end = [], 0
        for edit in sorted(set(edits)):
            if not end <= edit.start <= edit.stop <= self.size or edit.zeros < 0:
                raise Damaged
            end, rest = edit.stop, edit.start + len(edit.new)
            if (
                rest + edit.zeros != edit.stop
                or self[edit.start : rest] != edit.new
                or any(block.strip(b"\0") for block in self.blocks(rest, edit.stop))
            ):
                changes.append(edit)
        return changes

    def write_edited(self, edits: list[Edit], target: BinaryIO) -> None:
        place = 0
        for edit in edits:
            target.writelines(self.blocks(place, edit.start))
            target.write(edit.new)
            for left in range(edit.zeros, 0, -_BLOCK):
                target.write(bytes(min(left, _BLOCK)))
            place = edit.stop
        target.writelines(self.blocks(place, self.size))

    def edited(self, edits: Iterable[Edit]) -> bytes:
        self.write_edited(self.real_changes(edits), result := io.BytesIO())
        return result.getvalue()


def overwrite(start: int, stop: int, new: bytes = b"") -> Edit:
    """Make an edit that moves nothing, for a format whose parts point at each other."""
    return Edit(start, stop, new, stop - start - len(new))


def erase_around(kept: Iterable[range], start: int, stop: int) -> Iterator[Edit]:
    """Overwrite all between ``start`` and ``stop`` that is in none of the ``kept`` ranges."""
    for part in sorted(kept, key=lambda part: part.start):
        if start < min(part.start, stop):
            yield overwrite(start, min(part.start, stop))
        start = max(start, part.stop)
    if start < stop:
        yield overwrite(start, stop)


def without_home(text: str) -> str:
    """Write "~" for each home folder, whose name is its owner's account."""
    return _HOME.sub("~", text) if re.search("(?i)home|users|documents", text) else text


def without_home_folders(output: dict[str, Any]) -> dict[str, Any]:
    """Return the texts of a notebook's output, with "~" for each home folder in them."""

    def cleaned(value: Any) -> Any:
        return [*map(cleaned, value)] if isinstance(value, list) else without_home(str(value))

    words = {k: cleaned(v) for k, v in output.items() if k in ("text", "traceback", "evalue")}
    if data := output.get("data"):
        words["data"] = {k: cleaned(v) if k.startswith("text/") else v for k, v in data.items()}
    return words
