"""Running Python's garbage collector less often, since nearly all that a build makes lasts it."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_seldom() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 100)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # or Python would take the whole site apart before it exits
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
