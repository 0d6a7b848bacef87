"""Formatting every paper's reference in a second process, while the first reads the pages.

Run as a module, it is that process. If it fails for any reason, the first does the work itself.
"""

import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from scholarfolio.bibliography.library import Library
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.text import Text
from scholarfolio.references.style import citation
from scholarfolio.references.styles import load_style
from scholarfolio.storage.cache import Cache, NoCache


class CitationJob(NamedTuple):
    root: Path
    style: str  #: the style's name, as it was typed
    labels: Labels
    cache: Cache  #: the cache that holds the library
    library: str  #: the library's stamp


class CitationsAhead:
    def __init__(self, job: CitationJob) -> None:
        self._made: Mapping[str, Text] = {}
        self._thread = threading.Thread(target=self._run, args=[pickle.dumps(job)], daemon=True)
        self._thread.start()

    def result(self) -> Mapping[str, Text]:
        """Wait for the process, and return the references by key, or none if it failed."""
        self._thread.join()
        return self._made

    def _run(self, job: bytes) -> None:
        command = [sys.executable, "-P", "-m", __name__]  # -P: no module from the site's folder
        try:
            done = subprocess.run(command, input=job, capture_output=True, check=True)
            self._made = pickle.loads(done.stdout)
        except (OSError, subprocess.CalledProcessError, pickle.UnpicklingError):
            return


def _citations(job: CitationJob) -> dict[str, Text]:
    # Another version of the package would look under another key, and fail here.
    library: Library = job.cache.load(job.cache.key(job.library))
    style = load_style(job.style, job.root, job.labels, NoCache())
    style.prepare(library.papers)
    # Linking changes only a paper's files and counts, which no reference shows.
    return {paper.key: citation(style, paper) for paper in library.papers}


if __name__ == "__main__":
    gc.disable()
    sys.stdout.buffer.write(pickle.dumps(_citations(pickle.load(sys.stdin.buffer))))
