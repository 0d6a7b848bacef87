"""Text as people's editors save it."""

import re
import unicodedata
from pathlib import Path

from scholarfolio.model.problems import UserError, describe_os_error
from scholarfolio.model.typed_text import without_controls


def read_saved_text(path: Path, *, is_html: bool = False) -> str:
    """Read UTF-8, UTF-16 with its mark, or Windows-1252. A web page may name another encoding."""
    from bs4.dammit import UnicodeDammit  # slow to load

    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(describe_os_error(error, path)) from None
    encodings = ["utf-8"] if is_html else ["utf-8", "windows-1252"]
    text = data and UnicodeDammit(data, is_html=is_html, user_encodings=encodings).unicode_markup
    if text and ("\0" in text or text.startswith(("{\\rtf", "%PDF-"))):
        raise UserError(f"{path} is not plain text; open it, and save it as text in UTF-8")
    text = unicodedata.normalize("NFC", text or "")  # macOS may save an accent apart
    return without_controls(re.sub("\r\n?|\u2028|\u2029", "\n", text))
