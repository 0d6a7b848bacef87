"""Finding marked words in every file of a build, compressed ones and PDFs included."""

import io
import re
import zipfile
import zlib
from functools import cache

from pypdf import PdfReader


@cache
def _text_of_pdf(data):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def text_in(file):
    data = file.read_bytes()
    if data.startswith(b"# Sphinx inventory"):
        data = zlib.decompress(data.split(b"\n", 4)[4])
    elif data.startswith(b"PK"):
        with zipfile.ZipFile(file) as archive:
            data = b" ".join(map(archive.read, archive.namelist()))
    elif data.startswith(b"%PDF"):
        data += _text_of_pdf(data).encode()
    return data.decode(errors="replace").lower()


def marked(out, mark):
    """For each file that has any, the marked words in its name and its content."""
    files = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    found = {n: set(re.findall(rf"{mark}[a-z\d]*", f"{n} {text_in(f)}")) for n, f in files.items()}
    return {name: words for name, words in found.items() if words}
