"""The fields of one entry: pybtex's parser, with offsets, comments and recovery from errors."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.scanner import PybtexSyntaxError

from scholarfolio.bibliography import limits
from scholarfolio.bibliography.keys import quoted
from scholarfolio.bibliography.limits import Budget, LimitError
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.bibliography.syntax.comments import FIELD_COMMENT, LINE_MARK, without_comments
from scholarfolio.model.typed_text import with_real_symbols

#: Words that exporters and al-folio's users leave without braces.
BUILT_IN_MACROS = {**month_names, **{word: word for word in ("true", "false", "yes", "no")}}

_MAX_FAULTS = 8  # Each costs a pass over the entry.
_GAP = rf"(?:[\s\x00-\x1f\u200b\ufeff]++|{FIELD_COMMENT})*+"
_NAME = r"[^\W\d][\w+:./-]*+"
_SKIP = re.compile(_GAP)
_SEPARATORS = re.compile(rf"(?:{_GAP},(?:{_GAP}{LINE_MARK}[^\n]*+)*+)*+{_GAP}")
_ASSIGNMENT = re.compile(rf"({_NAME}(?:[ \xa0]\w++){{0,3}}(?:\([\w-]++\))?){_GAP}={_GAP}")
_CLOSED_EARLY = re.compile(rf"\}},\s*+{_NAME}\s*+=")  # one "}" too many, and more fields follow
_NEXT_FIELD = re.compile(
    rf'^[ \t]*+,?[ \t]*+{_NAME}[ \t]*+=|,[ \t]*+{_NAME}[ \t]*+=\s*+[{{"]'
    rf'|(?<=[}}"]),[ \t]*+{_NAME}[ \t]*+=',
    re.MULTILINE,
)
_DELIMITER = re.compile(r'[{}"](?<!\\")')
#: Nearly every field is ``name = {value},`` with another to follow, and needs no parser.
_ORDINARY = re.compile(
    r",\s*+([A-Za-z]++)\s*+=\s*+(\{(?:[^{}]++|\{[^{}]*+\})*+\})(?=,\s*+[A-Za-z]++\s*+=)"
)
_CURLY = re.compile(rf'[“”„](.*?)[”“"](?={_GAP}(?:,{_GAP}{_NAME}\s*+=|,?{_GAP}[}})]))', re.DOTALL)
_BARE = {
    closer: re.compile(rf'https?://[^\s,{{}}"{closer}]*+|[^\s,#{{}}"=%{closer}]*+')
    for closer in "})"
}
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
)


class RawField(NamedTuple):
    name: str
    value: str
    untrimmed: str  #: a macro's spaces matter once it is joined to something
    start: int
    end: int


@dataclass(slots=True)
class EntryBody:
    """What lies between an entry's key and its end. Offsets count from the entry's ``@``."""

    fields: list[RawField] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    undefined: list[tuple[int, str]] = field(default_factory=list)
    end: int = 0


class FieldParser(LowLevelParser):  # type: ignore[misc]
    """A parser of entries' fields. One instance serves a whole file."""

    text: str
    pos: int

    def __init__(self, macros: dict[str, str], budget: Budget) -> None:
        super().__init__("", macros=macros)
        self.budget = budget
        self.closer = "}"
        self.body = EntryBody()
        self.undefined: list[tuple[int, str]] = []

    def read_body(self, text: str, start: int, closer: str) -> EntryBody:
        self.text, self.pos, self.end_pos = text, start, len(text)
        self.closer, self.body = closer, EntryBody()
        while self._read_field():
            if len(self.body.fields) > limits.MAX_FIELDS:
                raise LimitError(f"has over {limits.MAX_FIELDS} fields, the limit; remove some")
            if len(self.body.faults) >= _MAX_FAULTS:
                self._fault(self.pos, "cannot be read from here on; mend the lines above")
                self.pos = len(text)
                break
        self.body.end = self.pos
        return self.body

    def _fault(self, offset: int, message: str) -> None:
        self.body.faults.append((offset, message))

    def _after(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def _read_field(self) -> bool:
        """Read one field, or return False at the entry's end."""
        if ordinary := _ORDINARY.match(self.text, self.pos):
            text, self.pos = ordinary[2][1:-1], ordinary.end()
            limits.check_length(len(text))
            self.body.fields.append(
                RawField(ordinary[1].lower(), tidy_value(text), text, *ordinary.span(2))
            )
            return True
        self.pos = self._after(_SEPARATORS, self.pos)
        if self.pos == len(self.text):
            if not self.body.faults:
                self._fault(
                    0, f'is never closed; end it with "{self.closer}", and match its braces'
                )
            return False
        if self.text[self.pos] == self.closer:
            self.pos += 1
            return False
        if assignment := _ASSIGNMENT.match(self.text, self.pos):
            name, start = assignment[1].lower(), assignment.end()
            value = self._read_value(name, start)
            value = self._salvage(name, start) if value is None else value
            self.body.fields.append(RawField(name, tidy_value(value), value, start, self.pos))
            if name != "month":  # Every spelling of a month is left bare by someone.
                self.body.undefined += self.undefined
        else:
            stray = quoted(self.text[self.pos : self.pos + 40].partition("\n")[0].strip())
            self._fault(self.pos, f"has {stray} where a field should be; write name = {{value}},")
            self.pos = self._next_field(self.pos + 1)
        return True

    def _read_value(self, name: str, start: int) -> str | None:
        """Read a field's value, or return None if it is damaged or wrongly followed."""
        if (value := self._value_at(start)) is None:
            return None
        after = self._after(_SKIP, self.pos)
        following = self.text[after : after + 1]
        if following == ",":
            return value if self._after(_SEPARATORS, after) < len(self.text) else None
        if following == self.closer:
            return None if _CLOSED_EARLY.match(self.text, self.pos) else value
        is_complete = self.text[self.pos - 1] in '}"' or "\n" in self.text[self.pos : after]
        if is_complete and _ASSIGNMENT.match(self.text, after):
            self._fault(self.pos, f"has no comma after its {name}; add one")
            return value
        return None

    def _value_at(self, start: int) -> str | None:
        self.pos, self.undefined = start, []
        try:
            self.parse_value()
        except PybtexSyntaxError:
            return None
        self.pos = self.value_end
        limits.check_length(sum(map(len, self.current_value)))
        return "".join(self.current_value)

    def _next_field(self, start: int) -> int:
        found = _NEXT_FIELD.search(self.text, start) or _BLANK_LINE.search(self.text, start)
        return found.start() if found else len(self.text)

    def _salvage(self, name: str, start: int) -> str:
        """Take a damaged value to run as far as the next thing that looks like a field."""
        stop = self._next_field(start)
        typed = self.text[start:stop].rstrip(", \t\n")
        whole, self.text = self.text, self.text[: start + len(typed)]
        self.end_pos = len(self.text)
        value = self._value_at(start)
        intact = value is not None and self._after(_SKIP, self.pos) == self.end_pos
        self.text, self.end_pos = whole, len(whole)
        if value is not None and intact:
            if self._after(_SEPARATORS, self.pos) < len(whole):
                self._fault(self.pos, f"has no comma or closing brace after its {name}; add one")
            return value
        limits.check_length(len(typed))
        self._fault(start, _diagnose(name, typed))
        self.pos, self.undefined = start + len(typed), []
        return _checked_depth(balance(typed.removeprefix("{").rstrip(" \n,;").strip('"“”')))

    # What follows replaces pybtex's own, which knows no comments and takes quadratic time.

    def eat_whitespace(self) -> None:
        self.pos = self._after(_SKIP, self.pos)

    def eof(self) -> bool:
        return False  # A value may end the text; read_body says what is missing after it.

    def parse_value_part(self) -> str:
        self.eat_whitespace()
        start = self.pos
        if self.text.startswith(("{", '"'), start):
            self.pos = self._string_end(start)
            part = self.text[start + 1 : self.pos - 1]
        elif (curly := _CURLY.match(self.text, start)) and balance(curly[1]) == curly[1]:
            self.pos, part = curly.end(), _checked_depth(curly[1])
        else:
            self.pos = self._after(_BARE[self.closer], start)
            part = self.substitute_macro(self.text[start : self.pos])
        self.value_end = self.pos
        return part

    def _string_end(self, start: int) -> int:
        closer = "}" if self.text[start] == "{" else '"'
        for found, depth in _depths(self.text, start + 1):
            if found[0] == closer and depth == (-1 if closer == "}" else 0):
                return found.end()
            if depth < 0:
                break
        raise PybtexSyntaxError("unbalanced", self)

    def substitute_macro(self, name: str) -> Any:
        if (value := self.macros.get(name.lower())) is not None:
            self.budget.spend(len(value), "@string macros")
            return value
        if name[:1].isalpha() and "://" not in name:
            self.undefined.append((self.pos, name))
        return name


def _depths(text: str, start: int) -> Iterator[tuple[re.Match[str], int]]:
    depth = 0
    for found in _DELIMITER.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if depth > limits.MAX_BRACE_DEPTH:
            raise LimitError(
                f"has braces nested deeper than the limit of {limits.MAX_BRACE_DEPTH}; remove some"
            )
        yield found, depth


def _checked_depth(value: str) -> str:
    """Return a value unchanged, or raise LimitError if its braces nest too deep."""
    for _ in _depths(value, 0):
        pass
    return value


def _diagnose(name: str, typed: str) -> str:
    if typed.startswith(('"', "“")):
        return f"has unbalanced quotes or braces in its {name}; write {name} = {{...}},"
    if typed.startswith("{"):
        return f'has unbalanced braces in its {name}; give each "{{" a "}}", and end with a comma'
    return f"has no braces around its {name}; write {name} = {{...}},"


def tidy_value(value: str) -> str:
    """Put a value in NFC, without comments, invisible characters or extra spaces."""
    value = without_comments(value)
    if not value.isprintable() or not value.isascii():
        value = unicodedata.normalize("NFC", _INVISIBLE.sub("", with_real_symbols(value)))
        paragraphs = (" ".join(part.split()) for part in _BLANK_LINE.split(value))
        return "\n\n".join(filter(None, paragraphs))
    return " ".join(value.split()) if "  " in value else value.strip()
