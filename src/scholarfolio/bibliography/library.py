"""All of a site's .bib files, read as one list of papers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from scholarfolio.bibliography.copies import hide_copies, merge_copies, shared_dois
from scholarfolio.bibliography.fields.credits import assign_symbols
from scholarfolio.bibliography.limits import MAX_ENTRIES, MAX_FILE_BYTES, Budget, LimitError
from scholarfolio.bibliography.papers import read_paper
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.bibliography.syntax.comments import without_remarks
from scholarfolio.bibliography.syntax.entries import TOO_MANY_ENTRIES, BibFile, RawEntry
from scholarfolio.bibliography.syntax.expansion import (
    Commands,
    FormulaCommands,
    Inheritance,
    split_keys,
)
from scholarfolio.bibliography.syntax.grammar import tidy_value
from scholarfolio.maths.macros import NO_MACROS, Macro
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location, Problem

_SAVE_AS_UTF8 = (
    "this file is not UTF-8 text; in your editor or reference manager, save or export it "
    'with the encoding "UTF-8"'
)


@dataclass(frozen=True, slots=True)
class Library:
    papers: tuple[Paper, ...] = ()  #: in file order
    problems: tuple[Problem, ...] = ()
    stamp: str = ""  #: in a build, a digest of the files
    paper_stamps: Mapping[str, str] = field(default_factory=dict)  #: likewise of each paper, by key


def read_library(
    root: Path, files: Sequence[str], macros: Mapping[str, Macro] = NO_MACROS
) -> Library:
    texts, problems = {}, []
    for file in files:
        if isinstance(text := read_bib_text(root / file, file), Problem):
            problems.append(text)
        else:
            texts[file] = text
    library = parse_library(texts, macros)
    return replace(library, problems=(*problems, *library.problems))


def read_bib_text(path: Path, file: str) -> str | Problem:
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
        return not_utf8(file, error.object[: error.start])
    except OSError as error:
        message = f"this file cannot be read ({error.strerror}); check its name and permissions"
        return Problem(Location(file), message, "bib")


def not_utf8(file: str, before: bytes) -> Problem:
    """Report a file that is not UTF-8, given the bytes before the first wrong one."""
    return Problem(Location(file, len((before + b".").splitlines())), _SAVE_AS_UTF8, "bib")


class PaperMemo:
    """The papers that were read, for a caller that parses its files again after adding to them."""

    def __init__(self) -> None:
        self._by_key: dict[str, tuple[RawEntry, Paper, list[Problem]]] = {}

    def read_paper(self, entry: RawEntry, problems: list[Problem]) -> Paper:
        """Read an entry, unless an equal one at the same place was read before."""
        known = self._by_key.get(entry.key)
        if not known or known[0] != entry:
            found: list[Problem] = []
            known = self._by_key[entry.key] = entry, read_paper(entry, found), found
        _, paper, found = known
        problems += found
        return paper


def parse_library(
    texts: Mapping[str, str], macros: Mapping[str, Macro] = NO_MACROS, memo: PaperMemo | None = None
) -> Library:
    """Read files, given as their names from the site's root and their text."""
    budget = Budget()
    files = _split_files(texts, budget)
    problems = [problem for file in files for problem in file.problems]
    hide_copies(files, problems)
    merged = merge_copies(complete_entries(files, budget, problems, macros), problems)
    read = memo.read_paper if memo else read_paper
    papers = [read(entry, problems) for entry in merged]
    problems += shared_dois(papers, merged)
    return Library(tuple(assign_symbols(papers)), _without_repeats(problems))


def _without_repeats(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Sort problems, and keep only the first of a file's notes that say the same."""
    kept: dict[object, Problem] = {}
    for problem in sorted(problems):
        is_note = problem.kind == "note"
        kept.setdefault((problem.location.file, problem.message) if is_note else problem, problem)
    return tuple(kept.values())


def paper_of(type: str, fields: Mapping[str, str]) -> Paper:
    """Read an entry that is not in a file yet as the site will, ignoring its problems."""
    values = {name: tidy_value(balance(value)) for name, value in fields.items()}
    old_keys = split_keys(values.get("ids", ""))
    return read_paper(RawEntry(type, "untitled", values, old_keys=old_keys), [])


def _split_files(texts: Mapping[str, str], budget: Budget) -> list[BibFile]:
    """Split each file into entries. A file may use another's @string, unless it has its own."""
    macros: dict[str, str] = {}
    files = []
    for name, text in texts.items():
        files.append(BibFile(text, name, macros, budget))
        macros = files[-1].macros | macros
    for n, file in enumerate(files):
        if file.undefined & macros.keys():
            files[n] = BibFile(texts[file.file], file.file, macros, budget)
    return files


def complete_entries(
    files: Sequence[BibFile],
    budget: Budget,
    problems: list[Problem],
    macros: Mapping[str, Macro] = NO_MACROS,
) -> list[RawEntry]:
    """Return the entries of papers, with the fields that they inherit and commands expanded.

    An entry that passes a limit is reported, and comes back unexpanded and marked as damaged.
    """
    entries = [entry for file in files for entry in file.entries]
    if len(entries) > MAX_ENTRIES:
        problems.append(Problem(entries[MAX_ENTRIES].location(), TOO_MANY_ENTRIES, "bib"))
    inheritance = Inheritance(entries, budget)
    commands = Commands((preamble for file in files for preamble in file.preambles), budget)
    in_formulas = FormulaCommands(macros, budget)
    complete = []
    for entry in entries[:MAX_ENTRIES]:
        if entry.type in ("xdata", "set", "control"):
            continue
        fields, damaged = entry.fields, entry.damaged
        try:
            fields = inheritance.fields(entry, problems)
            fields = {
                name: without_remarks(in_formulas.expand(commands.expand(text)))
                for name, text in fields.items()
            }
        except LimitError as error:
            problems.append(entry.problem(str(error)))
            damaged = True
        complete.append(replace(entry, fields=dict(fields), damaged=damaged))
    return complete
