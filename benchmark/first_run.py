"""Times a new site's first command against venv and pip, and a later one against Sphinx alone.

Both sides download from the package index that pip is set to use.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmark.timing import SCHOLARFOLIO, seconds
from scholarfolio.starter.installation import WHEEL

_RUN = [sys.executable, "run.py", "docs"]
_SPHINX_BUILD = [".nox/site/bin/sphinx-build", ".", "_build/html", "-d", "_build/doctrees"]
_LATER_BUILDS = 5


def _as_a_new_user(folder: Path) -> dict[str, str]:
    """Give environment variables with empty caches, and with no uv on the path."""
    folders = [each for each in os.get_exec_path() if not Path(each, "uv").exists()]
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
        **{
            name: str(folder / name) for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "XDG_CACHE_HOME")
        },
        "PATH": os.pathsep.join(folders),
    }


def _one_round(folder: Path) -> tuple[float, float, float, float]:
    seconds([*SCHOLARFOLIO, "init", site := folder / "site", "--name", "Ada Okafor"], folder)
    with patch.dict(os.environ, _as_a_new_user(folder / "theirs"), clear=True):
        pip = seconds([sys.executable, "-m", "venv", "env"], folder)
        pip += seconds([folder / "env/bin/python", "-m", "pip", "install", site / WHEEL], folder)
    with patch.dict(os.environ, _as_a_new_user(folder / "ours"), clear=True):
        first = seconds(_RUN, site)
        later = [(seconds(_RUN, site), seconds(_SPHINX_BUILD, site)) for _ in range(_LATER_BUILDS)]
    again, sphinx = map(median, zip(*later, strict=True))
    return first, pip, again, sphinx


def print_first_run(rounds: int) -> None:
    runs = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as scratch:
            runs.append(_one_round(Path(scratch)))
    first, pip, again, sphinx = map(median, zip(*runs, strict=True))
    print("| `run.py docs` | Takes | Compared with | Result |\n|---|---|---|---|")
    print(f"| first | {first:.1f} s | venv and pip: {pip:.1f} s | {first / pip:.2f} of the time |")
    print(f"| later | {again:.2f} s | `sphinx-build`: {sphinx:.2f} s | {again - sphinx:+.2f} s |")
