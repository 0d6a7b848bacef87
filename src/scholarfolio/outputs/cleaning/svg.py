"""Cleaning an SVG drawing of what its editor noted: paths, comments and the editor's own copy."""

import gzip
import re
import zlib
from typing import NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from scholarfolio.outputs.cleaning.edits import CannotClean, Content, Damaged, Edit, without_home
from scholarfolio.outputs.cleaning.media import HEAD, clean_data_addresses

MAX_UNPACKED_BYTES = 200_000_000

_GZIP = b"\x1f\x8b"
_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s+|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+|\w+:)?svg[\s>]", re.DOTALL
)
#: The namespaces that browsers draw: SVG, XLink, XHTML and MathML.
_DRAWN = re.compile(r"$|http://www\.w3\.org/(2000/svg|1999/(xlink|xhtml)|1998/Math/MathML)")
_OF_EDITORS = re.compile(r"inkscape|sodipodi|adobe|microsoft|bohemian|serif|corel|openoffice")
#: In <metadata>, the elements that hold the credits, and the credits.
_AROUND_CREDITS = ("RDF", "Work", "Description")
_CREDITS = ("creator", "rights", "license", "License")
_LOCAL_FILE = re.compile(r"\s*(?:file:|[A-Za-z]:[\\/]|\\\\)")
_CSS_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*'|url\([^)]*\))|/\*.*?\*/""", re.DOTALL)


class _Open(NamedTuple):
    name: str  #: without its prefix
    spaces: dict[str, str]  #: the namespaces, by prefix
    is_kept: bool = True
    in_metadata: bool = False
    in_credit: bool = False


def is_drawing(head: bytes, suffix: str) -> bool:
    if suffix in (".svg", ".svgz") and re.match(rb"\x1f\x8b|.{0,3}\s*<", head, re.DOTALL):
        return True
    if head.startswith(_GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD)
        except zlib.error:
            return False
    return suffix not in (".html", ".htm", ".md") and bool(_START.match(head))


def edits(content: Content) -> list[Edit]:
    cleaned = clean_svg(source := content[:])
    return [] if cleaned == source else [Edit(0, content.size, cleaned)]


def clean_svg(source: bytes) -> bytes:
    """Clean a drawing, which may be compressed. One with nothing to lose keeps its bytes."""
    try:
        if not source.startswith(_GZIP):
            return _Cleaner(has_script=b"<script" in source).clean(source)
        unpacker = zlib.decompressobj(wbits=31)
        plain = unpacker.decompress(source, MAX_UNPACKED_BYTES)
        if unpacker.unconsumed_tail:
            raise CannotClean(
                f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; save it as PNG"
            )
        return gzip.compress(clean_svg(plain), mtime=0)  # the old header named a file
    except (expat.ExpatError, zlib.error, ValueError, LookupError, RecursionError):
        raise Damaged from None


def clean_if_drawing(source: bytes) -> bytes:
    return clean_svg(source) if is_drawing(source[:HEAD], "") else source


class _Cleaner:
    """A parser that writes a drawing anew, without what is private."""

    def __init__(self, has_script: bool) -> None:
        self._has_script = has_script
        self._open = [_Open("", {})]
        self._written: list[str] = []
        self._text: list[str] = []
        self._is_changed = False

    def clean(self, source: bytes) -> bytes:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.ProcessingInstructionHandler = self._instruct
        parser.CommentHandler = parser.EntityDeclHandler = self._drop
        parser.Parse(source, True)
        return "".join(self._written).encode() if self._is_changed else source

    def _drop(self, *_: object) -> None:
        self._is_changed = True

    def _instruct(self, target: str, text: str) -> None:
        if target == "xml-stylesheet" and without_home(text) == text:
            self._written.append(f"<?{target} {text}?>")
        else:
            self._drop()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._write_text()
        parent = self._open[-1]
        declared = {key[6:]: value for key, value in attributes.items() if key[:5] == "xmlns"}
        spaces = parent.spaces | declared if declared else parent.spaces
        prefix, _, name = tag.rpartition(":")
        in_credit = parent.in_credit or (parent.in_metadata and name in _CREDITS)
        if parent.in_metadata:
            is_kept = in_credit or name in _AROUND_CREDITS
        else:
            is_kept = self._is_used(spaces.get(prefix, ""))
        in_metadata = parent.in_metadata or name == "metadata"
        self._open.append(
            element := _Open(name, spaces, parent.is_kept and is_kept, in_metadata, in_credit)
        )
        if not element.is_kept:
            self._drop()
            return
        kept = {
            key: _cleaned_value(key, value)
            for key, value in attributes.items()
            if self._keeps_attribute(element, key, value)
        }
        if kept != attributes:
            self._drop()
        self._written.append(f"<{tag}{''.join(f' {k}={quoteattr(v)}' for k, v in kept.items())}>")

    def _end(self, tag: str) -> None:
        self._write_text()
        if self._open.pop().is_kept:
            self._written.append(f"</{tag}>")

    def _write_text(self) -> None:
        element, text = self._open[-1], "".join(self._text)
        self._text.clear()
        new = text
        if not element.is_kept or (element.in_metadata and not element.in_credit and text.strip()):
            new = ""
        elif element.name == "style":
            new = _CSS_COMMENT.sub(lambda found: found[1] or "", _cleaned_value("style", text))
        elif element.name in ("title", "desc"):
            new = without_home(text)
        if new != text:
            self._drop()
        self._written.append(escape(new))

    def _keeps_attribute(self, element: _Open, key: str, value: str) -> bool:
        prefix, _, name = key.rpartition(":")
        if key.startswith("xmlns"):
            return True
        if element.in_metadata:
            return element.in_credit or key == "id"
        if name in ("href", "src", "base") and not value.startswith("data:"):
            return not _LOCAL_FILE.match(value) and without_home(value) == value
        if element.name == "svg" and key == "content":  # draw.io's copy, with its hidden layers
            return False
        return not prefix or self._is_used(element.spaces.get(prefix, ""))

    def _is_used(self, namespace: str) -> bool:
        """Tell whether a browser, or the drawing's own script, may read this namespace."""
        if self._has_script and not _OF_EDITORS.search(namespace):
            return True
        return bool(_DRAWN.match(namespace))


def _cleaned_value(key: str, value: str) -> str:
    if ";base64," in value:
        return clean_data_addresses(value, clean_if_drawing)
    return value if key == "d" else without_home(value)
