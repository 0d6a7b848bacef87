"""What ``export`` is asked for, checked as far as it can be before the site is read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from scholarfolio.content.reading.design import read_design
from scholarfolio.content.reading.site_files.private import is_private, private_folder_holding
from scholarfolio.content.reading.tree import read_people
from scholarfolio.documents.formats import FORMATS
from scholarfolio.i18n.labels import catalogues, is_language_code
from scholarfolio.model.design import DesignChoice
from scholarfolio.model.person import Person, member_folder
from scholarfolio.model.problems import UserError, either, nearest
from scholarfolio.starter.templates import DOCUMENTS

OF_A_PAGE = (".pdf", *FORMATS)
#: The endings of the formats that have pages and a design, and of spreadsheets.
PAGED, SHEETS = (".pdf", ".docx"), (".xlsx", ".csv")
#: Each thing that has a name, with the endings that its file may have.
ENDINGS = {
    **dict.fromkeys(("cv", *DOCUMENTS), OF_A_PAGE),
    "publications": (*OF_A_PAGE, ".bib", ".ris"),
    **dict.fromkeys(("support", "trainees"), (*OF_A_PAGE, *SHEETS)),
    **dict.fromkeys(("entries", "coauthors"), SHEETS),
}


@dataclass(frozen=True)
class Flags:
    """The flags of ``export``, as typed. The two tables have only those that were given."""

    person: str
    dates: Mapping[str, str]  #: ``since`` and ``until``
    style: str
    language: str
    design: Mapping[str, str]  #: ``name``, ``font``, ``size`` and ``margins``
    pages: int | None
    public: bool


@dataclass(frozen=True)
class ExportRequest:
    root: Path
    name: str  #: a key of ENDINGS, or "" for a page
    page: str  #: the page's file, from the site's root
    file: Path  #: to be written
    ending: str
    person: Person | None  #: None for the whole site
    flags: Flags
    design: DesignChoice  #: what the flags ask for


def read_request(root: Path, what: str, file: Path, flags: Flags) -> ExportRequest:
    root = root.resolve()
    name = what.lower() if what.lower() in ENDINGS else ""
    page = "" if name else _page(root, what)
    if (ending := file.suffix.lower()) not in (endings := ENDINGS.get(name, OF_A_PAGE)):
        raise UserError(
            f'{what} cannot be written as "{file.name}"; end the name in {either(endings)}'
        )
    people = [each for each in read_people(root)[0] if each.is_researcher]
    _refuse_site_file(root, file.resolve(), people)
    if flags.language and not is_language_code(flags.language.replace("-", "_")):
        raise UserError(
            f'"{flags.language}" is not the code of a language; write {either(catalogues())}'
        )
    design, complaints = read_design(flags.design)
    if complaints:
        named = (("design" if key == "name" else key, why) for key, why in complaints.items())
        raise UserError("\n".join(f"--{flag} {why}" for flag, why in named))
    if flags.public and is_private(page):
        raise UserError(f"{page} is private, so --public would leave all of it out; drop that flag")
    if (style := in_site(root, Path(flags.style))) and (root / style).is_file():
        flags = replace(flags, style=f"/{style}")
    owner = _owner(page or in_site(root, Path()), people)
    whose = _person(flags.person, people) if flags.person else owner
    return ExportRequest(root, name, page, file, ending, whose, flags, design)


def in_site(root: Path, path: Path) -> str:
    """Return a path from the site's root, also through a private folder that is a link, or ""."""
    folder = private_folder_holding(root, path)
    real, top = path.resolve(), (root / folder).resolve()
    return Path(folder, real.relative_to(top)).as_posix() if real.is_relative_to(top) else ""


def _page(root: Path, typed: str) -> str:
    names = (typed, f"{typed}.md", f"{typed}/index.md")
    for path in (folder / name for folder in (Path.cwd(), root) for name in names):
        if path.is_file() and (page := in_site(root, path)):
            return page
    guess = f'did you mean "{meant}"? ' if (meant := nearest(typed, ENDINGS)) else ""
    choices = either([*ENDINGS, "the path of one of the site's pages"])
    raise UserError(f'there is no "{typed}" to export; {guess}write {choices}')


def _person(typed: str, people: list[Person]) -> Person | None:
    for person in people:
        if typed.casefold() in (person.id.casefold(), person.name.casefold()):
            return person
    if typed.lower() == "all":
        return None
    raise UserError(
        f'there is no researcher "{typed}"; write {either([*(p.id for p in people), "all"])}'
    )


def _owner(path: str, people: list[Person]) -> Person | None:
    return next((person for person in people if person.folder == member_folder(path)), None)


def _refuse_site_file(root: Path, file: Path, people: list[Person]) -> None:
    """Refuse to write a file that the site reads or publishes, or then would."""
    if file.is_dir():
        raise UserError(f"{file} is a folder; name a file")
    if not (name := in_site(root, file)):
        return
    typed = Path(name)
    path = Path(typed.as_posix().lower())  # on macOS and Windows, INDEX.MD is index.md
    is_kept_out = any(p.startswith(".") or p in ("_build", "_drafts") for p in path.parts[:-1])
    if is_kept_out and not (path.suffix == ".md" and file.exists() and "_drafts" in path.parts):
        return
    is_cv = path.as_posix() in {person.path("cv" + path.suffix).lower() for person in people}
    is_beside_page = any(file.with_suffix(end).exists() for end in (".md", ".rst"))
    is_download = is_cv or (is_beside_page and not is_private(name))
    is_source = path.suffix == ".md" or (
        path.suffix == ".bib" and (file.exists() or path.stem == "refs")
    )
    is_theme = path.parts[0] in ("_static", "_templates")
    if is_source or is_theme or (is_download and path.suffix in (".pdf", ".docx")):
        raise UserError(
            f"{typed.as_posix()} would become part of the site; "
            f'save it outside the site, or in _build/, as in "_build/{typed.name}"'
        )
