"""Keeping the cache out of the output, since it holds what pages and .bib files hide."""

import atexit
import contextlib
import os
import shutil
from pathlib import Path

import platformdirs
from sphinx.application import Sphinx

from scholarfolio.storage.atomic import write_atomically
from scholarfolio.storage.cache import digest
from scholarfolio.storage.scratch import scratch_folder

#: In each cache, the path of the output that it serves.
_OUTPUT = "output.txt"


def move_out_of_output(app: Sphinx) -> None:
    """Move the cache out of the output, where sphinx-build puts it unless ``-d`` is given."""
    asked, out = Path(app.doctreedir), Path(app.outdir)
    if not asked.is_relative_to(out):
        asked.mkdir(parents=True, exist_ok=True)  # here, where a failure is explained
        return
    caches = platformdirs.user_cache_path("scholarfolio", appauthor=False) / "builds"
    folder = caches / digest(str(app.srcdir), str(out))[:16]
    _delete_orphans(caches)
    if not any(out.iterdir()):  # deleting the output is how people ask for a fresh start
        shutil.rmtree(folder, ignore_errors=True)
    try:
        write_atomically(folder / _OUTPUT, os.fsencode(out), durable=False)
    except OSError:  # no home folder, as in some containers
        folder = (until_exit := contextlib.ExitStack()).enter_context(scratch_folder())
        atexit.register(until_exit.close)
    app.doctreedir = folder


def _delete_orphans(caches: Path) -> None:
    with contextlib.suppress(OSError):
        for record in caches.glob(f"*/{_OUTPUT}"):
            if not Path(os.fsdecode(record.read_bytes())).exists():
                shutil.rmtree(record.parent, ignore_errors=True)
