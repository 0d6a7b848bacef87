"""Typst's work, done in the background, and only if something that it is made from has changed."""

import datetime
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property, partial

from scholarfolio.documents.pdf import stage
from scholarfolio.documents.pdf.card import Card, draw_card
from scholarfolio.documents.pdf.compiler import Compiler, Result, Typefaces
from scholarfolio.documents.pdf.job import Job
from scholarfolio.outputs.gate import Gate
from scholarfolio.storage.cache import Cache
from scholarfolio.storage.scratch import scratch_folder
from scholarfolio.storage.spare_cores import SpareCores

#: Inputs other than files. No path from a site's root starts with a slash.
_FONTS, _CLOCK = "/fonts", "/clock"


class TypstQueue:
    """A queue whose ``pdf`` and ``card`` return at once, with a function that awaits the result."""

    def __init__(self, gate: Gate, today: datetime.date, cache: Cache) -> None:
        self._gate, self._today, self._cache = gate, today, cache
        self._stamps: dict[str, str] = {_CLOCK: today.isoformat()}
        self.typefaces, self._cleanup = Typefaces(), ExitStack()

    def pdf(self, job: Job) -> Callable[[], Result]:
        place = repr(job.document.location)
        key = self._cache.key("cv", job.template, place, job.data, job.design(), job.font)
        inputs, result = self._cache.load(key) or ({}, None)
        if result and all(self._stamp(name) == then for name, then in inputs.items()):
            return lambda: result
        work = partial(self._make, self._compiler, job, key)  # its folder outlasts the threads
        return self._threads.start(work)

    def card(self, card: Card) -> Callable[[], bytes]:
        draw = partial(draw_card, card, self.typefaces, self._cache)
        wait = self._threads.start(lambda: len(draw()))  # it waits in the cache, and not in memory

        def drawn() -> bytes:
            wait()
            return draw()

        return drawn

    def close(self) -> None:
        """Drop the work that has not started, and wait for the rest."""
        self._cleanup.close()

    def _make(self, compiler: Compiler, job: Job, key: str) -> Result:
        result = compiler.run(job)
        others = {_FONTS: result.installed_fonts, _CLOCK: compiler.stage.reads_clock}
        inputs = compiler.stage.asked | {name: self._stamp(name) for name in others if others[name]}
        self._cache.store(key, (inputs, result))
        return result

    def _stamp(self, name: str) -> str:
        if name == _FONTS:
            return self.typefaces.stamp
        if name not in self._stamps:
            self._stamps[name] = stage.stamp(stage.read(self._gate, name))
        return self._stamps[name]

    @cached_property
    def _compiler(self) -> Compiler:
        folder = self._cleanup.enter_context(scratch_folder())
        return Compiler(stage.Stage(self._gate, folder), self.typefaces, self._today)

    @cached_property
    def _threads(self) -> SpareCores:
        return self._cleanup.enter_context(closing(SpareCores()))
