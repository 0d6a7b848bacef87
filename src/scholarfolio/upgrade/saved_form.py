"""A file's text, apart from the line ends and the byte order mark that an editor or git gave it."""

from codecs import BOM_UTF8


def text_of(data: bytes) -> str:
    """Decode a file so that ``saved_like`` gives back its bytes, even those that are not UTF-8."""
    text = data.removeprefix(BOM_UTF8).decode(errors="surrogateescape").replace("\r\n", "\n")
    return text if text.endswith("\n") or not text else text + "\n"


def saved_like(before: bytes, text: str) -> bytes:
    """Encode text with the mark and the usual line end of the file that the text replaces."""
    if text == text_of(before):
        return before
    if 2 * before.count(b"\r\n") > before.count(b"\n"):
        text = text.replace("\n", "\r\n")
    return BOM_UTF8 * before.startswith(BOM_UTF8) + text.encode(errors="surrogateescape")
