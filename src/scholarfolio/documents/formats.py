"""The formats that a Document is written in, besides PDF, which has a queue of its own."""

from importlib import import_module

from scholarfolio.documents.model import Document

#: By the ending of the file, the module whose ``write`` turns a Document into bytes.
FORMATS = {".docx": "word.writer", ".md": "markdown", ".html": "html"}


def write_document(document: Document, ending: str) -> bytes:
    """Write a document with its format's module, which is loaded late: most builds need none."""
    return bytes(import_module(f"scholarfolio.documents.{FORMATS[ending]}").write(document))
