"""The starter's templates, and the names that are filled into them."""

import json
import re
from functools import cache
from importlib import resources
from string import Template

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.problems import UserError

#: The documents that come with the package: Markdown pages, to export or to copy and edit.
DOCUMENTS = ("short-cv", "report", "publications")
#: The templates that have hints, on lines that start with "%", one sentence to a line.
_WITH_HINTS = ("profile", "sections", "cv", "lab", "post", "project", "private")
_SAMPLE_VALUE = re.compile(r":(?:::\{\w+\}|at:) (.+)")


def packaged_file(name: str) -> bytes:
    return (resources.files(__package__) / "files" / name).read_bytes()


def verbatim(template: str) -> bytes:
    """Read a template as it is."""
    # The suffix keeps Sphinx, git and the linters from taking these for this repository's own.
    return packaged_file(f"{template}.in")


def fill(template: str, /, **values: str) -> bytes:
    return Template(verbatim(template).decode()).substitute(values).encode()


def document_page(name: str, labels: Labels, year: int) -> str:
    """Write one of DOCUMENTS, with headings in the labels' language. A report is for ``year``."""
    text = re.sub(r"\$\[(.+)\]", lambda label: labels(label[1]), verbatim(f"{name}.md").decode())
    return text.replace("$year", str(year))


def hint_in(paragraph: str) -> str:
    """Return the first of the templates' hints with which a sentence or a line ends, or "".

    Punctuation and line breaks do not count, but capitals do.
    """
    ends = tuple(hints := _hints()[0])
    sentences = re.split(r"(?<=[.!?])\s", " ".join(paragraph.split()))
    for words in (*sentences, *paragraph.split("\n")):
        if (letters := _letters(words)).endswith(ends):
            return next(hints[end] for end in ends if letters.endswith(end))
    return ""


def is_sample_value(value: str) -> bool:
    """Tell whether an entry's title or place is still that of a template's sample."""
    return value in _hints()[1]


@cache
def _hints() -> tuple[dict[str, str], set[str]]:
    """Return each sentence of the hints by its letters, and the samples' values."""
    texts = (verbatim(f"{name}.md").decode() for name in _WITH_HINTS)
    lines = [line for text in texts for line in re.findall(r"(?m)^% (.+)", text)]
    values = {found[1] for line in lines if (found := _SAMPLE_VALUE.fullmatch(line))}
    return {_letters(line): line for line in lines if not line.startswith(":")}, values


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)


def tidy_title(typed: str) -> str:
    """Put a name or title on one line, and refuse one that is empty or is not text."""
    title = " ".join(typed.split())
    if not title:
        raise UserError('the name is empty; give one in quotes, such as "Ada Okafor"')
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", title):
        raise UserError(f"the name {title!a} has a character that is not text; type it again")
    return title


def as_code(value: object) -> str:
    """Write text, or lists and mappings of text, as Python. TOML reads such a string alike."""
    return json.dumps(value, ensure_ascii=False)
