"""What becomes of one file that scholarfolio gave a site, such as a workflow."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from scholarfolio.upgrade.merging import descends_from, merge, nearest
from scholarfolio.upgrade.saved_form import saved_like, text_of

Action = Literal["", "Added", "Updated", "Merged", "Removed", "Left", "Still deleted"]


@dataclass(frozen=True)
class Outcome:
    action: Action  #: "" if there is nothing to do and nothing to say
    originals: Sequence[str] = ()  #: what the next upgrade compares the file with
    data: bytes | None = None  #: what to write
    reason: str = ""  #: why the file is left


def upgrade_file(path: Path, originals: Sequence[str], new: str) -> Outcome:
    """Decide on a file that this version has. With no originals, the file is new to the site."""
    if not (path.exists() or path.is_symlink()):
        if not originals:
            return Outcome("Added", [new], new.encode())
        return Outcome("" if new in originals else "Still deleted", [new])
    if not path.is_file():
        return Outcome("Left", originals, reason="it is a folder or a broken link")
    text = text_of(before := path.read_bytes())
    if text == new:
        return Outcome("", [new])
    if not originals:
        return Outcome("Left", reason="you have a file of your own with this name")
    original = nearest(originals, text)
    sides = [_titled(each, text) if path.name == "README.md" else each for each in (original, new)]
    merged = _merged(path, sides[0], text, sides[1])
    if merged == text:
        return Outcome("", [new])
    if merged is not None:
        return Outcome(
            "Updated" if merged == sides[1] else "Merged", [new], saved_like(before, merged)
        )
    # Both are kept, so that the next upgrade sees whether the user has taken the new file.
    both = [original, new]
    reason = "your changes and this version's could not be merged"
    return Outcome("Left", [new] if nearest(both, text) == new else both, reason=reason)


def retire_file(path: Path, originals: Sequence[str]) -> Outcome:
    """Decide on a file that this version no longer has."""
    if not path.is_file():
        return Outcome("")
    if text_of(path.read_bytes()) in originals:
        return Outcome("Removed")
    return Outcome("Left", reason="this version no longer has it, but you have changed it")


def _merged(path: Path, original: str, text: str, new: str) -> str | None:
    if original == new:
        return text
    if "\0" in text:  # UTF-16, as PowerShell writes
        return None
    if path.name == ".gitignore" and text != original:
        return _with_new_patterns(original, text, new)
    merged = merge(original, text, new) if descends_from(original, text) else None
    return merged if merged is not None and _is_sound(path, merged) else None


def _titled(readme: str, users: str) -> str:
    """Give a README of ours the first line of the user's, which has the site's name."""
    return users.partition("\n")[0] + "\n" + readme.partition("\n")[2]


def _with_new_patterns(original: str, text: str, new: str) -> str:
    """Add the new patterns to a .gitignore, even to one that the user has rewritten."""
    known = {line.strip().removeprefix("!") for line in (original + text).split("\n")}
    return text + "".join(f"{line}\n" for line in new.splitlines() if line not in known)


def _is_sound(path: Path, text: str) -> bool:
    """Tell whether merged code can be read, and defines no function or key twice."""
    try:
        if path.suffix == ".py":
            body = ast.parse(text.encode(errors="surrogateescape")).body
            names = [each.name for each in body if isinstance(each, ast.FunctionDef)]
            return len(names) == len(set(names))
        if path.suffix in (".yml", ".yaml"):
            return not _repeats_a_key(yaml.compose(text, yaml.SafeLoader))
    except (SyntaxError, ValueError, RecursionError, yaml.YAMLError):
        return False
    return True


def _repeats_a_key(node: yaml.Node | None) -> bool:
    if isinstance(node, yaml.MappingNode):
        keys = {str(key.value) for key, _ in node.value}
        return len(keys) < len(node.value) or any(_repeats_a_key(each) for _, each in node.value)
    return isinstance(node, yaml.SequenceNode) and any(map(_repeats_a_key, node.value))
