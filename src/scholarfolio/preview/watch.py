"""Following saves: rebuild the pages in view first, then the rest unless another save comes."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import watchfiles

from scholarfolio.preview.builds import Build, Findings
from scholarfolio.preview.server import State

Changes = queue.Queue[set[str]]


@contextmanager
def _watching(root: Path, state: State) -> Iterator[Changes]:
    changes: Changes = queue.Queue()
    stop, ordinary = threading.Event(), watchfiles.DefaultFilter(ignore_dirs=())

    def is_source(change: watchfiles.Change, path: str) -> bool:
        parts = Path(path).relative_to(root).parts if Path(path).is_relative_to(root) else ()
        is_tool = any(
            p.startswith(".") or p in ("_build", "node_modules", "__pycache__") for p in parts
        )
        return bool(parts) and not is_tool and ordinary(change, path)

    def watch() -> None:
        for batch in watchfiles.watch(
            root, watch_filter=is_source, step=20, stop_event=stop, ignore_permission_denied=True
        ):
            state.saves += 1
            changes.put({path for _, path in batch})

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield changes
    finally:
        stop.set()
        thread.join()


def follow(root: Path, out: Path, state: State, announce: Callable[[Findings], None]) -> None:
    """Rebuild after each save until interrupted, and ``announce`` each whole build's findings."""
    with _watching(root, state) as changes:
        build = spare = Build(root, out)
        try:
            build.start(None)
            state.found = build.answer()
            state.builds, state.built_saves = 1, 1
            spare = Build(root, out)
            announce(state.found)
            spare.load()
            while True:
                changed, saves = _next_changes(changes), state.saves
                build.stop()
                build = spare
                build.start(state.open_pages(), changed)
                # Only a complete build knows that a problem is gone.
                if problems := sorted({*build.answer().problems}):
                    state.found = state.found._replace(problems=problems)
                state.assets += any(not path.endswith((".md", ".bib")) for path in changed)
                state.builds += 1
                spare = Build(root, out)
                if _finishes(build, changes):
                    state.found = build.answer()
                    state.builds += 1
                    state.built_saves = saves
                    announce(state.found)
                    spare.load()
        finally:
            build.stop()
            spare.stop()


def _next_changes(changes: Changes) -> set[str]:
    changed: set[str] = set()
    while not changed or not changes.empty():
        try:
            changed |= changes.get(timeout=0.5)  # a wait with no end ignores Ctrl-C on Windows
        except queue.Empty:
            continue
    return changed


def _finishes(build: Build, changes: Changes) -> bool:
    while changes.empty():
        if build.has_answer(0.02):
            return True
    return False
