"""Running Python's garbage collector less often, since nearly all that a build makes lasts it."""

import atexit
import gc


def collect_seldom() -> None:
    gc.set_threshold(200_000, 100)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # or Python would take the whole site apart before it exits
