"""The bullets and numbers that Word puts before the paragraphs of a list."""

import re
from xml.etree.ElementTree import Element

from scholarfolio.cv_import.readers.appearance import BULLETS
from scholarfolio.cv_import.readers.word.styles import Properties, integer, properties_of, value_of

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_MAX_LABEL = 60


class Numbering:
    def __init__(self, root: Element) -> None:
        definitions = {each.get("abstractNumId"): each for each in root.iterfind("abstractNum")}
        by_style = {value_of(each, "styleLink"): key for key, each in definitions.items()}
        levels = {
            key: {integer(level.get("ilvl")): level for level in each.findall("lvl")[:9]}
            for key, each in definitions.items()
        }
        for key, each in definitions.items():
            if style := value_of(each, "numStyleLink"):
                levels[key] = levels.get(by_style.get(style), {})
        self._levels: dict[str, dict[int, Element]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        #: Lists that share a definition share their counts, by level.
        self._counts: dict[str, dict[int, int]] = {}
        shared: dict[str, dict[int, int]] = {}
        for each in root.iterfind("num"):
            number, definition = each.get("numId", ""), value_of(each, "abstractNumId")
            self._levels[number] = dict(levels.get(definition, {}))
            self._counts[number] = shared.setdefault(definition, {})
            for override in each.iterfind("lvlOverride"):
                depth = integer(override.get("ilvl"))
                if (level := override.find("lvl")) is not None:
                    self._levels[number][depth] = level
                if start := value_of(override, "startOverride"):
                    self._restarts[number, depth] = integer(start)

    def layout(self, paragraph: Properties) -> Properties:
        """Return the indents that a paragraph has from its list."""
        levels = self._levels.get(paragraph.get("numId.val", ""), {})
        level = levels.get(integer(paragraph.get("ilvl.val")))
        return {} if level is None else properties_of(level.find("pPr"))

    def next_marker(self, paragraph: Properties) -> str:
        """Count a paragraph, and return its bullet or number."""
        number, depth = paragraph.get("numId.val", ""), integer(paragraph.get("ilvl.val"))
        levels = self._levels.get(number, {})
        if depth not in levels:
            return ""
        pattern = value_of(levels[depth], "lvlText")[:_MAX_LABEL]
        if value_of(levels[depth], "numFmt") == "bullet":
            return pattern if pattern in BULLETS + "-–" else "•" if pattern.strip() else ""
        counts = self._counts[number]
        following = counts[depth] + 1 if depth in counts else _start(levels[depth])
        counts[depth] = self._restarts.pop((number, depth), following)
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def shown(found: re.Match[str]) -> str:
            level = levels.get(index := int(found[1]) - 1, levels[depth])
            return _spelled(counts.get(index, _start(level)), value_of(level, ".//numFmt"))

        return re.sub(r"%([1-9])", shown, pattern).strip()


def _start(level: Element) -> int:
    return integer(value_of(level, "start") or "1")


def _spelled(number: int, form: str) -> str:
    if form.endswith("Letter") and 0 < number <= 26:
        word = chr(ord("a") + number - 1)
    elif form.endswith("Roman") and 0 < number < 40:
        word = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    else:
        word = "" if form == "none" else str(number)
    return word.upper() if form.startswith("upper") else word
