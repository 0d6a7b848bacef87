"""al-folio's .bib files, which come over byte for byte but for samples and shared keys."""

import posixpath
import re
from urllib.parse import unquote

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.fields.venues import TYPE_OF_ENTRY
from scholarfolio.bibliography.keys import slug_for
from scholarfolio.bibliography.library import Library, parse_library
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.importers.common.list_pages import chosen_papers
from scholarfolio.importers.common.papers import read_bibtex
from scholarfolio.importers.jekyll.al_folio import queries
from scholarfolio.importers.jekyll.site import Jekyll
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.links import has_scheme
from scholarfolio.model.problems import Location, quoted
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
        self._default = _stem(site.config.fields.child("scholar").raw("bibliography") or "papers")
        self._paths = self._listed_files(site, pages)
        library = parse_library({path: self.old.text(path) or "" for path in self._paths})
        #: By its place, each paper. Its key is new if an earlier work has the same one.
        self._papers = {paper.location: paper for paper in library.papers}
        self._new_keys: dict[Location, str] = {}
        self.new.bibliography = b"\n".join(map(self._read, self._paths))
        self._report_problems(library)

    def _listed_files(self, site: Jekyll, pages: list[OldPage]) -> list[str]:
        """Return the default file and any that a page lists. Other files hold only cited papers."""
        scholar = site.config.fields.child("scholar")
        folder = posixpath.normpath(scholar.raw("source") or "_bibliography").strip("/")
        names = {self._default}
        for page in pages:
            for tag in re.findall(r"\{%-?\s*bibliography(.*?)%\}", page.body):
                if "--cited" not in tag:
                    names.update(re.findall(r"(?:-f|--file)[\s=]+[\"']?([\w-]+)", tag))
        files = sorted(
            self.old.under(folder, ".bib"), key=lambda path: _stem(path) != self._default
        )
        return [path for path in files if _stem(path) in names or "*" in names] or files[:1]

    def _report_problems(self, library: Library) -> None:
        """Report the problems that ``check`` will find, since entries come over as they are."""
        left_out = {note.location for note in self.old.notes if note.fate is Fate.DEMO}
        for problem in library.problems:
            is_mended = problem.location in self._new_keys and "already the key" in problem.message
            if (where := problem.location) not in left_out and not is_mended:
                self.old.note(where.file, Fate.DOUBT, problem.message, where.line)

    def _read(self, path: str) -> bytes:
        """Return a file's bytes without the template's samples, and note its entries."""
        data = self.old.data(path)
        if self.old.text(path) is None:
            return data
        text, changes = data.decode(), []
        for entry in read_bibtex(self.old, path, text):
            names = entry.fields.get("author") or entry.fields.get("editor", "")
            if samples.is_sample_paper(names, entry.fields.get("year", "")):
                self.old.note(path, Fate.DEMO, f"Einstein's {quoted(entry.key)}", entry.line)
                changes.append((entry.start, len(text) - len(text[entry.end :].lstrip()), ""))
                continue
            paper = self._papers.get(entry.location())
            if paper and entry.key and paper.key != entry.key and self._is_taken(entry):
                self._new_keys[entry.location()] = paper.key
                message = f"another paper has the key {quoted(entry.key)}; this one is now"
                self.old.note(path, Fate.DOUBT, f"{message} {paper.key}", entry.line)
                start = text.index(entry.key, entry.start + len(entry.type) + 1)
                changes.append((start, start + len(entry.key), paper.key))
            self._own.append((path, entry))
            if self._key(entry) not in self.new.keys:
                self.new.keys.append(self._key(entry))
            self.new.titles.add(slugify(entry.fields.get("title", "")))
        for start, end, replacement in reversed(changes):
            text = text[:start] + replacement + text[end:]
        return (text if path == self._paths[0] else text.removeprefix("\ufeff")).encode()

    def _is_taken(self, entry: RawEntry) -> bool:
        return any(slug_for(other.key) == slug_for(entry.key) for _, other in self._own)

    def _key(self, entry: RawEntry) -> str:
        """Return the key that an entry has in the new site."""
        return self._new_keys.get(entry.location(), entry.key)

    def listing(self, options: dict[str, str], job: Conversion, tag: str) -> str:
        """Write the list for a ``bibliography`` tag.

        The list names its papers only if no option chooses the same, which later papers would join.
        """
        file, query = _stem(options.get("file", "")), options.get("query", "")
        paths = [path for path in self._paths if (file or self._default) in ("*", _stem(path))]
        if not paths and file not in ("", self._default):
            return job.drop(tag, "lists a file that does not hold your publications")
        paths = paths or self._paths
        try:
            chosen = queries.select((entry for path, entry in self._own if path in paths), query)
        except re.error:
            return job.drop(tag, "has a query that cannot be read")
        keys = list(dict.fromkeys(map(self._key, chosen)))
        limit = {"limit": options["max"]} if options.get("max", "").isdecimal() else {}
        usual = _as_options(query)
        is_main_list = usual == {} and not file
        if usual is not None and (is_main_list or self._are_chosen_by(usual, keys)):
            return myst.directive("publications", options=usual | limit)
        if not keys:
            job.note(Fate.HIDDEN, "this list had no papers", tag)
            return ""
        if "key" not in query:
            job.note(
                Fate.DOUBT, 'this list names its papers; add later ones to its ":papers:"', tag
            )
        if limit or usual is not None:
            return myst.directive("publications", options={"papers": ", ".join(keys), **limit})
        return chosen_papers(keys)

    def _are_chosen_by(self, options: dict[str, str], keys: list[str]) -> bool:
        """Tell whether a list with these options shows just these papers."""
        since, until = int(options.get("since", 0)), int(options.get("until", 9999))
        own = {paper.key: paper for paper in self._papers.values() if paper.key in self.new.keys}
        return own.keys() & keys == {
            key
            for key, paper in own.items()
            if options.get("type") in (None, paper.category or paper.type)
            and (paper.selected or "selected" not in options)
            and since <= (paper.year or 0) <= until
        }

    def find_files(self) -> None:
        """Note the files that entries name, so that they come over whatever they are called."""
        for path, entry in self._own:
            for field, folder in _FOLDERS.items():
                if (name := entry.fields.get(field, "").strip()) and not has_scheme(name):
                    typed = re.sub(r"\\([_%&#])", r"\1", name)
                    spellings = (typed, unquote(typed), unquote(re.split("[#?]", typed)[0]))
                    files = [
                        posixpath.normpath(posixpath.join(folder, s)).lstrip("/") for s in spellings
                    ]
                    file = next((each for each in files if each in self.new.files), files[-1])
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


def _as_options(query: str) -> dict[str, str] | None:
    """Put a query into a list's options, or return None if it asks for more than those can."""
    if not (found := re.fullmatch(r"@(\*|\w+)(?:\[([^\]|]*)\])?\*?", query or "@*")):
        return None
    options = {} if found[1] == "*" else {"type": TYPE_OF_ENTRY.get(found[1].lower(), "other")}
    for condition in filter(None, re.split(",|&&", "".join((found[2] or "").split()))):
        if condition == "selected=true":
            options["selected"] = myst.FLAG
        elif year := re.fullmatch(r"year([<>]?)=(\d{4})", condition):
            names = {"<": ["until"], ">": ["since"], "": ["since", "until"]}[year[1]]
            options |= dict.fromkeys(names, year[2])
            if not year[1]:  # the page has typed this year's heading
                options["group-by"] = "none"
        else:
            return None
    return options


def _stem(path: str) -> str:
    return posixpath.basename(path).removesuffix(".bib")
