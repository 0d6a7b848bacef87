"""The XML parts of a Word file. Tags and attributes lose their namespaces, so that Word's
transitional and strict formats read alike."""

import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from scholarfolio.cv_import.readers.limits import MAX_CHARACTERS
from scholarfolio.model.problems import UserError

#: Word writes some 20 bytes of markup for each character.
MAX_UNPACKED_BYTES = 20 * MAX_CHARACTERS
#: How an old .doc starts, and also a .docx that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_READ = ("officeDocument", "styles", "numbering", "footnotes", "endnotes", "header", "footer")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, ParseError, LookupError, ValueError),
    *(NotImplementedError, RuntimeError, OSError),
)


class Part(NamedTuple):
    root: Element
    links: dict[str, str]  #: each address outside the file, by its id
    parts: dict[str, "Part"]  #: each part that it names, by its id and by its kind

    def root_of(self, kind: str) -> Element:
        return self.parts[kind].root if kind in self.parts else Element(kind)


def open_document(path: Path) -> Part:
    """Return a Word file's main part, or refuse the file."""
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            if "EncryptedPackage".encode("utf-16-le") in file.read():
                raise UserError(
                    f"{path} is locked; save a copy without the password, and give that"
                )
            raise UserError(f"{path} is in Word's old format; open it, and save it as .docx")
        try:
            with zipfile.ZipFile(file) as archive:
                _check_size(path, archive)
                main = _Archive(archive).related("", Element(""), depth=2).parts["officeDocument"]
        except _DAMAGE:
            raise damaged(path) from None
    if main.root.find("body") is None:
        raise damaged(path)
    return main


def damaged(path: Path) -> UserError:
    return UserError(
        f"{path} is damaged, or is not a Word file; open it in Word, and save it again as .docx"
    )


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    # zipfile unpacks no more than the size that a member declares.
    sizes = (m.file_size for m in archive.infolist() if m.filename.endswith((".xml", ".rels")))
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise UserError(
            f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB of text; "
            "copy the CV alone into a new file, and give that"
        )


class _Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._unread = {name for name in archive.namelist() if name.endswith((".xml", ".rels"))}

    def related(self, name: str, root: Element, depth: int) -> Part:
        """Read the parts that a part names. Each is read once, and a missing one is left out."""
        folder, file = posixpath.split(name)
        part = Part(root, {}, {})
        relations = self._parse(posixpath.join(folder, "_rels", f"{file}.rels"))
        for relation in () if relations is None else relations:
            key, target = relation.get("Id", ""), relation.get("Target", "")
            kind = relation.get("Type", "").rpartition("/")[2]
            if relation.get("TargetMode") == "External":
                part.links[key] = target
            elif depth and kind in _READ:
                inner = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
                if (parsed := self._parse(inner)) is not None:
                    part.parts[key] = part.parts[kind] = self.related(inner, parsed, depth - 1)
        return part

    def _parse(self, name: str) -> Element | None:
        if name not in self._unread:
            return None
        self._unread.remove(name)
        data = self._archive.read(name)
        if b"<!ENTITY" in data.replace(b"\0", b""):
            raise ParseError("Word declares no entities")
        root = fromstring(data)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.attrib:
                element.attrib = {k.rpartition("}")[2]: v for k, v in element.attrib.items()}
        return root
