"""Changes to MathML that Chromium would draw badly. The stylesheet has the other half."""

from xml.etree.ElementTree import Element

_LINE, _VECTOR, _WIDE_HAT = "\u0332", "\u20d7", "\u0302"


def adapt(math: Element) -> None:
    for element in math.iter():
        if element.tag in ("mover", "munder") and element[1].tag == "mo":
            _adapt_mark(element, *element)
        elif element.tag in ("msup", "msubsup"):
            for sign in [element[-1], *element[-1][:1]]:
                if sign.tag == "mo" and sign.text in ("′", "″", "‴", "⁗"):
                    sign.set("class", "sf-prime")


def _adapt_mark(holder: Element, base: Element, mark: Element) -> None:
    """Swap a combining mark for a spacing one, since Chromium sets the former off centre."""
    if mark.text == _LINE:
        mark.text = "‾"
        mark.set("class", "sf-line")
    elif mark.text == _VECTOR:
        mark.text = "→"
        mark.set("class", "sf-vector")
    elif mark.text == "→" and holder.get("accent"):
        mark.text = _VECTOR  # of the two, only this one stretches
        mark.set("stretchy", "true")
    elif mark.text == _WIDE_HAT and len("".join(base.itertext())) == 1:
        mark.text = "ˆ"
        mark.set("stretchy", "false")
