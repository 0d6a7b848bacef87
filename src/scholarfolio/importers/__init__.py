"""Reading a site made by another generator: one module a generator, into one shared writer."""

from dataclasses import dataclass
from pathlib import Path

from scholarfolio.importers import hugoblox
from scholarfolio.importers.common.list_pages import tidy_lists
from scholarfolio.importers.common.old_site import Note, OldSite
from scholarfolio.importers.common.writer import Writer
from scholarfolio.importers.jekyll import academicpages, al_folio
from scholarfolio.model.problems import UserError

_GENERATORS = {
    "al-folio": (al_folio.recognises, al_folio.read),
    "academicpages": (academicpages.recognises, academicpages.read),
    "HugoBlox": (hugoblox.recognises, hugoblox.read),
}


@dataclass(frozen=True)
class Imported:
    generator: str
    files: dict[str, bytes]  #: the new site
    counts: dict[str, int]  #: what came over
    notes: list[Note]  #: what did not, or needs a look


def convert_site(folder: Path) -> Imported:
    if not folder.is_dir():
        raise UserError(
            f"{folder} is not a folder; download or clone your old site's source, "
            "and give the path of that folder"
        )
    old = OldSite(folder)
    for generator, (recognises, read) in _GENERATORS.items():
        if recognises(old):
            draft = read(old)
            tidy_lists(draft)
            writer = Writer(draft)
            files = writer.files()
            old.report_leftovers()
            notes = sorted(set(old.notes), key=lambda note: (note.location, note.message))
            return Imported(generator, files, writer.counts(), notes)
    raise UserError(
        f"{folder} is not an al-folio, academicpages or HugoBlox site. Give the folder of its "
        "source, which holds _config.yml and _pages/, or Hugo's config and content/. "
        'For any other site, start afresh: scholarfolio init DIR --name "Your Name" --bib FILE'
    )
