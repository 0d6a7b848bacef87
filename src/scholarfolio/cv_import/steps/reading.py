"""The steps from a CV's blocks to what each part of the CV becomes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from scholarfolio.cv_import.blocks import Block, Source
from scholarfolio.cv_import.outcome import Part, ReadCv, ReadSection, Section, Typed
from scholarfolio.cv_import.steps.as_typed import as_typed
from scholarfolio.cv_import.steps.biography import is_prose, read_biography, read_interests
from scholarfolio.cv_import.steps.dates import AT_EDGE, date_in
from scholarfolio.cv_import.steps.head import read_head
from scholarfolio.cv_import.steps.language import language_of
from scholarfolio.cv_import.steps.lists import ListReader, lists_papers
from scholarfolio.cv_import.steps.owner import Owner, find_name
from scholarfolio.cv_import.steps.private_words import private_fact_in
from scholarfolio.cv_import.steps.referees import split_referees
from scholarfolio.cv_import.steps.sections import find_sections
from scholarfolio.storage.second_process import SecondProcess

#: A head with more blocks than this holds a whole CV, whose headings were not found.
_LONGEST_HEAD = 40
_SIZE_OF_NAME = 1.6
#: With fewer characters than this, a second process would cost more time than it saves.
_LONG_CV = 50_000


def read_cv(source: Source, name: str = "", site_language: str = "") -> ReadCv:
    """Read a CV. Without a ``name`` the CV's own is looked for, and the result's may be ""."""
    language = language_of(source)
    head, *sections = find_sections(source.blocks, language)
    about = [b for s in sections if {"personal", "contact"} & {*s.topics} for b in s.blocks]
    large = [block for block in source.blocks if block.size >= _SIZE_OF_NAME]  # after a sidebar
    name = (
        name or find_name([*head.blocks, *about], source.blocks) or find_name(large, source.blocks)
    )
    owner = Owner(name, language, site_language or language)
    own, loose = _split_head(head.blocks, owner)
    for section in sections[4:]:  # a summary near the end is that of a report
        section.topics = tuple(topic for topic in section.topics if topic != "biography")
    listing = [Section(blocks=loose), *sections]
    read = _read_in_halves([each for each in listing if each.blocks], owner)
    top = ReadSection(head, read_head(own, owner))
    return ReadCv(name, language, [top, *read], source.notes)


def _split_head(blocks: Sequence[Block], owner: Owner) -> tuple[list[Block], list[Block]]:
    """Part the head's own lines from references and dated items that have no heading."""
    own, loose, has_papers = list[Block](), list[Block](), False
    for number, block in enumerate(blocks):
        text, date = block.text.plain, date_in(block, owner.language)
        is_dated = date and date.rank >= AT_EDGE and len(text) - len(date.found.when.typed) > 35
        is_item = is_dated and not private_fact_in(text) and not is_prose(block)
        has_papers = has_papers or lists_papers([block], replace(owner, name=""))
        is_loose = (
            number >= _LONGEST_HEAD
            or is_item
            or (has_papers and not is_prose(block))
            or (has_papers and date)
        )
        (loose if is_loose else own).append(block)
    return own, loose


def _read_in_halves(sections: list[Section], owner: Owner) -> list[ReadSection]:
    """Read sections. Of a long CV's text, a second process takes about half."""
    sizes = {n: sum(len(block.text) for block in each.blocks) for n, each in enumerate(sections)}
    if sum(sizes.values()) < _LONG_CV or len(sections) == 1:
        return _read_sections(sections, owner)
    halves: tuple[list[int], list[int]] = ([], [])
    for number in sorted(sizes, key=sizes.__getitem__, reverse=True):
        min(halves, key=lambda half: sum(sizes[n] for n in half)).append(number)
    own, other = (partial(_read_sections, [sections[n] for n in half], owner) for half in halves)
    process = SecondProcess(other)
    read = dict(zip(chain(*halves), [*own(), *(process.result() or other())], strict=True))
    return [read[number] for number in sizes]


def _read_sections(sections: list[Section], owner: Owner) -> list[ReadSection]:
    return [ReadSection(each, list(_read_section(each, owner))) for each in sections]


def _read_section(section: Section, owner: Owner) -> Iterator[Part]:
    blocks, topic = section.blocks, next(iter(section.topics), "")
    if "referees" in section.topics and not lists_papers(blocks, owner):
        yield Part(blocks, Typed(as_typed(blocks)), "referees")
    elif "personal" in section.topics or topic == "contact" or _is_personal_form(section):
        yield from read_head(blocks, owner, is_personal=topic != "contact")
    elif topic == "biography" and any(map(is_prose, blocks)):
        for block in blocks:
            yield from read_biography(block) if is_prose(block) else read_head([block], owner)
    elif section.topics == ("interests",) and (interests := read_interests(blocks)):
        yield from interests
    else:
        own, referees = split_referees(blocks, owner)
        yield from ListReader(replace(section, blocks=own), owner).parts() if own else ()
        if referees:
            doubt = "It names people and how to reach them, so it is kept private."
            yield Part(referees, Typed(as_typed(referees)), "referees", [doubt])


def _is_personal_form(section: Section) -> bool:
    """Tell whether a heading that says little, such as "Profile", stands over personal details."""
    if not section.titles or section.topics not in ((), ("biography",)):
        return False
    lines = [line for block in section.blocks for line in block.text.plain.split("\n")]
    facts = [private_fact_in(line) for line in lines if len(line) < 100]
    count = sum(fact not in ("", "referees", "email address", "phone number") for fact in facts)
    return count > 1 and 2 * count >= len(lines)
