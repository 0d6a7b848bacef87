"""Prints the tables of docs/speed.md: those of builds, or of the part that a flag names."""

import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

import scholarfolio
from benchmark.adding import print_adding
from benchmark.builds import print_builds, print_languages, print_photos
from benchmark.cv_import import print_imports
from benchmark.exports import print_exports
from benchmark.first_run import print_first_run
from benchmark.site_import import print_site_imports
from benchmark.upkeep import print_upkeep

_PARTS = {
    "first-run": "a new site's first command, against venv and pip",
    "exports": "each export",
    "imports": "the import of a CV, in each format",
    "site-imports": "init, and the import of each generator's site",
    "adding": "add",
    "upkeep": "new entry, apply and upgrade",
    "languages": "one language against two",
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--papers", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.add_argument("--no-large", action="store_true", help="skip the two largest sites")
    parts = parser.add_mutually_exclusive_group()
    for name, what in _PARTS.items():
        parts.add_argument(f"--{name}", dest="part", action="store_const", const=name, help=what)
    against = "against the version that this Python has installed"
    parts.add_argument("--photos", type=Path, metavar="PYTHON", help=f"150 photos, {against}")
    against = "against the checkout with this source folder"
    parts.add_argument("--browser", type=Path, metavar="SRC", help=f"filter and search, {against}")
    return parser.parse_args()


def main() -> None:
    options = _options()
    rounds, size = options.rounds, (options.people, options.papers)
    # As an installed package is, also where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(Path(scholarfolio.__file__).parent, quiet=1)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    match options.part:
        case "first-run":
            print_first_run(rounds)
        case "exports":
            print_exports(rounds)
        case "imports":
            print_imports(rounds)
        case "site-imports":
            print_site_imports(rounds)
        case "adding":
            print_adding(rounds)
        case "upkeep":
            print_upkeep(*size, rounds)
        case "languages":
            print_languages(*size, rounds)
        case _ if options.photos:
            print_photos(options.photos, rounds)
        case _ if options.browser:
            from benchmark.browser import compare  # which alone needs Playwright

            with tempfile.TemporaryDirectory() as scratch:
                compare(Path(scratch), options.browser, *size, rounds)
        case _:
            print_builds(*size, rounds, with_large=not options.no_large)


if __name__ == "__main__":
    main()
