"""Cleaning a .bib file that is only offered for download, as a reference manager exports one."""

import re

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.limits import MAX_FILE_BYTES, Budget
from scholarfolio.bibliography.syntax.entries import BibFile
from scholarfolio.outputs.cleaning.edits import OR_ZIP, CannotClean, Content, Edit

#: A private field, or an entry or field that is commented out.
_PRIVATE = re.compile(
    r"[\s,](?:file|annote|annotation|comments?|review|local-url|bdsk-file-\d+|hidden)\s*="
    r"|^\s*(?:%|#|//).*(?:@\w+\s*\{|\w\s*=\s*[{\"])|@comment\s*\{\s*@|<!--|\\iffalse",
    re.IGNORECASE | re.MULTILINE,
)


def edits(content: Content) -> list[Edit]:
    """A file with nothing private in it keeps its bytes."""
    text = content[:].decode("utf-8-sig", "replace")
    if not (_PRIVATE.search(text) or _has_entries_put_aside(content, text)):
        return []
    if content.size <= MAX_FILE_BYTES and "\ufffd" not in text:
        library = parse_library({"offered.bib": text})
        if all(problem.kind == "note" for problem in library.problems):
            return [Edit(0, content.size, bibtex_file(library.papers).encode())]
    raise CannotClean(
        "it has private fields or comments, and faults that keep them from being removed; "
        f"remove them yourself, {OR_ZIP}"
    )


def _has_entries_put_aside(content: Content, text: str) -> bool:
    """Ask the parser of refs.bib, which knows every mark for a comment."""
    is_readable = content.size <= MAX_FILE_BYTES
    return is_readable and bool(BibFile(text, "offered.bib", {}, Budget()).put_aside)
