"""NSF's table of a researcher's Ph.D. advisers and Ph.D. thesis advisees, which has no window."""

import re
from collections.abc import Callable, Iterator, Sequence

from scholarfolio.content.spellings import letters
from scholarfolio.documents.entry_sheet import cell_of
from scholarfolio.documents.funders.names import Named, family_first, named_in
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.funders.trainees import trainees_of
from scholarfolio.documents.sheets import Rows
from scholarfolio.model.entry import Entry
from scholarfolio.model.problems import Location, Problem

HEADER = (
    "3",
    "Advisor/Advisee Name:",
    "Organizational Affiliation",
    "Optional  (email, Department)",
)
_POSTDOCTORAL = re.compile(r"\bpost[- ]?do[ck]\w*|博士[后後]", re.IGNORECASE)
_DOCTORAL = re.compile(
    r"\b(?:ph\.? ?d|d\.? ?phil|sc\.? ?d|d\.? ?sc|ed\.? ?d|eng\.? ?d|dr\.? ?(?:rer|phil|sc|-ing))\b"
    r"|\b(?:doctor|doktor|dottor|doutor|promotion)|博士|박사",
    re.IGNORECASE,
)
_OTHER_STAGE = re.compile(
    rf"{_POSTDOCTORAL.pattern}|\b(?:master|bachelor|undergrad|high school|interns?\b|honou?rs)"
    r"|\b[mb]\.? ?(?:sc?|a|eng|phil|res)\b|硕士|修士|本科",
    re.IGNORECASE,
)
_NOT_ADVISING = re.compile(r"committee(?! chair)|examiner|reader|opponent|rotation", re.IGNORECASE)


def adviser_rows(
    selection: Selection, heading_over: Callable[[Entry], str]
) -> tuple[Rows, list[Entry]]:
    """Return a header and a row for each person, and the entries that name those people."""
    found = [*_advisers(selection), *_advisees(selection, heading_over)]
    rows = {row[:2]: row for _, row in reversed(found)}  # the newest entry's
    ordered = sorted(rows.values(), key=lambda row: (row[0], letters(row[1])))
    return [HEADER, *ordered], [*{entry.place: entry for entry, _ in found}.values()]


def _row(code: str, named: Named, otherwise: str) -> Sequence[str]:
    person = named.person
    has_moved = bool(person and (person.now or person.until))  # so the profile's is the old place
    affiliation = (person.now if has_moved else person.affiliation) if person else ""
    return code, family_first(named.name), affiliation or otherwise, person.email if person else ""


def _is_doctoral(words: str) -> bool:
    return bool(_DOCTORAL.search(_POSTDOCTORAL.sub("", words)))


def _advisers(selection: Selection) -> Iterator[tuple[Entry, Sequence[str]]]:
    catalog, degrees = selection.catalog, selection.of_kind("education")
    words = {
        e.place: f"{cell_of(e, 'title', catalog)} {cell_of(e, 'type', catalog)}" for e in degrees
    }
    for entry in degrees:
        names = named_in(entry, catalog)
        if _is_doctoral(words[entry.place]):
            yield from ((entry, _row("G:", each, cell_of(entry, "at", catalog))) for each in names)
            if not names or entry.more_names:
                selection.note(entry, 'does not name its advisers; add them in ":with:"')
        elif names and not _OTHER_STAGE.search(words[entry.place]):
            selection.note(entry, "is not taken for a Ph.D., so its advisers are left out")
    if selection.owner and degrees and not any(map(_is_doctoral, words.values())):
        message = "no {education} entry is a Ph.D., so the table of advisers names none"
        selection.notes.append(Problem(Location(""), message, "note"))


def _advisees(
    selection: Selection, heading_over: Callable[[Entry], str]
) -> Iterator[tuple[Entry, Sequence[str]]]:
    catalog = selection.catalog
    for trainee in trainees_of(selection):
        entry, named = trainee.entry, trainee.named
        person = named.person if named else None
        own = [cell_of(entry, name, catalog) for name in ("degree", "type", "role", "title")]
        own[-1] = own[-1].replace(named.plain, "") if named else own[-1]  # "Ma" is no degree
        above = catalog.entry(entry.docname, entry.parent) if entry.parent else None
        around = [catalog.say(above.title) if above else "", heading_over(entry)]
        # The first words that state a stage decide.
        said = (*own, *around, *((person.role, person.group) if person else ()))
        stage = next((s for s in said if _DOCTORAL.search(s) or _OTHER_STAGE.search(s)), own[0])
        if not stage:
            remedy = 'if a Ph.D. student, add ":degree: PhD"'
            selection.note(entry, f"states no degree, so it is not among the advisees; {remedy}")
        elif not _is_doctoral(stage):
            continue
        elif role := _NOT_ADVISING.search(own[2] or " ".join((*own, *around))):
            selection.note(entry, f'says "{role[0]}", so it is not among the advisees')
        elif not named:
            selection.note(entry, 'names no one, so it is not among the advisees; add ":with:"')
        else:
            is_over = entry.when.is_over(catalog.today)
            mentors = (each.affiliation for each in catalog.holders_of(entry))
            here = cell_of(entry, "at", catalog) or next(mentors, "")
            yield (
                entry,
                _row("T:", named, cell_of(entry, "now", catalog) or ("" if is_over else here)),
            )
