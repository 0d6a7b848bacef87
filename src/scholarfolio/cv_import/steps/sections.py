"""Parting a CV into sections, each with the topics that its headings give it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.content.heading_topics import is_qualifier, topics_of
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.outcome import Section
from scholarfolio.cv_import.steps.heading_levels import heading_levels
from scholarfolio.cv_import.steps.heading_lines import heading_text, with_one_block_a_heading

_REFERENCES = re.compile(r"(?i)(?:.*committee (?:and|&) )?r[eé]f[eé]rences?|referencias")
_NEVER_A_PART = re.compile(r"(?i)education|experience|publications")
_STAGE_OF_PROPOSAL = re.compile(
    r"(?i)(?:under|in) (?:review|preparation|progress)|(?:not |un)funded|declined"
)
#: By a section's topic, the topics that do not count in its subheadings: "Journal articles" may
#: be refereed, and "Papers" read at conferences.
_UNMOVED_BY = {
    "service": {"paper", "grant", "education", "contact"},
    "talk": {"paper", "course", "education", "position"},
    "mentoring": {"paper", "education", "position", "award", "service", "grant", "entry"},
    "course": {"education", "position", "talk", "paper", "entry"},
    "skills": {"paper", "entry", "course"},
    "grant": {"paper"},
    "award": {"paper"},
}


def find_sections(blocks: Sequence[Block], language: str) -> list[Section]:
    """Return the CV's head, and then its sections."""
    blocks = with_one_block_a_heading(blocks, language)
    levels = heading_levels(blocks, language)
    sections, above = [Section()], list[Section]()
    for number, block in enumerate(blocks):
        if number not in levels:
            sections[-1].blocks.append(block)
            continue
        title = heading_text(block)
        level = _level(title, levels[number], above)
        if above and above[-1].level >= level and not above[-1].blocks:
            _keep_heading(sections)
        above = [section for section in above if section.level < level]
        parent = above[-1] if above else Section()
        above.append(Section(block, level, (*parent.titles, title), _topics(title, parent.topics)))
        sections.append(above[-1])
    if above and not above[-1].blocks:
        _keep_heading(sections)
    return sections


def _keep_heading(sections: list[Section]) -> None:
    """Make the last heading, which has nothing under it, a line of the section before."""
    last = sections[-1]
    if last.heading and not topics_of(last.titles[-1]).is_whole:
        sections[-2].blocks.append(replace(last.heading, level=0, is_spaced=True))


def _level(title: str, level: float, above: Sequence[Section]) -> float:
    """Lower a heading that looks like the one above, but by its words can only be a part of it."""
    peer = next((section for section in above if section.level == level), None)
    if not peer or is_qualifier(peer.titles[-1]):
        return level
    topics = topics_of(title)
    is_related = not topics.clear or not {*topics.clear}.isdisjoint(peer.topics)
    is_first_part = peer is above[-1] and not peer.blocks and is_related
    is_stage = "grant" in peer.topics and _STAGE_OF_PROPOSAL.fullmatch(title)
    return level + 0.5 if is_qualifier(title) or is_first_part or is_stage else level


def _topics(title: str, above: tuple[str, ...]) -> tuple[str, ...]:
    topics = topics_of(title)
    if _REFERENCES.fullmatch(title) and "paper" not in above:
        return ("referees",)
    if above in (("referees",), ("personal",)) and not (topics.is_whole and topics.clear):
        return above
    unmoved = _UNMOVED_BY.get(above[0], set()) if above and "paper" not in above else set()
    if above[:1] in (("course",), ("skills",)) and _NEVER_A_PART.fullmatch(title):
        return topics.clear or topics.vague  # a second column's headings may be smaller
    if own := tuple(topic for topic in topics.clear if topic not in unmoved):
        return own
    is_software = "paper" in above and topics.vague[:1] == ("entry",)
    if is_software or (not above and topics.vague[:1] == ("paper",)):
        return ("entry", "paper")
    if "paper" in above and re.search(r"(?i)s[eé]mina", title):
        return ("talk",)
    among_above = tuple(topic for topic in topics.vague if topic in above)
    return among_above or (above if above != ("entry",) else ()) or topics.vague or above
