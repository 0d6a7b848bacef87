"""Taking out of a copy of an entry what its list does not show."""

from docutils import nodes

from scholarfolio.content.lists import shows_nested
from scholarfolio.ext.core.nodes import EntryNode, Part, part_of
from scholarfolio.model.facts import Query


def trimmed(copy: nodes.Element, query: Query) -> nodes.Element:
    copy["compact"] = query.layout == "compact"
    copy["brief"] = query.brief or copy["compact"]
    # With no title, its text is all that names it.
    if copy["compact"] or (query.brief and part_of(copy, "title")):
        copy[:] = [child for child in copy.children if isinstance(child, Part)]
    if not shows_nested(query):
        for nested in list(copy.findall(EntryNode, include_self=False)):
            nested.parent.remove(nested)
    return copy
