"""Where each published address was typed. Nothing that is found here is asked for."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from scholarfolio.content.reading.hiding.comments import find_comments
from scholarfolio.content.reading.hiding.fences import prose_and_code
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.problems import Location

#: A run of text that starts with an address, and may go on after it.
_RUN = re.compile(r"""(?:(?:https?:)?//|(?<![\w/.])www\.)[^\s<>"]{1,4000}""", re.I)
#: What may follow an address in Markdown, YAML, BibTeX, HTML or Python.
_END = re.compile(r"""$|(?=[)\]}',;|`\\]|[.:!?*_~]+(?:$|[)\]}',;|`\\])|[^\x00-\x7f])""")
_NOT_SHOWN = {
    ".py": re.compile(r"(?m)^\s*#.*|^linkcheck_.*(?:\n[ \t\])}].*)*"),
    **dict.fromkeys((".bib", ".md"), re.compile(r"(?m)^[ \t]*%.*")),
}
_FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)
_YAML_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
#: Code in backticks, which may be a role's text, or an address that is only a link's label.
_CODE_OR_LABEL = re.compile(
    r"(?P<role>\})?(?<![`\\])(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|\[https?://[^\s\[\]]*+\](?=\()"
)
_LINE_OF_CODE = re.compile(r"(?m)^(?![ \t]*:caption:).+")
#: Stands for "%20", which must not end an address as a space does.
_SPACE = "\0"
_Lines = list[tuple[Location, str]]


def places_of(published: Mapping[str, Sequence[str]], first: Edition) -> dict[str, list[Location]]:
    """Find each address's lines. ``published`` has the output's files that show the address."""
    sources = _Sources(first, published)
    by_spelling: dict[str, list[str]] = {}
    for address in published:
        for spelling in (plain := _plain(address), plain.partition(":")[2]):
            by_spelling.setdefault(spelling, []).append(address)
    found: dict[str, set[Location]] = {address: set() for address in published}
    for place, line in sources.typed_lines():
        for spelling in _spellings_in(line, by_spelling):
            for address in by_spelling[spelling]:
                found[address].add(place)
    for address, kind, lines in sources.links_from_ids():
        if address in found and lines and found[address].isdisjoint(place for place, _ in lines):
            named = [each for each in lines if re.search(rf"(?i)\b{re.escape(kind)}\b", each[1])]
            best = _with_ending(address, named) or _with_ending(address, lines)
            found[address].add(best or (named or lines)[0][0])
    for address in (address for address in found if not found[address]):
        files = [file for path in published[address] for file in sources.of_output(path)]
        lines = [line for file in dict.fromkeys(files) for line in sources.lines(file)]
        best = _with_ending(address, lines) or _with_ending(address, sources.typed_lines(), 8)
        # A page that an extension wrote has no source.
        file = files[0] if files else f"_build/html/{published[address][0]}"
        found[address].add(best or Location(file))
    return {address: sorted(places) for address, places in found.items()}


def _spellings_in(line: str, known: Container[str]) -> Iterator[str]:
    """Find the known addresses in a line, but none inside another, as an archive's holds one."""
    position = 0
    while found := _RUN.search(line, position):
        run = re.sub(r"^www\.", "//www.", re.sub(r"^\w+:", lambda s: s[0].lower(), found[0]))
        ends = (end.start() for end in _END.finditer(run))
        if longest := max((end for end in ends if run[:end] in known), default=0):
            yield run[:longest]
            position = found.end() - len(run[longest:])
        else:
            position = found.start() + 1


def _unlinked_in_markdown(text: str) -> Iterator[tuple[int, int]]:
    """Find the stretches in which an address is no link: code, links' labels and YAML comments."""
    if head := _FRONT_MATTER.match(text):
        yield from (found.span() for found in _YAML_COMMENT.finditer(head[0]))
    start = 0
    for piece, language in prose_and_code(text):
        end = start + len(piece)
        if language is None:
            inline = _CODE_OR_LABEL.finditer(text, start, end)
            yield from (found.span() for found in inline if not found["role"])
        elif not language.startswith(("{raw}", "{eval-rst}")):
            yield from (found.span() for found in _LINE_OF_CODE.finditer(text, start, end))
        start = end


def _with_ending(
    address: str, lines: Iterable[tuple[Location, str]], least: int = 2
) -> Location | None:
    """Find the line with the longest ending of an address, such as a DOI or a user's name."""
    plain = _plain(address).casefold().replace(_SPACE, " ")
    lines = [(place, text.casefold().replace(_SPACE, " ")) for place, text in lines]
    for start in re.finditer(r"[/=@]+", plain):
        if len(ending := plain[start.end() :].rstrip("/")) >= least:
            whole = re.compile(rf"(?<![\w-]){re.escape(ending)}(?![\w-])")
            if found := next(
                (p for p, text in lines if ending in text and whole.search(text)), None
            ):
                return found
    return None


def _plain(text: str) -> str:
    """Undo the escapes of addresses, HTML, Markdown and LaTeX, so that two spellings compare."""
    text = re.sub(r"&(?:amp|#\d+|#x\w+);", lambda entity: unescape(entity[0]), text)
    return unquote(
        re.sub(r"\{?\\([_&%#~$()])(?:\{\}|(?<=\{\\.)\})?", r"\1", text).replace("%20", _SPACE)
    )


class _Sources:
    """The lines of the files that a site is built from, without their comments and code."""

    def __init__(self, first: Edition, published: Mapping[str, Sequence[str]]) -> None:
        self._first, self._catalog = first, first.site.catalog
        self.lines, self._entries = cache(self._read), cache(self._read_entries)
        self._pages: dict[str, list[str]] = {}  #: the sources of each output, without its ending
        for name, page in self._catalog.pages.items():
            self._pages[name] = files = [*(page.files or [page.location.file])]
            for code, file in zip(page.languages, page.files, strict=False):
                self._pages[first.languages.folder(code) + name] = [file, *files]
        read = (first.root / path for paths in first.env.dependencies.values() for path in paths)
        templates = (first.root / folder for folder in first.app.config.templates_path)
        others = (*read, *(path for folder in templates for path in folder.rglob("*.html")))
        outputs = {path for paths in published.values() for path in paths}
        self._files = {
            *(file for files in self._pages.values() for file in files),
            *(file for paper in self._catalog.papers for file in paper.files),
            *(
                path.relative_to(first.root).as_posix()
                for path in others
                if _is_text(path, first.root)
            ),
            *(path for path in outputs if _is_text(first.root / path, first.root)),
            *first.app.config.bibtex_bibfiles,
            *("conf.py", "sync-citations.json"),
        }

    def typed_lines(self) -> Iterator[tuple[Location, str]]:
        """Yield the lines that may have a published address, which no hidden paper's have."""
        listed = {paper.location for paper in self._catalog.papers}
        libraries = {place.file for place in listed}
        for file in sorted(self._files):
            if file in libraries:
                entries = self._entries(file).items()
                yield from (line for start, lines in entries if start in listed for line in lines)
            else:
                yield from self.lines(file)

    def links_from_ids(self) -> Iterator[tuple[str, str, _Lines]]:
        """Yield each link of a paper or a person, with its kind and its owner's lines."""
        for paper in self._catalog.papers:
            lines = self._entries(paper.location.file).get(paper.location, [(paper.location, "")])
            yield from ((link.target, link.kind, lines) for link in paper.links)
        for person in self._catalog.people.values():
            lines = self.lines(person.location.file)
            yield from ((link.target, link.kind, lines) for link in person.links)

    def of_output(self, path: str) -> list[str]:
        name = re.sub(r"(\.embed)?\.\w+$", "", path)
        profile = re.sub(r"(?<![^/])cv$", "index", name)
        return self._pages.get(name) or self._pages.get(profile) or [*self._files & {path}]

    def _read(self, file: str) -> _Lines:
        if is_private(file) or not (path := self._first.root / file).is_file():
            return []
        text = path.read_text("utf-8-sig", "replace")
        pattern = _NOT_SHOWN.get(path.suffix)
        spans = [found.span() for found in pattern.finditer(text)] if pattern else []
        if path.suffix in (".md", ".html"):
            spans += [(comment.start, comment.end) for comment in find_comments(text)]
        if path.suffix == ".md":
            spans += _unlinked_in_markdown(text)
        letters = list(text)
        for start, end in spans:
            letters[start:end] = re.sub(".", " ", text[start:end])
        lines = enumerate("".join(letters).split("\n"), 1)
        return [(Location(file, number), _plain(line)) for number, line in lines if line.strip()]

    def _read_entries(self, file: str) -> dict[Location, _Lines]:
        """Cut a library into its entries, by the place at which each starts."""
        entries: dict[Location, _Lines] = {}
        lines: _Lines = []
        for place, line in self.lines(file):
            if re.search(r"(?:^|[\s}])@\w+\s*[{(]", line):
                lines = entries[place] = []
            lines.append((place, line))
        return entries


def _is_text(path: Path, root: Path) -> bool:
    endings = (".md", ".rst", ".txt", ".bib", ".csv", ".html", ".htm")
    return path.suffix in endings and path.is_relative_to(root) and path.is_file()
