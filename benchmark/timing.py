"""Timing a command, and printing its time as a share of a cold build."""

import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

SCHOLARFOLIO = [sys.executable, "-m", "scholarfolio"]


def seconds(command: Sequence[str | Path], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def print_shares(columns: Mapping[str, Mapping[str, float]]) -> None:
    """Print each site's seconds under its heading. One of them is that of the "cold build"."""
    print(f"| With its share of a cold build | {' | '.join(columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for name in next(iter(columns.values())):
        cells = (f"{c[name]:.2f} s, {c[name] / c['cold build']:.2f}" for c in columns.values())
        print(f"| {name} | {' | '.join(cells)} |")
