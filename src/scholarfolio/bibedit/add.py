"""``add``: from what was typed to changed files."""

from collections.abc import Sequence
from pathlib import Path

from scholarfolio.bibedit.ignore_list import IgnoreList
from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.shelf import OfferResult, Shelf
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.duplicates import is_provisional
from scholarfolio.bibliography.identifiers import Identifier, citation_ids
from scholarfolio.content.authorship import match_papers
from scholarfolio.content.reading.site_files.private import is_private, private_folder_holding
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.sources.exported_file import ENDINGS, read_export_file
from scholarfolio.sources.lookup import SOURCES, Lookup, recognise


def add_papers(plan: Plan, typed: Sequence[str], here: Path, lookup: Lookup) -> None:
    """Add the papers of typed ids and exported files. ``here`` is the current folder."""
    wanted = [each for text in dict.fromkeys(typed) for each in _read(text, here, plan)]
    offer_papers(plan, wanted, here, lookup)


def offer_papers(
    plan: Plan, wanted: Sequence[Identifier | Draft], here: Path, lookup: Lookup
) -> None:
    """Look up the ids, and add their papers and the drafts to the .bib file nearest ``here``."""
    root, folder = plan.root, private_folder_holding(plan.root, here)
    shelf = Shelf(root, private := f"{folder}/refs.bib" if folder else "")
    ids = [id for id in wanted if isinstance(id, Identifier) and _needs_asking(id, shelf)]
    answers = lookup.look_up(ids)
    with plan.saving():
        shelf = shelf.fresh()
        above = (bib for bib in publication_files(root) if here.is_relative_to((root / bib).parent))
        file = private or max(above, key=len, default="refs.bib")
        for each in wanted:
            if isinstance(each, Draft):
                plan.outcomes.append(shelf.offer(each.key, each, file, update=plan.update))
            elif isinstance(answer := answers.get(each), Draft):
                plan.outcomes.append(shelf.offer(str(each), answer, file, update=plan.update))
            elif item := shelf.with_id(each):
                plan.outcomes.append(OfferResult("listed", str(each), item))
                if answer:
                    plan.failures.append(f"{each}: {answer}")
            else:
                cause = answer or "its entry was deleted just now; try again"
                plan.failures.append(f"{each}: {cause}")
        plan.after, plan.files = shelf.finish(), list(shelf.files.values())
        if plan.syncable:
            _list_for_sync(plan)


def _list_for_sync(plan: Plan) -> None:
    """List the new papers for ``sync``, so that none comes back once its entry is deleted."""
    items = (each.item for each in plan.outcomes if each.kind in ("added", "updated"))
    if papers := [item.paper for item in items if not is_private(item.file)]:  # the list is public
        ignored = IgnoreList(plan.root)
        for paper in papers:
            for id in citation_ids(paper)[:1]:
                ignored.add(id, paper.title.plain)
        plan.files.append(ignored.file)


def _read(typed: str, here: Path, plan: Plan) -> Sequence[Identifier | Draft]:
    path = here / typed
    try:
        is_file = path.is_file()
    except OSError:  # a long address is too long for a file's name
        is_file = False
    if not is_file and (id := recognise(typed)):
        return [id]
    if not is_file and ("://" in typed or not typed.lower().endswith(ENDINGS)):
        nouns = ", ".join(sorted(source.noun for source in SOURCES))
        remedy = "copy the DOI from the paper's page, or save its BibTeX as a file"
        if typed.isdecimal():
            remedy = f"for a PubMed id, write pmid:{typed}"
        elif len(typed.split()) > 3:
            remedy = "for a reference, paste it into a .txt file, and add that file"
        plan.failures.append(f'"{typed}" is not {nouns} or a .bib, .ris or .nbib file; {remedy}')
        return []
    drafts, problems = read_export_file(path, typed)
    plan.failures += map(str, problems)
    # Proceedings that came with a paper are added only if somebody here edited them.
    return [
        draft
        for draft in drafts
        if not draft.is_venue or match_papers([draft.paper], plan.people).names[draft.paper.key]
    ]


def _needs_asking(id: Identifier, shelf: Shelf) -> bool:
    """Tell whether an id is new, or is the published version's DOI in a preprint's entry."""
    item = shelf.with_id(id)
    return not item or (id.kind == "doi" and is_provisional(item.paper))
