"""What a later release has lost. Whatever it has added does not count."""

import difflib
import json
import re
import unicodedata

from pybtex.database import parse_string

_WORD = re.compile(r"[^\W\d_]+|\d+|[=+≤†$%&]")
_FORMULA_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")


def words(text):
    """Runs of letters, runs of digits and a few signs. Each letter of a formula is a word."""
    return _WORD.findall(unicodedata.normalize("NFKC", _FORMULA_LETTER.sub(r" \g<0> ", text)))


def lost_words(recorded, today):
    """Each run of recorded words that is gone or out of order, with the words before it."""
    old, new = words(recorded), words(today)
    rest = iter(new)
    if all(word in rest for word in old):
        return []
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        f"{' '.join(old[max(start - 4, 0) : start])} [{' '.join(old[start:end])}]".strip()
        for change, start, end, *_ in changes
        if change in ("delete", "replace")
    ]


def squeezed(text):
    """Without spaces and invisible characters, in which spellings of one formula differ."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")


def read_data(path):
    text = path.read_text("utf-8")
    if path.suffix == ".json":
        return json.loads(text)
    return {
        key: {
            "@": entry.type,
            **entry.fields,
            **{role: list(map(str, names)) for role, names in entry.persons.items()},
        }
        for key, entry in parse_string(text, "bibtex").entries.items()
    }


def lost_data(old, new, place=""):
    """Each recorded value that is gone or changed. Objects may gain keys, and arrays items."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in lost_data(old[key], new.get(key), f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list):
        rest = iter(new)
        for index, item in enumerate(old):
            if all(lost_data(item, other) for other in rest):
                losses = (lost_data(item, other, f"{place}/{index}") for other in new)
                return min(losses, key=len, default=[]) or [f"{place}/{index}: gone or moved"]
        return []
    if isinstance(old, str) and isinstance(new, str) and squeezed(old) == squeezed(new):
        return []
    return [] if old == new else [f"{place}: {old!r} is now {new!r}"]
