"""NSF's table of a researcher's Ph.D. advisers and Ph.D. thesis advisees, which has no window."""

import re
from collections.abc import Callable, Iterator, Sequence

from scholarfolio.content.career_stages import stages_in
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.spellings import letters
from scholarfolio.documents.entry_sheet import cell_of
from scholarfolio.documents.funders.names import Named, affiliation_of, family_first, named_in
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.funders.trainees import Trainee, trainees_of
from scholarfolio.documents.sheets import Rows
from scholarfolio.model.entry import Entry
from scholarfolio.model.problems import Location, Problem

HEADER = (
    "3",
    "Advisor/Advisee Name:",
    "Organizational Affiliation",
    "Optional  (email, Department)",
)
_NOT_ADVISING = re.compile(r"committee|examiner|reader|opponent|rotation", re.IGNORECASE)
_ADVISING = re.compile(r"advis[eo]r|supervisor|chair", re.IGNORECASE)
_LATER = re.compile(r"\b(?:now|then|later|currently)\b.*", re.IGNORECASE)


def adviser_rows(
    selection: Selection, heading_over: Callable[[Entry], str]
) -> tuple[Rows, list[Entry]]:
    """Return a header and a row for each person, and the entries that name those people."""
    found = [*_advisers(selection), *_advisees(selection, heading_over)]
    rows = {row[:2]: row for _, row in reversed(found)}  # the newest entry's
    ordered = sorted(rows.values(), key=lambda row: (row[0], letters(row[1])))
    return [HEADER, *ordered], [*{entry.place: entry for entry, _ in found}.values()]


def _row(code: str, named: Named, place: str) -> Sequence[str]:
    return code, family_first(named.name), place, named.person.email if named.person else ""


def _advisers(selection: Selection) -> Iterator[tuple[Entry, Sequence[str]]]:
    catalog, degrees = selection.catalog, selection.of_kind("education")
    stages = {e.place: stages_in(catalog.say((*e.title, " ", *e.types))) for e in degrees}
    for entry in degrees:
        names = named_in(entry, catalog)
        if "doctoral" in stages[entry.place]:
            for each in names:
                place = affiliation_of(each.person, catalog.today) or cell_of(entry, "at", catalog)
                yield entry, _row("G:", each, place)
            if not names or entry.more_names:
                selection.note(entry, 'does not name its advisers; add them in ":with:"')
        elif names and not stages[entry.place]:
            selection.note(entry, "is not taken for a Ph.D., so its advisers are left out")
    if selection.owner and degrees and not any("doctoral" in each for each in stages.values()):
        message = "no {education} entry is a Ph.D., so the table of advisers names none"
        selection.notes.append(Problem(Location(""), message, "note"))


def _advisees(
    selection: Selection, heading_over: Callable[[Entry], str]
) -> Iterator[tuple[Entry, Sequence[str]]]:
    catalog = selection.catalog
    for trainee in trainees_of(selection):
        entry, named = trainee.entry, trainee.named
        above = catalog.entry(*entry.parent_place) if entry.parent else None
        around = f"{catalog.say(above.title) if above else ''} {heading_over(entry)}"
        if isinstance(verdict := _is_advisee(trainee, around, catalog), str):
            selection.note(entry, f"is not among the advisees, since {verdict}")
        elif verdict and named:
            mentors = (each.affiliation for each in catalog.holders_of(entry))
            here = cell_of(entry, "at", catalog) or next(mentors, "")
            place = cell_of(entry, "now", catalog) or affiliation_of(named.person, catalog.today)
            is_over = entry.when.is_over(catalog.today)
            yield entry, _row("T:", named, place or ("" if is_over else here))


def _is_advisee(trainee: Trainee, around: str, catalog: Catalog) -> bool | str:
    """Tell whether a trainee is a Ph.D. advisee, or say why that is in doubt.

    ``around`` are the words of the headings and the entry above the trainee's entry.
    """
    entry, named = trainee.entry, trainee.named
    degree, kind, role, title = (
        cell_of(entry, n, catalog) for n in ("degree", "type", "role", "title")
    )
    title = _LATER.sub("", title)
    profile = f"{named.person.role} {named.person.group}" if named and named.person else ""
    # The first words that state a stage decide.
    said = (degree,) if degree else (kind, role, title, around, profile)
    stages = next(filter(None, map(stages_in, said)), set())
    if stages == {"other"}:
        return False
    if stages != {"doctoral"} or stages_in(around) == {"other"}:
        return 'its degree is in doubt; write ":degree: PhD" or the like, and mind its heading'
    other_role = _NOT_ADVISING.search(f"{role} {kind} {title} {around}")
    if other_role and not _ADVISING.search(role):
        return f'it says "{other_role[0]}"; if you advised the thesis, write ":role: Adviser"'
    return bool(named) or 'it names no one; add ":with:"'
