"""What ``init`` and ``import`` share: the new site's folder, and what to type next."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

NewFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]


def show_next_steps(folder: Path, task: str, commands: list[str]) -> None:
    """Print what to type next. Each command is a session of the site's noxfile."""
    on_windows = sys.platform == "win32"
    print(f"\nNext, {task}:")
    if not folder.samefile(Path.cwd()):
        print(f'  cd "{folder}"' if on_windows else f"  cd {shlex.quote(str(folder))}")
    for command in commands:
        print(f"  {'py' if on_windows else 'python3'} run.py {command}")
