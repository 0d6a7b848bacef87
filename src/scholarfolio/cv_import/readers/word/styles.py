"""The properties of paragraphs and runs, with all that they inherit."""

import re
from xml.etree.ElementTree import Element

#: Keys such as "b.val" and "ind.left": a property's tag, and one of its attributes.
Properties = dict[str, str]

_OFF = ("0", "false", "off", "none", "nil")
_LENGTH = re.compile(r"(-?\d{1,7}(?:\.\d{1,20})?)(pt|in|cm|mm)?")
_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_HEADING = re.compile(r"heading ([1-9])")
_MAX_INHERITANCE = 20


def properties_of(element: Element | None) -> Properties:
    """Flatten a ``pPr``, ``rPr`` or the like. What a tracked change has replaced is left out."""
    found: Properties = {}
    for child in () if element is None else element:
        if child.tag in ("numPr", "pBdr", "tcBorders"):
            found |= properties_of(child)
        elif child.tag == "tabs":
            found |= {f"tab.{tab.get('pos')}": tab.get("val", "") for tab in child}
        elif child.tag != "rPr":
            found[f"{child.tag}.val"] = "1"
            if child.tag == "ind" and "firstLine" in child.attrib:
                found["ind.hanging"] = ""
            for key, value in child.attrib.items():
                found[f"{child.tag}.{'left' if key == 'start' else key}"] = value
    return found


def is_on(properties: Properties, tag: str) -> bool:
    return properties.get(f"{tag}.val", "0") not in _OFF


def points(value: str | None, per_point: int = 20) -> float:
    """Convert a length, which has a unit or is in parts of a point."""
    found = _LENGTH.fullmatch(value or "")
    return float(found[1]) * _POINTS.get(found[2], 1 / per_point) if found else 0


def integer(value: str | None) -> int:
    return int(points(value, 1))


def is_white(colour: str) -> bool:
    return bool(re.fullmatch("(?:F[0-9A-F]){3}", colour.upper()))


def is_shaded(properties: Properties) -> bool:
    fill = properties.get("shd.fill", "auto")
    has_pattern = properties.get("shd.val", "clear") not in ("clear", "nil", "1")
    return has_pattern or not (fill == "auto" or fill.upper() == "FFFFFF")


def value_of(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get("val", "")


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId", ""): style for style in root.iter("style")}
        self._inherited: dict[tuple[str, str], Properties] = {}
        self.run_defaults = properties_of(root.find("docDefaults/rPrDefault/rPr"))
        self.paragraph_defaults = properties_of(root.find("docDefaults/pPrDefault/pPr"))
        defaults = (
            key
            for key, style in self._styles.items()
            if style.get("type") == "paragraph" and style.get("default", "0") not in _OFF
        )
        self.default = next(defaults, "")

    def name(self, key: str) -> str:
        return value_of(self._styles[key], "name").lower() if key in self._styles else ""

    def inherited(self, key: str, tag: str) -> Properties:
        """Return a style's ``pPr`` or ``rPr``, on top of those of the styles it is based on."""
        if (key, tag) not in self._inherited:
            found: Properties = {}
            for style in reversed(self._ancestry(key)):
                heading = _HEADING.fullmatch(value_of(style, "name").lower())
                if heading and tag == "pPr":
                    found["outlineLvl.val"] = str(int(heading[1]) - 1)
                found |= properties_of(style.find(tag))
            self._inherited[key, tag] = found
        return self._inherited[key, tag]

    def has_shading(self, key: str) -> bool:
        """Tell whether a table's style shades any of its cells."""
        holders = (each for style in self._ancestry(key) for each in style.iterfind(".//shd/.."))
        return any(is_shaded(properties_of(holder)) for holder in holders)

    def _ancestry(self, key: str) -> list[Element]:
        chain: list[Element] = []
        while key in self._styles and len(chain) < _MAX_INHERITANCE:
            chain.append(self._styles[key])
            key = value_of(chain[-1], "basedOn") or "\0"
        return chain
