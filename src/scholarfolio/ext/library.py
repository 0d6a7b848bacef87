"""The site's parsed .bib files: from the cache, or parsed while Sphinx reads the pages."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx

from scholarfolio.bibliography.library import Library, read_library
from scholarfolio.bibliography.limits import MAX_FILE_BYTES
from scholarfolio.ext.domain import domain_of
from scholarfolio.outputs.cache import Cache, digest

#: Below this many bytes, parsing takes less time than starting a process.
_WORTH_A_PROCESS = 500_000
_PARSE = (
    "import pathlib, pickle, sys; from scholarfolio.bibliography.library import read_library; "
    "pickle.dump(read_library(pathlib.Path(sys.argv[1]), sys.argv[2:]), sys.stdout.buffer)"
)


def bib_files(app: Sphinx) -> dict[str, Path]:
    """Every .bib file, by its path from the site's root."""
    paths = (Path(app.confdir, file) for file in app.config.bibtex_bibfiles)
    return {Path(os.path.relpath(path, app.srcdir)).as_posix(): path.resolve() for path in paths}


def _open_library(app: Sphinx) -> None:
    domain, files = domain_of(app.env), bib_files(app)
    contents = [_head(path) for path in files.values()]
    domain.cache = Cache(Path(app.doctreedir) / "scholarfolio")
    domain.library_stamp = digest(*files, *contents)
    is_cached = domain.cache.get(domain.cache.key(domain.library_stamp)) is not None
    # Under -j, the processes that read pages would each wait for the one answer.
    apart = not is_cached and sum(map(len, contents)) > _WORTH_A_PROCESS and app.parallel <= 1
    parse = _parser(Path(app.srcdir), list(files), apart=apart)

    @cache
    def library() -> Library:
        loaded: Library = pickle.loads(domain.cache.fetch(parse, domain.library_stamp))
        return loaded

    domain.library = library


def _parser(root: Path, files: list[str], *, apart: bool) -> Callable[[], bytes]:
    command = [sys.executable, "-P", "-c", _PARSE, str(root), *files]
    process = subprocess.Popen(command, stdout=subprocess.PIPE) if apart else None

    def result() -> bytes:
        if process:
            output, _ = process.communicate()
            if process.returncode == 0:
                return output
        return pickle.dumps(read_library(root, files))

    return result


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return b"+" + file.read(MAX_FILE_BYTES + 1)
    except OSError:
        return b""


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _open_library, priority=300)
