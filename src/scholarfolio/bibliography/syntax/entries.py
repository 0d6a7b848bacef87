"""Splitting a .bib file into entries, so that a broken one costs at most itself."""

import re
import unicodedata
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, field

from scholarfolio.bibliography.limits import MAX_ENTRIES, Budget, LimitError
from scholarfolio.bibliography.syntax.braces import group_end
from scholarfolio.bibliography.syntax.comments import (
    BLOCK_OPENER,
    FIELD_COMMENT,
    LINE_COMMENT,
    LINE_MARK,
    block_at,
    without_comments_in_names,
)
from scholarfolio.bibliography.syntax.exporters import ZOTERO_EXTRA, is_exported
from scholarfolio.bibliography.syntax.grammar import BUILT_IN_MACROS, EntryBody, tidy_value
from scholarfolio.bibliography.syntax.strays import find_strays
from scholarfolio.maths.tex import skip_space
from scholarfolio.model.problems import Location, Problem, ProblemKind, quoted

_HEAD = r"@[ \t]*+(?P<type>[A-Za-z][\w-]*+)\s*+(?P<opener>[{(])"
_FIELD = r"[^\W\d][\w+:.-]*+\s*+="
#: An "@" that can hardly be anything but the start of an entry.
_SURE_HEAD = re.compile(
    rf"^[ \t\ufeff]*+{LINE_MARK}.*+"
    r"|(?P<at>@)[ \t]*+(?:(?:string|preamble|comment)\s*+[{(]|[a-z][\w-]*+\s*+[{(]"
    rf"\s*+(?:[^,\n{{}}]{{0,300}}?(?:,|\n)(?:\s|{FIELD_COMMENT}|{LINE_MARK}.*+)*+)?{_FIELD})",
    re.MULTILINE | re.IGNORECASE,
)
_BETWEEN = re.compile(
    rf"(?P<block>{BLOCK_OPENER})|(?P<group>(?i:[@\\](?:comment(?:s|ed|out)?|ignore|hide|hidden))"
    rf"\s*+[{{(])|(?!%0 [A-Z].*+\n%[A-Z] )(?P<line>{LINE_COMMENT})|{_HEAD}",
    re.MULTILINE,
)
_BLOCK_ON_A_NEW_LINE = re.compile(rf"^[ \t]*+(?={BLOCK_OPENER})", re.MULTILINE)
#: The first line of an entry, after a comment's mark. The mark may have replaced the "@".
_HEAD_IN_COMMENT = re.compile(r"@[ \t]*+[A-Za-z]++\s*+(?=\{)|\A\W*+[A-Za-z]++(?=\{[^\s,{}]*+,)")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_MAX_PARAGRAPH = 5000
#: Fields with which other themes keep an entry off a site.
_HIDING = ("hidden", "hide", "draft", "private")
_NAME_LISTS = ("author", "editor", "translator", "bookauthor", "people")
_ANY_HEAD = re.compile(_HEAD)
_KEY = re.compile(r"(?:\s|%[^\n]*+)*+(?P<key>[^,\n{}]*+)")
_KEY_THEN_FIELD = re.compile(rf'(?:(?P<key>[^\s=,{{}}]++)\s++)?(?={_FIELD}\s*+[{{"“\d])')
_COMMA = re.compile(r"(?:\s|%[^\n]*+)*+[,})]")
#: RIS, PubMed, EndNote, CSL-JSON, a web page, a word processor's file, or UTF-16.
_OTHER_FORMAT = re.compile(
    r"^(?:TY  ?- |PMID- |%0 )|\A\s*+(?:\[\s*+\{|<[?h]|<!(?![-–—])|\{\\rtf)|\0", re.MULTILINE
)
#: Fields that exporters repeat to give several values, and how to join those.
_LISTS = {"isbn": ", ", "issn": ", ", "keywords": ", ", "keyword": ", ", "url": " ", "file": ";"}
_LISTS |= dict.fromkeys(("annote", "funding_details", "funding_text", "affiliation"), "; ")
TOO_MANY_ENTRIES = (
    f"this entry is past the limit of {MAX_ENTRIES:,}, and it and the rest are left out; "
    "keep only the site's own publications here"
)


@dataclass(slots=True)
class RawEntry:
    type: str  #: in lower case
    key: str  #: "" if it has none
    fields: dict[str, str]  #: by lower-case name: LaTeX, with @string macros expanded
    file: str = ""
    line: int = 1
    start: int = 0  #: offsets in the file's text
    end: int = 0
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)  #: of values, with delimiters
    lines: dict[str, int] = field(default_factory=dict)
    damaged: bool = False  #: the entry could not be read whole, which is already reported
    exported: bool = False  #: Zotero, Scopus, Web of Science or ORCID wrote it
    files: tuple[str, ...] = ()  #: every file that holds a copy, once the copies are merged
    old_keys: list[str] = field(default_factory=list)  #: the ``ids`` that no other entry has

    @property
    def has_extra_as_note(self) -> bool:
        """Whether ``note`` is Zotero's "Extra", such as "Publisher: Elsevier"."""
        return self.exported and bool(ZOTERO_EXTRA.match(self.fields.get("note", "")))

    def location(self, name: str = "") -> Location:
        return Location(self.file, self.lines.get(name, self.line))

    def problem(self, message: str, name: str = "", kind: ProblemKind = "bib") -> Problem:
        """Make a problem about this entry, placed at its field ``name``."""
        subject = quoted(self.key) if self.key else f"this @{self.type[:40]}"
        return Problem(self.location(name), f"{subject} {message}", kind)

    def flaw(self, message: str, name: str = "", kind: ProblemKind = "bib") -> Problem:
        """Make a problem that loses no paper. In an exported entry, it is only a note."""
        return self.problem(message, name, "note" if self.exported else kind)


def split_entries(text: str, file: str) -> tuple[list[RawEntry], list[Problem]]:
    parsed = BibFile(text, file, {}, Budget())
    return parsed.entries, parsed.problems


class BibFile:
    """The entries, macros and problems of one file. It is given the other files' @string macros."""

    def __init__(self, text: str, file: str, macros: dict[str, str], budget: Budget) -> None:
        self.file = file
        self.entries: list[RawEntry] = []
        self.problems: list[Problem] = []
        self.key_problems: set[Problem] = set()  #: the problems that a new key would mend
        self.preambles: list[str] = []
        self.put_aside: list[str] = []  #: the text of entries that are commented out
        self.hidden: list[RawEntry] = []  #: entries with ``hidden = {true}`` or the like
        self.macros: dict[str, str] = {}  #: the @string macros that this file defines
        self.undefined: set[str] = set()
        # Every line ends in "\n", and no offset moves.
        self._text = text.replace("\r\n", " \n").replace("\r", "\n")
        self._newlines = [found.end() for found in re.finditer("\n", self._text)]
        self._heads = [head.start() for head in _SURE_HEAD.finditer(self._text) if head["at"]]
        self._known_macros, self._budget = BUILT_IN_MACROS | macros, budget
        self._comments_close = True
        self._aside_until = 0
        #: The text between entries and comments, each stretch with the number of entries before it.
        self._loose: list[tuple[int, int, int]] = []
        self._read()
        if not self.entries and (other := _OTHER_FORMAT.search(self._text)):
            self._report(other.start(), "this file is not BibTeX; export it as BibTeX, in UTF-8")
        else:
            self._report_strays()

    def _line(self, offset: int) -> int:
        return bisect_right(self._newlines, offset) + 1

    def _report(self, offset: int, message: str) -> None:
        self.problems.append(Problem(Location(self.file, self._line(offset)), message, "bib"))

    def _head_after(self, offset: int, skip: int = 0) -> int:
        index = bisect_right(self._heads, offset) + skip
        return self._heads[index] if index < len(self._heads) else len(self._text)

    def _read(self) -> None:
        position = loose = count = 0
        while found := _BETWEEN.search(self._text, position):
            start, position = found.span()
            if found["type"] and not self._starts_entry(start):
                continue
            self._loose.append((loose, start, len(self.entries)))
            if found["line"]:
                loose = max(loose, self._end_of_line_comment(found))
            elif not found["type"]:
                position = self._skip_block(start) if found["block"] else self._skip_group(found)
                loose = max(loose, position)
                if re.search(_FIELD, comment := self._text[start:position]):
                    self.put_aside.append(comment)
            elif (count := count + 1) > MAX_ENTRIES:
                self._report(start, TOO_MANY_ENTRIES)
                return
            else:
                known = len(self.problems)
                loose = position = self._read_command(found)
                if any(problem.kind != "note" for problem in self.problems[known:]):
                    loose = self._end_of_paragraph(position)  # the rest of a broken entry
        self._loose.append((loose, len(self._text), len(self.entries)))

    def _report_strays(self) -> None:
        for start, end, count in self._loose:
            if text := self._text[start:end].rstrip():
                beside = self.entries[max(0, count - 1) : count + 1]
                names = ("title", "doi", "url", "eprint", "arxiv")
                known = [entry.fields.get(name, "")[:300] for entry in beside for name in names]
                for offset, message in find_strays(text, known):
                    self._report(start + offset, message)

    def _end_of_paragraph(self, start: int) -> int:
        stop = min(self._head_after(start - 1), start + _MAX_PARAGRAPH)
        blank = _BLANK_LINE.search(self._text, start, stop)
        return blank.start() if blank else stop

    def _end_of_line_comment(self, comment: re.Match[str]) -> int:
        """Find where a comment ends. One mark before an "@" puts the whole entry aside."""
        if comment.start() < self._aside_until or not (head := _HEAD_IN_COMMENT.search(comment[0])):
            return comment.end()
        brace = comment.start() + head.end()
        stop = self._head_after(comment.end())
        if following := _ANY_HEAD.search(self._text, brace, stop):
            stop = following.start()
        end = group_end(self._text, brace, stop)
        # The next entry may be in a comment too, on this line or a later one.
        self._aside_until = end or self._text.rfind("\n", 0, stop)
        self.put_aside.append(self._text[brace : end or stop])
        return max(comment.end(), end or stop)

    def _skip_block(self, start: int) -> int:
        marks, end = block_at(self._text, start)
        if end is None:
            self._report(
                start,
                "this comment is never closed, so the rest of the file is left out; "
                f'end it with "{marks.ending}"',
            )
        return end or len(self._text)

    def _starts_entry(self, at: int) -> bool:
        """Tell an entry's "@" from one in running text, as in "use @article (not @misc)"."""
        before = self._text[max(0, at - 200) : at].rpartition("\n")[2].strip(" \t\xa0\ufeff")
        return before[-1:] in "})," or self._head_after(at - 1) == at

    def _read_command(self, head: re.Match[str]) -> int:
        start = head.start()
        entry = RawEntry(head["type"].lower(), "", {}, self.file, self._line(start), start)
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
                self.macros[each.name] = self._known_macros[each.name] = each.typed
        elif hiding := [n for n in _HIDING if entry.fields.get(n, "").lower() in ("true", "yes")]:
            message = (
                f'is left out, since it is marked "{hiding[0]}"; to show it, delete that field'
            )
            self.problems.append(entry.problem(message, hiding[0], "note"))
            self.put_aside.append(self._text[start : entry.end])
            self.hidden.append(entry)
        elif entry.fields or not entry.damaged:
            self.entries.append(entry)
        return entry.end

    def _skip_group(self, head: re.Match[str]) -> int:
        """Find the end of ``@comment{...}`` or the like."""
        # After one has run to the end of the file, looking that far again would be quadratic.
        stop = len(self._text) if self._comments_close else self._head_after(head.start())
        if end := group_end(self._text, head.end() - 1, stop):
            return end
        self._comments_close = False
        closer = "}" if head[0].endswith("{") else ")"
        self._report(head.start(), f'this @comment is never closed; end it with "{closer}"')
        # An entry that follows at once is what the comment was meant to hide.
        return self._head_after(skip_space(self._text, head.end()))

    def _read_key(self, entry: RawEntry, head: re.Match[str], stop: int) -> tuple[int, str]:
        """Set an entry's key. Return where its fields start, and any fault of the key."""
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
        def read_until(end: int) -> EntryBody:
            text = self._text[start:end]
            return EntryBody(text, first - start, closer, self._known_macros, self._budget)

        body = read_until(stop)
        if not body.faults or stop == len(self._text):
            return body
        if retry:
            # What looked like the next entry may be one quoted inside a field of this one.
            with suppress(LimitError):
                if not (longer := read_until(self._head_after(start, skip=2))).faults:
                    return longer
        # A broken entry must not take in the mark that comments out the next one.
        openers = list(_BLOCK_ON_A_NEW_LINE.finditer(self._text, first, start + body.pos))
        last = openers[-1] if openers else None
        if last and block_at(self._text[last.start() : stop], len(last[0]))[1] is None:
            return read_until(last.start())
        return body

    def _fill(self, entry: RawEntry, body: EntryBody) -> None:
        entry.end, entry.damaged = entry.start + body.pos, bool(body.faults)
        faults = list(body.faults)
        for offset, macro in body.undefined:
            self.undefined.add(macro.lower())
            remedy = "define it, or put the text in braces"
            faults.append((offset, f"uses {quoted(macro)}, which no @string defines; {remedy}"))
        for name, typed, start, end in body.fields:
            has_comments = name in _NAME_LISTS and "%" in typed
            value = tidy_value(without_comments_in_names(typed) if has_comments else typed)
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
