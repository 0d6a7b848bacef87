"""The steps from a CV's blocks to what each part of the CV becomes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scholarfolio.cv_import.as_typed import as_typed, plain
from scholarfolio.cv_import.blocks import Block, Source
from scholarfolio.cv_import.columns import with_named_cells
from scholarfolio.cv_import.dates import AT_EDGE, date_in, find_dates
from scholarfolio.cv_import.entries import kind_of, read_entry
from scholarfolio.cv_import.head import is_prose, read_biography, read_head
from scholarfolio.cv_import.items import Item, find_items
from scholarfolio.cv_import.language import language_of
from scholarfolio.cv_import.outcome import LeftOut, Part, ProfileFact, ReadCv, ReadSection, Typed
from scholarfolio.cv_import.owner import Owner, find_name
from scholarfolio.cv_import.papers import find_references, text_of, with_abstract
from scholarfolio.cv_import.phrases import trimmed
from scholarfolio.cv_import.private import private_fact_in, proposal_status, split_private
from scholarfolio.cv_import.sections import Section, find_sections
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.sources.typed_reference import ListContext, TypedReference, read_reference

#: A head with more blocks than this holds a whole CV, whose headings were not found.
_LONGEST_HEAD = 40
_YEAR = re.compile(r"(?<![\w/.-])(?:19|20)\d\d(?!\w)")


def read_cv(source: Source, name: str = "", site_language: str = "") -> ReadCv:
    """Read a CV. Without a ``name`` the CV's own is looked for, and the result's may be ""."""
    language = language_of(source)
    head, *sections = find_sections(source.blocks, language)
    about = [b for s in sections if {"personal", "contact"} & {*s.topics} for b in s.blocks]
    name = name or find_name([*head.blocks, *about], source.blocks)
    owner = Owner(name, language, site_language or language)
    own, loose = _split_head(head.blocks, owner)
    read = [ReadSection(head, list(read_head(own, owner)))]
    for section in sections[4:]:  # a summary near the end is that of a report
        section.topics = tuple(topic for topic in section.topics if topic != "biography")
    for section in [Section(blocks=loose), *sections] if loose else sections:
        read.append(ReadSection(section, list(_SectionReader(section, owner).parts())))
    return ReadCv(name, language, read, source.notes)


def _split_head(blocks: Sequence[Block], owner: Owner) -> tuple[list[Block], list[Block]]:
    """Part the head's own lines from references and dated items that have no heading."""
    own, loose = list[Block](), list[Block]()
    for number, block in enumerate(blocks):
        text, date = block.text.plain, date_in(block, owner.language)
        is_dated = date and date.rank >= AT_EDGE and len(text) - len(date.found.when.typed) > 35
        is_item = not private_fact_in(text) and "@" not in text and bool(is_dated)
        is_paper = block.paper or (len(text) > 50 and date and _reference(block, owner).is_certain)
        (loose if number >= _LONGEST_HEAD or is_item or is_paper else own).append(block)
    return own, loose


def _reference(block: Block, owner: Owner) -> TypedReference:
    return read_reference(block.text, ListContext(owner.name))


class _SectionReader:
    def __init__(self, section: Section, owner: Owner) -> None:
        self.section, self.owner, self.topics = section, owner, section.topics
        self.authors_above: tuple[str, ...] = ()

    def parts(self) -> Iterator[Part]:
        blocks, topic = self.section.blocks, next(iter(self.topics), "")
        if not blocks:
            return
        if topic == "referees" and not self._lists_papers():
            yield Part(blocks, Typed(as_typed(blocks)), "referees")
        elif topic in ("personal", "contact"):
            yield from read_head(blocks, self.owner, is_personal=topic == "personal")
        elif topic == "biography" and any(map(is_prose, blocks)):
            for block in blocks:
                yield from (
                    read_biography(block) if is_prose(block) else read_head([block], self.owner)
                )
        elif self.topics == ("interests",) and (interests := _interests(blocks)):
            yield from (Part(blocks, ProfileFact("interests", each)) for each in interests)
        else:
            yield from self._items(blocks)

    def _lists_papers(self) -> bool:
        """Tell whether most of a section's long lines are the owner's references."""
        lines = [block for block in self.section.blocks if len(block.text) > 60 or block.paper][:8]
        own = [
            b
            for b in lines
            if b.paper or self.owner.is_named_in(b.text.plain) or not self.owner.name
        ]
        papers = sum(bool(b.paper) or _reference(b, self.owner).is_certain for b in own)
        return 2 * papers > len(lines)

    def _items(self, blocks: list[Block]) -> Iterator[Part]:
        blocks, headers = with_named_cells(blocks)
        yield from (Part([header], LeftOut("A table's row of headings.")) for header in headers)
        has_kind = any(topic in ENTRY_KINDS and topic != "entry" for topic in self.topics)
        if not has_kind and "paper" not in self.topics and self._lists_papers():
            self.topics = ("paper",)
        language = self.owner.language
        are_papers = self.topics[:1] == ("paper",)
        items = (
            find_references(blocks, self.owner)
            if are_papers
            else find_items(blocks, self.topics, language)
        )
        for item in items:
            if paper := self._paper(item):
                yield paper
                continue
            public, private = split_private(item)
            if public:
                yield self._entry(public)
            yield from (Part([block], Typed(as_typed([block])), fact) for fact, block in private)

    def _paper(self, item: Item) -> Part | None:
        record = item.blocks[0].paper
        if record and "talk" not in self.topics[:1]:
            return Part(item.blocks, record)
        if "paper" not in self.topics:
            return None
        text, abstract = text_of(item)
        start = item.when_above.start if item.when_above else None
        year = str(start.year) if start else ""
        context = ListContext(self.owner.name, self.section.titles, year, self.authors_above)
        reference = read_reference(text, context)
        is_only_kind = self.topics == ("paper",)
        if reference.is_presentation:
            return None
        if not reference.draft or not (reference.is_certain or is_only_kind):
            return None
        self.authors_above = reference.authors
        return Part(
            item.blocks, with_abstract(reference.draft, abstract), doubts=[*reference.doubts]
        )

    def _entry(self, item: Item) -> Part:
        blocks = [*item.shared, *item.blocks]
        text = " ".join(block.text.plain for block in item.blocks)
        kind = kind_of(item, self.topics)
        if (
            not kind
            and "paper" in self.topics
            and read_reference(text_of(item)[0], ListContext(self.owner.name)).is_presentation
        ):
            kind = "talk"
        status = (
            proposal_status(item, self.section.titles) if "grant" in (kind, *self.topics) else ""
        )
        private = f"{status} grant" if status else ""
        entry, doubt = None, ""
        if kind and kind != "skills":
            entry, doubt = read_entry(item, "grant" if status else kind, self.owner)
        elif kind != "skills" and find_dates(text, self.owner.language):
            doubt = "It has a date, but its heading does not say what kind of thing it is."
        if entry:
            entry = replace(entry, options=entry.options | {"status": status})
            return Part(blocks, entry, private, [doubt] if doubt else [])
        if "paper" in self.topics and len(text) > 60:
            doubt = "It could not be read as a reference."
        elif kind not in ("", "skills") and not doubt and len(text) < 300 and _YEAR.search(text):
            doubt = "Its date could not be read."
        year = f"{item.when_above.typed}: " if item.when_above and kind else ""
        return Part(blocks, Typed(year + as_typed(blocks)), private, [doubt] if doubt else [])


def _interests(blocks: Sequence[Block]) -> list[str]:
    """Return a section's topics, if the section is no more than a short list of them."""
    text = [block.text for block in blocks]
    if any(":" in each.plain or each.share("url") or each.share("math") for each in text):
        return []
    between = (
        r"[\t\n;•·|]"
        if any(re.search(r"[;•·|]", each.plain) for each in text)
        else r"[\t\n,](?![^()]*\))(?: and )?"
    )
    topics = [
        plain(trimmed(piece)) for each in text for piece in each.split(between) if trimmed(piece)
    ]
    is_list = len(topics) < 13 and all(len(topic.split()) < 7 for topic in topics)
    return (
        topics
        if is_list
        and not any(map(private_fact_in, topics))
        and not re.match(r"I |My ", topics[0] if topics else "I ")
        else []
    )
