"""An entry before it is written, wherever it comes from, and its Markdown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS, Field
from scholarfolio.starter.markdown import as_markdown, as_paragraphs, directive


@dataclass
class EntryDraft:
    """An entry as a user would type it. A date that cannot be read moves to its note."""

    kind: str  #: a key of ENTRY_KINDS
    title: str
    #: The values, each under the name of one of the kind's fields or a translation like "title-de".
    options: dict[str, str] = field(default_factory=dict)
    body: str = ""
    language: str = field(default="en", kw_only=True)  #: in which its date may be typed

    def __post_init__(self) -> None:
        self.options = {name: value for name, value in self.options.items() if value}
        if self.when and not self.when.periods:  # "TBA", or a span that runs backwards
            remarks = [as_markdown(self.options.pop("when")), self.options.get("note")]
            self.options["note"] = "; ".join(filter(None, remarks))

    @property
    def when(self) -> When:
        return read_when(self.options.get("when", ""), self.language)[0]

    def field_of(self, option: str) -> Field:
        """Return the field that an option gives, in whichever language."""
        return ENTRY_KINDS[self.kind].fields[option.partition("-")[0]]

    def markdown(self) -> str:
        """Write the directive, with its options in the order of the kind's fields."""
        options = dict.fromkeys(ENTRY_KINDS[self.kind].options, "") | self.options
        return directive(self.kind, self.title, options, self.body)


def draft_from_text(
    kind: str, title: str, options: Mapping[str, str], body: str = "", language: str = "en"
) -> EntryDraft:
    """Make a draft from plain text, escaping each part that would be read as Markdown."""
    draft = EntryDraft(kind, as_markdown(title), body=as_paragraphs(body), language=language)
    markdown = {name for name in options if draft.field_of(name).type == "markdown"}
    return replace(draft, options={**options, **{n: as_markdown(options[n]) for n in markdown}})


_Draft = TypeVar("_Draft", bound=EntryDraft)


def newest_first(entries: Iterable[_Draft]) -> list[_Draft]:
    return sorted(entries, key=lambda entry: entry.when.recency, reverse=True)


def period(start: str, end: str) -> str:
    """Write ``when`` from its two ends, either of which may be missing."""
    return f"{start} - {end}" if start and end and start != end else start or end
