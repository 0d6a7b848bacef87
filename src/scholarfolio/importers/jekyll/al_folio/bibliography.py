"""al-folio's .bib files, which come over byte for byte but for the template's samples."""

import posixpath
import re

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.keys import quoted
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.importers.common.papers import read_bibtex
from scholarfolio.importers.jekyll.site import Jekyll
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.links import has_scheme
from scholarfolio.model.slugs import slugify

#: The fields that name a file, and the folder in which al-folio looks for it.
_FOLDERS = {
    **dict.fromkeys(("pdf", "supp", "poster", "slides"), "assets/pdf"),
    "html": "assets/html",
    "preview": "assets/img/publication_preview",
    "video": "",
}


class BibFiles:
    """The old site's .bib files: the owner's publications, and other papers that pages cite."""

    def __init__(self, site: Jekyll, pages: list[OldPage]) -> None:
        self.old, self.new = site.old, site.new
        self._own: list[tuple[str, RawEntry]] = []
        self._citable: dict[str, RawEntry] = {}
        self._paths = self._listed_files(site, pages)
        self.new.bibliography = b"\n".join(map(self._read, self._paths))
        self._report_problems()
        if len(self._paths) > 1:
            for path, entry in self._own:
                site.tags.bib_files.setdefault(_stem(path), []).append(entry.key)

    def _listed_files(self, site: Jekyll, pages: list[OldPage]) -> list[str]:
        """Return the default file and any that a page lists. Other files hold only cited papers."""
        scholar = site.config.fields.child("scholar")
        folder = posixpath.normpath(scholar.raw("source") or "_bibliography").strip("/")
        names = {_stem(scholar.raw("bibliography") or "papers")}
        for page in pages:
            for tag in re.findall(r"\{%-?\s*bibliography(.*?)%\}", page.body):
                if "--cited" not in tag:
                    names.update(re.findall(r"(?:-f|--file)\s+([\w-]+)", tag))
        files = self.old.under(folder, ".bib")
        return [path for path in files if _stem(path) in names or "*" in names] or files[:1]

    def _report_problems(self) -> None:
        """Report the problems that ``check`` will find, since entries come over as they are."""
        library = parse_library({path: self.old.text(path) or "" for path in self._paths})
        left_out = {note.location for note in self.old.notes if note.fate is Fate.DEMO}
        for problem in library.problems:
            if (where := problem.location) not in left_out:
                self.old.note(where.file, Fate.DOUBT, problem.message, where.line)

    def _read(self, path: str) -> bytes:
        """Return a file's bytes without the template's samples, and note its entries."""
        data = self.old.data(path)
        if self.old.text(path) is None:
            return data
        text, left_out = data.decode(), []
        for entry in read_bibtex(self.old, path, text):
            names = entry.fields.get("author") or entry.fields.get("editor", "")
            if samples.is_sample_paper(names, entry.fields.get("year", "")):
                self.old.note(path, Fate.DEMO, f"Einstein's {quoted(entry.key)}", entry.line)
                left_out.append(entry)
            else:
                self._own.append((path, entry))
                self.new.keys.append(entry.key)
                self.new.titles.add(slugify(entry.fields.get("title", "")))
        for entry in reversed(left_out):
            text = text[: entry.start] + text[entry.end :].lstrip()
        return (text if path == self._paths[0] else text.removeprefix("\ufeff")).encode()

    def find_files(self) -> None:
        """Note the files that entries name, so that they come over whatever they are called."""
        for path, entry in self._own:
            for field, folder in _FOLDERS.items():
                if (name := entry.fields.get(field, "").strip()) and not has_scheme(name):
                    file = posixpath.normpath(posixpath.join(folder, name)).lstrip("/")
                    self.new.wanted.add(file)
                    if file not in self.new.files:
                        self.new.missing.add(file)
                        self.old.note(path, Fate.MISSING, file, entry.location(field).line)

    def cite(self, keys: list[str]) -> str:
        """Write a citation: a link for the site's own papers, and a footnote for other people's."""
        own = [key for key in keys if key in self.new.keys]
        others = [key for key in keys if key not in own]
        if others and not self._citable:
            for path in self.old.files:
                if path.endswith(".bib") and path not in self._paths:
                    self._citable |= {entry.key: entry for entry in read_bibtex(self.old, path)}
        if not keys or any(key not in self._citable for key in others):
            return ""
        for entry in map(self._citable.__getitem__, others):
            self.new.cited[entry.key] = format_entry(entry.type, entry.key, entry.fields)
        roles = [("cite:p", own), ("footcite", others)]
        return "".join(f"{{{role}}}`{','.join(cited)}`" for role, cited in roles if cited)


def _stem(path: str) -> str:
    return posixpath.basename(path).removesuffix(".bib")
