"""Telling which generator made a site, and converting the site."""

from dataclasses import dataclass
from pathlib import Path

from scholarfolio.importers import hugoblox
from scholarfolio.importers.common.list_pages import tidy_lists
from scholarfolio.importers.common.translations import join_translation
from scholarfolio.importers.common.writer import SiteWriter
from scholarfolio.importers.jekyll import academicpages, al_folio, lab_template
from scholarfolio.importers.old.site import Fate, ImportNote, OldSite
from scholarfolio.model.problems import UserError

#: Each generator's package, which has the functions ``recognises`` and ``read``.
_GENERATORS = {
    "Lab Website Template": lab_template,
    "al-folio": al_folio,
    "academicpages": academicpages,
    "HugoBlox": hugoblox,
}


@dataclass(frozen=True)
class Imported:
    """The result of an import: a site that is not yet on disk, and its report."""

    generator: str
    files: dict[str, bytes]  #: the new site's files, by path
    counts: dict[str, int]  #: how many papers, talks and so on came over
    notes: list[ImportNote]  #: what was left behind, or needs a look

    def report(self, folder: Path) -> str:
        lines = []
        for fate in Fate:
            if notes := [f"  {note}" for note in self.notes if note.fate is fate]:
                lines += [f"{fate.value} ({len(notes)})", *notes, ""]
        lines.append(f"Imported from {self.generator} into {folder}")
        return "\n".join(lines + [f"  {kind:<18}{count:>5}" for kind, count in self.counts.items()])


def convert_site(folder: Path) -> Imported:
    old = OldSite(folder)
    for generator, importer in _GENERATORS.items():
        if importer.recognises(old):
            new = importer.read(old)
            tidy_lists(new)
            for translation in new.translations:
                join_translation(new, translation)
            writer = SiteWriter(new)
            files = writer.files()
            old.report_leftovers()
            notes = sorted(set(old.notes), key=lambda note: (note.location, note.message))
            return Imported(generator, files, writer.counts(), notes)
    raise UserError(
        f"{folder} is not an al-folio, academicpages, HugoBlox or Lab Website Template site. "
        "Give the folder of its source, which holds _config.yml and _pages/, _config.yaml and "
        "_members/, or Hugo's config and content/. "
        "For any other site, give your CV's file, or save your homepage and give that file"
    )
