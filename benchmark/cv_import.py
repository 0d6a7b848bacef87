"""Times the import of an invented CV of 30 pages, and of one ten times as long."""

import random
import shutil
import tempfile
from pathlib import Path
from statistics import median

import pypdfium2

from benchmark.sites import SPHINX_BUILD
from benchmark.timing import SCHOLARFOLIO, seconds

_WORDS = """tidal salt marsh creek dune estuary carbon storm sediment seagrass harbour delta coastal
mixing erosion drift recovery budgets networks records models thresholds surveys"""
_FAMILY = ("Pellow", "Orrin", "Vale", "Marrow", "Quill", "Tessaly", "Whitlock", "Sorby")
_HEADINGS = {"talk": "Talks", "course": "Teaching", "grant": "Grants", "service": "Service"}
#: Of papers, and of entries of each kind, in 30 pages.
_PAPERS, _ENTRIES = 290, 112


def write_cvs(folder: Path, scale: int) -> list[Path]:
    """Write one CV as LaTeX, and through a site of ours as Word and PDF."""
    chance = random.Random(scale)

    def title() -> str:
        return " ".join(chance.sample(_WORDS.split(), 8)).capitalize()

    bib, page, tex = [], [], [r"\documentclass{moderncv}\name{Maren}{Okonde}\begin{document}"]
    tex.append(r"\makecvtitle\section{Publications}\begin{enumerate}")
    for number in range(_PAPERS * scale):
        names = [
            *(f"{name}, {name[1].upper()}." for name in chance.sample(_FAMILY, 3)),
            "Okonde, M.",
        ]
        words, year = title(), chance.randint(1995, 2025)
        tex.append(rf"\item {', '.join(names)} ({year}). {words}. \emph{{Coasts}}, {number}, 1--9.")
        bib.append(
            f"@article{{p{number}, author = {{{' and '.join(names)}}}, title = {{{words}}}, "
            f"journal = {{Coasts}}, year = {year}, volume = {number}, pages = {{1--9}}}}"
        )
    tex.append(r"\end{enumerate}")
    for kind, heading in _HEADINGS.items():
        tex.append(rf"\section{{{heading}}}")
        for _ in range(_ENTRIES * scale):
            words, year = title(), chance.randint(1995, 2025)
            at = f"{chance.choice(_FAMILY)} University"
            amount = f"€{chance.randint(5, 900)},000" if kind == "grant" else ""
            tex.append(rf"\cventry{{{year}}}{{{words}}}{{{at}}}{{}}{{{amount}}}{{}}")
            more = amount and f":amount: {amount}\n"
            page.append(f":::{{{kind}}} {words}\n:at: {at}\n:when: {year}\n{more}:::\n")
    files = {
        "conf.py": ['extensions = ["scholarfolio"]'],
        "index.md": ["---", "name: Maren Okonde", "---"],
        "records.md": ["# Records", *page],
        "refs.bib": bib,
        "../cv.tex": [*tex, r"\end{document}"],
    }
    (site := folder / "original").mkdir(parents=True)
    for name, lines in files.items():
        (site / name).write_text("\n".join(lines) + "\n", "utf-8")
    for ending in ("docx", "pdf"):
        seconds([*SCHOLARFOLIO, "export", "cv", f"../cv.{ending}"], site)
    return [folder / f"cv.{ending}" for ending in ("docx", "tex", "pdf")]


def _import(file: Path) -> float:
    shutil.rmtree(file.parent / "site", ignore_errors=True)
    return seconds([*SCHOLARFOLIO, "import", file, "site", "--offline"], file.parent)


def print_imports(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (write_cvs(Path(scratch, str(scale)), scale) for scale in (1, 10))
        pages = [len(pypdfium2.PdfDocument(files[-1])) for files in (short, long)]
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
