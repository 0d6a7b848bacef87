"""Reading an item as an entry: its kind, its date, and which of its words fill which field."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from scholarfolio.cv_import import words
from scholarfolio.cv_import.as_typed import as_typed, inline, plain
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.dates import IN_NAME, BlockDate, as_option, date_in, find_dates
from scholarfolio.cv_import.items import Item, is_deeper, opening_look
from scholarfolio.cv_import.owner import Owner
from scholarfolio.cv_import.phrases import BRACKETED, QUOTED, phrases, trimmed, without
from scholarfolio.i18n.amounts import read_amount
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference import ListContext, read_reference
from scholarfolio.starter.entries import EntryDraft

#: A line that is longer than this is a description, unless it is an item's first.
_LONGEST_FACT = 130
_LABEL = re.compile(r"[^\W\d][\w./()-]*(?: [\w./()-]+){0,2} ?:\s")
_THESIS = re.compile(
    r"(?i)(?:(?:ph\.?d\.?|master['’]?s|doctoral) )?(?:thesis|dissertation)(?: title)?: +"
)
#: For the kinds whose title is known by its words.
_TITLE_WORDS = {
    "education": words.DEGREE,
    "position": words.JOB,
    "award": re.compile(words.CUES["award"], re.IGNORECASE),
}
#: The kinds whose title is a work's, and so may hold commas.
_WORKS = ("talk", "grant", "media", "news")


def kind_of(item: Item, topics: Sequence[str]) -> str:
    """Choose among the kinds that an item's heading allows. Return "" if the kind is not clear."""
    kinds = [topic for topic in topics if topic in ENTRY_KINDS]
    opening = " ".join(block.text.plain[:200] for block in item.blocks[:2])
    allowed = (kind for kind in words.CUES if kind in kinds or not topics)
    cued = (kind for kind in allowed if re.search(words.CUES[kind], opening, re.IGNORECASE))
    return next(cued, kinds[0] if kinds else "")


def read_entry(item: Item, kind: str, owner: Owner) -> tuple[EntryDraft | None, str]:
    """Read an item, and say what is in doubt. There is no entry unless the date is clear."""
    when, blocks, doubt = _take_date(item, kind, owner.language)
    if not when:
        return None, doubt
    reader = _Reader(kind, owner)
    reader.take_blocks([*blocks], item.shared)
    if not reader.fields.get("title"):
        return None, "It has a date and no title."
    if when.doubt:
        doubt = f'Its date "{when.typed}" could be a month or a span of years.'
    return reader.draft(as_option(when, owner.site_language)), doubt


def _take_date(item: Item, kind: str, language: str) -> tuple[When | None, list[Block], str]:
    """Return an item's date, its blocks without that date, and any doubt."""
    dates = [(date, n) for n, b in enumerate(item.blocks[:5]) if (date := date_in(b, language))]
    date, number = max(dates, key=lambda each: each[0].rank, default=(None, 0))
    if not date or (item.when_above and date.rank == IN_NAME):
        return item.when_above, item.blocks, ""
    block = item.blocks[number]
    cell, found = block.cells[date.cell], date.found
    if _is_one_of_many(date, cell.text.plain, language):
        return item.when_above, item.blocks, "It has several dates."
    if not found.stands_apart:
        is_code = re.search(r"\b[A-Z]{2,5} ?-?$", cell.text.plain[: found.start])
        is_prose = number > 1 or len(cell.text) > 400
        return None if is_prose or (is_code and kind == "course") else found.when, item.blocks, ""
    rest = Cell(without(cell.text, found.start, found.end), cell.field.replace("when", "note"))
    cells = (*block.cells[: date.cell], rest, *block.cells[date.cell + 1 :])
    blocks = [*item.blocks[:number], replace(block, cells=cells), *item.blocks[number + 1 :]]
    return found.when, blocks, ""


def _is_one_of_many(date: BlockDate, text: str, language: str) -> bool:
    """Tell whether a line lists things that each have a date, and has none of its own."""
    opens_line = not re.search(r"\w", text[: date.found.start])
    years = {found.when.start for found in find_dates(text, language) if found.stands_apart}
    return len(years) > 2 and not opens_line


class _Reader:
    """Sorts an item's words into fields. Every word ends in a field or in the description."""

    def __init__(self, kind: str, owner: Owner) -> None:
        self.kind, self.owner = kind, owner
        self.fields: dict[str, StyledText] = {}
        self.pieces: list[StyledText] = []  #: the short lines and cells that have no field yet
        self.body: list[Block] = []

    def take_blocks(self, blocks: list[Block], shared: Sequence[Block]) -> None:
        first, is_open = blocks[0], True
        for number, block in enumerate(blocks):
            is_bullet = number > 0 and block.marker and is_deeper(block, first)
            is_open = is_open and not (self.pieces and (is_bullet or number > 3))
            if is_open:
                self._take_cells(block)
            elif block.text:
                self.body.append(replace(block, is_row=False))
        self.pieces += (trimmed(cell.text) for block in shared for cell in block.cells if cell.text)
        if not self._take_reference():
            self._take_facts()
            self._take_title()
        self._take_institution()
        rest = [Block((Cell(StyledText.joined(self.pieces, "; ")),), first.place)]
        self.body = rest + self.body if self.pieces else self.body

    def draft(self, when: str) -> EntryDraft:
        options = {"when": when}
        for name, text in self.fields.items():
            is_markdown = ENTRY_KINDS[self.kind].fields[name].type == "markdown"
            options[name] = inline(text, is_label=name != "note") if is_markdown else plain(text)
        return EntryDraft(self.kind, options.pop("title"), options, as_typed(self.body))

    def _take_cells(self, block: Block) -> None:
        for cell in block.cells:
            for number, line in enumerate(
                filter(None, map(StyledText.strip, cell.text.split("\n")))
            ):
                name = "" if number else cell.field
                if self._accepts(name, line):
                    self.fields[name] = line if name == "url" else trimmed(line)
                elif (thesis := _THESIS.match(line.plain)) and self._accepts("thesis", line):
                    self.fields["thesis"] = _unquoted(trimmed(line[thesis.end() :]))
                elif cell.field == "text" or self._is_description(line):
                    self.body.append(_paragraph(line, block))
                elif trimmed(line):
                    self.pieces.append(trimmed(line))

    def _accepts(self, name: str, text: StyledText) -> bool:
        """Tell whether a field is free, and can hold a text without losing a link."""
        field = ENTRY_KINDS[self.kind].fields.get(name)
        if not field or name in self.fields:
            return False
        if field.type == "link":
            return is_allowed_url(text.plain) and " " not in text.plain
        return field.type == "markdown" or (field.type == "text" and not text.share("url"))

    def _is_description(self, line: StyledText) -> bool:
        if not (self.pieces or "title" in self.fields):
            return False
        label = _LABEL.match(line.plain)
        if (label and not _names_institution(label[0])) or re.match(
            r"[-•·▪◦–] |https?:", line.plain
        ):
            return True
        is_sentence = line.plain.endswith(".") and not _is_name(line.plain)
        return is_sentence or (len(line) > _LONGEST_FACT and not _is_name(line.plain))

    def _take_reference(self) -> bool:
        """Read a talk that is typed like a paper, with its authors."""
        text = StyledText.joined(self.pieces, "\n")
        if (
            self.kind not in ("talk", "media", "outreach")
            or "title" in self.fields
            or not self.owner.is_named_in(text.plain)
        ):
            return False
        reference = read_reference(text, ListContext(self.owner.name))
        parts = dict(reference.parts)
        if not (
            parts.get("title") and self.owner.is_named_in(parts.get("authors", text[:0]).plain)
        ):
            return False
        if len(reference.authors) == 1 and len(parts["authors"]) < len(self.owner.name) + 3:
            del parts["authors"]  # the owner alone
        self.pieces = []
        names = {"title": "title", "venue": "at", "place": "where", "authors": "note"}
        for part, value in parts.items():
            if self._accepts(names.get(part, ""), value):
                self.fields[names[part]] = value
            elif value:
                self.pieces.append(value)
        self.fields.setdefault("at", StyledText())
        return True

    def _take_facts(self) -> None:
        sums = sum(len(re.findall(r"[$€£¥] ?\d|\d ?[€£]", piece.plain)) for piece in self.pieces)
        if self.kind in ("grant", "award") and sums < 2:
            self._take_phrase("amount", self._is_amount)
        if role := words.ROLES.get(self.kind):
            self._take_phrase("role", re.compile(role, re.IGNORECASE).fullmatch)
        if self.kind == "talk":
            self._take_phrase("type", re.compile(words.TYPE_OF_TALK, re.IGNORECASE).fullmatch)
        self._take_place()
        for number, piece in enumerate(self.pieces[:1]):  # "BSc (Example University)"
            last = next((m for m in BRACKETED.finditer(piece.plain) if m.end() == len(piece)), None)
            if (
                last
                and last.start()
                and _names_institution(last[0])
                and not _names_institution(piece.plain[: last.start()])
            ):
                self.pieces[number : number + 1] = (
                    trimmed(piece[: last.start()]),
                    piece[last.start() + 1 : -1],
                )

    def _is_amount(self, text: str) -> bool:
        amount = re.search(r"\d", text) and read_amount(text, self.owner.site_language)
        return bool(amount and amount.currency)

    def _take_phrase(self, name: str, fits: Callable[[str], object]) -> None:
        """Move the first phrase that fits to a field, unless no other words would be left."""
        for number, piece in enumerate(self.pieces):
            brackets = [
                found.span(found.lastindex or 0) for found in BRACKETED.finditer(piece.plain)
            ]
            for start, end in (*phrases(piece), *brackets):
                phrase = trimmed(piece[start:end])
                if len(phrase) < 40 and fits(phrase.plain) and self._accepts(name, phrase):
                    self._move(name, phrase, number, without(piece, start, end))
                    return

    def _move(self, name: str, value: StyledText, number: int, rest: StyledText) -> None:
        if trimmed(rest) or len(self.pieces) > 1 or "title" in self.fields:
            self.fields[name] = value
            self.pieces[number : number + 1] = filter(None, [trimmed(rest)])

    def _take_place(self) -> None:
        """Take a line's last phrases if they are a town and its country or state."""
        for number, piece in reversed(list(enumerate(self.pieces))):
            spans = phrases(piece.replace(": ", ", "))
            kept = len(spans)
            while kept and words.is_region(
                piece.plain[slice(*spans[kept - 1])], self.owner.language
            ):
                kept -= 1
            if kept == len(spans) or len(spans) > 7:
                continue
            is_title = kept == 1 and not number and "title" not in self.fields
            if kept and not is_title and words.may_be_town(piece.plain[slice(*spans[kept - 1])]):
                kept -= 1
            if self._accepts("where", place := piece[spans[kept][0] :]):
                self._move("where", place, number, piece[: spans[kept][0]])
                return

    def _take_title(self) -> None:
        if "title" in self.fields or not self.pieces:
            return
        number, start, end = self._find_title()
        piece = self.pieces[number]
        self.fields["title"] = _unquoted(trimmed(piece[start:end]))
        rest = (piece[:start], piece[end:].replace(r"^,? at ", ""))
        self.pieces[number : number + 1] = filter(None, map(trimmed, rest))
        title, following = self.fields["title"], next(iter(self.pieces[number:]), None)
        is_bare = self.kind == "education" and not re.search(
            r"\w", words.DEGREE.sub("", title.plain)
        )
        if (
            is_bare
            and following
            and len(following) < 80
            and not _names_institution(following.plain)
        ):
            self.fields["title"] = StyledText.joined((title, self.pieces.pop(number)), ", ")
        elif (
            self.kind == "course"
            and "role" in self.fields
            and words.ORGANIZATION.search(title.plain)
        ):
            self.fields["title"] = self.fields.pop("role")  # the line names no course
            self.pieces.insert(number, title)

    def _find_title(self) -> tuple[int, int, int]:
        """Return the number of the piece that holds the title, and the title's span there."""
        pieces = list(enumerate(self.pieces))
        for number, piece in pieces if self.kind in (*_WORKS[:3], "course", "outreach") else ():
            quoted = QUOTED.search(piece.plain)
            if (
                quoted
                and len(quoted[0]) > 15
                and not re.match(r" ?[a-z]", piece.plain[quoted.end() :])
            ):
                return number, *quoted.span()
        for number, piece in pieces[:3] if self.kind in _TITLE_WORDS else ():
            for start, end in phrases(piece):
                found = _TITLE_WORDS[self.kind].search(piece.plain[start:end])
                if found and not words.ORGANIZATION.search(
                    piece.plain[start : start + found.start()]
                ):
                    start *= bool(words.ORGANIZATION.search(piece.plain[:start]))
                    return number, start, start + self._end_of_title(piece[start:])
        named = [bool(words.ORGANIZATION.search(piece.plain)) for piece in self.pieces[:2]]
        number = int(
            self.kind in _TITLE_WORDS and named == [True, False] and len(self.pieces[1]) < 80
        )
        return number, 0, self._end_of_title(self.pieces[number])

    def _end_of_title(self, text: StyledText) -> int:
        """Find where a title ends: with its emphasis or its sentence, or at an institution."""
        spans, look = phrases(text), opening_look(text)
        is_alone = len(self.pieces) == 1 and "at" not in self.fields
        has_others = (
            "at" in self.fields or sum(_names_institution(p.plain) for p in self.pieces) > 1
        )
        if self.kind == "talk" and len(spans) > 4 and not any(look) and ". " not in text.plain:
            return len(text)  # a year's talks, as a list of places
        joint = re.search(r" at (?=(?:the )?[A-Z])", text.plain[: spans[0][1]]) if spans else None
        if joint and not has_others and self.kind in _TITLE_WORDS:
            return joint.start()
        for (_, end), (start, stop) in pairwise(spans):
            phrase = text[start:stop]
            is_named = _names_institution(phrase.plain) and not has_others
            is_whole = is_alone and self.kind not in (*_WORKS, "education") and end > 12
            ends_emphasis = any(look) and opening_look(text[end - 1 :][:1]) != opening_look(phrase)
            ends_sentence = text.plain[end] == "." and (is_alone or len(text) > _LONGEST_FACT)
            if self.kind == "news" and not ends_sentence:
                continue
            if is_named or is_whole or ends_sentence or (ends_emphasis and is_alone):
                return end
        return len(text)

    def _take_institution(self) -> None:
        """Take the pieces that name an institution or event, or else the first that is a name."""
        if "at" in self.fields or self.kind == "news":
            return
        self.pieces = [part for piece in self.pieces for part in _first_sentence_apart(piece)]
        names = [
            p for p in self.pieces if len(p) < 200 and _is_name(p.plain) and "://" not in p.plain
        ]
        named = [piece for piece in names if _names_institution(piece.plain)]
        chosen = named[:2] or [piece for piece in names if not _LABEL.match(piece.plain)][:1]
        self.fields["at"] = StyledText.joined(chosen, ", ")
        self.pieces = [piece for piece in self.pieces if not any(piece is each for each in chosen)]


def _names_institution(text: str) -> bool:
    return bool(words.ORGANIZATION.search(text) or words.EVENT.search(text))


def _is_name(text: str) -> bool:
    """Tell a name, whose longer words mostly have capitals, from a sentence or a remark."""
    longer = re.findall(r"[^\W\d]{4,}", BRACKETED.sub("", text))
    small = sum(word.islower() for word in longer)
    is_remark = re.match(r"(?i)\(|(?:co-?)?(?:supervis|advis|mentor)|with |joint", text)
    allowed = 0.7 if _names_institution(text[:40]) else 0.4
    return not is_remark and small <= allowed * len(longer)


def _first_sentence_apart(text: StyledText) -> list[StyledText]:
    """Part a name from the sentences or the address that follow it."""
    for _, end in phrases(text)[:-1]:
        rest = trimmed(text[end:])
        if text.plain[end] in ".;" and (not _is_name(rest.plain) or rest.plain.startswith("http")):
            return [trimmed(text[:end]), rest]
    return [text]


def _unquoted(text: StyledText) -> StyledText:
    found = QUOTED.fullmatch(text.plain)
    return trimmed(text[slice(*found.span(found.lastindex or 0))]) if found else text


def _paragraph(line: StyledText, block: Block) -> Block:
    bullet = re.match(r"([-•·▪◦–]) +", line.plain)
    return Block(
        (Cell(line[bullet.end() if bullet else 0 :]),),
        block.place,
        marker=bullet[1] if bullet else "",
    )
