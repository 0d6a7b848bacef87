"""What a CV became: its profile, and under each heading its entries, papers and other text."""

from dataclasses import dataclass, field

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cv_import.blocks import Block
from scholarfolio.starter.entries import EntryDraft


@dataclass(frozen=True)
class Typed:
    """Text that stays as it was typed."""

    markdown: str


@dataclass(frozen=True)
class Biography:
    markdown: str


@dataclass(frozen=True)
class ProfileFact:
    key: str  #: a key of a profile
    value: str
    label: str = ""  #: for a link, its service or its words


@dataclass(frozen=True)
class LeftOut:
    """Words that state no fact, such as a table's row of headings."""

    reason: str


Result = EntryDraft | Draft | Typed | Biography | ProfileFact | LeftOut


@dataclass(eq=False)
class Part:
    """Some of the old CV's words, and what they became."""

    blocks: list[Block]
    result: Result
    private: str = ""  #: the kind of private fact, such as "phone number", if it is one
    doubts: list[str] = field(default_factory=list)  #: sentences for the review page
    #: Once it is written: its file, from the site's root, and its first line there.
    file: str = ""
    line: int = 0


@dataclass
class Section:
    """A heading, and the blocks up to the next heading. The CV's head is one with no heading."""

    heading: Block | None = None
    level: float = 0
    titles: tuple[str, ...] = ()  #: the headings that it stands under, and last its own
    topics: tuple[str, ...] = ()  #: what its items may be: see content/heading_words.py
    blocks: list[Block] = field(default_factory=list)


@dataclass
class ReadSection:
    section: Section
    parts: list[Part]


@dataclass
class ReadCv:
    name: str
    language: str
    sections: list[ReadSection]
    notes: list[str]  #: sentences on what could not be read

    @property
    def parts(self) -> list[Part]:
        return [part for section in self.sections for part in section.parts]
