"""Times each export, against a cold build of the same site."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmark.lab import Lab
from benchmark.professor import write_professor
from benchmark.sites import SPHINX_BUILD, Ours
from benchmark.timing import SCHOLARFOLIO, print_shares, seconds

EXPORTS = [
    ("cv", "cv.pdf"),
    ("cv", "cv.docx", "--style", "apa"),
    ("short-cv", "short.pdf"),
    ("report", "report.docx"),
    ("short-cv", "short.docx", "--pages", "2", "--font", "Arial", "--size", "11pt"),
    ("support", "support.pdf"),
    ("trainees", "trainees.pdf"),
    ("entries", "entries.xlsx"),
    ("coauthors", "coauthors.xlsx"),
]


def export_times(root: Path, person: str, rounds: int) -> dict[str, float]:
    """For one person's site, the median seconds of a cold build and of each export, in turns."""
    export = [*SCHOLARFOLIO, "export"]
    commands = {"cold build": SPHINX_BUILD} | {
        " ".join(words): [*export, words[0], f"_build/{words[1]}", *words[2:], "--person", person]
        for words in EXPORTS
    }
    runs = defaultdict(list)
    for _ in range(rounds):
        for name, command in commands.items():
            shutil.rmtree(root / "_build", ignore_errors=True)
            runs[name].append(seconds(command, root))
    return {name: median(each) for name, each in runs.items()}


def print_exports(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_professor(professor := Path(scratch, "professor"))
        lab = Ours(Path(scratch, "lab"), Lab(30, 1000))
        columns = {
            "One person, 150 entries": export_times(professor, "maren-okonde", rounds),
            "30 people, 1,000 papers": export_times(lab.root, lab.lab.members[0].id, rounds),
        }
    print_shares(columns)
