"""Removing the comments from a notebook's Markdown cell."""

import re

from scholarfolio.content.reading.hiding.sources import has_hidden_passage, without_remarks
from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.model.html_syntax import hides
from scholarfolio.outputs.cleaning.edits import CannotClean

_FRONT_MATTER = re.compile(r"\s*---\n(?=(?:#.*\n)*[\w-]+ ?:)(?s:.*?)\n---")
_YAML_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(?:^|[ \t]+)#.*""", re.MULTILINE)


def without_comments(source: str, cell_number: int) -> str:
    """Remove comments. Other hidden text, whose end may be in doubt, raises CannotClean."""
    text = re.sub(r"\r\n?", "\n", source)
    if cell_number == 1 and (matter := _FRONT_MATTER.match(text)):
        text = _YAML_COMMENT.sub(lambda found: found[1] or "", matter[0]) + text[matter.end() :]
    if has_hidden_passage(text) or any(hides(tag.attributes) for tag in opening_tags(text)):
        raise CannotClean(
            f"its cell {cell_number} has hidden text; "
            'tag that cell "remove-cell", or offer a copy without the text'
        )
    return without_remarks(text)
