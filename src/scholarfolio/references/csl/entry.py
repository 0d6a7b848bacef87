"""A paper as the engine's input.

The engine reads Hayagriva's format, not CSL-JSON, and guesses CSL's type and variables from how
entries nest. To leave it nothing to guess, every entry is flat, and ``rewriting`` makes the style
look in the fields that are used here.
"""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from scholarfolio.bibliography.identifiers import doi_url
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.paper import Author
from scholarfolio.model.text import Span, Text
from scholarfolio.references.csl import markers
from scholarfolio.references.csl.item import SEASONS, spaced, variables
from scholarfolio.references.house import years
from scholarfolio.references.style import Cite

#: Each variable that the engine would not find in a flat entry, and the one that carries it.
CARRIERS = {
    "container-title": "archive",
    "collection-title": "archive_location",
    "status": "call-number",
    "URL": "note",
    "version": "abstract",
    "container-author": "composer",
}
#: Each variable with a field of its own -> the path of that field.
_FIELDS = {
    "title": ("title",),
    "genre": ("genre",),
    "publisher": ("publisher", "name"),
    "publisher-place": ("publisher", "location"),
    "volume": ("volume",),
    "issue": ("issue",),
    "edition": ("edition",),
    "chapter-number": ("chapter",),
    "page": ("page-range",),
    "number": ("serial-number", "serial"),
    "DOI": ("serial-number", "doi"),
    "ISBN": ("serial-number", "isbn"),
    "ISSN": ("serial-number", "issn"),
}

_NUMBERS = ("volume", "issue", "edition", "chapter-number", "page", "number")
_NUMBER = re.compile(r"[A-Za-z]*[0-9]{1,9}[A-Za-z]*")
_NUMERIC = re.compile(rf"{_NUMBER.pattern}( ?[-–,&] ?{_NUMBER.pattern})*")
_RANGE = re.compile(r"([A-Za-z]?)([1-9][0-9]{0,8})[-–]\1([1-9][0-9]{0,8})")
# The engine's own syntax, our markers, and characters that YAML or HTML cannot hold.
_UNSAFE = re.compile(
    r"[{}$\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\uf8ff\ufdd0-\ufdef\ufeff\ufffe\uffff"
    r"\U0001fffe\U0001ffff\U0002fffe\U0002ffff\U0003fffe-\U000dffff\U000efffe-\U0010ffff]"
)
# Words whose case means something: mRNA, p53, node.js, the k of k-means.
_FIXED_CASE = re.compile(
    rf"(?<![\w'’])(?:\w+[A-Z0-9]\w*|[0-9]\w+|\w+(?:\.\w+)+|[b-zα-ω](?![\w'’])|[α-ω]\w+)"
    rf"|(?<=[{markers.STAND_INS}])\w+|\w+(?=[{markers.STAND_INS}])"
)
# For one such character, the engine would run a whole name together.
_CJK = re.compile(
    "[\\u1100-\\u11ff\\u2e80-\\ud7ff\\uf900-\\ufaff\\uff00-\\uffef\\U00020000-\\U0003ffff]"
)
_NICKNAME = re.compile(r"\s*(\(.*?\)|[\"“].*?[\"”])")
OTHERS = Author("…", "…")  #: the last of a list that ends in "and others"


class Entry:
    def __init__(self, cite: Cite, people: dict[str, Sequence[Author]], labels: Labels) -> None:
        self.paper = paper = cite.paper
        self.years = years(paper, labels)  #: what is printed where the engine gives the year
        #: What each stand-in character stands for.
        self.originals: dict[str, Span | Author] = {}
        self.fields: dict[str, Any] = {"type": "misc"}
        self._people: dict[Author, dict[str, str]] = {}
        own = {"citation-number": cite.number, "locator": cite.pages or cite.after}
        own["year-suffix"] = paper.year_letter
        values = variables(paper, labels) | {name: Text.of(v) for name, v in own.items() if v}
        #: The paper's variables, and the parts of its date.
        self.has = {*values, *people, *(["page-first"] if "page" in values else [])}
        self.numeric = {name for name, value in values.items() if _NUMERIC.fullmatch(value.plain)}
        #: The HTML for each slot that has a value.
        self.slots = {
            ord(slot): html.escape(self._safe(values.pop(name).plain), quote=False)
            for name, slot in markers.SLOTS.items()
            if name in values
        }
        for name, value in values.items():
            *outer, field = _FIELDS.get(name) or (CARRIERS[name].replace("_", "-"),)
            holder = self.fields.setdefault(outer[0], {}) if outer else self.fields
            holder[field] = self._value(name, value)
        for role, group in people.items():
            names = [self._people.get(person) or self._name(person) for person in group]
            if role in ("author", "editor"):
                self.fields[role] = names
            else:
                others = {"role": CARRIERS.get(role, role), "names": names}
                self.fields.setdefault("affiliated", []).append(others)
        if cite.pages:
            self.has.add("one page" if cite.pages.isdecimal() else "several pages")
        if paper.editors and paper.editors == paper.translators:
            self.has.add("editor-translator")
        if date := paper.date:
            parts = {"issued": 1, "year": 1, "month": date.month or date.term, "day": date.day}
            self.has.update(part for part, known in parts.items() if known)
            season = {"year": date.year, "season": SEASONS.get(date.term)}
            self.fields["date"] = season if date.term else date.iso.zfill(4)

    def _stand_in(self, original: Span | Author) -> str:
        character = chr(markers.FIRST_STAND_IN + len(self.originals))
        self.originals[character] = original
        return character

    def _safe(self, text: str) -> str:
        return _UNSAFE.sub(lambda found: self._stand_in(Span("text", found[0])), text)

    def _name_part(self, text: str) -> str:
        return _CJK.sub(lambda found: self._stand_in(Span("text", found[0])), self._safe(text))

    def _value(self, name: str, value: Text) -> str:
        plain = value.plain
        words = Span("text", plain)
        if name == "DOI":
            return self._stand_in(Span("link", children=(words,), source=doi_url(plain)))
        if name == "URL" and is_allowed_url(plain):
            return self._stand_in(Span("link", children=(words,), source=plain))
        if name in _NUMBERS:
            is_one = self._is_identifier(name)
            ends = None if is_one else _RANGE.fullmatch(plain)
            if _NUMBER.fullmatch(plain) or (ends and int(ends[2]) < int(ends[3])):
                return plain
            if name == "page" and not is_one:
                return f"{self._stand_in(Span('text', self.paper.pages))}{markers.DUMMY}1-2"
        if name in (*_NUMBERS, "version", "URL", "ISBN", "ISSN"):
            return self._stand_in(words)
        text = "".join(
            self._safe(span.text) if span.kind == "text" else self._stand_in(span)
            for span in value.spans
        )
        if name == "status":  # A style may ask for small letters, but "Druck" is a noun.
            text = re.sub(r"\b[A-ZÄÖÜ]\w+", r"{\g<0>}", text)
        text = _FIXED_CASE.sub(r"{\g<0>}", re.sub('"([^"]+)"', r"“\1”", text))
        return markers.OPENING + text if text.startswith("{") else text

    def _is_identifier(self, name: str) -> bool:
        """Tell whether a number is never a range, as a report's 21-34 or the page EGU22-4051."""
        if name == "page":
            return not re.search("[–,]", self.paper.pages)
        # A book's number is its place in a series, of which it may have several.
        return name == "number" and self.paper.type not in ("book", "chapter")

    def _name(self, person: Author) -> dict[str, str]:
        """Write a name once, so that the engine knows an editor who is also the translator."""
        self._people[person] = self._new_name(person)
        return self._people[person]

    def _new_name(self, person: Author) -> dict[str, str]:
        """Write a name for the engine, with a stand-in for the person after the family name."""
        if is_unsplit(person):
            return {"name": self._stand_in(person)}
        family = self._name_part(person.family)
        if family[:1].isupper() and " " in family:  # "Di Mauro" has no particle to move.
            family = family.replace(" ", self._stand_in(Span("text", " ")))
        name = {
            "name": family + self._stand_in(person),
            "given-name": self._name_part(for_initials(person.given)),
        }
        return name | (
            {"suffix": self._safe(person.suffix) + markers.SUFFIX_END} if person.suffix else {}
        )


def is_unsplit(person: Author) -> bool:
    """Tell whether a name is never inverted or cut to initials, as a team's or a CJK name."""
    return not person.given or person.display == person.family + person.given


@lru_cache(maxsize=65536)
def for_initials(given: str) -> str:
    """Respell given names so that the engine gets their initials right, with no "(Bob)"."""
    names = _NICKNAME.sub("", spaced(given)).strip() or given.strip('()"“”')
    if names.islower():
        names = names.title()
    names = re.sub(r"(?<=[a-z])-(?=[a-z])", "", names)  # "Lee-ann" has one initial.
    return re.sub(r"\s*-\s*(\w)", lambda found: f"-{found[1].upper()}", names)
