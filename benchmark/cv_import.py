"""Times the import of an invented CV of 30 pages, and of one ten times as long."""

import json
import random
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pypdfium2
import yaml
from markdown_it import MarkdownIt

from benchmark.sites import SPHINX_BUILD
from benchmark.timing import SCHOLARFOLIO, seconds

_WORDS = """tidal salt marsh creek dune estuary carbon storm sediment seagrass harbour delta coastal
mixing erosion drift recovery budgets networks records models thresholds surveys"""
_FAMILY = ("Pellow", "Orrin", "Vale", "Marrow", "Quill", "Tessaly", "Whitlock", "Sorby")
_HEADINGS = {"talk": "Talks", "course": "Teaching", "grant": "Grants", "service": "Service"}
_LAID_OUT = ("docx", "tex", "pdf")
_ENDINGS = (*_LAID_OUT, "md", "html", "txt", "yaml", "json")
#: Of papers, and of entries of each kind, in 30 pages.
_PAPERS, _ENTRIES = 290, 112


class _Paper(NamedTuple):
    names: list[str]
    title: str
    year: int
    volume: int

    def typed(self, venue: str) -> str:
        return f"{', '.join(self.names)} ({self.year}). {self.title}. {venue}, {self.volume}, 1-9."


class _Entry(NamedTuple):
    title: str
    at: str
    year: int
    amount: str

    @property
    def words(self) -> str:
        return ", ".join(filter(None, (self.title, self.at, self.amount)))


class _Cv:
    """An invented CV. Each method gives its lines in one format."""

    def __init__(self, scale: int) -> None:
        self._random = random.Random(scale)
        self.papers = [self._paper(number) for number in range(_PAPERS * scale)]
        self.entries = {
            kind: [self._entry(kind) for _ in range(_ENTRIES * scale)] for kind in _HEADINGS
        }

    def _title(self) -> str:
        return " ".join(self._random.sample(_WORDS.split(), 8)).capitalize()

    def _paper(self, number: int) -> _Paper:
        names = [f"{name}, {name[1].upper()}." for name in self._random.sample(_FAMILY, 3)]
        return _Paper(
            [*names, "Okonde, M."], self._title(), self._random.randint(1995, 2025), number
        )

    def _entry(self, kind: str) -> _Entry:
        title, year = self._title(), self._random.randint(1995, 2025)
        at = f"{self._random.choice(_FAMILY)} University"
        return _Entry(
            title, at, year, f"€{self._random.randint(5, 900)},000" if kind == "grant" else ""
        )

    def bibtex(self) -> Iterator[str]:
        for names, title, year, number in self.papers:
            yield (
                f"@article{{p{number}, author = {{{' and '.join(names)}}}, title = {{{title}}}, "
                f"journal = {{Coasts}}, year = {year}, volume = {number}, pages = {{1--9}}}}"
            )

    def directives(self) -> Iterator[str]:
        for kind, entries in self.entries.items():
            for title, at, year, amount in entries:
                more = amount and f":amount: {amount}\n"
                yield f":::{{{kind}}} {title}\n:at: {at}\n:when: {year}\n{more}:::\n"

    def latex(self) -> Iterator[str]:
        yield r"\documentclass{moderncv}\name{Maren}{Okonde}\begin{document}"
        yield r"\makecvtitle\section{Publications}\begin{enumerate}"
        yield from (r"\item " + paper.typed(r"\emph{Coasts}") for paper in self.papers)
        yield r"\end{enumerate}"
        for kind, entries in self.entries.items():
            yield rf"\section{{{_HEADINGS[kind]}}}"
            for title, at, year, amount in entries:
                yield rf"\cventry{{{year}}}{{{title}}}{{{at}}}{{}}{{{amount}}}{{}}"
        yield r"\end{document}"

    def markdown(self) -> Iterator[str]:
        yield "# Maren Okonde\n\n## Publications\n"
        yield from (f"1. {paper.typed('*Coasts*')}" for paper in self.papers)
        for kind, entries in self.entries.items():
            yield f"\n## {_HEADINGS[kind]}\n"
            yield from (f"- {entry.year}: {entry.words}" for entry in entries)

    def html(self) -> Iterator[str]:
        yield MarkdownIt().render("\n".join(self.markdown()))

    def plain_text(self) -> Iterator[str]:
        yield "Maren Okonde\n\nPUBLICATIONS\n"
        yield from (f"{paper.typed('Coasts')}\n" for paper in self.papers)
        for kind, entries in self.entries.items():
            yield f"\n{_HEADINGS[kind].upper()}\n"
            yield from (f"{entry.year}    {entry.words}" for entry in entries)

    def rendercv(self) -> dict[str, object]:
        papers = [
            {"title": title, "authors": names, "journal": "Coasts", "date": year}
            for names, title, year, _ in self.papers
        ]
        sections = {
            _HEADINGS[kind]: [
                {"name": e.title, "institution": e.at, "date": e.year} for e in entries
            ]
            for kind, entries in self.entries.items()
        }
        return {"cv": {"name": "Maren Okonde", "sections": {"Publications": papers, **sections}}}


def write_cvs(folder: Path, scale: int, endings: Sequence[str] = _LAID_OUT) -> list[Path]:
    """Write one CV in each format, as Word and PDF through a site of ours, and list some."""
    cv = _Cv(scale)
    typed: dict[str, Iterable[str]] = {
        "tex": cv.latex(),
        "md": cv.markdown(),
        "html": cv.html(),
        "txt": cv.plain_text(),
        "yaml": [yaml.safe_dump(cv.rendercv())],
        "json": [json.dumps(cv.rendercv(), indent=2)],
    }
    files = {
        "original/conf.py": ['extensions = ["scholarfolio"]'],
        "original/index.md": ["---", "name: Maren Okonde", "---"],
        "original/records.md": ["# Records", *cv.directives()],
        "original/refs.bib": cv.bibtex(),
        **{f"cv.{ending}": lines for ending, lines in typed.items()},
    }
    (site := folder / "original").mkdir(parents=True)
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    for ending in ("docx", "pdf"):
        seconds([*SCHOLARFOLIO, "export", "cv", f"../cv.{ending}"], site)
    return [folder / f"cv.{ending}" for ending in endings]


def _import(file: Path) -> float:
    shutil.rmtree(file.parent / "site", ignore_errors=True)
    return seconds([*SCHOLARFOLIO, "import", file, "site", "--offline"], file.parent)


def print_imports(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (write_cvs(Path(scratch, str(scale)), scale, _ENDINGS) for scale in (1, 10))
        pages = [
            len(pypdfium2.PdfDocument(files[0].with_suffix(".pdf"))) for files in (short, long)
        ]
        first, second = (f"Import, {count} pages" for count in pages)
        print(f"| | {first} | Cold build | Ratio | Add again | {second} | Ratio |")
        print("|---" * 7 + "|")
        for file, longer in zip(short, long, strict=True):
            site, again = file.parent / "site", [*SCHOLARFOLIO, "add", str(file), "--offline"]
            runs = [
                (
                    _import(file),
                    seconds(SPHINX_BUILD, site),
                    seconds(again, site),
                    _import(longer),
                )
                for _ in range(rounds)
            ]
            one, cold, add, ten = map(median, zip(*runs, strict=True))
            cells = f"{one:.2f} s | {cold:.2f} s | {one / cold:.2f} | {add:.2f} s | {ten:.1f} s"
            print(f"| `{file.suffix}` | {cells} | {ten / one:.1f} |")
