"""Telling which of a CV's entries a site already has, however they are spread over fields.

An entry that is added twice is easy to notice, and one that is wrongly left out is not. So one of
two entries may say more than the other, but any fact that differs makes them two.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from scholarfolio.bibliography.duplicates import words
from scholarfolio.content.catalog import Catalog
from scholarfolio.cv_import.outcome import Part
from scholarfolio.importers.markup import myst
from scholarfolio.model.dates import Date, When
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, Entry
from scholarfolio.sources.years import MODERN_YEAR
from scholarfolio.starter.entries import EntryDraft

Words = frozenset[str]

#: The fields that tell two entries of one title and year apart.
_TELLING = ("at", "where", "number", "role", "type", "degree")
#: Words that join a name's parts, or that documents set round a field's value.
_FILLERS = frozenset(words(" ".join(["and at in of the for by", *(f.label for f in FIELDS)])))
_LABELS = frozenset(words(" ".join(" ".join((name, *k.others)) for name, k in ENTRY_KINDS.items())))
_BETWEEN_PHRASES = re.compile(r"[,;:()\[\]|·\n“”\"]|\s[-–—]\s|\.\s| (?:at|for) ")
_YEAR = re.compile(MODERN_YEAR)


class _Wording(NamedTuple):
    kind: str
    title: Words
    facts: Words  #: those of the telling fields
    every: Words
    phrases: frozenset[Words]  #: of its title and its ``at``
    when: When

    @classmethod
    def of(cls, kind: str, values: dict[str, str], others: list[str], when: When) -> "_Wording":
        title = values.get("title") or others[0]
        phrases = map(_words_in, _BETWEEN_PHRASES.split(f"{title}\n{values.get('at', '')}"))
        facts = _words_in(" ".join(values.get(name, "") for name in _TELLING))
        every = _words_in(" ".join([*values.values(), *others]))
        return cls(kind, _words_in(title), facts, every, frozenset(filter(None, phrases)), when)


class KnownEntries:
    """A site's entries, each of which stands for one part of a CV: a CV may repeat a talk."""

    def __init__(self, entries: Sequence[Entry], catalog: Catalog) -> None:
        self._entries, self._catalog = entries, catalog
        self._wordings = [_wording_of_entry(entry, catalog) for entry in entries]
        self._index: dict[tuple[int, str], list[int]] = defaultdict(list)  #: by year and word
        for number, wording in enumerate(self._wordings):
            for key in product(_years(wording.when) or [0], ("", *wording.every)):
                self._index[key].append(number)
        #: By entry, the dates that a part has taken. A CV may list each of a course's terms apart.
        self._taken: dict[int, set[Date | None]] = defaultdict(set)

    def pair(self, parts: Iterable[Part]) -> dict[Part, Entry]:
        """Find the entry of each part that has one, the surest pairs first."""
        drafts = {
            p: _wording_of(p.result, self._catalog)
            for p in parts
            if isinstance(p.result, EntryDraft)
        }
        known: dict[Part, Entry] = {}
        for agree in (_are_equal, _have_equal_words, _are_alike):
            for part, wording in drafts.items():
                if part not in known and (entry := self._take(wording, agree)):
                    known[part] = entry
        return known

    def saying(self, text: str) -> Entry | None:
        """Find the entry that a dated text states, with no word that the entry lacks."""
        said, years = _words_in(text) - _LABELS, set(map(int, _YEAR.findall(text)))
        for number in self._candidates(said, years) if said else ():
            each = self._wordings[number]
            is_dated_alike = years <= _years(each.when) and bool(years) == bool(each.when.periods)
            is_whole = each.title <= said | _LABELS and not _cuts_short(said, frozenset(), each)
            if is_dated_alike and is_whole and said <= each.every:
                return self._entries[number]
        return None

    def _candidates(self, wanted: Words, years: set[int]) -> Iterator[int]:
        """Yield some entries, among which are all that have the words and one of the years."""
        for year in sorted(years) or [0]:
            yield from min((self._index.get((year, word), []) for word in ("", *wanted)), key=len)

    def _take(self, new: _Wording, agree: Callable[[_Wording, _Wording], bool]) -> Entry | None:
        for number in self._candidates(new.title, _years(new.when)):
            old = self._wordings[number]
            if agree(new, old) and (dates := _shared(new.when, old.when) - self._taken[number]):
                self._taken[number] |= dates
                return self._entries[number]
        return None


def difference(draft: EntryDraft, entry: Entry) -> str:
    """Say what a site's entry has otherwise, if a newer CV may have changed that."""
    if entry.status != draft.options.get("status", ""):
        return f"The site has it as {entry.status or 'funded'}"
    new, old = draft.when, entry.when
    has_ended = old.ongoing and any(p.end and p.end != p.start for p in new.periods)
    is_prolonged = old.end and max(_years(new), default=0) > old.end.year
    if has_ended or is_prolonged or len(new.periods) > len(old.periods):
        return f'The site has it with the date "{old.typed}"'
    return ""


def _words_in(text: str) -> Words:
    """Take the words that tell. "Ph.D." is "PhD", and a year may be a date or a part of a name."""
    found = words(re.sub(r"(?<![^\W\d]{3})\.(?=\w)", "", text))
    return frozenset(word for word in found if not _YEAR.fullmatch(word)) - _FILLERS


def _wording_of_entry(entry: Entry, catalog: Catalog) -> _Wording:
    values = {name: catalog.say(phrase) for name, phrase in entry.values.items()}
    names = [*(each.display for each in entry.names), *map(catalog.name_of, entry.people)]
    return _Wording.of(entry.kind, values, [catalog.say(entry.body), *names], entry.when)


def _wording_of(draft: EntryDraft, catalog: Catalog) -> _Wording:
    values = {}
    for name, value in {"title": draft.title, **draft.options}.items():
        if (type := draft.field_of(name).type) in ("markdown", "text", "names"):
            values[name] = myst.plain(value) if type == "markdown" else value
    ids = draft.options.get("people", "").split(", ")
    names = [catalog.people[id].name for id in ids if id in catalog.people]
    return _Wording.of(draft.kind, values, [myst.plain(draft.body), *names], draft.when)


def _years(when: When) -> set[int]:
    return {date.year for p in when.periods for date in (p.start, p.end) if date}


def _shared(new: When, old: When) -> set[Date | None]:
    """Find the old dates on which a new one starts, at either's precision. Undated is None."""
    if not (new.periods or old.periods):
        return {None}
    return {a.start for a in old.periods for b in new.periods if _overlap(a.start, b.start)}


def _overlap(a: Date, b: Date) -> bool:
    return a.first <= b.last and b.first <= a.last


def _are_equal(new: _Wording, old: _Wording) -> bool:
    return new[:4] == old[:4] and new.when.periods == old.when.periods


def _have_equal_words(new: _Wording, old: _Wording) -> bool:
    return new.every == old.every and _may_be_one_kind(new, old)


def _may_be_one_kind(a: _Wording, b: _Wording) -> bool:
    """Tell whether two headings may hold one entry. News or an event may have a CV's words."""
    return a.kind == b.kind or {a.kind, b.kind}.isdisjoint(("news", "event"))


def _are_alike(a: _Wording, b: _Wording) -> bool:
    """Tell whether two entries have one title, and one has every fact that the other has."""
    if not (a.title <= b.every and b.title <= a.every and _may_be_one_kind(a, b)):
        return False
    within = [x.facts - _LABELS <= y.every for x, y in ((a, b), (b, a))]
    is_one_kind = a.kind == b.kind or "entry" in (a.kind, b.kind)
    if not (any(within) if is_one_kind else all(within)):
        return False
    if _cuts_short(a.every, a.phrases, b) or _cuts_short(b.every, b.phrases, a):
        return False
    return not _say_other_things(a, b)


def _cuts_short(every: Words, phrases: frozenset[Words], other: _Wording) -> bool:
    """Tell whether words give only a part of another's name, as "Nature" of "Nature Physics"."""
    unnamed = (phrase for phrase in other.phrases if not phrase - _LABELS <= every)
    own = phrases - other.phrases or {every - other.title}
    return any(part and part < whole for whole in unnamed for part in own)


def _say_other_things(a: _Wording, b: _Wording) -> bool:
    """Tell whether each has words of its own beside title and facts, and they share few."""
    own = a.every - b.every - _LABELS, b.every - a.every - _LABELS
    shared = (a.every & b.every) - a.title - b.title - a.facts - b.facts
    return all(own) and 2 * min(map(len, own)) > len(shared)
