"""Giving a translated page the same entries and lists as its original.

The old site typed each language apart. Here the original has every fact, and a translation only
its words.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from scholarfolio.content.counterparts import Likeness, pair_by_sign, pair_items
from scholarfolio.importers.common.list_pages import LIST
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, Part, Prose
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify

#: The options that a translation always takes from its original.
_FACTS = ("when", "people")


@dataclass(eq=False)
class _Section:
    """A page's parts from one heading of the second level to the next."""

    heading: str
    parts: list[Part] = field(default_factory=list)

    @property
    def entries(self) -> list[NewEntry]:
        return [part for part in self.parts if isinstance(part, NewEntry)]

    @property
    def lists(self) -> list[tuple[Prose, re.Match[str]]]:
        prose = (part for part in self.parts if isinstance(part, Prose))
        return [(part, found) for part in prose for found in LIST.finditer(part.text)]

    @property
    def kinds(self) -> set[str]:
        listed = (found[2] or found[1] for _, found in self.lists)
        return {*listed, *(entry.kind for entry in self.entries)}

    @property
    def is_bare(self) -> bool:
        return [getattr(part, "text", None) for part in self.parts] == [f"## {self.heading}"]


def _sections(page: NewPage) -> list[_Section]:
    sections = [_Section("")]
    for part in page.parts:
        if isinstance(part, NewEntry):
            sections[-1].parts.append(part)
            continue
        marked = myst.outside_code(part.text, lambda text: re.sub("(?m)^## ", "\0## ", text))
        for number, text in enumerate(marked.split("\0")):
            if number:
                sections.append(_Section(text[3:].partition("\n")[0]))
            if text.strip():
                sections[-1].parts.append(Prose(text.strip("\n"), part.origin))
    return sections


def share_items(page: NewPage, original: NewPage, first: NewSite, code: str) -> None:
    """Move a translation's facts to its original, and name the original of each heading."""
    own, theirs = _sections(page), _sections(original)
    if not any(section.kinds for section in (*own, *theirs)):
        return
    twins = _pair_entries(page.entries, original.entries)
    pairs = _pair_sections(own, theirs, twins, page, original)
    _share_lists(own, theirs, pairs, page)
    for number, section in enumerate(own):
        for entry in section.entries:
            if not (twin := twins.get(id(entry))):
                if number not in pairs:
                    pairs[number] = len(theirs)
                    theirs.append(_new_section(entry, section.heading, theirs, first))
                twin = _adopt(entry, theirs[pairs[number]], code)
            if _translate(entry, twin, code):
                section.parts = [part for part in section.parts if part is not entry]
                page.moved_entries.append(entry)
    kept = [s for n, s in enumerate(own) if n in pairs or not s.is_bare]
    named = [(own[n], theirs[their]) for n, their in pairs.items() if n]
    lacking = [s for n, s in enumerate(theirs) if n not in pairs.values()]
    if len(kept) > len(pairs) and any(s.kinds or s.is_bare for s in (*lacking, *kept)):
        # The build would ask whether a heading that only this page has translates one of these.
        added = [_Section(s.heading, [Prose(f"## {s.heading}", page.origin)]) for s in lacking]
        kept, named = kept + added, [*named, *zip(added, lacking, strict=True)]
    page.parts, original.parts = ([p for s in each for p in s.parts] for each in (kept, theirs))
    counts = [Counter(map(_name, sections)) for sections in (kept, theirs)]
    for ours, their in named:
        if _name(their) and counts[0][_name(ours)] == counts[1][_name(their)] == 1:
            page.original_headings[ours.heading] = _name(their)


def _name(section: _Section) -> str:
    return slugify(myst.plain(section.heading))


def _pair_entries(entries: list[NewEntry], originals: list[NewEntry]) -> dict[int, NewEntry]:
    """Find the originals of a translation's entries, and give each under its translation's id."""
    scores = [
        {n: Likeness(s, False) for n, other in enumerate(originals) if (s := _score(each, other))}
        for each in entries
    ]
    pairs = pair_items(scores, lambda *_: True, {})
    return {id(entries[own]): originals[their] for own, their in pairs.items()}


def _score(entry: NewEntry, other: NewEntry) -> int:
    """Score how alike two languages' entries are, with 0 for two different facts."""
    ours, theirs = ({"title": "", "when": "", **_words(each)} for each in (entry, other))
    alike = {name for name in ours if ours[name] == theirs.get(name)}
    score = sum({"title": 20, "when": 8}.get(name, 1) for name in alike)
    if entry.kind != other.kind:
        return 0
    if entry.has_own_file and other.has_own_file:
        if entry.origin.shared_name == other.origin.shared_name:
            return 100
        return score if "when" in alike and alike & {"title", "at", "url"} else 0
    is_same_year = (
        re.findall(r"\d{4}", ours["when"])[:1] == re.findall(r"\d{4}", theirs["when"])[:1]
    )
    return score if "when" in alike or (is_same_year and alike & {"title", "at", "url"}) else 0


def _words(entry: NewEntry) -> dict[str, str]:
    return {name: value for name, value in {"title": entry.title, **entry.options}.items() if value}


def _pair_sections(
    own: list[_Section],
    theirs: list[_Section],
    twins: dict[int, NewEntry],
    page: NewPage,
    original: NewPage,
) -> dict[int, int]:
    """Pair sections by their words, entries, old anchors, lists and kinds, and else in order."""
    anchored = {(heading, original.anchors.get(name)) for name, heading in page.anchors.items()}
    signs = (
        lambda a, b: a.heading == b.heading,
        lambda a, b: {id(twins.get(id(each))) for each in a.entries} & {*map(id, b.entries)},
        lambda a, b: (a.heading, b.heading) in anchored,
        lambda a, b: {found[0] for _, found in a.lists} & {found[0] for _, found in b.lists},
        lambda a, b: a.kinds & b.kinds,
    )
    pairs = {0: 0}
    for sign in signs:
        alike = ((m, n) for m, a in enumerate(own) for n, b in enumerate(theirs) if sign(a, b))
        pair_by_sign(pairs, alike)
    for number, section in enumerate(own):
        free = (n for n in range(len(theirs)) if n not in pairs.values())
        same = [n for n in free if theirs[n].kinds == section.kinds]
        if same and number not in pairs:
            pairs[number] = same[0]
    return pairs


def _share_lists(
    own: list[_Section], theirs: list[_Section], pairs: dict[int, int], page: NewPage
) -> None:
    """Give each of a translation's lists the options of its original."""
    free = [(n, found) for n, section in enumerate(theirs) for _, found in section.lists]
    lists = [(pairs.get(n), *each) for n, section in enumerate(own) for each in section.lists]
    for is_near in (True, False):
        for section, prose, found in list(lists):
            same = (each for each in free if each[1].groups() == found.groups())
            if twin := next((each for each in same if each[0] == section or not is_near), None):
                free.remove(twin)
                lists.remove((section, prose, found))
                if twin[1][0] != found[0]:
                    prose.text = prose.text.replace(found[0], twin[1][0])
                    message = f"a list on {page.name}.md shows the same items in every language"
                    prose.origin.note(Fate.DOUBT, message)


def _new_section(entry: NewEntry, heading: str, others: list[_Section], first: NewSite) -> _Section:
    """Make a section for the original, under the label of its kind if the page lacks that."""
    label = first.translate(ENTRY_KINDS[entry.kind].heading)
    heading = heading if any(section.heading == label for section in others) else label
    return _Section(heading, [Prose(f"## {heading}", entry.origin)])


def _adopt(entry: NewEntry, section: _Section, code: str) -> NewEntry:
    """Put into the original's section, by date, a copy of an entry that only a translation has."""
    copy = replace(entry)
    places = [n for n, part in enumerate(section.parts) if isinstance(part, NewEntry)]
    older = (
        place
        for place, other in zip(places, section.entries, strict=True)
        if other.when.recency < entry.when.recency
    )
    section.parts.insert(next(older, places[-1] + 1 if places else len(section.parts)), copy)
    message = f'{quoted(myst.plain(entry.title))} is only in "{code}", so every language shows it'
    entry.origin.note(Fate.DOUBT, f"{message} as it is", myst.plain(entry.title))
    return copy


def _translate(entry: NewEntry, twin: NewEntry, code: str) -> bool:
    """Add a translated entry's words to its original, ``twin``, as options such as ``title-de``.

    Return False if options cannot hold the whole translation. The entry is then made ready to be
    typed again in the translation.
    """
    words, theirs = _words(entry), _words(twin)
    for name in _FACTS:
        if words.get(name) and words[name] != theirs.setdefault(name, words[name]):
            message = f"{name}: {quoted(words[name])} gives way to the first language's"
            entry.origin.note(Fate.DOUBT, f"{message} {quoted(theirs[name])}", entry.title)
    facts = {name: theirs[name] for name in _FACTS if name in theirs}
    twin.options |= facts
    differing = [name for name in words if name not in _FACTS and words[name] != theirs.get(name)]
    translated = {f"{n}-{code}": words[n] for n in differing if entry.field_of(n).translated}
    if len(translated) == len(differing) and entry.body in ("", twin.body):
        twin.options |= translated
        return True
    # The build finds a retyped entry's original by its title and date.
    entry.options |= facts | ({f"title-{code}": entry.title} if "title" in differing else {})
    entry.title = twin.title
    return False
