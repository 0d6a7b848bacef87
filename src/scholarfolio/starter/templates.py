"""The starter's templates, and the names that are filled into them."""

import json
import re
from importlib import resources
from string import Template

from scholarfolio.model.problems import UserError


def verbatim(template: str) -> bytes:
    # The suffix keeps Sphinx, git and the linters from taking these for this repository's own.
    return (resources.files(__package__) / "files" / f"{template}.in").read_bytes()


def fill(template: str, /, **values: str) -> bytes:
    return Template(verbatim(template).decode()).substitute(values).encode()


def tidy_title(typed: str) -> str:
    title = " ".join(typed.split())
    if not title:
        raise UserError('the name is empty; give one in quotes, such as "Ada Okafor"')
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", title):
        raise UserError(f"the name {title!a} has a character that is not text; type it again")
    return title


def as_string(text: str) -> str:
    """A string literal that Python and TOML read alike."""
    return json.dumps(text, ensure_ascii=False)
