"""``add``: from what was typed to changed files."""

from collections.abc import Sequence
from pathlib import Path

from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.shelf import Outcome, Shelf
from scholarfolio.bibliography.duplicates import is_provisional
from scholarfolio.bibliography.fields.identifiers import Identifier, read_identifier
from scholarfolio.content.authorship.matching import match_papers
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.model.person import Person
from scholarfolio.sources.drafts import Draft
from scholarfolio.sources.exported_file import read_export_file
from scholarfolio.sources.http import ServiceError
from scholarfolio.sources.lookup import Services


def plan_add(
    root: Path,
    here: Path,
    typed: Sequence[str],
    people: Sequence[Person],
    services: Services,
    *,
    update: bool,
) -> Plan:
    run, shelf = Plan(), Shelf(root)
    sources = [source for text in dict.fromkeys(typed) for source in _read(text, here, run)]
    sources = [source for source in sources if not _is_others_volume(source, people)]
    ids = [id for id in sources if isinstance(id, Identifier) and _needs_asking(id, shelf)]
    answers = dict(services.look_up(ids))
    shelf, file = shelf.fresh(), _target(root, here)
    for source in sources:
        if isinstance(source, Draft):
            run.outcomes.append(shelf.offer(source.key, source, file, update=update))
        elif isinstance(answer := answers.get(source), Draft):
            run.outcomes.append(shelf.offer(str(source), answer, file, update=update))
        elif item := shelf.with_id(source):
            run.outcomes.append(Outcome("listed", str(source), item))
            run.failures += [f"{source}: {answer}"] if answer else []
        else:
            run.failures.append(
                f"{source}: {answer or 'its entry was deleted just now; try again'}"
            )
    run.after, run.files = shelf.finish(), list(shelf.files.values())
    return run


def _read(typed: str, here: Path, run: Plan) -> Sequence[Identifier | Draft]:
    path = here / typed
    try:
        is_file = path.is_file()
    except OSError:  # a long address is too long for a file's name
        is_file = False
    if not is_file and (id := read_identifier(typed)):
        return [id]
    if not is_file and ("://" in typed or not typed.lower().endswith(".bib")):
        run.failures.append(
            f'"{typed}" is not a DOI, an arXiv id or a .bib file; copy the DOI from the '
            "paper's page, or save its BibTeX as a file"
        )
        return []
    try:
        drafts, problems = read_export_file(path, typed)
    except ServiceError as error:
        run.failures.append(f"{typed}: {error}")
        return []
    run.failures += map(str, problems)
    return drafts


def _is_others_volume(source: Identifier | Draft, people: Sequence[Person]) -> bool:
    """DBLP exports the proceedings that hold a paper, which are seldom the work of its authors."""
    if not (isinstance(source, Draft) and source.is_venue):
        return False
    return not match_papers([source.paper], people).names[source.paper.key]


def _needs_asking(id: Identifier, shelf: Shelf) -> bool:
    """A listed preprint may hold the DOI of its published version."""
    item = shelf.with_id(id)
    return not item or (id.kind == "doi" and is_provisional(item.paper))


def _target(root: Path, here: Path) -> str:
    own = (name for name in publication_files(root) if here.is_relative_to((root / name).parent))
    return max(own, key=len, default="refs.bib")
