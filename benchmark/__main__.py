"""Builds every site side by side, and prints the tables of docs/speed.md. Linux and macOS only."""

import argparse
import compileall
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

import scholarfolio
from benchmark.cv_import import print_imports
from benchmark.lab import Lab
from benchmark.professor import write_professor
from benchmark.sites import SPHINX_BUILD, Bilingual, Floor, Hugo, Ours, Site, Stock
from benchmark.timing import SCHOLARFOLIO, print_shares, seconds
from benchmark.upkeep import print_upkeep

STEPS = ("cold", "page edit", "new paper")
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


class Cost(NamedTuple):
    seconds: float
    megabytes: float  #: of the largest process
    cpu_seconds: float


def build(site: Site) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(site.command, cwd=site.root)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{site.name} failed to build")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, megabytes, usage.ru_utime + usage.ru_stime)


def one_round(site: Site, number: int) -> dict[str, Cost]:
    shutil.rmtree(site.root / "_build", ignore_errors=True)
    cold = build(site)
    site.edit_page(f"Edit {number}.")
    edit = build(site)
    site.add_work(site.lab.work(f"new{number}"))
    return dict(zip(STEPS, (cold, edit, build(site)), strict=True))


def save_to_html(site: Site, saves: int) -> float:
    """Under serve: from writing a page to fetching HTML that holds the new words."""
    command = [sys.executable, "-m", "scholarfolio", "serve", "--port", "0"]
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
                    time.sleep(0.01)
                waits.append(time.perf_counter() - start)
        finally:
            server.terminate()
    return median(waits)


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
        author = Ours(Path(scratch, "author"), Lab(1, 250))
        write_professor(professor := Path(scratch, "professor"))
        sites = ((author.root, author.lab.members[0].id), (professor, "maren-okonde"))
        columns = [export_times(root, person, rounds) for root, person in sites]
    print_shares(dict(zip(("250 papers", "150 entries"), columns, strict=True)))


def measure(sites: list[Site], rounds: int) -> dict[str, dict[str, Cost]]:
    """Sites take turns, so that a slow minute on the machine falls on all of them."""
    runs = defaultdict(list)
    for number in range(rounds):
        for site in sites:
            print(f"round {number + 1} of {rounds}: {site.name}", file=sys.stderr)
            runs[site.name].append(one_round(site, number))
    return {
        name: {
            step: Cost(*map(median, zip(*(run[step] for run in each), strict=True)))
            for step in STEPS
        }
        for name, each in runs.items()
    }


def print_languages(people: int, papers: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sites = [kind(Path(scratch, kind.name), Lab(people, papers)) for kind in (Ours, Bilingual)]
        one, two = measure([*sites], rounds).values()
    print("| | One language | Two | Ratio by the clock | Ratio of CPU time |\n" + "|---" * 5 + "|")
    for step in STEPS:
        a, b = one[step], two[step]
        cells = [f"{each.seconds:.1f} s ({each.cpu_seconds:.1f} s CPU)" for each in (a, b)]
        cells += [f"{b.seconds / a.seconds:.2f}", f"{b.cpu_seconds / a.cpu_seconds:.2f}"]
        print(f"| {step} | {' | '.join(cells)} |")


def print_tables(
    costs: dict[str, dict[str, Cost]],
    live: float,
    large: Cost | None,
    physicist: dict[str, Cost] | None,
) -> None:
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| | " + " | ".join(STEPS) + " |\n|" + "---|" * 4)
    for name, steps in costs.items():
        print(
            f"| {name} | "
            + " | ".join(f"{s:.2f} s, {mb:.0f} MB" for s, mb, _ in steps.values())
            + " |"
        )
    ours, stock, floor = (costs[name] for name in ("scholarfolio", "stock", "floor"))
    print(f"\nUnder serve, from save to HTML: {live:.2f} s\n\n| Ratio | |\n|---|---|")
    ratios = {f"stock / ours, {step}": stock[step].seconds / ours[step].seconds for step in STEPS}
    ratios["ours / floor, cold"] = ours["cold"].seconds / floor["cold"].seconds
    ratios["stock page edit / ours under serve"] = stock["page edit"].seconds / live
    if "Hugo" in costs:
        ratios["ours / Hugo, cold"] = ours["cold"].seconds / costs["Hugo"]["cold"].seconds
        ratios["Hugo, cold / ours under serve"] = costs["Hugo"]["cold"].seconds / live
    if large:
        size = f"{large.seconds:.0f} s, {large.megabytes:.0f} MB"
        ratios[f"ten times the lab ({size}) / ours, cold"] = large.seconds / ours["cold"].seconds
    if physicist:
        cold, edit = physicist["cold"].seconds, physicist["page edit"].seconds
        ratios[f"3,000 authors, cold ({cold:.1f} s) / page edit ({edit:.1f} s)"] = cold / edit
    for name, ratio in ratios.items():
        print(f"| {name} | {ratio:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--papers", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.add_argument("--no-large", action="store_true", help="skip the two largest sites")
    parser.add_argument("--exports", action="store_true", help="time export, and nothing else")
    parser.add_argument("--imports", action="store_true", help="time the import of a CV")
    parser.add_argument("--upkeep", action="store_true", help="time new entry, apply and upgrade")
    parser.add_argument("--languages", action="store_true", help="time one language against two")
    parser.add_argument(
        "--browser",
        type=Path,
        metavar="SRC",
        help="time only the list filter and search, against the checkout with this source folder",
    )
    options = parser.parse_args()
    # As an installed package is, also where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(Path(scholarfolio.__file__).parent, quiet=1)
    if options.browser:
        from benchmark.browser import compare  # which alone needs Playwright

        with tempfile.TemporaryDirectory() as scratch:
            compare(Path(scratch), options.browser, options.people, options.papers, options.rounds)
        return
    if options.languages:
        print_languages(options.people, options.papers, options.rounds)
        return
    if options.imports:
        print_imports(options.rounds)
        return
    if options.upkeep:
        print_upkeep(options.people, options.papers, options.rounds)
        return
    if options.exports:
        print_exports(options.rounds)
        return
    kinds = [Ours, Stock, Floor, *([Hugo] if shutil.which("hugo") else [])]
    with tempfile.TemporaryDirectory() as scratch:
        sites = [
            kind(Path(scratch, kind.name), Lab(options.people, options.papers)) for kind in kinds
        ]
        costs = measure(sites, options.rounds)
        live = save_to_html(sites[0], max(3, options.rounds))
        large, physicist = None, None
        if not options.no_large:
            print("the large lab", file=sys.stderr)
            large = build(
                Ours(Path(scratch, "large"), Lab(options.people * 10, options.papers * 10))
            )
            print("300 papers of 3,000 authors", file=sys.stderr)
            physicist = one_round(Ours(Path(scratch, "physicist"), Lab(1, 300, authors=3000)), 0)
    print_tables(costs, live, large, physicist)


if __name__ == "__main__":
    main()
