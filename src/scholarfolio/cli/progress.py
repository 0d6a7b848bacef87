"""Printing what a command does, and how far it has come with the services that it asks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scholarfolio.model.problems import one_line

if TYPE_CHECKING:
    from scholarfolio.sources.lookup import Lookup


def say(line: str, *, indent: bool = False, aside: bool = False) -> None:
    """Print a line without control characters, so that no service can drive the terminal."""
    text = f"  {one_line(line)}" if indent else one_line(line)
    print(text, file=sys.stderr if aside else sys.stdout, flush=True)


@contextmanager
def connect(*, shows_steps: bool = True) -> Iterator["Lookup"]:
    """Connect to the services. Progress is one changing line on a terminal, and else a log."""
    from scholarfolio.sources.http import open_http  # an offline import does without httpx
    from scholarfolio.sources.lookup import Lookup

    with open_http() as http:
        if shows_steps and sys.stderr.isatty():
            from rich.console import Console
            from rich.text import Text

            with Console(stderr=True).status("") as status:
                yield Lookup(http, lambda line: status.update(Text(one_line(line))))
        else:
            yield Lookup(http, lambda line: say(line, aside=True))


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows how many of how many are done: as a bar, or in a log by tens."""
    if not sys.stderr.isatty():
        yield (
            lambda done, total: None if done % 10 else say(f"{task}: {done} of {total}", aside=True)
        )
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        id = bar.add_task(task, total=None)
        yield lambda done, total: bar.update(id, completed=done, total=total)
