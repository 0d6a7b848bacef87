"""Run a nox session on a machine that has only Python: python3 run.py docs

It is the same as `nox -s docs`, after installing nox into .nox/ the first time.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENV = HERE / ".nox" / "launcher"
BIN = ENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "scholarfolio needs Python 3.11 or later, and this is "
        + sys.version.split()[0]
        + "; install a newer one from https://www.python.org/downloads/"
    )
if not any(BIN.glob("nox*")):
    venv.create(ENV, clear=True, with_pip=True)
    if status := subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "nox"]):
        sys.exit(status)
sys.exit(subprocess.call([PYTHON, "-m", "nox", "-s", *(sys.argv[1:] or ["docs"])], cwd=HERE))
