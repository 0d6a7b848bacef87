"""Threads for work that releases the GIL, as Typst and Pillow do, while the build goes on."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any

from scholarfolio.storage.cache import Value

#: One core is left for the thread that reads and writes the pages.
_THREADS = max(1, min(4, (os.cpu_count() or 1) - 1))


class SpareCores:
    """A pool of threads that drops the jobs that have not started when it is closed.

    An executor would finish all of its jobs before Ctrl-C could end the program. And
    multiprocessing's pool needs semaphores, which some hosts lack and a killed build leaks.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._is_closed = False
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(_THREADS)]
        for thread in self._threads:
            thread.start()

    def start(self, work: Callable[[], Value]) -> Callable[[], Value]:
        future: Future[Value] = Future()
        self._jobs.put((work, future))
        return future.result

    def close(self) -> None:
        self._is_closed = True
        self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._is_closed:
            work, future = job
            try:
                future.set_result(work())
            except BaseException as error:  # as a panic in Typst is
                future.set_exception(error)
        self._jobs.put(None)  # which ends the next thread
