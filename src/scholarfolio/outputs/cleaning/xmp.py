"""Cutting XMP down to a picture's credits, its orientation and a panorama's projection."""

from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PANORAMA = (
    "ProjectionType UsePanoramaViewer FullPanoWidthPixels FullPanoHeightPixels "
    "CroppedAreaTopPixels CroppedAreaLeftPixels CroppedAreaImageWidthPixels "
    "CroppedAreaImageHeightPixels"
)
#: For each prefix, its namespace and the properties that stay.
_KEPT = {
    "dc": ("http://purl.org/dc/elements/1.1/", "creator rights"),
    "xmpRights": ("http://ns.adobe.com/xap/1.0/rights/", "Marked UsageTerms WebStatement"),
    "cc": ("http://creativecommons.org/ns#", "license attributionName attributionURL"),
    "photoshop": ("http://ns.adobe.com/photoshop/1.0/", "Credit"),
    "tiff": ("http://ns.adobe.com/tiff/1.0/", "Orientation"),
    "GPano": ("http://ns.google.com/photos/1.0/panorama/", _PANORAMA),
}
_NAMES = {
    f"{{{space}}}{name}": (prefix, name)
    for prefix, (space, names) in _KEPT.items()
    for name in names.split()
}


def clean_xmp(packet: bytes) -> bytes:
    """Write a packet with only the kept properties. It is empty if there are none."""
    try:
        root = ElementTree.fromstring(packet.strip(b"\0 \r\n"))
    except (ElementTree.ParseError, ValueError, LookupError):
        return b""
    found: dict[tuple[str, str], str] = {}
    for rdf in root.iter(f"{{{_RDF}}}RDF"):
        for about in rdf:
            found |= {_NAMES[key]: escape(text) for key, text in about.items() if key in _NAMES}
            found |= {_NAMES[each.tag]: _value(each) for each in about if each.tag in _NAMES}
    if not found:
        return b""
    spaces = "".join(f' xmlns:{p}="{_KEPT[p][0]}"' for p in sorted({p for p, _ in found}))
    body = "".join(f"<{p}:{name}>{value}</{p}:{name}>" for (p, name), value in found.items())
    return (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{_RDF}">'
        f"<rdf:Description{spaces}>{body}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def _value(element: ElementTree.Element) -> str:
    """Write a property's text, or its list of texts."""
    for kind in ("Seq", "Bag", "Alt"):
        if (items := element.find(f"{{{_RDF}}}{kind}")) is not None:
            return f"<rdf:{kind}>{''.join(map(_item, items))}</rdf:{kind}>"
    return escape(element.get(f"{{{_RDF}}}resource") or element.text or "")


def _item(item: ElementTree.Element) -> str:
    language = f" xml:lang={quoteattr(item.attrib[_LANGUAGE])}" if _LANGUAGE in item.attrib else ""
    return f"<rdf:li{language}>{escape(item.text or '')}</rdf:li>"
