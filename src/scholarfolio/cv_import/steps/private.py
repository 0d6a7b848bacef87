"""Taking the facts that are not for the web out of a CV's items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import Part, Typed
from scholarfolio.cv_import.steps.as_typed import as_typed
from scholarfolio.cv_import.steps.dates import AT_EDGE, date_in, find_dates
from scholarfolio.cv_import.steps.items import Item
from scholarfolio.cv_import.steps.phrases import BRACKETED, QUOTED, phrases, without
from scholarfolio.cv_import.steps.private_words import (
    is_bare_label,
    private_fact_in,
    still_announced,
)
from scholarfolio.cv_import.steps.proposals import tells_of_proposal
from scholarfolio.model.styled_text import StyledText

#: A full stop ends a clause before a capital, unless it ends an initial or an abbreviation.
_CLAUSE = re.compile(
    r"(?:[^\n;|•·.]|\.(?! {1,3}[A-Z])|(?:(?<=\b[A-Z])|(?<=\b(?:Dr|[Nn]o|St))|(?<=Prof))\.)+\.?"
)
#: The items under these topics have titles, which may be about anything.
_WITH_TITLES = {"paper", "talk", "grant", "course", "media", "mentoring", "outreach", "interests"}
#: A cell with more private passages than this is private as a whole.
_MOST_PASSAGES = 20


def split_private(
    items: Sequence[Item], topics: Sequence[str], language: str
) -> Iterator[Item | Part]:
    """Give what may be published of each item, and after it a part for each private passage."""
    sorter = _Sorter(topics, language)
    for item in items:
        yield from sorter.split(item)


def _private(blocks: list[Block], fact: str) -> Part:
    return Part(blocks, Typed(as_typed(blocks)), fact)


class _Sorter:
    def __init__(self, topics: Sequence[str], language: str) -> None:
        self.language, self.has_titles = language, not _WITH_TITLES.isdisjoint(topics)
        #: Elsewhere a proposal is a whole item, which becomes a private entry.
        self.has_stories = bool(topics) and {*topics} <= {"position", "education", "news"}
        self.announced = ""  #: the fact that the next line may go on with
        self.is_due = False  #: only that fact's label has been read
        self.is_double_spaced = False  #: space stood even between that label and its value

    def split(self, item: Item) -> Iterator[Item | Part]:
        if fact := self._continued(item.blocks[0]) or self._fact_of_whole(item):
            yield self._take(item.blocks, fact)
            return
        passages, kept = list[Part](), list[Block]()
        for block in item.blocks:
            opening = block.cells[0].text.plain
            is_whole = is_bare_label(opening) or re.match(r"(?i)refere(?:e|nce)s:", opening)
            label = self._fact(opening) if is_whole else ""
            if fact := self._continued(block) or label:
                passages.append(self._take([block], fact))
            elif (rest := self._without_passages(block, passages)).text:
                kept.append(rest)
        if kept or not passages:
            yield replace(item, blocks=kept) if passages else item
        yield from passages

    def _fact(self, text: str) -> str:
        is_proposal = self.has_stories and tells_of_proposal(text)
        return private_fact_in(text, is_title=self.has_titles) or "pending grant" * is_proposal

    def _may_be_private(self, block: Block) -> bool:
        texts = (cell.text.plain for cell in block.cells)
        return any(private_fact_in(t) or (self.has_stories and tells_of_proposal(t)) for t in texts)

    def _take(self, blocks: list[Block], fact: str) -> Part:
        line = blocks[-1].text.plain
        goes_on = fact == self.announced or fact == "address"
        self.announced = fact if goes_on else still_announced(fact, line)
        self.is_double_spaced = self.is_due and blocks[0].is_spaced
        self.is_due = is_bare_label(line)
        return _private(blocks, fact)

    def _continued(self, block: Block) -> str:
        """Name the fact that a block goes on with. Only referees and addresses have many lines."""
        if self.announced and not self.is_due:
            date, line = date_in(block, self.language), block.text.plain
            is_apart = block.is_spaced and not self.is_double_spaced
            is_of_address = not (is_apart or block.marker or ":" in line) and len(line) < 50
            goes_on = self.announced == "referees" or (
                self.announced == "address" and is_of_address
            )
            is_item = block.paper or (date and date.rank >= AT_EDGE and not self._fact(line))
            self.announced = self.announced if goes_on and not is_item else ""
        return self.announced

    def _fact_of_whole(self, item: Item) -> str:
        """Name the private fact that an item's opening words state, if any."""
        if item.blocks[0].paper or not any(map(self._may_be_private, item.blocks[:2])):
            return ""
        for block in item.blocks[:2]:
            text = block.text[:500]
            for date in reversed(find_dates(text.plain, self.language)):
                text = without(text, date.start, date.end) if date.stands_apart else text
            lines = text.replace(BRACKETED, "").strip().split("\t|\n")
            if line := next((each for each in lines if re.search(r"[^\W\d]", each.plain)), None):
                end = next(iter(phrases(line)), (0, len(line)))[1]
                return self._fact(line.plain[:end])
        return ""

    def _without_passages(self, block: Block, passages: list[Part]) -> Block:
        """Take each private remark and clause out of a block, and add a part for each to a list."""
        if block.paper or not self._may_be_private(block):
            return block
        cells = []
        for cell in block.cells:
            text = cell.text
            for find in (_remarks, self._clauses):
                found = list(find(text))
                if len(found) > _MOST_PASSAGES:
                    found = [(0, len(text), found[0][2])]
                for start, end, fact in reversed(found):
                    words = (Cell(text[start:end].strip()),)
                    passage = replace(block, cells=words, is_row=False, marker="")
                    passages.append(_private([passage], fact))
                    text = without(text, start, end)
            cells.append(Cell(text, cell.field))
        return replace(block, cells=tuple(cells))

    def _clauses(self, text: StyledText) -> Iterator[tuple[int, int, str]]:
        """Find each private clause, from the phrase that states the fact to the clause's end."""
        unquoted = QUOTED.sub(lambda title: "x" * len(title[0]), text.plain)
        for clause in _CLAUSE.finditer(unquoted):
            if fact := self._fact(clause[0].strip()):
                words = text[slice(*clause.span())]
                spans = [] if clause[0].endswith(".") and clause.start() else phrases(words)
                start = next((a for a, b in spans if private_fact_in(words.plain[a:b])), 0)
                yield clause.start() + start, clause.end(), fact


def _remarks(text: StyledText) -> Iterator[tuple[int, int, str]]:
    for found in BRACKETED.finditer(text.plain):
        if fact := private_fact_in(found[0][1:-1]):
            yield *found.span(), fact
