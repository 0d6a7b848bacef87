"""Those whom a researcher has mentored, with the papers that they wrote together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from scholarfolio.content.career_stages import says_trainee
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_cells import column_heading
from scholarfolio.content.reading.others import MAX_LENGTH, read_others
from scholarfolio.content.spellings import NameIndex, letters
from scholarfolio.documents.entry_sheet import cell_of
from scholarfolio.documents.funders.names import Named, named_in, named_person
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.sheets import Rows
from scholarfolio.documents.tally import note_on
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import Entry
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem

#: Words that tell a description, a place or a thesis from a name.
_NO_NAME = re.compile(
    r"\d|\b(?:thes[ie]s|committee|advis\w+|mentor\w*|supervis\w+|research\w*|program\w*|project"
    r"|universit\w+|college|institute|school|labs?|summer|visiting|assistants?|the|of|for|in|now"
    r"|\w{3,}(?:ics|tions?|ology|ysis))\b",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[(（][^()（）]*[)）]")
_PARTS_OF_TITLE = re.compile(r"[,;:，：；、]| [-–—] |—")
_FELLOW_MENTOR = re.compile(r"(?:advis|supervis|mentor)\w*[^()]*[):]", re.IGNORECASE)
_COLUMNS = ("degree", "type", "role", "at", "start", "end", "thesis", "now", "note")


@dataclass
class Trainee:
    entry: Entry
    named: Named | None  #: None if the entry gives no name, as "Five summer students" does
    papers: list[Paper] = field(default_factory=list)


def trainees_of(selection: Selection) -> list[Trainee]:
    """List each person of each mentoring entry, at any time."""
    entries = selection.of_kind("mentoring")
    holders = {entry.parent_place for entry in entries}
    found = []
    for entry in entries:
        if names := _mentees(entry, selection):
            found += [Trainee(entry, named) for named in names]
        elif entry.place not in holders:  # else it is only a heading, such as "PhD students"
            found.append(Trainee(entry, None))
        if entry.more_names:
            selection.note(entry, 'ends in "and others"; name the rest in ":with:"')
    return found


def trainees_with_papers(selection: Selection) -> list[Trainee]:
    """List the trainees in the window, each with all joint papers, whenever those appeared."""
    everyone = trainees_of(selection)
    wanted = {entry.place for entry in selection.in_window(each.entry for each in everyone)}
    trainees = [each for each in everyone if each.entry.place in wanted]
    _add_papers(everyone, selection)
    for trainee in (each for each in trainees if not each.named):
        remedy = 'give each trainee an entry, with the name in ":with:"'
        selection.note(trainee.entry, f"names no one, so no joint paper was looked for; {remedy}")
    selection.notes += _members_without_entry(everyone, selection)
    return trainees


def _mentees(entry: Entry, selection: Selection) -> list[Named]:
    """Name those in ``people`` and ``with``, but for fellow mentors, or else those in the title."""
    catalog, named = selection.catalog, named_in(entry, selection.catalog)
    mentors = [name for name in entry.names if _FELLOW_MENTOR.search(name.display)]
    left_out = [named_person(name, entry, catalog) for name in mentors]
    stated = [each for each in named if each not in left_out]
    in_title = _named_in_title(entry, catalog)
    families = {letters(each.name.family) for each in stated}
    if stated and (others := [n for n in in_title if letters(n.name.family) not in families]):
        remedy = f'if {others[0].plain} is a trainee too, add the name to ":with:"'
        selection.note(entry, f'is listed as those in ":people:" and ":with:"; {remedy}')
    elif not stated and len(in_title) > 1:
        remedy = 'if that is wrong, name them in ":with:"'
        selection.note(entry, f"is taken for {len(in_title)} trainees; {remedy}")
    return stated or in_title


def _named_in_title(entry: Entry, catalog: Catalog) -> list[Named]:
    """Find the names in a title such as "Dana Pellow, PhD student" or "Postdoc: Pellow, Dana"."""
    title = _REMARK.sub("", catalog.say(entry.title)[:MAX_LENGTH])
    parts = [part.strip() for part in _PARTS_OF_TITLE.split(title) if part.strip()]
    # One description may stand before the names, and any number after.
    typed = [*takewhile(_may_be_name, parts if parts and _may_be_name(parts[0]) else parts[1:])]
    if len(typed) > 1 and " " not in typed[0] and typed[0].isascii() and not typed[1].isupper():
        typed = [f"{typed[0]}, {typed[1]}"]
    names = [name for each in typed for name in read_others(each).people]
    whole = (name for name in names if name.given or not name.family.isascii())
    return [named_person(n, entry, catalog) for n in whole if not n.display[:1].islower()]


def _may_be_name(words: str) -> bool:
    return not (says_trainee(words) or _NO_NAME.search(words))


def _add_papers(trainees: Sequence[Trainee], selection: Selection) -> None:
    """Give each trainee the papers that their entry names, and any written with a mentor."""
    catalog, by_guest = selection.catalog, _papers_of_guests(trainees, selection)
    for trainee in trainees:
        theirs: Sequence[Paper] = ()
        if named := trainee.named:
            by_id = catalog.papers_by_person
            theirs = by_id.get(named.person.id, ()) if named.person else by_guest[_key(named)]
        mentors = {person.id for person in catalog.holders_of(trainee.entry)}
        joint = [p for p in theirs if not mentors or mentors & {*catalog.matches.people[p.key]}]
        papers = {paper.key: paper for paper in (*catalog.papers_in(trainee.entry.papers), *joint)}
        trainee.papers = sorted(papers.values(), key=lambda paper: paper.recency, reverse=True)


def _key(named: Named) -> str:
    return letters(named.plain)


def _papers_of_guests(trainees: Sequence[Trainee], selection: Selection) -> dict[str, list[Paper]]:
    """Match papers to the trainees who have no profile, and note each name that is in doubt."""
    catalog, owner = selection.catalog, selection.owner
    guests = {_key(t.named): t.named for t in trainees if t.named and not t.named.person}
    index = NameIndex([Person(key, each.plain, Location("")) for key, each in guests.items()])
    found: dict[str, list[Paper]] = defaultdict(list)
    doubts: dict[str, Problem] = {}
    for paper in catalog.papers_by_person.get(owner.id, ()) if owner else catalog.papers:
        for author in (each for each in paper.creators if each not in catalog.named_in(paper)):
            fits = fit[1] if (fit := index.fit(author)) else []
            if len(fits) == 1:
                found[fits[0]].append(paper)
            elif alike := fits or sorted(index.resembled(author)):
                choices = " or ".join(index.names[key] for key in alike)
                doubt = f'names "{author.display}", who may be {choices} and is not counted'
                remedy = 'if so, add their papers to ":papers:" of the {mentoring} entry'
                doubts.setdefault(author.display, note_on(paper, f"{doubt}; {remedy}"))
    selection.notes += doubts.values()
    return found


def _members_without_entry(trainees: Sequence[Trainee], selection: Selection) -> list[Problem]:
    """Note the site's students whom nobody mentors, if they may well be this owner's."""
    catalog, owner = selection.catalog, selection.owner
    if owner and owner.folder and not trainees:
        return []
    everyone = trainees_of(Selection(catalog, None, selection.window))
    mentored = {each.named.person.id for each in everyone if each.named and each.named.person}
    message = "is in no {mentoring} entry, and so is left out; if a trainee, add one"
    return [
        Problem(person.location, f"{person.name} {message}", "note")
        for person in catalog.people.values()
        if person.is_member and person is not owner and person.id not in mentored
        if says_trainee(f"{person.role} {person.group}")
    ]


def trainee_rows(trainees: Sequence[Trainee], catalog: Catalog, labels: Labels) -> Rows:
    headings = (column_heading(name, ["mentoring"], labels) for name in _COLUMNS)
    rows: Rows = [(labels("Name"), *headings, labels("Joint papers"), labels("Papers"))]
    for trainee in trainees:
        entry, named = trainee.entry, trainee.named
        cells = {name: cell_of(entry, name, catalog) for name in _COLUMNS}
        title = catalog.say(entry.title or entry.body)
        if named:
            cells["now"] = cells["now"] or (named.person.now if named.person else "")
            # The title may be all that says "PhD student".
            says_more = letters(title) not in (letters(named.name.display), letters(named.plain))
            cells["note"] = "\n".join(filter(None, (title if says_more else "", cells["note"])))
        papers = "\n".join(_in_a_line(paper) for paper in trainee.papers)
        count = str(len(trainee.papers)) if named or papers else ""
        rows.append((named.plain if named else title, *cells.values(), count, papers))
    return rows


def _in_a_line(paper: Paper) -> str:
    details = ", ".join(filter(None, (paper.venue.plain, str(paper.year or ""))))
    return f"{paper.title.plain} ({details})" if details else paper.title.plain
