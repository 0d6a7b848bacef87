"""Following saves: rebuild the pages in view first, then the rest unless another save comes."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from scholarfolio.preview.builds import Build, Findings
from scholarfolio.preview.server import State

Changes = queue.Queue[set[str]]
_TOOLS_FOLDERS = ("_build", "node_modules", "__pycache__")


@contextmanager
def _watching(root: Path, state: State) -> Iterator[Changes]:
    changes: Changes = queue.Queue()
    stop, ordinary = threading.Event(), watchfiles.DefaultFilter(ignore_dirs=())

    def is_source(change: watchfiles.Change, path: str) -> bool:
        parts = Path(path).relative_to(root).parts if Path(path).is_relative_to(root) else ()
        is_tool = any(part.startswith(".") or part in _TOOLS_FOLDERS for part in parts)
        return bool(parts) and not is_tool and ordinary(change, path)

    def watch() -> None:
        for batch in watchfiles.watch(
            root, watch_filter=is_source, step=10, stop_event=stop, ignore_permission_denied=True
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


def follow(root: Path, out: Path, state: State, address: str, spell: Callable[[str], str]) -> None:
    """Rebuild after each save until interrupted, and print each whole build's findings.

    ``spell`` gives a message the form in which the user sees it.
    """

    def announce(found: Findings, saves: int) -> None:
        found = Findings([*map(spell, found.problems)], [*map(spell, found.notes)])
        # A note may stay for good, so it is printed when it appears and not at each save.
        notes = [f"Note: {note}" for note in found.notes if note not in state.found.notes]
        state.found, state.builds, state.built_saves = found, state.builds + 1, saves
        done = f"Built. See {address} and stop with Ctrl-C."
        print(*found.problems, *notes, done, sep="\n", flush=True)

    with _watching(root, state) as changes:
        build = spare = Build(root, out)
        try:
            build.start(None)
            found, spare = build.answer(), Build(root, out)
            announce(found, saves=1)
            spare.load()
            while True:
                changed, saves = _next_changes(changes), state.saves
                build.stop()
                build = spare
                build.start(state.open_pages(), changed)
                # Only a complete build knows that a problem is gone.
                if problems := sorted({*map(spell, build.answer().problems)}):
                    state.found = state.found._replace(problems=problems)
                state.assets += any(not path.endswith((".md", ".bib")) for path in changed)
                state.builds += 1
                spare = Build(root, out)
                while changes.empty():  # another save abandons the complete build
                    if build.has_answer(0.02):
                        announce(build.answer(), saves)
                        spare.load()
                        break
        finally:
            build.stop()
            spare.stop()


def _next_changes(changes: Changes) -> set[str]:
    changed: set[str] = set()
    while not changed or not changes.empty():
        with suppress(queue.Empty):
            changed |= changes.get(timeout=0.5)  # a wait with no end ignores Ctrl-C on Windows
    return changed
