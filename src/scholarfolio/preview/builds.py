"""Builds in processes of their own, so that nothing in a site can bring the preview down."""

import contextlib
import io
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.model.problems import UserError

if TYPE_CHECKING:
    from scholarfolio.ext.commands.runner import BuildResult


class Findings(NamedTuple):
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


class _Save(NamedTuple):
    first: Set[str] | None
    changed: Sequence[str]


class Build:
    """A build's process, started early so that its imports are done when a file is saved.

    The process answers twice: once the changed and open pages are written, and once all is.
    """

    def __init__(self, root: Path, out: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, root, out), daemon=True)
        with ThreadPoolExecutor(initializer=_block_ctrl_c) as thread:  # which nothing interrupts
            thread.submit(self._process.start).result()
        theirs.close()

    def load(self) -> None:
        """Have the process load the site too. No other build may be running."""
        self._send(None)

    def start(self, first: Set[str] | None, changed: Iterable[str] = ()) -> None:
        """Start the build with the open pages, ``first``. With None there is no quick pass."""
        self._send(_Save(first, list(changed)))

    def _send(self, message: _Save | None) -> None:
        with contextlib.suppress(OSError):  # if it has died, `answer` says so
            self._pipe.send(message)

    def has_answer(self, timeout: float) -> bool:
        return self._pipe.poll(timeout)

    def answer(self) -> Findings:
        try:
            while not self.has_answer(0.5):  # a wait with no end may miss Ctrl-C
                continue
            return Findings(*self._pipe.recv())
        except (EOFError, OSError):
            return Findings(["The build stopped unexpectedly; save a file to try again."])

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(5)
        self._process.kill()
        self._pipe.close()


def _block_ctrl_c() -> None:
    """Keep Ctrl-C from the processes that this thread starts. The preview stops them itself."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # starting the tracker later would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _work(pipe: Connection, root: Path, out: Path) -> None:
    with contextlib.suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        from scholarfolio.ext.commands.runner import run_build, run_build_when_asked, warm_up

        signal.signal(signal.SIGTERM, _unwind_silently)
        with contextlib.suppress(UserError, OSError):  # the real build will report a full disk
            warm_up()
        folders, quick = (root, out, out.parent / "doctrees"), None
        is_loaded = (message := pipe.recv()) is None  # None asks for the site; the save follows
        save = cache(lambda: message or pipe.recv())  # it waits, the first time
        found = Visibility(root).hidden_folders(lambda path: path == "_build")
        hidden = set(found if is_loaded else ())

        @cache
        def pages_to_write() -> Set[str] | None:
            """Return the open pages, or None if the loaded settings or .bib files may be stale."""
            is_same = all(_changes_only_a_page(root, file, hidden) for file in save().changed)
            return save().first if is_same else None

        if is_loaded:
            quick = _findings(lambda: run_build_when_asked(*folders, pages_to_write))
        if (first := save().first) is not None:
            if not quick or pages_to_write() is None:
                quick = _findings(lambda: run_build(*folders, only=first))
            pipe.send(quick)
        pipe.send(_findings(lambda: run_build(*folders)))


def _unwind_silently(*_: object) -> None:
    """End a build by unwinding, which deletes its temporary files."""
    sys.stderr = io.StringIO()  # the interruption may land where nothing can catch it
    raise KeyboardInterrupt


def _changes_only_a_page(root: Path, file: str, hidden: Set[str]) -> bool:
    """Tell whether a saved file is a page that neither hides nor reveals a whole folder."""
    path = (root / file).relative_to(root).as_posix()
    folder = path.removesuffix(".md").removesuffix("/index")
    is_hidden = (root / folder).is_dir() and Visibility(root).hides(folder)
    return path.endswith(".md") and is_hidden == (folder in hidden)


def _findings(run: Callable[[], "BuildResult"]) -> Findings:
    try:
        build = run()
    except UserError as error:
        return Findings(str(error).splitlines())
    except Exception as error:
        traceback.print_exc()
        return Findings([f"The build failed: {error}"])
    return Findings([str(each) for each in build.problems], [str(each) for each in build.notes])
