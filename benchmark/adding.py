"""Times `add` on a small and a large refs.bib, against a cold build of the same site."""

import json
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmark.lab import Lab, Work
from benchmark.sites import SPHINX_BUILD, Ours
from benchmark.timing import SCHOLARFOLIO, print_shares, seconds
from scholarfolio.sources import doi

_SIZES = ((3, 80), (30, 2000))


class _DoiOrg(BaseHTTPRequestHandler):
    """Answers at once, and with the same paper for each DOI."""

    def do_GET(self) -> None:
        record = {"type": "journal-article", "title": "Tides in teacups", "DOI": self.path[1:]}
        authors = [{"given": "Maren", "family": "Okonde"}]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({**record, "author": authors}).encode())

    def log_message(self, *_: object) -> None:
        """Keep requests out of the table."""


@contextmanager
def _local_doi_org() -> Iterator[None]:
    with HTTPServer(("127.0.0.1", 0), _DoiOrg) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with patch.dict(os.environ, {doi.API.variable: f"http://127.0.0.1:{server.server_port}"}):
            yield
        server.shutdown()


def _ris(work: Work) -> str:
    authors = "".join(f"AU  - {family}, {given}\n" for given, family in work.authors)
    facts = f"TI  - {work.title}\nJO  - {work.venue}\nPY  - {work.year}\nAB  - {work.abstract}\n"
    return f"TY  - JOUR\n{authors}{facts}ER  - \n\n"


def _typed(work: Work) -> str:
    authors = ", ".join(f"{family}, {given[0]}." for given, family in work.authors)
    return f"{authors} ({work.year}). {work.title.partition(' in {')[0]}. {work.venue}, 4, 1-9.\n\n"


def write_sources(folder: Path, lab: Lab) -> dict[str, list[str]]:
    """Write the files to add, and give each command's arguments."""
    new = [lab.work(f"new{number}") for number in range(len(lab.works) // 4)]
    texts = {
        "one.bib": new[0].bibtex,
        "more.bib": "".join(work.bibtex for work in new),
        "more.ris": "".join(map(_ris, new)),
        "more.txt": "".join(map(_typed, new)),
        "again.bib": "".join(work.bibtex for work in lab.works),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return {
        "`add`, a DOI": ["10.5555/teacups"],
        "`add`, one paper as `.bib`": [str(folder / "one.bib")],
        "`add`, a quarter more as `.bib`": [str(folder / "more.bib")],
        "`add`, a quarter more as `.ris`": [str(folder / "more.ris")],
        "`add`, a quarter more, pasted": [str(folder / "more.txt"), "--offline"],
        "`add`, all its papers again": [str(folder / "again.bib")],
    }


def _times(folder: Path, lab: Lab, rounds: int) -> dict[str, float]:
    original, site = Ours(folder / "original", lab).root, folder / "site"
    commands = {"cold build": SPHINX_BUILD}
    commands |= {
        name: [*SCHOLARFOLIO, "add", *words] for name, words in write_sources(folder, lab).items()
    }
    runs: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            shutil.rmtree(site, ignore_errors=True)
            runs[name].append(seconds(command, shutil.copytree(original, site)))
    return {name: median(times) for name, times in runs.items()}


def print_adding(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, _local_doi_org():
        columns = {
            f"{people} people, {papers:,} papers": _times(
                Path(scratch, str(papers)), Lab(people, papers), rounds
            )
            for people, papers in _SIZES
        }
    print_shares(columns)
