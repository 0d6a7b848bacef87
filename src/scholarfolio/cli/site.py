"""Finding the site that a command acts on, and the options that several commands have."""

import os
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.model.problems import UserError

Offline = Annotated[
    bool, typer.Option("--offline", help="Do not ask Crossref about a CV's published references.")
]


def is_site(folder: Path) -> bool:
    conf = folder / "conf.py"
    return conf.is_file() and b"scholarfolio" in conf.read_bytes()


def find_site() -> Path:
    """Find the nearest folder, from here upwards, whose conf.py mentions scholarfolio."""
    here = Path.cwd()
    # In a folder that is a link, as _private may be, only the shell knows the way back.
    typed = Path(os.environ.get("PWD") or here)
    for folder in (here, *here.parents, *(typed.parents if typed.resolve() == here else ())):
        if is_site(folder):
            return folder.resolve()
    raise UserError(
        f"{here} is not inside a scholarfolio site: no conf.py here or above loads it. "
        'Go to your site\'s folder, or start one with: scholarfolio init DIR --name "Your Name"'
    )
