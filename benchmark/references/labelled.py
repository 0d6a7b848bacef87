"""The references that Sylvester Keil and AnyStyle's contributors labelled."""

import hashlib
import re
from pathlib import Path
from xml.etree import ElementTree

from scholarfolio.bibliography.duplicates import squeezed

#: A reference as its parts in order, each with AnyStyle's label.
Labelled = list[tuple[str, str]]


def read_labelled(file: Path) -> list[Labelled]:
    """Read each reference without its number, which the importer takes for a list's marker."""
    return [
        [
            (part.tag, " ".join(re.sub("</?italic>", "", part.text or "").split()))
            for part in reference
            if part.tag != "citation-number"
        ]
        for reference in ElementTree.parse(file).getroot()
    ]


def text_of(reference: Labelled) -> str:
    return " ".join(words for _, words in reference)


def first_part(reference: Labelled, *labels: str) -> str:
    return next((words for label, words in reference if label in labels), "")


def split_gold(folder: Path) -> dict[str, list[Labelled]]:
    """Split gold.xml by a hash, without any work that core.xml has or that comes twice."""

    def work(reference: Labelled) -> str:
        return squeezed(first_part(reference, "title") or text_of(reference))

    seen = set(map(work, read_labelled(folder / "core.xml")))
    parts: dict[str, list[Labelled]] = {"tune": [], "test": []}
    for reference in read_labelled(folder / "gold.xml"):
        if (key := work(reference)) not in seen:
            seen.add(key)
            is_for_tuning = hashlib.sha256(key.encode()).digest()[0] % 5 < 2
            parts["tune" if is_for_tuning else "test"].append(reference)
    return parts
