"""Many PDFs, each compiled only if something that it was made from has changed."""

import datetime
import os
import pickle
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from scholarfolio.documents.pdf import stage
from scholarfolio.documents.pdf.job import Job, Result
from scholarfolio.storage.cache import Cache, digest

if TYPE_CHECKING:
    from scholarfolio.documents.pdf.compiler import Compiler, Typefaces

Owner = TypeVar("Owner")

#: Typst releases the GIL. More threads than this would wait for the one that gathers the data.
_THREADS = min(4, os.cpu_count() or 1)
#: Inputs other than files. No path from a site's root starts with a slash.
_FONTS, _CLOCK = "/fonts", "/clock"


class PdfQueue:
    def __init__(self, root: Path, today: datetime.date, cache: Cache) -> None:
        self._root, self._today, self._cache = root, today, cache
        self._library = digest(*(f.read_bytes() for f in sorted(stage.LIBRARY.glob("*.typ"))))
        self._stamps: dict[str, str] = {_CLOCK: today.isoformat()}
        self._cleanup = ExitStack()

    def run(self, jobs: Iterable[tuple[Owner, Job]]) -> Iterator[tuple[Owner, Result]]:
        """Each job's result. Only a few jobs are taken at a time, to keep memory bounded."""
        running: deque[tuple[Owner, Future[Result]]] = deque()
        with self._cleanup, ThreadPoolExecutor(_THREADS) as pool:
            for owner, job in jobs:
                key = self._cache.key(
                    "cv", self._library, job.template, repr(job.location), job.data
                )
                if result := self._recall(key):
                    yield owner, result
                    continue
                running.append((owner, pool.submit(self._make, self._compiler, job, key)))
                if len(running) > 2 * _THREADS:
                    first, future = running.popleft()
                    yield first, future.result()
            yield from ((owner, future.result()) for owner, future in running)

    def _recall(self, key: str) -> Result | None:
        if (stored := self._cache.get(key)) is None:
            return None
        result: Result
        inputs, result = pickle.loads(stored)
        return result if all(self._stamp(name) == then for name, then in inputs.items()) else None

    def _make(self, compiler: "Compiler", job: Job, key: str) -> Result:
        result = compiler.run(job)
        others = {_FONTS: result.installed_fonts, _CLOCK: compiler.stage.reads_clock}
        inputs = compiler.stage.asked | {name: self._stamp(name) for name in others if others[name]}
        self._cache.put(key, pickle.dumps((inputs, result)))
        return result

    def _stamp(self, name: str) -> str:
        if name == _FONTS:
            return self._typefaces.stamp
        if name not in self._stamps:
            self._stamps[name] = stage.stamp(stage.read(self._root, name))
        return self._stamps[name]

    @cached_property
    def _typefaces(self) -> "Typefaces":
        from scholarfolio.documents.pdf.compiler import Typefaces

        return Typefaces()

    @cached_property
    def _compiler(self) -> "Compiler":
        from scholarfolio.documents.pdf.compiler import Compiler

        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="scholarfolio-"))
        workplace = stage.Stage(self._root, Path(folder))
        return Compiler(workplace, self._typefaces, self._today)
