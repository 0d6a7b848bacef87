"""All of a site's .bib files, read as one list of papers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from scholarfolio.bibliography.limits import MAX_ENTRIES, MAX_FILE_BYTES, Budget, LimitError
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location, Problem

if TYPE_CHECKING:
    from scholarfolio.bibliography.syntax.entries import BibFile, RawEntry

# The readers are imported where they are used: a rebuild that only unpickles a Library needs none.

_SAVE_AS_UTF8 = (
    "this file is not UTF-8 text; in your editor or reference manager, save or export it "
    'with the encoding "UTF-8"'
)


@dataclass(frozen=True, slots=True)
class Library:
    papers: tuple[Paper, ...] = ()  #: in file order
    problems: tuple[Problem, ...] = ()


def read_library(root: Path, files: Sequence[str]) -> Library:
    texts, problems = {}, []
    for file in files:
        text = _read_file(root / file, file)
        if isinstance(text, Problem):
            problems.append(text)
        else:
            texts[file] = text
    library = parse_library(texts)
    return replace(library, problems=(*problems, *library.problems))


def _read_file(path: Path, file: str) -> str | Problem:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            message = (
                f"this file is over the limit of {MAX_FILE_BYTES // 10**6} MB; "
                "keep only the site's own publications in it"
            )
            return Problem(Location(file), message, "bib")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        return Problem(Location(file, line), _SAVE_AS_UTF8, "bib")
    except OSError as error:
        message = f"this file cannot be read ({error.strerror}); check its name and permissions"
        return Problem(Location(file), message, "bib")


def parse_library(texts: Mapping[str, str]) -> Library:
    """Read files, given as their names from the site's root and their text."""
    from scholarfolio.bibliography.copies import merge_copies, shared_dois
    from scholarfolio.bibliography.fields.credits import assign_symbols
    from scholarfolio.bibliography.fields.reader import FieldReader
    from scholarfolio.bibliography.papers import read_paper

    budget = Budget()
    files = _split_files(texts, budget)
    problems = [problem for file in files for problem in file.problems]
    papers = [
        read_paper(FieldReader(work.entry, problems), tuple(work.files), tuple(work.old_keys))
        for work in merge_copies(_complete_entries(files, budget, problems), problems)
    ]
    problems += shared_dois(papers)
    return Library(tuple(assign_symbols(papers)), tuple(sorted(set(problems))))


def _split_files(texts: Mapping[str, str], budget: Budget) -> "list[BibFile]":
    """A file's own @string wins; failing that, any other file's will do."""
    from scholarfolio.bibliography.syntax.entries import BibFile

    macros: dict[str, str] = {}
    files = []
    for name, text in texts.items():
        files.append(BibFile(text, name, macros, budget))
        macros = files[-1].macros | macros
    return [
        BibFile(texts[file.file], file.file, macros, budget)
        if file.undefined & macros.keys()
        else file
        for file in files
    ]


def _complete_entries(
    files: "Sequence[BibFile]", budget: Budget, problems: list[Problem]
) -> "list[RawEntry]":
    """The entries that are works, with what they inherit and their own commands spelt out."""
    from scholarfolio.bibliography.syntax.commands import Commands
    from scholarfolio.bibliography.syntax.entries import TOO_MANY_ENTRIES
    from scholarfolio.bibliography.syntax.inheritance import Inheritance

    entries = [entry for file in files for entry in file.entries]
    if len(entries) > MAX_ENTRIES:
        problems.append(Problem(entries[MAX_ENTRIES].location(), TOO_MANY_ENTRIES, "bib"))
    inheritance = Inheritance(entries, budget)
    commands = Commands((preamble for file in files for preamble in file.preambles), budget)
    complete = []
    for entry in entries[:MAX_ENTRIES]:
        if entry.type in ("xdata", "set", "control"):
            continue
        fields = entry.fields
        try:
            fields = inheritance.fields(entry, problems)
            fields = {name: commands.expand(value) for name, value in fields.items()}
        except LimitError as error:
            problems.append(entry.problem(str(error)))
        complete.append(replace(entry, fields=dict(fields)))
    return complete
