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


class Order(NamedTuple):
    root: Path
    style: str  #: as it was typed
    labels: Labels
    cache: Cache  #: which holds the library
    library: str  #: its stamp


class CitationsAhead:
    def __init__(self, order: Order) -> None:
        self._made: Mapping[str, Text] = {}
        self._thread = threading.Thread(target=self._run, args=[pickle.dumps(order)], daemon=True)
        self._thread.start()

    def result(self) -> Mapping[str, Text]:
        """Wait for the process, and return the references by key, or none if it failed."""
        self._thread.join()
        return self._made

    def _run(self, order: bytes) -> None:
        command = [sys.executable, "-P", "-m", __name__]  # -P: no module from the site's folder
        try:
            done = subprocess.run(command, input=order, capture_output=True, check=True)
            self._made = pickle.loads(done.stdout)
        except (OSError, subprocess.CalledProcessError, pickle.UnpicklingError):
            return


def _citations(order: Order) -> dict[str, Text]:
    # Another version of the package would look under another key, and fail here.
    library: Library = order.cache.load(order.cache.key(order.library))
    style = load_style(order.style, order.root, order.labels, NoCache())
    style.prepare(library.papers)
    # Linking changes only a paper's files and counts, which no reference shows.
    return {paper.key: citation(style, paper) for paper in library.papers}


if __name__ == "__main__":
    gc.disable()
    sys.stdout.buffer.write(pickle.dumps(_citations(pickle.load(sys.stdin.buffer))))
