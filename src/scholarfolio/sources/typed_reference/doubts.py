"""What a reader should check in a reference that was read."""

import re
from collections.abc import Iterator, Sequence

from scholarfolio.bibliography.drafts import Draft, venue_field
from scholarfolio.sources.typed_reference import kinds
from scholarfolio.sources.typed_reference.authors import NameList, is_name

#: With one of these, a work that has no venue can be found all the same.
_LOCATORS = {"doi", "eprint", "pmid", "url", "pdf", "code", "isbn", "type", "publisher"}


def doubts_about(
    draft: Draft, names: NameList, owner: str, headings: Sequence[str]
) -> Iterator[str]:
    """Give a sentence for each doubt. Unpublished work needs no year, venue or order of authors."""
    fields = draft.fields
    has_venue = venue_field(draft.type) in fields
    is_published = not (
        "pubstate" in fields
        or fields.get("type") in ("Working paper", "Preprint")
        or (not has_venue and kinds.names_projects(headings))
    )
    if names.follows_with and names.people and owner and is_published:
        yield "The order of the authors is not given; you are put first."
    if any(family in names.after_gap for family in owner.split()[-1:]):
        yield "Some authors are left out, so you and others after the gap are in a note."
    if odd := [each.display for each in names.people if each.given and not is_name(each.display)]:
        yield f'"{odd[0]}" may not be a name.'
    if is_published and "year" not in fields:
        yield "No year was found."
    if is_published and not (has_venue or draft.type == "patent" or fields.keys() & _LOCATORS):
        yield "No journal, conference or publisher was found."
    title = fields.get("title", "")
    if len(title) > 250 or (not has_venue and re.search(r"[a-z]{3}\. [A-Z]", title)):
        yield "The title may hold more than the title."
