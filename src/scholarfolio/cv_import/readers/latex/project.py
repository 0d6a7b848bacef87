"""The files that a LaTeX CV may read, and the notes on them."""

from pathlib import Path, PurePosixPath

from scholarfolio.cv_import.blocks import Place
from scholarfolio.cv_import.readers.limits import MAX_BYTES
from scholarfolio.model.problems import UserError
from scholarfolio.storage.saved_text import read_saved_text

#: Only files with these endings are read, and only the first two outside the CV's own folder.
_SHARED_ENDINGS = (".tex", ".bib")
_ENDINGS = (*_SHARED_ENDINGS, ".cls", ".sty", ".bbl", ".ltx")
_MAX_NOTES = 20


class Project:
    def __init__(self, main: Path) -> None:
        self.main, self.folder = main, main.parent.resolve()
        self.texts = {main.name: read_saved_text(main)}  #: by path from the main file's folder
        self.open_files: list[str] = []
        self.packages: set[str] = set()
        self.notes: dict[str, None] = {}
        self.characters = 0  #: of the LaTeX that has been read
        self.lacks_class = False
        self._bytes = 0

    @property
    def is_in_package(self) -> bool:
        return any(name.endswith((".cls", ".sty")) for name in self.open_files)

    def note(self, place: Place, sentence: str) -> None:
        if len(self.notes) < _MAX_NOTES and not self.is_in_package:
            self.notes[f"{place} {sentence}."] = None

    def find(self, typed: str, ending: str) -> str | None:
        """Load a file from the CV's folder or an including file's, and return its name."""
        typed = typed.strip('" ')
        name = typed if typed.lower().endswith(_ENDINGS) else typed + ending
        folders = ["", *(str(PurePosixPath(file).parent) for file in reversed(self.open_files))]
        paths = [str(PurePosixPath(folder, name)) for folder in folders]
        # A file that was kept elsewhere, as in "~/bib/own.bib", may be put beside the CV.
        beside = [] if (last := PurePosixPath(name).name) in self.open_files else [last]
        return next(filter(self._load, [*paths, *beside]), None)

    def _load(self, name: str) -> bool:
        if name in self.texts:
            return True
        if PurePosixPath(name).is_absolute() or any(mark in name for mark in ":\\"):
            return False
        try:
            path = (self.folder / name).resolve()
            size = path.stat().st_size
        except (OSError, RuntimeError):
            return False
        root = self.folder.parent if path.suffix.lower() in _SHARED_ENDINGS else self.folder
        if not (path.is_relative_to(root) and path.suffix.lower() in _ENDINGS and path.is_file()):
            return False
        self._bytes += size
        if self._bytes > MAX_BYTES:
            raise UserError(
                f"{self.main} reads more than {MAX_BYTES // 1_000_000} MB of other files, the last "
                f"of them {name}; keep only the CV's own parts and papers in them"
            )
        self.texts[name] = read_saved_text(path)
        return True

    def note_missing(self, place: Place, name: str) -> None:
        self.note(
            place,
            f'reads "{name}", which is not among the CV\'s files, so its text is missing; '
            f"put it beside {self.main.name}, and import again",
        )
