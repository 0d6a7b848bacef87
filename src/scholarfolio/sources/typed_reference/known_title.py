"""Authors and page numbers from a typed citation whose title is known."""

import re
from dataclasses import dataclass

from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.identifiers import find_doi
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.sources.typed_reference.authors import is_name


@dataclass(frozen=True)
class TypedCitation:
    authors: list[str]  #: each "Given Family" or "Family, Given", and last perhaps "others"
    doubt: str  #: why the authors may be wrong
    rest: str  #: what follows the title


def read_citation(citation: str, title: str) -> TypedCitation:
    words = r"\W+".join(re.findall(r"\w+", title))
    # The title must be whole words, since a short one may be a piece of a name.
    where = re.search(f"(?<![A-Za-z])(?i:{words})(?![A-Za-z])", citation) if words else None
    where = where or re.search(r"[\"“].+?[\"”]|\(\d{4}\w?\)[^.]*\.[^.]+", citation)
    if not where:
        return TypedCitation([], "the citation does not show where its authors end", citation)
    before = re.sub(
        r"\(?\b(19|20)\d\d[a-z]?\b.*|\((?i:in press|forthcoming)\).*", "", citation[: where.start()]
    )
    authors = split_authors(before)
    if not authors:
        return TypedCitation([], "the citation names no authors before the title", citation)
    odd = [name for name in authors if name != "others" and not is_name(name)]
    doubt = f'"{odd[0]}" may not be a name' if odd else ""
    return TypedCitation(authors, doubt, citation[where.end() :])


def split_authors(text: str) -> list[str]:
    """Split a list of authors. Each name is "Given Family" if typed so, else "Family, Given"."""
    text = re.sub(r"(?<=\w\w)\.$|(?<=[.*†])\.$", "", text.strip(" ,:;\"“‘'("))
    names = read_names(from_plain(text), cited=";" not in text)
    spelt = [
        name.display + name.symbols
        if name.display in text and not name.suffix
        else ", ".join(filter(None, (name.family + name.symbols, name.suffix, name.given)))
        for name in names.people
    ]
    return [*spelt, "others"] if names.more and spelt else spelt


def read_numbers(rest: str, venue: str) -> dict[str, str]:
    """Read the volume, issue, pages and DOI from what follows the title."""
    fields = {"doi": doi} if (doi := find_doi(rest)) else {}
    rest = re.sub(r"\S*(?:://|\b10\.\d{4})\S*", "", rest.replace(venue, "") if venue else rest)
    volume_and_issue = r"\b(\d{1,4}) ?\((\d{1,3})\)|(?i:vol\.? ?(\d+)(?:, no\.? ?(\d+))?)"
    if issue := re.search(volume_and_issue, rest):
        fields |= {"volume": issue[1] or issue[3], "number": issue[2] or issue[4] or ""}
    elif volume := re.search(r"(?:^|[,.;]) *(\d{1,3})[,:] *\d+ ?[-–]", rest):
        fields["volume"] = volume[1]
    if pages := re.search(r"(?:pp\.? ?|pages |[\d)][,:] *)(\d+) ?[-–]+ ?(\d+)", rest):
        fields["pages"] = f"{pages[1]}--{pages[2]}"
    return fields
