"""Formatting every paper's reference in a second process, while the first reads the pages."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scholarfolio.bibliography.library import Library
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.text import Text
from scholarfolio.references.style import citation
from scholarfolio.references.styles import load_style
from scholarfolio.storage.cache import Cache, NoCache
from scholarfolio.storage.second_process import SecondProcess


class CitationJob(NamedTuple):
    root: Path
    style: str  #: the style's name, as it was typed
    labels: Labels
    cache: Cache  #: the cache that holds the library
    library: str  #: the library's stamp


class CitationsAhead:
    def __init__(self, job: CitationJob) -> None:
        self._process = SecondProcess(partial(_citations, job))

    def result(self) -> Mapping[str, Text]:
        """Wait for the process, and return the references by key, or none if it failed."""
        return self._process.result() or {}


def _citations(job: CitationJob) -> dict[str, Text]:
    # Another version of the package would look under another key, and fail here.
    library: Library = job.cache.load(job.cache.key(job.library))
    style = load_style(job.style, job.root, job.labels, NoCache())
    style.prepare(library.papers)
    # Linking changes only a paper's files and counts, which no reference shows.
    return {paper.key: citation(style, paper) for paper in library.papers}
