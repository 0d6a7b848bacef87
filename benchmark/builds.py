"""Times builds, `check` and `serve`, against other builders. Linux and macOS only."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from benchmark.lab import Lab
from benchmark.sites import Bilingual, Floor, Hugo, OnePerson, Ours, Site, Stock
from benchmark.timing import SCHOLARFOLIO, seconds

STEPS = ("cold", "page edit", "new paper")
#: A small process starts the command, since a child's peak of memory begins at its parent's.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  #: of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def build(site: Site, command: Sequence[str | Path] = ()) -> Cost:
    words = [sys.executable, "-c", _MEASURE, *(command or site.command)]
    done = subprocess.run(words, cwd=site.root, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{site.name} failed to build")
    taken, memory = map(float, done.stdout.split()[-2:])
    return Cost(taken, memory / (1e6 if sys.platform == "darwin" else 1e3))


def build_cold(site: Site, command: Sequence[str | Path] = ()) -> Cost:
    shutil.rmtree(site.root / "_build", ignore_errors=True)
    return build(site, command)


def one_round(site: Site, number: int) -> dict[str, Cost]:
    cold = build_cold(site)
    site.edit_page(f"Edit {number}.")
    edit = build(site)
    site.add_work(site.lab.work(f"new{number}"))
    return dict(zip(STEPS, (cold, edit, build(site)), strict=True))


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def measure(sites: Sequence[Site], rounds: int) -> dict[str, dict[str, Cost]]:
    """Sites take turns, so that a slow minute on the machine falls on all of them."""
    runs = defaultdict(list)
    for number in range(rounds):
        for site in sites:
            print(f"round {number + 1} of {rounds}: {site.name}", file=sys.stderr)
            runs[site.name].append(one_round(site, number))
    return {
        name: {step: _median([run[step] for run in each]) for step in STEPS}
        for name, each in runs.items()
    }


def save_to_html(site: Site, saves: int) -> float:
    """Under serve: from writing a page to fetching HTML that holds the new words."""
    command = [*SCHOLARFOLIO, "serve", "--port", "0"]
    page = site.edited.relative_to(site.root).with_suffix(".html").as_posix()
    fetch, waits = build_opener(ProxyHandler({})).open, []
    with subprocess.Popen(command, cwd=site.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            built = (m[0] for line in server.stdout or () if (m := re.search(r"http://\S+", line)))
            for number in range(saves):
                address = next(built)
                time.sleep(3)  # as a person would, between two saves
                start = time.perf_counter()
                site.edit_page(words := f"Live edit {number}.")
                while words.encode() not in fetch(address + page).read():
                    if time.perf_counter() - start > 120:
                        sys.exit("the edit never reached the preview")
                    time.sleep(0.005)
                waits.append(time.perf_counter() - start)
        finally:
            server.terminate()
    return median(waits)


def _print_costs(costs: dict[str, dict[str, Cost]]) -> None:
    print(f"| | {' | '.join(STEPS)} |\n|" + "---|" * 4)
    for name, steps in costs.items():
        print(f"| {name} | {' | '.join(map(str, steps.values()))} |")


def _print_ratios(ratios: dict[str, tuple[float, float]]) -> None:
    print("\n| | Seconds | Ratio |\n|---|---|---|")
    for name, (one, other) in ratios.items():
        print(f"| {name} | {one:.2f} / {other:.2f} | {one / other:.2f} |")


def print_builds(people: int, papers: int, rounds: int, *, with_large: bool) -> None:
    kinds = [Ours, Stock, Floor, *([Hugo] if shutil.which("hugo") else [])]
    with tempfile.TemporaryDirectory() as scratch:
        lab, *others = (kind(Path(scratch, kind.name), Lab(people, papers)) for kind in kinds)
        person = OnePerson(Path(scratch, "person"), Lab(1, 80), posts=25)
        costs = measure([lab, *others, person], rounds)
        times = {name: {s: c.seconds for s, c in steps.items()} for name, steps in costs.items()}
        ours, own = times[lab.name], times[person.name]
        ratios = {f"stock / ours, {step}": (times["stock"][step], ours[step]) for step in STEPS}
        ratios["ours / floor, cold"] = ours["cold"], times["floor"]["cold"]
        ratios["one person, page edit / cold"] = own["page edit"], own["cold"]
        for site in (lab, person):
            cold, live = times[site.name]["cold"], save_to_html(site, max(5, rounds))
            checks = [seconds([*SCHOLARFOLIO, "check"], site.root) for _ in range(rounds)]
            ratios[f"{site.name}, check / cold"] = median(checks), cold
            ratios[f"{site.name}, from save to HTML / cold"] = live, cold
            if site is lab and "Hugo" in times:
                ratios["Hugo, cold / ours from save to HTML"] = times["Hugo"]["cold"], live
                ratios["ours / Hugo, cold"] = cold, times["Hugo"]["cold"]
        if with_large:
            print("the large lab", file=sys.stderr)
            large = build(Ours(Path(scratch, "large"), Lab(people * 10, papers * 10)))
            name = f"ten times the lab ({large.megabytes:.0f} MB) / ours, cold"
            ratios[name] = large.seconds, ours["cold"]
            print("300 papers of 3,000 authors", file=sys.stderr)
            physicist = one_round(Ours(Path(scratch, "physicist"), Lab(1, 300, authors=3000)), 0)
            cold, edit = physicist["cold"].seconds, physicist["page edit"].seconds
            ratios["3,000 authors, page edit / cold"] = edit, cold
    _print_costs(costs)
    _print_ratios(ratios)


def print_languages(people: int, papers: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sites = [kind(Path(scratch, kind.name), Lab(people, papers)) for kind in (Ours, Bilingual)]
        one, two = measure(sites, rounds).values()
    _print_ratios({f"two languages / one, {s}": (two[s].seconds, one[s].seconds) for s in STEPS})


def print_photos(other_python: Path, rounds: int) -> None:
    """Build 150 posts with photos cold, in turns with the version that another Python has."""
    with tempfile.TemporaryDirectory() as scratch:
        site = OnePerson(Path(scratch), Lab(1, 80), posts=150, only_photos=True)
        # -I, so that the other Python does not find this version through PYTHONPATH.
        commands = [[str(other_python.absolute()), "-I", *site.command[1:]], site.command]
        runs = [[build_cold(site, command) for command in commands] for _ in range(rounds)]
        theirs, ours = (_median(each).seconds for each in zip(*runs, strict=True))
        site.edit_page("Edit.")
        edit, check = build(site).seconds, seconds([*SCHOLARFOLIO, "check"], site.root)
    _print_ratios(
        {
            "the other version / ours, cold": (theirs, ours),
            "page edit / cold": (edit, ours),
            "check / cold": (check, ours),
        }
    )
