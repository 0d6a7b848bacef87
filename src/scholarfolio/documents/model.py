"""A document's content, independent of any format.

A Typst template gets these nodes as JSON, so their names and fields are a promise: see
docs/extending.md.
"""

from dataclasses import dataclass, field

from scholarfolio.maths.tree import Part
from scholarfolio.model.design import Design
from scholarfolio.model.problems import Location

Content = list["str | Node"]


@dataclass
class Styled:
    """An inline style, such as ``emph``, or a ``paragraph``, ``label``, ``quote`` or ``figure``."""

    type: str
    body: Content


@dataclass
class Break:
    type: str = "break"  #: or ``rule``, ``pagebreak``, or a ``gap`` within a line


@dataclass
class Hyperlink:
    url: str
    body: Content
    type: str = "link"


@dataclass
class Formula:
    latex: str
    block: bool
    parts: Part
    number: int | str | None = None  #: its count, or its ``\tag``
    type: str = "math"


@dataclass
class Image:
    path: str  #: a key of ``Document.files``
    alt: str | None
    width: float | None = None  #: in points
    height: float | None = None
    share: float | None = None  #: the part of the line's width that it takes
    own_width: float = 0  #: in points, if it is not resized
    type: str = "image"


@dataclass
class Footnote:
    number: int
    body: Content | None  #: None when it is referred to again
    type: str = "footnote"


@dataclass
class Section:
    title: Content
    body: Content
    added: bool = False  #: it holds what cv.md left out
    level: int = 0
    type: str = "section"


@dataclass
class ItemList:
    items: list[Content]
    start: int | None = None  #: None for bullets
    numbering: str = "1."
    type: str = "list"


@dataclass
class Definition:
    title: Content
    body: Content
    type: str = "definition"


@dataclass
class Cell:
    body: Content
    columns: int
    rows: int
    align: str


@dataclass
class Table:
    columns: int
    caption: Content
    head: list[list[Cell]]
    rows: list[list[Cell]]
    type: str = "table"


@dataclass
class Listing:
    text: str
    type: str = "listing"


@dataclass
class EntryItem:
    """An entry, or a listed project or post. ``layout.entry_lines`` arranges its parts."""

    kind: str
    title: Content
    when: str
    body: Content
    facts: list[Content] = field(default_factory=list)
    notes: list[Content] = field(default_factory=list)
    fields: dict[str, Content] = field(default_factory=dict)  #: its values by name, for templates
    related: list[Content] = field(default_factory=list)  #: its people, projects and papers
    links: Content = field(default_factory=list)
    one_line: bool = False
    comma: str = ", "  #: between the parts of its opening lines
    type: str = "entry"


@dataclass
class Entries:
    items: list[EntryItem]
    type: str = "entries"


@dataclass
class PaperItem:
    key: str  #: a key of ``Document.papers``
    body: Content  #: a card's own words
    number: int = 0  #: 0 in a list that has no numbers
    runs_on: bool = False  #: it takes one of the numbers that run through a whole CV
    type: str = "paper"

    @property
    def bib_key(self) -> str:
        return self.key.partition(" ")[0]

    @property
    def label(self) -> str:
        return f"[{self.number}]" if self.number else ""


@dataclass
class Reference:
    """A work in a bibliography. A template gets it as a paragraph."""

    label: str  #: such as "[1]", or empty
    body: Content
    type: str = "reference"


@dataclass
class Legend:
    items: list[dict[str, str]]  #: each with ``mark`` and ``meaning``
    type: str = "legend"


Node = (
    Styled | Break | Hyperlink | Formula | Image | Footnote | Section | ItemList | Definition
    | Table | Listing | Entries | EntryItem | PaperItem | Reference | Legend
)  # fmt: skip


@dataclass
class ListedPaper:
    """A paper's reference, in parts that are written one after another."""

    kind: str
    year: int | None
    authors: Content
    title: Content
    details: Content
    note: Content
    award: Content
    links: Content


@dataclass
class Contact:
    kind: str
    text: str
    url: str


@dataclass
class Letterhead:
    id: str
    name: str
    native_name: str
    pronouns: str
    role: str
    affiliation: str
    comma: str  #: between the role and the affiliation
    interests: list[str]
    interests_comma: str
    address: str
    contacts: list[Contact]
    labels: dict[str, str]  #: ``cv`` is what the document is called; ``interests`` heads those


@dataclass
class Document:
    location: Location  #: the page that it is made from
    language: str
    paper: str  #: a4 or letter
    accent: str
    design: Design
    letterhead: Letterhead
    title: Content  #: stands under the letterhead; a CV has none
    body: Content
    papers: dict[str, ListedPaper]  #: by BibTeX key, with a suffix if one is shown in two ways
    files: dict[str, bytes]  #: its images, each named after its content
