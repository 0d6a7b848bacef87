"""Putting a CV's papers into a site's .bib file, and listing them under the CV's own headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scholarfolio.bibedit.shelf import Shelf
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.content.authorship import match_papers
from scholarfolio.cv_import.outcome import Part, ReadCv, ReadSection
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.starter.markdown import directive

_SELECTED = re.compile(r"(?i)select|represent|highlight|\bkey\b|ausgewählt|sélection")


def shelve_papers(
    cv: ReadCv, shelf: Shelf, owner: Person | None, file: str
) -> Mapping[Part, tuple[str, Paper]]:
    """Offer each paper to the site, and give the kind of its ``OfferResult`` and its entry.

    A paper that the CV lists twice is added once.
    """
    offers, selected = {}, _selected_parts(cv)
    drafts = {part: part.result for part in cv.parts if isinstance(part.result, Draft)}
    unnamed = _not_naming(drafts, owner) if owner and not owner.folder else set()
    for part, draft in drafts.items():
        fields = {"selected": "true"} if part in selected else {}
        if owner and part in unnamed:
            fields["people"] = owner.id
            part.doubts.append(f"None of its authors is named like {owner.name}.")
        if fields:
            part.result = draft = replace(draft, fields={**draft.fields, **fields})
        offers[part] = offer = shelf.offer(str(part.blocks[0].place), draft, file, update=False)
        if offer.kind == "listed" and offer.item.draft and not selected:
            part.doubts.append("It was taken for the same work as a reference above.")
    by_key = {paper.key: paper for paper in shelf.finish().papers}
    results = {p: (o.kind, by_key.get(o.item.key, o.item.paper)) for p, o in offers.items()}
    for part, (_, paper) in results.items():
        part.file, part.line = paper.location.file, paper.location.line
    return results


def _not_naming(drafts: Mapping[Part, Draft], owner: Person) -> set[Part]:
    """Find the papers that a personal site would not take for its owner's."""
    papers = {
        part: replace(draft.paper, key=str(number), files=("refs.bib",))
        for number, (part, draft) in enumerate(drafts.items())
        if f"-{owner.id}" not in draft.paper.people
    }
    people = match_papers(list(papers.values()), [owner]).people
    return {part for part, paper in papers.items() if owner.id not in people[paper.key]}


def _selected_parts(cv: ReadCv) -> set[Part]:
    """Find the papers under "Selected publications", if they are a few of many."""
    papers = [(s, p) for s in cv.sections for p in s.parts if isinstance(p.result, Draft)]
    chosen = {p for s, p in papers if s.section.titles and _SELECTED.search(s.section.titles[-1])}
    return chosen if 2 * len(chosen) <= len(papers) and len(chosen) <= 10 else set()


def list_for(section: ReadSection, papers: dict[Part, Paper], everything: Sequence[Paper]) -> str:
    """Write the list of a section's papers, by their types if possible, so that it grows."""
    own = {papers[part].key: papers[part] for part in section.parts if part in papers}
    types = dict.fromkeys(paper.category or paper.type for paper in own.values())
    alike = {paper.key for paper in everything if (paper.category or paper.type) in types}
    if len(own) == len(everything):
        options = {}
    elif own.keys() == {paper.key for paper in everything if paper.selected}:
        options = {"selected": "true"}
    elif alike == own.keys() and not any("," in name for name in types):
        options = {"type": ", ".join(types)}
    else:
        options = {"papers": ", ".join(own)}
    return directive("publications", options=options | {"group-by": "none"})
