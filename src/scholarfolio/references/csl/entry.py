"""A paper as the engine's input.

The engine reads Hayagriva's format, not CSL-JSON, and guesses CSL's type and variables from how
entries nest. To leave it nothing to guess, every entry is flat, and ``rewriting`` makes the style
look in the fields that are used here.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from scholarfolio.bibliography.identifiers import doi_url
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span, Text
from scholarfolio.references.csl import markers
from scholarfolio.references.csl.item import SEASONS, variables

#: Each variable that the engine would not find in a flat entry, and the one that carries it.
CARRIERS = {
    "container-title": "archive",
    "collection-title": "archive_location",
    "status": "call-number",
    "URL": "note",
    "version": "abstract",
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
#: Genres that only repeat a type of CSL, for which styles have their own words.
_KINDS = ("Preprint", "Dataset", "Software", "Patent")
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
    def __init__(self, paper: Paper, people: dict[str, Sequence[Author]], labels: Labels) -> None:
        self.paper = paper
        #: What each stand-in character stands for.
        self.originals: dict[str, Span | Author] = {}
        self.fields: dict[str, Any] = {"type": "misc"}
        values = printed_variables(paper, labels)
        #: The paper's variables, and the parts of its date.
        self.has = {*values, *people, *(["page-first"] if "page" in values else [])}
        self.numeric = {name for name, value in values.items() if _NUMERIC.fullmatch(value.plain)}
        for name, value in values.items():
            *outer, field = _FIELDS.get(name) or (CARRIERS[name].replace("_", "-"),)
            holder = self.fields.setdefault(outer[0], {}) if outer else self.fields
            holder[field] = self._value(name, value)
        for role, group in people.items():
            names = [self._name(person) for person in group]
            if role == "translator":
                self.fields["affiliated"] = [{"role": role, "names": names}]
            else:
                self.fields[role] = names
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
            ends = _RANGE.fullmatch(plain)
            if _NUMBER.fullmatch(plain) or (ends and int(ends[2]) < int(ends[3])):
                return plain
            if name == "page" and re.search("[-,]", plain):
                return f"{self._stand_in(Span('text', plain.replace('-', '–')))}{markers.DUMMY}1-2"
        if name in (*_NUMBERS, "version", "URL", "ISBN", "ISSN"):
            return self._stand_in(words)
        text = "".join(
            self._safe(span.text) if span.kind == "text" else self._stand_in(span)
            for span in value.spans
        )
        text = _FIXED_CASE.sub(r"{\g<0>}", re.sub('"([^"]+)"', r"“\1”", text))
        return markers.OPENING + text if text.startswith("{") else text

    def _name(self, person: Author) -> dict[str, str]:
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


def printed_variables(paper: Paper, labels: Labels) -> dict[str, Text]:
    """Return a paper's variables, fitted to the engine, and with nothing said twice."""
    values = variables(paper, labels)
    if number := values.pop("collection-number", None):
        values["collection-title"] = Text.of(f"{paper.series} {number.plain}")
    if paper.title:
        values["title"] = _without_stop(paper.title)
    if paper.type == "other" and paper.venue and not paper.publisher:
        values["publisher"] = values.pop("container-title")  # which more styles print
    left_out = {"number-of-pages", "genre"} if paper.genre in _KINDS else {"number-of-pages"}
    if paper.type == "preprint":  # Exporters fill these with its id.
        left_out |= {"volume", "page"}
    if paper.type in ("journal", "review") and len(paper.series) > 12:  # more than "New Series"
        left_out.add("collection-title")
    return {name: value for name, value in values.items() if name not in left_out}


def _without_stop(title: Text) -> Text:
    """Drop the full stop that PubMed adds to a title. An abbreviation keeps its own."""
    if title.spans[-1].kind != "text":
        return title
    words = re.sub(r"(?:(?<=[^\s.]{4})|(?<=[A-Z]{2}))\.$", "", title.spans[-1].text)
    return Text((*title.spans[:-1], Span("text", words)))


def is_unsplit(person: Author) -> bool:
    """Tell whether a name is never inverted or cut to initials, as a team's or a CJK name."""
    return not person.given or person.display == person.family + person.given


@lru_cache(maxsize=65536)
def spaced(given: str) -> str:
    """Set the initials in given names apart: "J.R." and "JR" give "J. R."."""
    words = re.sub(r"\.(?=\w)", ". ", given).split()
    return " ".join(
        " ".join(f"{letter}." for letter in word)
        if word.isupper() and word.isalpha() and len(word) <= (3 if len(words) == 1 else 2)
        else word
        for word in words
    )


@lru_cache(maxsize=65536)
def for_initials(given: str) -> str:
    """Respell given names so that the engine gets their initials right: "Chung-Wai", no "(Bob)"."""
    names = _NICKNAME.sub("", spaced(given)).strip() or given.strip('()"“”')
    if names.islower():
        names = names.title()
    return re.sub(r"\s*[-‐‑]\s*(\w)", lambda found: f"-{found[1].upper()}", names)
