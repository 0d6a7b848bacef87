"""Builds in processes of their own, so that nothing in a site can bring the preview down."""

import contextlib
import multiprocessing
import signal
import traceback
from collections.abc import Sequence, Set
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from scholarfolio.model.problems import UserError


class Findings(NamedTuple):
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


class Build:
    """Started before it is needed, so that its imports are done when a file is saved.

    It answers twice: once the changed and the open pages are written, and once all else is.
    """

    def __init__(self, root: Path, out: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, root, out), daemon=True)
        self._process.start()
        theirs.close()

    def start(self, first: Set[str] | None) -> None:
        """With None, there is no quick pass and so just one answer."""
        with contextlib.suppress(OSError):  # if it has died, `answer` says so
            self._pipe.send(first)

    def has_answer(self, timeout: float) -> bool:
        return self._pipe.poll(timeout)

    def answer(self) -> Findings:
        try:
            return Findings(*self._pipe.recv())
        except (EOFError, OSError):
            return Findings(["The build stopped unexpectedly; save a file to try again."])

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(5)
        self._process.kill()
        self._pipe.close()


def _work(pipe: Connection, root: Path, out: Path) -> None:
    # Unwinding, rather than dying at once, also stops the search indexer.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        from scholarfolio.ext.runner import warm_up

        warm_up()
        first = pipe.recv()
        if first is not None:
            pipe.send(_build(root, out, first))
        pipe.send(_build(root, out, None))


def _build(root: Path, out: Path, only: Set[str] | None) -> Findings:
    from scholarfolio.ext.runner import run_build

    try:
        build = run_build(root, out, out.parent / "doctrees", only=only)
    except UserError as error:
        return Findings(str(error).splitlines())
    except Exception as error:
        traceback.print_exc()
        return Findings([f"The build failed: {error}"])
    return Findings([str(each) for each in build.problems], [str(each) for each in build.notes])
