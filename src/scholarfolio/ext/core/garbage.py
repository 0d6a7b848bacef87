"""Running Python's garbage collector less often, since nearly all that a build makes lasts it."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_calls = count(1)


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


def pass_over_loaded() -> None:
    """Move the modules and the library into the oldest generation, without looking at them."""
    if not gc.get_freeze_count():  # which is for the program that runs us to undo
        gc.freeze()
        gc.unfreeze()


def collect_finished() -> None:
    """Free the cycles that finished pages and documents leave.

    They have few objects and long texts, so Python would not notice them.
    """
    gc.collect(1)  # which passes over all that an earlier call found in use


def collect_now_and_then() -> None:
    """Collect at every tenth page or document."""
    if next(_calls) % 10 == 0:
        collect_finished()
