"""Deciding which files and folders of a site are published. In doubt, a thing is held back.

Passages within a page are decided with their audience, as the page is read.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from posixpath import basename, dirname, join, splitext
from typing import NamedTuple

from scholarfolio.content.reading.frontmatter import (
    FALSE,
    MAX_CHARACTERS,
    MAX_NOTEBOOK_BYTES,
    TRUE,
    FrontMatter,
    NotANotebook,
    front_matter_of_text,
    read_front_matter,
    read_notebook,
)
from scholarfolio.content.reading.site_files.private import is_private, private_folders
from scholarfolio.i18n.languages import split_code
from scholarfolio.model.problems import Location, Problem, ProblemKind, line_at, nearest

SOURCE_SUFFIXES = (".md", ".markdown", ".rst")
_DRAFTS = re.compile(r"_drafts?", re.IGNORECASE)
#: Other names that say "draft". A folder or page with one is held back, with a note.
_DRAFT_FOLDER = re.compile(
    r"[\W_]*(drafts?|private|entwürfe|brouillons|borradores|bozze|rascunhos|草稿|下書き)[\W_]*"
    r"|_(hidden|unpublished|wip)",
    re.IGNORECASE,
)
_DRAFT_PAGE = re.compile(
    r"(_private|.*\.draft|.*[(\[]draft[)\]].*)\.(md|markdown|rst|ipynb)", re.IGNORECASE
)
_LITTER = re.compile(
    r"\..*|node_modules|site-packages|__pycache__|__macosx|\$recycle\.bin"
    r"|~\$.*|#.*#|.*~|~.*\.tmp|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
#: What tells an environment (venv, conda, renv) or a built site from a folder of pages.
_TOOL_FILES = ("pyvenv.cfg", "conda-meta", "activate.R", ".scholarfolio-files")
#: As Dropbox, Nextcloud, Syncthing, OneDrive and git name the losing side of a conflict.
_CONFLICT = re.compile(
    r"\([^()]*(?i:conflicted copy|case conflict|(conflic?t|konflikt)[^()]*\d{4}-\d\d-\d\d)[^()]*\)"
    r"|(\.sync-|_)conflict-\d{8}|-(DESKTOP|LAPTOP)-[A-Z\d]{7}|[._](BACKUP|BASE|LOCAL|REMOTE)[._]\d"
)
#: As Finder, Explorer and browsers name a copy. It is one only if the original is beside it.
_COPY = re.compile(r"( copy( \d+)?| - Copy( \(\d+\))?| \(\d+\))(?=\.\w+$)")
_REPOSITORY_FILE = re.compile(
    r"(.*/)?(?i:readme)\.[^/]*"
    r"|(LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE)\.[^/]*"
)

_RST_FIELD = re.compile(r"^:(\w+):(?: +(.*))?$", re.MULTILINE)
_LOOSE_KEY = re.compile(r"""\s*["']?(\w+)["']?\s*[:=：]\s*["']?(\w+)["']?,?\s*(#.*)?""")
_START_OF_BODY = re.compile(r"#+ |\s*(```|~~~|:::|\.\. )|.*::$")
#: How other generators and note-taking programs hold a page back.
_SHOWING_KEYS = ("published", "publish", "public", "visible", "show", "ready")
_HIDING_KEYS = (
    "private",
    "hidden",
    "unpublished",
    "wip",
    "secret",
    "isdraft",
    "is_draft",
    "is-draft",
)
_STATE_KEYS = ("status", "state", "stage", "visibility", "post_status", "published", "publish")
_STATES = re.compile(r"(rough |first )?drafts?\b.*|wip|private|hidden|unpublished|entwurf|草稿")
_HELD = "the page is held back as a draft"


def is_of_repository(file: str) -> bool:
    """Tell whether a file is a README or the like, which is written for GitHub and is no page."""
    return bool(_REPOSITORY_FILE.fullmatch(file))


@dataclass
class Visibility:
    """The judge of one site's paths, which are from its root and have forward slashes."""

    root: Path
    has_translations: bool = False  #: if so, a page that is hidden hides them too
    opens_private: bool = False  #: if so, private folders are judged as any others are
    #: For a file or folder that is held back unasked, a stray translation or an unclear draft.
    problems: set[Problem] = field(default_factory=set)
    _hidden: dict[str, bool] = field(default_factory=dict)
    _drafts: dict[str, bool] = field(default_factory=dict)

    def hides(self, path: str) -> bool:
        """Tell whether a file or folder is kept off the site, for its own sake or its folder's."""
        if path and path not in self._hidden:
            self._hidden[path] = True  # the answer, if links lead back here
            self._hidden[path] = self.hides(dirname(path)) or self._hides_itself(path)
        return self._hidden.get(path, False)

    def is_draft(self, path: str) -> bool:
        """Tell whether this is a draft or lies among drafts, so that no link publishes it.

        Litter, copies and tools' files are no drafts, and are published if they are named.
        """
        if path and path not in self._drafts:
            self._drafts[path] = self.is_draft(dirname(path)) or self._is_draft_itself(path)
        return self._drafts.get(path, False)

    def is_private(self, path: str) -> bool:
        """Tell whether a path is in a private folder, or in the folder that one is a link to."""
        if is_private(path) or not self._linked_private:
            return is_private(path)
        real = Path(os.path.realpath(self.root / path))
        return any(map(real.is_relative_to, self._linked_private))

    @cached_property
    def _private_folders(self) -> list[str]:
        return private_folders(self.root)

    @cached_property
    def _linked_private(self) -> list[Path]:
        """The folders that private folders are links to, unless they hold the whole site."""
        top = self.root.resolve()
        real = {each: Path(os.path.realpath(top / each)) for each in self._private_folders}
        return [to for each, to in real.items() if to != top / each and not top.is_relative_to(to)]

    def is_page(self, file: str) -> bool:
        return not is_of_repository(file) and not self.hides(file)

    def hidden_folders(self, is_excluded: Callable[[str], bool]) -> Iterator[str]:
        """Yield the outermost hidden folders that ``is_excluded`` does not leave out already."""
        for folder, names, _ in os.walk(self.root, followlinks=True):
            above = Path(folder).relative_to(self.root)
            paths = {name: (above / name).as_posix() for name in sorted(names)}
            paths = {name: path for name, path in paths.items() if not is_excluded(path)}
            names[:] = [name for name, path in paths.items() if not self.hides(path)]
            yield from (path for path in paths.values() if self.hides(path))

    def files_and_drafts(self, start: str = "") -> Iterator[str]:
        """Yield a folder's files, drafts included, without entering tools' or private folders."""

        def is_entered(path: str) -> bool:
            name = basename(path)
            if name == "_build" or name.startswith(".") or is_private(name):
                return False
            return not self._is_private_folder(path) and (
                self.is_draft(path) or not self.hides(path)
            )

        for top, folders, names in os.walk(self.root / start):
            above = "/".join(Path(top).relative_to(self.root).parts)
            folders[:] = [name for name in folders if is_entered(join(above, name))]
            yield from (join(above, name) for name in names if not name.startswith("."))

    def _hides_itself(self, path: str) -> bool:
        full = self.root / path
        if self._is_private_folder(path):
            return not self.opens_private
        if _LITTER.fullmatch(full.name):
            return True
        if _CONFLICT.search(full.name):
            return self._hold(path, "it is a copy left by a conflict; merge it, or rename it")
        if (original := _COPY.sub("", path)) != path and os.path.exists(self.root / original):  # noqa: PTH110
            return self._hold(path, f"it looks like a copy of {original}; rename it to publish it")
        may_be_link = path == "index.md" or (is_private(path) and os.path.isfile(full))  # noqa: PTH113
        if full.is_symlink() and not may_be_link and (cause := self._bad_link(path)):
            return self._hold(path, f"it is a link {cause}; put the thing itself in its place")
        if self.is_draft(path) or any(map(self.hides, self._originals(path))):
            return True
        marks = _TOOL_FILES if os.path.isdir(full) else ()  # noqa: PTH112
        return any(os.path.exists(full / name) for name in marks)  # noqa: PTH110

    def _is_draft_itself(self, path: str) -> bool:
        full = self.root / path
        if self._is_private_folder(path):
            return not self.opens_private
        if _DRAFTS.fullmatch(full.name):
            return True
        if path.startswith("..") or not os.path.isdir(full):  # noqa: PTH112 (never raises)
            if _DRAFT_PAGE.fullmatch(full.name):
                return self._hold(path, "its name says that it is a draft; rename it to publish it")
            return any(map(self.is_draft, self._originals(path))) or self._says_draft(path)
        if _DRAFT_FOLDER.fullmatch(unicodedata.normalize("NFC", full.name)):
            advice = (
                'call it "_drafts" to keep it so, or another name to publish it; facts for your '
                'documents alone go in "_private", at the root or in a researcher\'s folder'
            )
            return self._hold(path, f"its name says that it is not for readers; {advice}")
        own = [join(path, f"index{suffix}") for suffix in (*SOURCE_SUFFIXES, ".ipynb")]
        own += [f"{path}.md"] if dirname(path) == "people" else []
        if not (draft := next(filter(self._says_draft, own), "")):
            return False
        others = (each for each in full.rglob("*.md") if each != self.root / draft)
        if dirname(path) != "people" and any(others):
            message = f"this draft keeps every page in {path}/ off the site"
            self.problems.add(Problem(Location(draft), message, "note"))
        return True

    def _is_private_folder(self, path: str) -> bool:
        if is_private(path):
            return path in self._private_folders
        return self.is_private(path)

    def _originals(self, path: str) -> list[str]:
        """List the file that a translation translates. Any other file has none."""
        original = split_code(path)[0] if self.has_translations else path
        return [] if original == path else [original]

    def _bad_link(self, path: str) -> str:
        """Return why a symbolic link is not followed, or "" if it is."""
        real, top = Path(os.path.realpath(self.root / path)), self.root.resolve()
        if any((top / above).resolve().is_relative_to(real) for above in Path(path).parents):
            return "to a folder that holds it"
        if not real.is_relative_to(top):
            return "that leaves the site"
        target = real.relative_to(top).as_posix()
        return "to something hidden" if target != path and self.hides(target) else ""

    def _says_draft(self, file: str) -> bool:
        suffix = splitext(file)[1].lower()
        is_source = suffix in (*SOURCE_SUFFIXES, ".ipynb", ".qmd", ".rmd")
        is_source = is_source or (suffix == ".txt" and bool(front_matter_of_text(self.root / file)))
        verdict = read_draft(self.root, file) if is_source else Verdict(False)
        if verdict.is_draft and splitext(file)[0] == "index":
            message = "the home page cannot be a draft; remove this line"
            verdict = Verdict(False, Problem(Location(file, verdict.line), message, "page"))
        if verdict.problem:
            self.problems.add(verdict.problem)
        return verdict.is_draft

    def _hold(self, path: str, why: str) -> bool:
        """Note why a path is held back, and return True."""
        self.problems.add(Problem(Location(path), f"this is not published, since {why}", "note"))
        return True


class Verdict(NamedTuple):
    is_draft: bool
    problem: Problem | None = None  #: if it is not plainly said
    line: int = 1


def read_draft(root: Path, file: str) -> Verdict:
    try:
        matter = _front_matter(root, file)
    except (OSError, NotANotebook):  # reported when the page is read
        return Verdict(False)

    def held(line: int, advice: str, kind: ProblemKind = "page") -> Verdict:
        return Verdict(True, Problem(Location(file, line), f"{_HELD}, since {advice}", kind), line)

    for key, value, line in _keys(matter):
        if key == "draft" and value in TRUE:
            return Verdict(True, None, line)
        if key == "draft" and value not in (*FALSE, ""):
            return held(line, f'"draft" cannot be "{value}"; write true or false')
        if _is_near_draft(key) and value not in (*FALSE, ""):
            return held(line, f'"{key}" is an unknown key; did you mean "draft"?')
        if _is_draft_elsewhere(key, value) and file != "index.md" and not is_private(file):
            return held(line, f'it has "{key}: {value}"; write "draft: true", or remove it', "note")
    for line, text in enumerate(_head(matter), 1):
        found = _LOOSE_KEY.fullmatch(text)
        key, value = (found[1].lower(), found[2].lower()) if found else ("", "")
        if (_is_near_draft(key) and value in TRUE) or _is_draft_elsewhere(key, value):
            return held(line, 'this line is misplaced; put "draft: true" once, between --- lines')
    return Verdict(False)


def _front_matter(root: Path, file: str) -> FrontMatter:
    with (root / file).open(encoding="utf-8-sig", errors="replace") as stream:
        if not file.endswith(".ipynb"):
            return read_front_matter(stream.read(2 * MAX_CHARACTERS), file)
        notebook = read_notebook(stream.read(MAX_NOTEBOOK_BYTES), file)
    if notebook.length:
        return FrontMatter(
            file, notebook.cells[0], notebook.length, notebook.values, notebook.problems
        )
    # Until the first heading, a misplaced "draft: true" counts, whatever the metadata holds.
    keys = {*_SHOWING_KEYS, *_HIDING_KEYS, *_STATE_KEYS}
    values = {k: v for k, v in notebook.values.items() if k in keys or _is_near_draft(k.lower())}
    return FrontMatter(file, "\n".join(notebook.cells[:3]), 0, values)


def _keys(matter: FrontMatter) -> Iterator[tuple[str, str, int]]:
    """Yield each key of front matter with its value, both in lower case, and its line."""
    for key, value in matter.values.items():
        text = value.data if isinstance(value.data, str) else "[…]"
        yield key.lower(), text.strip().lower(), value.line
    if not matter.file.endswith(".rst"):
        return
    for found in _RST_FIELD.finditer(matter.text):
        line = line_at(matter.text, found.start())
        yield found[1].lower(), (found[2] or "").strip().lower() or "true", line


def _head(matter: FrontMatter) -> Iterator[str]:
    """Yield the lines that may have been meant as front matter, unless that was read cleanly."""
    if matter.values and not matter.problems:
        return
    for number, text in enumerate(matter.text.split("\n"), 1):
        if number > matter.length and (_START_OF_BODY.match(text) or number > matter.length + 50):
            return
        yield text


def _is_draft_elsewhere(key: str, value: str) -> bool:
    """Tell whether another generator would hold a page back for this key and value."""
    return (
        (key in _SHOWING_KEYS and value in FALSE)
        or (key in _HIDING_KEYS and value in TRUE)
        or (key in _STATE_KEYS and bool(_STATES.fullmatch(value)))
    )


def _is_near_draft(key: str) -> bool:
    return sorted(key) == sorted("draft") or bool(nearest(key, ["draft"], cutoff=0.8))
