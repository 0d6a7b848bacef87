"""The papers that front matter lists: those of ``bibliography`` that ``nocite`` or the text cites.

Filters allow several lists. Each has a name, as in ``bibliography_peer`` and ``#refs_peer``.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.readers.latex.bibliographies import Bibliographies, Listing, Scope
from scholarfolio.cv_import.readers.latex.project import Project
from scholarfolio.cv_import.readers.pandoc.divisions import Division
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.model.styled_text import StyledText

_CITATION = re.compile(r"(?<![\w./])@(\*|\w(?:[:.#$%&+?<>~/-]?\w)*)")
_ONLY_CITATION = re.compile(rf"\[?{_CITATION.pattern}\]?\.?")


def add_papers(
    source: Source, front: Mapping[str, object], divisions: Sequence[Division], path: Path
) -> None:
    """Put each list's records where its division stands, or else at the end, as Pandoc does."""
    if not (typed := dict(_bibliographies(front))):
        return
    lists, top = Bibliographies(Project(path)), Place(path.name, "line", 1)
    files = {name: _load(names, lists.project, top) for name, names in typed.items()}
    every_file = [file for names in files.values() for file in names]
    in_text = [_cited_in_full(block, every_file, lists) for block in source.blocks]
    cited = _CITATION.findall(" ".join(_texts(front.get("nocite"))))
    others = [b.text.plain for b in in_text if not b.paper]
    cited += (key for text in others for key in _CITATION.findall(text) if _has(lists, key))
    source.blocks = in_text
    is_shown = as_text(front.get("suppress-bibliography")).lower() != "true"
    for name in files if is_shown else ():
        # Each list takes those of the cited keys that its own files have.
        keys = [k for k in cited if k == "*" or _has(lists, k, files[name]) or not _has(lists, k)]
        if keys and files[name]:
            line = next((d.start for d in divisions if _list_named(d.id) == name), 0)
            scope = Scope(files[name], dict.fromkeys(keys, top))
            _insert(
                source.blocks, lists.stand_in(Listing(scope), top._replace(number=line or 1)), line
            )
    source.blocks = lists.filled(source.blocks)
    source.notes += lists.project.notes


def _bibliographies(front: Mapping[str, object]) -> Iterator[tuple[str, list[str]]]:
    """Give each list's name and files. The only list of most CVs has no name."""
    for key, value in front.items():
        if found := re.fullmatch(r"bibliography(?:[_-](.+))?", str(key)):
            named = value if isinstance(value, dict) else {found[1] or "": value}
            yield from ((str(name), _texts(files)) for name, files in named.items())


def _texts(value: object) -> list[str]:
    return [*filter(None, map(as_text, value if isinstance(value, list) else [value]))]


def _load(names: Sequence[str], project: Project, place: Place) -> list[str]:
    files = []
    for name in names:
        if not name.lower().endswith(".bib"):
            project.note(place, f'lists the papers of "{name}"; export them as .bib, and add that')
        elif file := project.find(name, ".bib"):
            files.append(file)
        else:
            project.note_missing(place, name)
    return files


def _list_named(id: str) -> str | None:
    found = re.fullmatch(r"refs(?:[_-](.+))?", id)
    return (found[1] or "") if found else None


def _has(lists: Bibliographies, key: str, files: Sequence[str] | None = None) -> bool:
    loaded = (name for name in lists.project.texts if name.lower().endswith(".bib"))
    return any(
        key.lower() in lists.records_of(name) for name in (loaded if files is None else files)
    )


def _cited_in_full(block: Block, files: list[str], lists: Bibliographies) -> Block:
    """Replace a line that is one citation by its record, as the styles made for CVs do."""
    found = _ONLY_CITATION.fullmatch(block.text.plain.strip())
    if not (found and _has(lists, found[1])):
        return block
    return lists.stand_in(Listing(Scope(files, {found[1]: block.place})), block.place)


def _insert(blocks: list[Block], listing: Block, line: int) -> None:
    if line:
        later = (n for n, block in enumerate(blocks) if block.place.number > line)
        blocks.insert(next(later, len(blocks)), listing)
        return
    if not (blocks and (blocks[-1].level or blocks[-1].paper)):
        level = next((block.level for block in reversed(blocks) if block.level), 1)
        heading = (Cell(StyledText.of("Publications")),)
        blocks.append(Block(heading, listing.place, level, is_spaced=True))
    blocks.append(listing)
