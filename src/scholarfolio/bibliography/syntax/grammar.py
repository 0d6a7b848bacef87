"""The fields of one entry: their values and offsets, with comments and recovery from errors."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.bibliography import limits
from scholarfolio.bibliography.limits import Budget, LimitError
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.bibliography.syntax.comments import FIELD_COMMENT, LINE_MARK, without_comments
from scholarfolio.model.problems import quoted
from scholarfolio.model.typed_text import with_real_symbols

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
#: Words that exporters and al-folio's users leave without braces.
BUILT_IN_MACROS = {word: word for word in ("true", "false", "yes", "no")}
BUILT_IN_MACROS |= {month[:3].lower(): month for month in MONTH_NAMES}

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
    typed: str  #: not yet tidied, since a macro's spaces matter once it is joined to something
    start: int
    end: int


class EntryBody:
    """The text between an entry's key and its end. Offsets count from the entry's ``@``."""

    def __init__(
        self, text: str, start: int, closer: str, macros: dict[str, str], budget: Budget
    ) -> None:
        self.fields: list[RawField] = []
        self.faults: list[tuple[int, str]] = []
        self.undefined: list[tuple[int, str]] = []  #: each use of a macro that nothing defines
        self.pos = start  #: how far the text has been read, and finally the entry's end
        self.text, self.closer, self.macros, self.budget = text, closer, macros, budget
        self._undefined_in_value: list[tuple[int, str]] = []
        while self._read_field():
            if len(self.fields) > limits.MAX_FIELDS:
                raise LimitError(f"has over {limits.MAX_FIELDS} fields, the limit; remove some")
            if len(self.faults) >= _MAX_FAULTS:
                self._fault(self.pos, "cannot be read from here on; mend the lines above")
                self.pos = len(text)
                break

    def _fault(self, offset: int, message: str) -> None:
        self.faults.append((offset, message))

    def _after(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def _read_field(self) -> bool:
        """Read one field, or return False at the entry's end."""
        if ordinary := _ORDINARY.match(self.text, self.pos):
            text, self.pos = ordinary[2][1:-1], ordinary.end()
            limits.check_length(len(text))
            self.fields.append(RawField(ordinary[1].lower(), text, *ordinary.span(2)))
            return True
        self.pos = self._after(_SEPARATORS, self.pos)
        if self.pos == len(self.text):
            if not self.faults:
                remedy = f'end it with "{self.closer}", and match its braces'
                self._fault(0, f"is never closed; {remedy}")
            return False
        if self.text[self.pos] == self.closer:
            self.pos += 1
            return False
        if assignment := _ASSIGNMENT.match(self.text, self.pos):
            name, start = assignment[1].lower(), assignment.end()
            value = self._read_value(name, start)
            value = self._salvage(name, start) if value is None else value
            self.fields.append(RawField(name, value, start, self.pos))
            if name != "month":  # Every spelling of a month is left bare by someone.
                self.undefined += self._undefined_in_value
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
        """Read the parts that "#" joins, or return None if one of them is never closed."""
        parts, self._undefined_in_value = [], []
        while (part := self._part_at(self._after(_SKIP, start))) is not None:
            parts.append(part)
            if not self.text.startswith("#", following := self._after(_SKIP, self.pos)):
                limits.check_length(sum(map(len, parts)))
                return "".join(parts)
            start = following + 1
        return None

    def _next_field(self, start: int) -> int:
        found = _NEXT_FIELD.search(self.text, start) or _BLANK_LINE.search(self.text, start)
        return found.start() if found else len(self.text)

    def _salvage(self, name: str, start: int) -> str:
        """Take a damaged value to run as far as the next thing that looks like a field."""
        stop = self._next_field(start)
        typed = self.text[start:stop].rstrip(", \t\n")
        whole, self.text = self.text, self.text[: start + len(typed)]
        value = self._value_at(start)
        intact = value is not None and self._after(_SKIP, self.pos) == len(self.text)
        self.text = whole
        if value is not None and intact:
            if self._after(_SEPARATORS, self.pos) < len(whole):
                self._fault(self.pos, f"has no comma or closing brace after its {name}; add one")
            return value
        limits.check_length(len(typed))
        self._fault(start, _diagnose(name, typed))
        self.pos, self._undefined_in_value = start + len(typed), []
        return _checked_depth(balance(typed.removeprefix("{").rstrip(" \n,;").strip('"“”')))

    def _part_at(self, start: int) -> str | None:
        if self.text.startswith(("{", '"'), start):
            return self._string_at(start)
        if (curly := _CURLY.match(self.text, start)) and balance(curly[1]) == curly[1]:
            self.pos = curly.end()
            return _checked_depth(curly[1])
        self.pos = self._after(_BARE[self.closer], start)
        word = self.text[start : self.pos]
        if (value := self.macros.get(word.lower())) is not None:
            self.budget.spend(len(value), "@string macros")
            return value
        if word[:1].isalpha() and "://" not in word:
            self._undefined_in_value.append((self.pos, word))
        return word

    def _string_at(self, start: int) -> str | None:
        closer = "}" if self.text[start] == "{" else '"'
        for found, depth in _depths(self.text, start + 1):
            if found[0] == closer and depth == (-1 if closer == "}" else 0):
                self.pos = found.end()
                return self.text[start + 1 : found.start()]
            if depth < 0:
                break
        return None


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
