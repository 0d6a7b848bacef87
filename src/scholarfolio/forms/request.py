"""What each form is given, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.forms.answers import Answers
from scholarfolio.forms.issue import Issue
from scholarfolio.sources.http import GetHttp


@dataclass(frozen=True)
class Request:
    root: Path
    issue: Issue
    answers: Answers
    http: GetHttp
    notify: Callable[[str], None]  #: it is given a line for each step that takes time

    def read_catalog(self) -> Catalog:
        from scholarfolio.ext.commands.runner import read_catalog  # some forms do without Sphinx

        return read_catalog(self.root)


@dataclass
class Change:
    """The files to save, by their path in the site, and plain sentences on what they will say."""

    title: str = ""
    sentences: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    def include(self, files: Iterable[TextFile]) -> None:
        self.files |= {file.name: file.text.encode() for file in files if file.text != file.saved}


def already_there(title: str, file: str) -> str:
    """Say that a form changes no paper or entry that the site has."""
    if is_private(file):
        return f'The site keeps "{title}" private. Only its owner can publish that.'
    return f'The site already has "{title}". No answer changes that; to correct it, edit {file}.'
