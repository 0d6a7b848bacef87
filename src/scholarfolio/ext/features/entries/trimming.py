"""Taking out of a copy of an entry what its list does not show."""

from docutils import nodes

from scholarfolio.content.lists import shows_nested
from scholarfolio.ext.core.nodes import EntryNode, Part, body_of, is_invisible, part_of
from scholarfolio.model.facts import Query

_LONGEST_LINE = 300


def trimmed(copy: nodes.Element, query: Query) -> nodes.Element:
    copy["compact"] = query.layout == "compact"
    copy["brief"] = query.brief or copy["compact"]
    # With no title, its text is all that names it.
    if copy["compact"] and not part_of(copy, "title") and (line := _only_line(copy)):
        copy += Part("", "", *line.children, name="title")
    if copy["compact"] or (query.brief and part_of(copy, "title")):
        copy[:] = [child for child in copy.children if isinstance(child, Part)]
    if not shows_nested(query):
        for nested in list(copy.findall(EntryNode, include_self=False)):
            nested.parent.remove(nested)
    return copy


def _only_line(entry: nodes.Element) -> nodes.paragraph | None:
    """Return an entry's text if that is one short paragraph, whose links can then be kept."""
    match body_of(entry):
        case [nodes.paragraph() as only] if len(only.astext()) <= _LONGEST_LINE:
            return only if not any(map(is_invisible, only.findall())) else None
    return None
