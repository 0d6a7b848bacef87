"""Reading a section that lists things: each item becomes a paper, an entry or text as typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.outcome import LeftOut, Part, Section, Typed
from scholarfolio.cv_import.steps.as_typed import as_typed, plain
from scholarfolio.cv_import.steps.columns import with_named_cells, with_records_joined
from scholarfolio.cv_import.steps.entries import read_entry
from scholarfolio.cv_import.steps.items import Item, find_items, is_legend
from scholarfolio.cv_import.steps.kinds import kind_of, usual_kind
from scholarfolio.cv_import.steps.owner import Owner, is_date_of_file
from scholarfolio.cv_import.steps.papers import find_references, text_of, with_remarks
from scholarfolio.cv_import.steps.private import split_private
from scholarfolio.cv_import.steps.proposals import (
    Proposals,
    forms_with_status,
    is_turned_down_by_owner,
)
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.sources.typed_reference import ListContext, TypedReference, read_reference
from scholarfolio.sources.years import MODERN_YEAR

_YEAR = re.compile(rf"(?<![\w/.-]){MODERN_YEAR}(?!\w)")
_TITLED = re.compile(r'^[“"]|[(\n](?i:(?:joint )?with) ')
_CODE = re.compile(r"(?i)repositor|open.source|\bcode\b")
_WITH_COAUTHORS = re.compile(r"\((?i:joint )?(?i:with) [A-Z]\S+ [A-Z]")


def lists_papers(blocks: Sequence[Block], owner: Owner) -> bool:
    """Tell whether most of the longer blocks are the owner's references."""
    lines = [block for block in blocks if len(block.text) > 50 or block.paper][:8]
    return 2 * sum(_is_reference(block, owner) for block in lines) > len(lines)


def _is_reference(block: Block, owner: Owner) -> bool:
    if block.paper or (
        owner.name
        and _WITH_COAUTHORS.search(block.text.plain)
        and not _YEAR.search(block.text.plain[:30])
    ):
        return True
    is_own = not owner.name or owner.is_named_in(block.text.plain)
    return is_own and read_reference(block.text, ListContext(owner.name)).is_certain


def _is_subheading(item: Item) -> bool:
    """Tell whether a line among references names a type of them, as a missed heading does."""
    line = item.blocks[0].text.plain
    is_short = (
        len(item.blocks) == 1
        and len(line) < 70
        and not (item.blocks[0].marker or item.blocks[0].paper)
    )
    return (
        is_short
        and not re.search(r'[\d“"]', line)
        and "paper" in topics_of(" ".join(line.split()[:3])).clear
    )


class ListReader:
    def __init__(self, section: Section, owner: Owner) -> None:
        self.section, self.owner, self.topics = section, owner, section.topics
        self.authors_above: tuple[str, ...] = ()
        self.has_records = any(block.paper for block in section.blocks)
        self.proposals = Proposals(section.titles)
        named_topics = {topic for title in section.titles for topic in topics_of(title).clear}
        has_kind = not named_topics.isdisjoint({*self.topics} & ENTRY_KINDS.keys() - {"entry"})
        has_kind = (
            has_kind
            or self.topics == ("talk",)
            or bool(_CODE.search(" ".join(section.titles[-1:])))
        )
        named = owner if section.titles else replace(owner, name="")  # pasted references
        if not has_kind and lists_papers(section.blocks, named):
            self.topics = ("paper",)

    def parts(self) -> Iterator[Part]:
        blocks, headers = with_named_cells(self.section.blocks)
        yield from (
            Part([header], LeftOut("It is a table's row of headings.")) for header in headers
        )
        if self.topics[:1] == ("paper",):
            items = find_references(blocks, self.owner)
        else:
            blocks = with_records_joined(blocks, self.owner.language)
            items = forms_with_status(blocks) or find_items(
                blocks, self.topics, self.owner.language
            )
            self.topics = self.topics or usual_kind(items, self.section)
        for each in split_private(items, self.topics, self.owner.language):
            yield each if isinstance(each, Part) else self._read(each)

    def _read(self, item: Item) -> Part:
        if len(item.blocks) == 1 and is_date_of_file(item.blocks[0].text.plain):
            return Part(item.blocks, LeftOut("It is the old document's date."))
        if is_legend(item.blocks[0]) or ("paper" in self.topics and _is_subheading(item)):
            return Part(item.blocks, Typed(as_typed(item.blocks)))
        if (
            (record := item.blocks[0].paper)
            and record.fields.get("title")
            and self.topics[:1] != ("talk",)
        ):
            details, abstract = text_of(item, self.owner.language)
            return Part(
                item.blocks, with_remarks(record, abstract=abstract, addendum=plain(details))
            )
        if "paper" not in self.topics:
            return self._entry(item, kind_of(item, self.section, self.topics))
        text, abstract = text_of(item, self.owner.language)
        reference = read_reference(text, self._context(item))
        if reference.is_presentation:
            return self._entry(item, "talk")
        is_remark = self.has_records and not _YEAR.search(text.plain) and len(text) < 60
        is_likely = (self.topics[0] == "paper" and not is_remark) or _TITLED.search(text.plain)
        is_own = len(reference.authors) > 1 and self.owner.is_named_in(text.plain[:100])
        if reference.draft and (reference.is_certain or is_likely or is_own):
            return self._paper(item, reference, abstract)
        part = self._entry(item, kind_of(item, self.section, self.topics))
        if isinstance(part.result, Typed) and len(text) > 60:
            part.doubts = ["It could not be read as a reference."]
        return part

    def _context(self, item: Item) -> ListContext:
        start = item.when_above.start if item.when_above else None
        year = str(start.year) if start else ""
        return ListContext(self.owner.name, self.section.titles, year, self.authors_above)

    def _paper(self, item: Item, reference: TypedReference, abstract: str) -> Part:
        assert reference.draft
        self.authors_above = reference.authors
        return Part(
            item.blocks,
            with_remarks(reference.draft, abstract=abstract),
            doubts=[*reference.doubts],
        )

    def _entry(self, item: Item, kind: str) -> Part:
        blocks, text = [*item.shared, *item.blocks], "\n".join(b.text.plain for b in item.blocks)
        entry, doubt = (
            read_entry(item, kind, self.owner) if kind not in ("", "skills") else (None, "")
        )
        if not (entry or doubt or kind == "skills") and len(text) < 300 and _YEAR.search(text):
            doubt = (
                "Its date could not be read." if kind else "Its heading does not say what it is."
            )
        status, why = "", ""
        if "grant" in (kind, *self.topics) or (
            self.topics[:1] != ("paper",) and self.proposals.may_hold(text, kind)
        ):
            status, why = self.proposals.status(text, entry.when if entry else None)
        if status == "unfunded" and kind == "award" and is_turned_down_by_owner(text):
            status, why = "", ""
        if entry and status:
            entry = read_entry(item, "grant", self.owner)[0] or entry
            entry = replace(entry, options=entry.options | {"status": status})
        year = f" ({item.when_above.typed})" if item.when_above else ""
        result = entry or Typed(as_typed(blocks) + year)
        return Part(
            blocks, result, f"{status} grant" if status else "", [*filter(None, (doubt, why))]
        )
