"""Copies of pictures, videos and notebooks that say nothing private about their author.

Each format keeps what is on a list, and loses the rest. Pixels and sound are never encoded anew.
"""

from pathlib import Path

from scholarfolio.outputs.cleaning import bibtex, notebook, svg
from scholarfolio.outputs.cleaning.edits import CannotClean, Content
from scholarfolio.outputs.cleaning.media import HEAD, media_edits
from scholarfolio.storage.atomic import naming_in_errors

__all__ = ["CannotClean", "write_cleaned"]


def write_cleaned(source: Path, target: Path) -> bool:
    """Write a cleaned copy at ``target``, or return False if ``source`` needs no cleaning."""
    with source.open("rb") as stream:
        content, suffix = Content(stream), source.suffix.lower()
        if svg.is_drawing(head := content[:HEAD], suffix):
            edits = svg.edits(content)
        elif suffix in (".bib", ".bibtex"):
            edits = bibtex.edits(content)
        elif notebook.is_notebook(head, suffix):
            edits = notebook.edits(content, suffix)
        else:
            edits = media_edits(content, suffix)
        if not edits:
            return False
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with naming_in_errors(target), target.open("wb") as copy:
                content.write_edited(edits, copy)
        except BaseException:
            target.unlink(missing_ok=True)
            raise
    return True
