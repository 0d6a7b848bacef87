"""Calling a function in a second process, while the first goes on.

Run as a module, it is that process. Both sides use files, which no busy thread has to feed.
"""

import gc
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class SecondProcess(Generic[_Result]):
    def __init__(self, call: Callable[[], _Result]) -> None:
        self._result: _Result | None = None
        self._thread = threading.Thread(target=self._run, args=[pickle.dumps(call)], daemon=True)
        self._thread.start()

    def result(self) -> _Result | None:
        """Wait for the process. If it failed for any reason, the caller does the work itself."""
        self._thread.join()
        return self._result

    def _run(self, call: bytes) -> None:
        command = [sys.executable, "-P", "-m", __name__]  # -P: no module from the site's folder
        try:
            with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as made:
                given.write(call)
                given.seek(0)
                subprocess.run(
                    command, stdin=given, stdout=made, stderr=subprocess.DEVNULL, check=True
                )
                made.seek(0)
                self._result = pickle.loads(made.read())
        except (OSError, subprocess.CalledProcessError, pickle.UnpicklingError):
            return


if __name__ == "__main__":
    gc.disable()
    sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer)()))
    gc.freeze()  # or Python would take every object apart before it exits
