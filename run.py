"""Run a nox session on a machine that has only Python: python3 run.py docs

It is the same as `nox -s docs`, after installing nox the first time.
"""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "scholarfolio needs Python 3.11 or later, and this is "
        + sys.version.split()[0]
        + "; install a newer one from https://www.python.org/downloads/"
    )
sys.path.insert(0, str(HERE / "src/scholarfolio/starter/files"))
from scholarfolio_install import run_nox  # noqa: E402

run_nox(HERE, sys.argv[1:])
