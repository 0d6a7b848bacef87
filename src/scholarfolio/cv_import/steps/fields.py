"""Sorting an item's words into the fields of an entry. What fits no field becomes its text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from scholarfolio.content.reading.others import read_others
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps import words
from scholarfolio.cv_import.steps.items import is_deeper
from scholarfolio.cv_import.steps.owner import Owner
from scholarfolio.cv_import.steps.phrases import BRACKETED, phrases, trimmed, unquoted, without
from scholarfolio.cv_import.steps.titles import find_title
from scholarfolio.i18n.amounts import is_sum_of_money
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference import ListContext, read_reference

_LABEL = re.compile(r"[^\W\d][\w./()-]*(?: [\w./()-]+){0,2} ?:\s")
_WRAP = rf",\n(?!{_LABEL.pattern})"
_BULLET = re.compile(r"([-•·▪◦–]) +")
#: By field, the label that a line has before such a value.
_LABELS = {
    "thesis": r"(?:(?:ph\.?d\.?|master['’]?s|doctoral) )?(?:thesis|dissertation)(?: title)?: +",
    "role": r"role: +",
}
_ADVISERS = r"|(?:(?:thesis|dissertation) )?(?:advis[eo]r|supervisor)s?: +"
#: For an entry that is typed like a paper, the field of each part of the reference.
_FIELDS_OF_PARTS = {"title": "title", "venue": "at", "place": "where", "authors": "note"}


class FieldReader:
    def __init__(self, kind: str, owner: Owner) -> None:
        self.kind, self.owner = kind, owner
        self.fields: dict[str, StyledText] = {}
        self.body: list[Block] = []
        self._pieces: list[StyledText] = []  #: the short lines and cells that have no field yet

    def read(self, blocks: Sequence[Block], shared: Sequence[Block]) -> None:
        """Read an item's blocks, and the lines above that the item shares with others."""
        first, is_open = blocks[0], True
        for number, block in enumerate(blocks):
            is_bullet = number > 0 and block.marker and is_deeper(block, first)
            is_open = is_open and not (self._has_words and (is_bullet or number > 3))
            if is_open:
                self._take_cells(block)
            elif block.text:
                self.body.append(replace(block, is_row=False))
        self._pieces += (trimmed(c.text) for block in shared for c in block.cells if c.text)
        if not self._take_reference():
            self._take_facts()
            self._take_title()
            self._take_institution()
        if self._pieces:
            rest = StyledText.joined(self._pieces, "; ").replace(r"; \(", " (")
            self.body.insert(0, Block((Cell(rest),), first.place))

    @property
    def _has_words(self) -> bool:
        return bool(self._pieces or "title" in self.fields)

    def _take_cells(self, block: Block) -> None:
        for cell in block.cells:
            lines = filter(None, map(StyledText.strip, cell.text.replace(_WRAP, ", ").split("\n")))
            for number, line in enumerate(lines):
                if not number and self._accepts(cell.field, line):
                    self.fields[cell.field] = line if cell.field == "url" else trimmed(line)
                    continue
                for piece in [line] if cell.field else line.split(r" [·|] "):
                    self._take_piece(self._without_buttons(piece), block, cell.field == "text")

    def _take_piece(self, piece: StyledText, block: Block, is_text: bool) -> None:
        others = "|".join(f"{label}:? " for label in ENTRY_KINDS[self.kind].others)
        advisers = _ADVISERS if self.kind == "education" else ""
        for name, label in (*_LABELS.items(), ("with", others + advisers)):
            found = re.match(label, piece.plain, re.IGNORECASE)
            if found and self._accepts(name, value := unquoted(trimmed(piece[found.end() :]))):
                self.fields[name] = value
                return
        if self._has_words and piece and (is_text or _is_description(piece.plain)):
            bullet = _BULLET.match(piece.plain)
            text = Cell(piece[bullet.end() if bullet else 0 :])
            self.body.append(Block((text,), block.place, marker=bullet[1] if bullet else ""))
        elif trimmed(piece):
            self._pieces.append(trimmed(piece))

    def _without_buttons(self, text: StyledText) -> StyledText:
        """Move a last address to ``url``, and a link such as "Slides" to the field of its name."""
        if (last := re.search(r"https?://\S+(?<![.,)])\.?$", text.plain)) and (
            last.start() or self._has_words
        ):
            address = text[last.start() :].strip(".")
            if address.styles[0].url in ("", address.plain) and self._accepts("url", address):
                self.fields["url"], text = address, text[: last.start()].strip()
        for found in reversed(
            list(re.finditer(r"(?i)\b(?:slides|video|poster|code)\b", text.plain))
        ):
            url, name = text.styles[found.start()].url, found[0].lower()
            is_whole = sum(style.url == url for style in text.styles) < len(name) + 3
            is_apart = not re.search(r"\w ?$", text.plain[: found.start()]) and (
                found.start() or self._has_words
            )
            if url and is_whole and is_apart and self._accepts(name, StyledText.of(url)):
                self.fields[name] = StyledText.of(url)
                text = without(text, *found.span())
        return text

    def _accepts(self, name: str, text: StyledText) -> bool:
        """Tell whether a field is free, and can hold a text without losing a link."""
        field = ENTRY_KINDS[self.kind].fields.get(name)
        if not field or name in self.fields:
            return False
        if field.type == "link":
            return is_allowed_url(text.plain) and " " not in text.plain
        if field.type == "names":
            return self._has_words and not text.share("url") and _are_names(text.plain)
        return field.type == "markdown" or (field.type == "text" and not text.share("url"))

    def _take_reference(self) -> bool:
        """Read a talk that is typed like a paper, with its authors."""
        text, owner = StyledText.joined(self._pieces, "\n"), self.owner
        may_have_authors = self.kind in ("talk", "media", "outreach") and "title" not in self.fields
        if not (may_have_authors and owner.is_named_in(text.plain)):
            return False
        reference = read_reference(text, ListContext(owner.name))
        parts = dict(reference.parts)
        authors = parts.get("authors", text[:0])
        if not (parts.get("title") and owner.is_named_in(authors.plain)):
            return False
        if len(reference.authors) == 1 and len(authors) < len(owner.name) + 3:
            del parts["authors"]  # the owner alone
        self._pieces = []
        for part, value in parts.items():
            if self._accepts(_FIELDS_OF_PARTS.get(part, ""), value):
                self.fields[_FIELDS_OF_PARTS[part]] = value
            elif value:
                self._pieces.append(value)
        return True

    def _take_facts(self) -> None:
        sums = sum(len(re.findall(r"[$€£¥] ?\d|\d ?[€£]", piece.plain)) for piece in self._pieces)
        if self.kind in ("grant", "award") and sums < 2:
            self._take_phrase("amount", self._is_amount)
        for name, phrase in words.FACTS.get(self.kind, {}).items():
            self._take_phrase(name, re.compile(phrase, re.IGNORECASE).fullmatch)
        for field in ENTRY_KINDS[self.kind].fields.values():  # as our own documents label them
            if "{" in field.label:
                label = re.escape(field.label.partition("{")[0])
                self._take_phrase(field.name, re.compile(f"(?i){label}").match, label)
        if self.fields.get("type", StyledText()).plain.lower() == "talk":  # its kind says so
            del self.fields["type"]
        self._take_place()
        self._pieces[:1] = (
            each for piece in self._pieces[:1] for each in _institution_apart(piece)
        )

    def _is_amount(self, text: str) -> bool:
        return bool(re.search(r"\d", text)) and is_sum_of_money(text, self.owner.language)

    def _take_phrase(self, name: str, fits: Callable[[str], object], label: str = "") -> None:
        """Move the first phrase that fits to a field, without its label."""
        for number, piece in enumerate(self._pieces):
            brackets = (m.span(m.lastindex or 0) for m in BRACKETED.finditer(piece.plain))
            for start, end in (*phrases(piece), *brackets):
                phrase = trimmed(piece[start:end])
                if len(phrase) < 90 and fits(phrase.plain) and self._accepts(name, phrase):
                    value = phrase.replace(f"(?i)^{label}", "")
                    self._move(name, value, number, without(piece, start, end))
                    return

    def _move(self, name: str, value: StyledText, number: int, rest: StyledText) -> None:
        """Give a field a part of a piece, unless no words would be left for the title."""
        if trimmed(rest) or len(self._pieces) > 1 or "title" in self.fields:
            self.fields[name] = value
            self._pieces[number : number + 1] = filter(None, [trimmed(rest)])

    def _take_place(self) -> None:
        """Take a line's last phrases if they are a town and its country or state."""
        for number, piece in reversed(list(enumerate(self._pieces))):
            spans = phrases(piece.replace(": ", ", "))
            texts = [piece.plain[start:end] for start, end in spans]
            kept = len(texts)
            while kept and words.is_region(texts[kept - 1], self.owner.language):
                kept -= 1
            if kept == len(texts) or len(texts) > 7:
                continue
            is_title = kept == 1 and not number and "title" not in self.fields
            kept -= bool(kept and not is_title and words.may_be_town(texts[kept - 1]))
            is_of_name = kept and words.ORGANIZATION.search(texts[kept - 1])
            if is_of_name and self.kind in ("position", "education"):
                return  # "Trinity College, Dublin, Ireland" is named with its town
            if self._accepts("where", place := piece[spans[kept][0] :]):
                self._move("where", place, number, piece[: spans[kept][0]])
                return

    def _take_title(self) -> None:
        if "title" in self.fields or not self._pieces:
            return
        number, start, end = find_title(
            self._pieces, self.kind, has_institution="at" in self.fields
        )
        piece = self._pieces[number]
        rest = (piece[:start], piece[end:].replace(r"^,? at ", ""))
        self._pieces[number : number + 1] = filter(None, map(trimmed, rest))
        title = unquoted(trimmed(piece[start:end]))
        following = next((each.plain for each in self._pieces[number:]), "")
        is_subject = 0 < len(following) < 80 and not words.names_institution(following)
        if is_subject and not re.search(r"\w", words.DEGREE.sub("", title.plain)):  # "PhD" alone
            title = StyledText.joined((title, self._pieces.pop(number)), ", ")
        elif (
            self.kind == "course"
            and "role" in self.fields
            and words.ORGANIZATION.search(title.plain)
        ):
            self._pieces.insert(number, title)  # the line names no course
            title = self.fields.pop("role")
        self.fields["title"] = title

    def _take_institution(self) -> None:
        """Take the pieces that name an institution or event, or else the first that is a name."""
        if "at" in self.fields or self.kind == "news":
            return
        self._pieces = [part for piece in self._pieces for part in _first_sentence_apart(piece)]
        names = [p for p in self._pieces if len(p) < 200 and words.is_name(p.plain)]
        named = [piece for piece in names if words.names_institution(piece.plain)]
        chosen = named[:2] or [piece for piece in names if not _LABEL.match(piece.plain)][:1]
        self.fields["at"] = StyledText.joined(chosen, ", ")
        self._pieces = [piece for piece in self._pieces if all(piece is not c for c in chosen)]


def _are_names(text: str) -> bool:
    names = read_others(text) if len(text) < 200 and not re.search(r"[\d:/]", text) else None
    return bool(names and names.people and not names.doubtful and words.is_name(text))


def _is_description(line: str) -> bool:
    label = _LABEL.match(line)
    if (label and not words.names_institution(label[0])) or _BULLET.match(line):
        return True
    return (line.endswith(".") or len(line) > 130 or line[:4] == "http") and not words.is_name(line)


def _institution_apart(text: StyledText) -> list[StyledText]:
    """Part a line such as "BSc (Example University)" or "BSc (Physics) Example University"."""
    for found in BRACKETED.finditer(text.plain):
        before, after = text[: found.start()], trimmed(text[found.end() :])
        if not before or words.names_institution(before.plain):
            break
        if not after and words.names_institution(found[0]):
            return [trimmed(before), text[found.start() + 1 : found.end() - 1]]
        if text.plain[found.end() :][:1] == " " and words.ORGANIZATION.search(
            after.plain[:30].partition("(")[0]
        ):
            return [text[: found.end()], after] if after.plain[0].isupper() else [text]
    return [text]


def _first_sentence_apart(text: StyledText) -> list[StyledText]:
    """Part a name from the sentences or the address that follow it."""
    for _, end in phrases(text[:200])[:-1]:
        if text.plain[end] in ".;" and not words.is_name(trimmed(text[end:]).plain):
            return [trimmed(text[:end]), trimmed(text[end:])]
    return [text]
