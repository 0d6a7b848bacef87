"""Split a .bib file into entries, so that a broken one costs at most itself."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field

from scholarfolio.bibliography.keys import quoted
from scholarfolio.bibliography.limits import MAX_ENTRIES, Budget, LimitError
from scholarfolio.bibliography.syntax.braces import group_end
from scholarfolio.bibliography.syntax.exporters import is_exported
from scholarfolio.bibliography.syntax.grammar import BUILT_IN_MACROS, EntryBody, FieldParser
from scholarfolio.model.problems import Location, Problem, ProblemKind

_HEAD = r"@[ \t]*+(?P<type>[A-Za-z][\w-]*+)\s*+(?P<opener>[{(])"
_FIELD = r"[^\W\d][\w+:.-]*+\s*+="
#: An "@" that can hardly be anything but the start of an entry.
_SURE_HEAD = re.compile(
    r"^[ \t\ufeff]*+%.*+"
    r"|(?P<at>@)[ \t]*+(?:(?:string|preamble|comment)\s*+[{(]|[a-z][\w-]*+\s*+[{(]"
    rf"\s*+(?:[^,\n{{}}]{{0,300}}?(?:,|\n)(?:\s|%[^\n]*+)*+)?{_FIELD})",
    re.MULTILINE | re.IGNORECASE,
)
_BETWEEN = re.compile(
    rf'(?P<comment>%[^\n]*+)|{_HEAD}|(?P<field>(?:^|,)[ \t]*+{_FIELD}[ \t]*+[{{"“\d])', re.MULTILINE
)
_ANY_HEAD = re.compile(_HEAD)
_KEY = re.compile(r"(?:\s|%[^\n]*+)*+(?P<key>[^,\n{}]*+)")
_KEY_THEN_FIELD = re.compile(rf'(?:(?P<key>[^\s=,{{}}]++)\s++)?(?={_FIELD}\s*+[{{"“\d])')
_COMMA = re.compile(r"(?:\s|%[^\n]*+)*+[,})]")
#: RIS, PubMed, EndNote, CSL-JSON, a web page, a word processor's file, or UTF-16.
_OTHER_FORMAT = re.compile(
    r"^(?:TY  ?- |PMID- |%0 )|\A\s*+(?:\[\s*+\{|<[!?h]|\{\\rtf)|\0", re.MULTILINE
)
#: Fields that exporters repeat to give several values, and how to join those.
_LISTS = {"isbn": ", ", "issn": ", ", "keywords": ", ", "keyword": ", ", "url": " ", "file": ";"}
_LISTS |= dict.fromkeys(("annote", "funding_details", "funding_text", "affiliation"), "; ")


@dataclass(slots=True)
class RawEntry:
    type: str  #: in lower case
    key: str  #: "" if it has none
    fields: dict[str, str]  #: by lower-case name: LaTeX, with @string macros expanded
    line: int
    start: int  #: offsets in the file's text
    end: int
    spans: dict[str, tuple[int, int]]  #: of each value, with its delimiters
    file: str = ""
    lines: dict[str, int] = field(default_factory=dict)
    damaged: bool = False  #: it could not be read whole, which is already reported
    exported: bool = False  #: Zotero, Scopus, Web of Science or ORCID wrote it

    def location(self, name: str = "") -> Location:
        return Location(self.file, self.lines.get(name, self.line))

    def problem(self, message: str, name: str = "", kind: ProblemKind = "bib") -> Problem:
        """A sentence about this entry, placed at its field ``name``."""
        subject = quoted(self.key) if self.key else f"this @{self.type[:40]}"
        return Problem(self.location(name), f"{subject} {message}", kind)

    def flaw(self, message: str, name: str = "", kind: ProblemKind = "bib") -> Problem:
        """A problem that costs no paper. In an export, which the user did not type, a note."""
        return self.problem(message, name, "note" if self.exported else kind)


def split_entries(text: str, file: str) -> tuple[list[RawEntry], list[Problem]]:
    parsed = BibFile(text, file, {}, Budget())
    return parsed.entries, parsed.problems


class BibFile:
    """Reads ``text``, given the @string macros of other files."""

    def __init__(self, text: str, file: str, macros: dict[str, str], budget: Budget) -> None:
        self.file = file
        self.entries: list[RawEntry] = []
        self.problems: list[Problem] = []
        self.key_problems: set[Problem] = set()  #: those of them that a new key would mend
        self.preambles: list[str] = []
        self.macros: dict[str, str] = {}  #: those defined here
        self.undefined: set[str] = set()
        # Every line ends in "\n", and no offset moves.
        self._text = text.replace("\r\n", " \n").replace("\r", "\n")
        self._newlines = [found.end() for found in re.finditer("\n", self._text)]
        self._heads = [head.start() for head in _SURE_HEAD.finditer(self._text) if head["at"]]
        self._parser = FieldParser({**BUILT_IN_MACROS, **macros}, budget)
        self._comments_close = True
        self._read()
        if not self.entries and (other := _OTHER_FORMAT.search(self._text)):
            self._report(other.start(), "this file is not BibTeX; export it as BibTeX, in UTF-8")

    def _line(self, offset: int) -> int:
        return bisect_right(self._newlines, offset) + 1

    def _report(self, offset: int, message: str) -> None:
        self.problems.append(Problem(Location(self.file, self._line(offset)), message, "bib"))

    def _head_after(self, offset: int, skip: int = 0) -> int:
        index = bisect_right(self._heads, offset) + skip
        return self._heads[index] if index < len(self._heads) else len(self._text)

    def _read(self) -> None:
        position, count, fields_expected = 0, 0, False
        while found := _BETWEEN.search(self._text, position):
            position = found.end()
            if found["comment"]:
                # One "%" before the "@" is a common way to put a whole entry aside.
                fields_expected |= "@" in found[0] and "{" in found[0]
            elif found["field"]:
                if not fields_expected:
                    self._report(
                        position - 1,
                        'this field is outside any entry; look above for a missing "@type{" or '
                        'an extra "}", or start the line with "%"',
                    )
                fields_expected = True
            elif self._starts_entry(found.start()):
                if (count := count + 1) > MAX_ENTRIES:
                    self._report(found.start(), TOO_MANY_ENTRIES)
                    return
                known = len(self.problems)
                position = self._read_command(found)
                fields_expected = any(p.kind != "note" for p in self.problems[known:])

    def _starts_entry(self, at: int) -> bool:
        """In running text, as in "use @article (not @misc)", an "@" is only a character."""
        before = self._text[max(0, at - 200) : at].rpartition("\n")[2].strip(" \t\xa0\ufeff")
        return before[-1:] in "})," or self._head_after(at - 1) == at

    def _read_command(self, head: re.Match[str]) -> int:
        start = head.start()
        entry = RawEntry(
            head["type"].lower(), "", {}, self._line(start), start, start, {}, self.file
        )
        if entry.type == "comment":
            return self._skip_comment(head)
        is_sure = self._head_after(start - 1) == start
        stop = max(self._head_after(start), head.end())
        if not is_sure and (following := _ANY_HEAD.search(self._text, head.end(), stop)):
            stop = following.start()
        closer = "}" if head["opener"] == "{" else ")"
        if entry.type == "preamble":
            end = group_end(self._text, head.end() - 1, stop) if closer == "}" else None
            self.preambles.append(self._text[head.end() : end or stop])
            return end or stop
        first, key_fault = (
            (head.end(), "") if entry.type == "string" else self._read_key(entry, head, stop)
        )
        try:
            body = self._read_body(start, first, stop, closer, is_sure)
        except LimitError as error:
            self.problems.append(entry.problem(str(error)))
            return stop
        self._fill(entry, body)
        entry.exported = is_exported(entry.key, entry.fields, self._text, entry.start, entry.end)
        if key_fault:
            self.problems.append(problem := entry.flaw(key_fault))
            self.key_problems.add(problem)
        if entry.type == "string":
            for each in body.fields:
                self.macros[each.name] = self._parser.macros[each.name] = each.untrimmed
        elif entry.fields or not entry.damaged:
            self.entries.append(entry)
        return entry.end

    def _skip_comment(self, head: re.Match[str]) -> int:
        if head["opener"] == "(":
            return head.end()
        # After one has run to the end of the file, looking that far again would be quadratic.
        stop = None if self._comments_close else self._head_after(head.start())
        if end := group_end(self._text, head.end() - 1, stop):
            return end
        self._comments_close = False
        self._report(head.start(), 'this @comment is never closed; end it with "}"')
        return self._head_after(head.start())

    def _read_key(self, entry: RawEntry, head: re.Match[str], stop: int) -> tuple[int, str]:
        """Where the fields start, and what is wrong with the key. Its spaces become hyphens."""
        found = _KEY.match(self._text, head.end(), stop)
        assert found  # Every part of the pattern is optional.
        typed, end = found["key"], found.end()
        comma = _COMMA.match(self._text, end, stop)
        if early := _KEY_THEN_FIELD.match(self._text, found.start("key"), stop):
            typed, end, comma = early["key"] or "", early.end(), None
        words = unicodedata.normalize("NFC", typed.partition(" %")[0]).split()
        entry.key = "".join(filter(str.isprintable, "-".join(words)))
        if not entry.key:
            return end, f'has no key; add one, as in "@{entry.type[:40]}{{okafor2024,"'
        return end, "" if comma else "has no comma after its key; add one"

    def _read_body(self, start: int, first: int, stop: int, closer: str, retry: bool) -> EntryBody:
        body = self._parser.read_body(self._text[start:stop], first - start, closer)
        if body.faults and retry and stop < len(self._text):
            # What looked like the next entry may be one quoted inside a field of this one.
            further = self._text[start : self._head_after(start, skip=2)]
            try:
                longer = self._parser.read_body(further, first - start, closer)
            except LimitError:
                return body
            return body if longer.faults else longer
        return body

    def _fill(self, entry: RawEntry, body: EntryBody) -> None:
        entry.end, entry.damaged = entry.start + body.end, bool(body.faults)
        faults = list(body.faults)
        for offset, macro in body.undefined:
            self.undefined.add(macro.lower())
            faults.append(
                (offset, f"uses {quoted(macro)}, which no @string defines; define it, or put "
                 "the text in braces")
            )  # fmt: skip
        for name, value, _, start, end in body.fields:
            earlier = entry.fields.get(name)
            if not earlier:
                entry.fields[name] = value
                entry.spans[name] = (entry.start + start, entry.start + end)
                entry.lines[name] = self._line(entry.start + start)
            elif value and value != earlier and name in _LISTS:
                entry.fields[name] += _LISTS[name] + value
            elif value and value != earlier:
                faults.append((start, f"has a second, different {name}; keep one"))
        for offset, message in faults:
            self._report(entry.start + offset, entry.problem(message).message)


TOO_MANY_ENTRIES = (
    f"this entry is past the limit of {MAX_ENTRIES:,}, and it and the rest are left out; "
    "keep only the site's own publications here"
)
