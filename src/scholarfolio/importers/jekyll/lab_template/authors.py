"""Whose each paper is, where its names alone do not say."""

from collections.abc import Iterable

from scholarfolio.bibliography.library import paper_of
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.content.spellings import NameIndex, with_turned_aliases
from scholarfolio.importers.common.new_site import NewPaper
from scholarfolio.importers.jekyll.lab_template.team import Team
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, quoted


def settle_authors(papers: Iterable[NewPaper], team: Team) -> None:
    """Give a paper to the member whose ORCID record it came from.

    A name that fits several members is given to none of them, and is reported.
    """
    people, by_orcid = [], dict[str, list[str]]()
    for member, page in team.profiles.items():
        front, id = page.front, team.id_of(member)
        names = {"native_name": front["native_name"], "aliases": tuple(front["aliases"])}
        people.append(Person(id, front["name"], Location(""), f"people/{id}", **names))
        by_orcid.setdefault(read_orcid(front.get("links", {}).get("orcid", "")), []).append(id)
    authors = [(paper, paper_of(paper.type, paper.fields).creators) for paper in papers]
    everyone = list(dict.fromkeys(author for _, names in authors for author in names))
    index = NameIndex(with_turned_aliases(everyone, people))
    for paper, creators in authors:
        fits = {author: fit[1] for author in creators if (fit := index.fit(author))}
        sure = {ids[0] for ids in fits.values() if len(ids) == 1}
        orcid = read_orcid(paper.origin.fields.raw("orcid"))
        owners = by_orcid.get(orcid, []) if orcid else []
        marks = [id for id in owners if id not in sure and len(owners) == 1]
        for author, ids in fits.items():
            free = [id for id in ids if id not in sure]
            if len(free) > 1 and not set(free) & set(marks):
                marks += [f"-{id}" for id in free]
                message = (
                    f"{quoted(author.display)} could be {' or '.join(free)}; "
                    'in refs.bib, delete the "-" before the right one'
                )
                paper.origin.fields.note("authors", Fate.DOUBT, message)
        if marks:
            paper.fields["people"] = ", ".join(dict.fromkeys(marks))
