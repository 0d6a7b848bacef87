"""Cleaning a .bib file that is only offered for download, as a reference manager exports one."""

import re

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.limits import MAX_FILE_BYTES, Budget
from scholarfolio.bibliography.syntax.comments import may_hide_fields
from scholarfolio.bibliography.syntax.entries import BibFile
from scholarfolio.outputs.cleaning.edits import OR_ZIP, CannotClean, Content, Edit

_PRIVATE_FIELD = re.compile(
    r"(?i)[\s,](?:file|annote|annotation|comments?|review|local-url|bdsk-file-\d+|hidden)\s*="
)


def edits(content: Content) -> list[Edit]:
    """Rewrite a .bib file with only its public fields, if it holds anything private."""
    text = content[:].decode("utf-8-sig", "replace")
    is_readable = content.size <= MAX_FILE_BYTES
    is_private = _PRIVATE_FIELD.search(text) or may_hide_fields(text)
    if not (is_private or (is_readable and BibFile(text, "offered.bib", {}, Budget()).put_aside)):
        return []
    if is_readable and "\ufffd" not in text:
        library = parse_library({"offered.bib": text})
        if all(problem.kind == "note" for problem in library.problems):
            return [Edit(0, content.size, bibtex_file(library.papers).encode())]
    raise CannotClean(
        "it has private fields or comments, and faults that keep them from being removed; "
        f"remove them yourself, {OR_ZIP}"
    )
