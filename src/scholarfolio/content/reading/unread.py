"""Finding pages, pictures and .bib files that look meant for the site but are not read."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from posixpath import dirname, join, split, splitext

from scholarfolio.content.reading.frontmatter import front_matter_of_text
from scholarfolio.content.reading.private_facts import PrivateFiles
from scholarfolio.content.reading.site_files.files import IMAGE_SUFFIXES
from scholarfolio.content.reading.site_files.visibility import Visibility, read_draft
from scholarfolio.content.reading.tree import Tree
from scholarfolio.model.person import member_folder
from scholarfolio.model.problems import Location, Problem

#: Markdown under another ending, or with one that Notepad, TextEdit or Word has added.
_MARKDOWN = re.compile(
    r"(?P<stem>.+?)\.(?:md|markdown|mdown|mkdn?|mdx|myst|(?P<run>qmd|rmd|rmarkdown)|(?P<rst>rst))"
    r"(?:\.txt|\.text|(?P<rich>\.rtf|\.docx?|\.odt|\.pages))?\s*",
    re.IGNORECASE,
)
#: Text in another format. Only its name or its folder shows that it was meant as a page.
_DOCUMENT = re.compile(r"(?P<stem>[^.]+)(?:\.(?:txt|rtf|docx?|odt|pages|html?|tex))?", re.I)
_ITEM_FOLDER = re.compile(r"(people/[^/]+/)?(posts|projects|news)|people")
_PORTRAIT = re.compile(r"photo|portrait|avatar|profile|prof_pic|headshot|\bme\b", re.IGNORECASE)
_COVER = re.compile(r"(featured?|cover|teaser|thumbnail)\.\w+", re.IGNORECASE)
#: Notepad and TextEdit add an ending of their own.
_BIB = re.compile(r"[^.~].*\.bib(?:tex|latex)?(?:\.txt|\.rtf)?", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"(static/)?custom\.css(\.txt)?", re.IGNORECASE)


def unread_files(
    tree: Tree, endings: tuple[str, ...], is_used: Callable[[str], bool]
) -> Iterator[Problem]:
    """Report each page or picture that is not read. Sphinx reads files with these ``endings``.

    ``is_used`` says whether a file or folder is included, shown, offered or excluded on purpose.
    """
    for file in _files(tree, is_used):
        if file.endswith(endings):  # a page, a translation, or held back for a reason
            continue
        if not (problem := _as_page(tree, file) or _as_picture(tree, file) or _as_style(file)):
            continue
        if (
            tree.visibility.is_page(file)
            and not is_used(file)
            and not read_draft(tree.root, file).is_draft
        ):
            yield problem


def unread_private_files(
    tree: Tree, private: PrivateFiles, endings: tuple[str, ...]
) -> Iterator[Problem]:
    """Report each private file that looks like a page or a .bib file, and is not read."""
    for file in private.files:
        if _BIB.fullmatch(split(file)[1]) and file not in private.bib_files:
            message = "this file is not read; put its papers in _private/refs.bib"
            yield Problem(Location(file), message, "note")
        elif not file.endswith(endings) and (problem := _as_page(tree, file)):
            yield problem


def _files(tree: Tree, is_used: Callable[[str], bool]) -> Iterator[str]:
    for top, folders, names in os.walk(tree.root):
        folder = "/".join(Path(top).relative_to(tree.root).parts)
        paths = {name: join(folder, name) for name in folders}
        folders[:] = [n for n, p in paths.items() if not (is_used(p) or tree.visibility.hides(p))]
        yield from (join(folder, name) for name in names)


def _as_page(tree: Tree, file: str) -> Problem | None:
    folder, name = split(file)
    if not (found := _MARKDOWN.fullmatch(name) or _DOCUMENT.fullmatch(name)):
        return None
    stem, parts = join(folder, found["stem"]), found.groupdict()
    wanted = f"{found['stem']}.{'rst' if parts.get('rst') else 'md'}"
    has_page = any(os.path.exists(tree.root / f"{stem}{end}") for end in (".md", ".rst", ".ipynb"))  # noqa: PTH110
    is_item = bool(_ITEM_FOLDER.fullmatch(folder)) or (
        found["stem"].lower() == "index" and _ITEM_FOLDER.fullmatch(dirname(folder))
    )
    if found.re is _DOCUMENT:
        is_text = splitext(name)[1].lower() in ("", ".txt")
        matter = front_matter_of_text(tree.root / file) if is_text and not has_page else None
        if has_page or not (is_item or (matter and matter.values)):
            return None
        message = f"this file makes no page; save it as plain text named {wanted}, or link to it"
        return Problem(Location(file), message, "note")
    if stem in tree.sources and tree.sources[stem].file != file:
        if parts["run"] or parts["rich"]:  # the page is made from it, or it from the page
            return None
        message = f"this file is not read, since {tree.sources[stem].file} is the page; merge them"
        return Problem(Location(file), message, "note")
    if parts["run"]:
        message = (
            f"this file makes no page; render it to Markdown as {wanted}, or rename it to that"
        )
        return None if has_page else Problem(Location(file), message, "page" if is_item else "note")
    remedy = "save it as plain text named" if parts["rich"] else "rename it to"
    return Problem(Location(file), f"this file makes no page; {remedy} {wanted}", "page")


def _as_picture(tree: Tree, file: str) -> Problem | None:
    folder, name = split(file)
    stem, ending = splitext(name)
    if ending.lower() not in IMAGE_SUFFIXES:
        return None
    if folder == "people":
        person = tree.people.get(stem)
    else:
        person = next((each for each in tree.people.values() if each.folder == folder), None)
    matter = tree.sources.get(person.docname or "") if person else None
    if matter and "photo" in matter.values and matter.values["photo"].plain == name:
        return None  # a problem says why it is not shown
    if person and not person.photo and (folder or _PORTRAIT.search(stem) or stem == person.id):
        line = f'"photo: {name}" to {person.location.file}'
    elif _COVER.fullmatch(name) and (page := tree.pages.get(f"{folder}/index")) and not page.image:
        line = f'"image: {name}" to {page.location.file}'
    elif not person and folder and folder == member_folder(folder) and _PORTRAIT.search(stem):
        if any(each.lower().startswith("index.") for each in os.listdir(tree.root / folder)):  # noqa: PTH208
            return None
        line = f'a profile, {folder}/index.md, with "photo: {name}"'
    else:
        return None
    return Problem(Location(file), f"this picture is not shown; to show it, add {line}", "note")


def _as_style(file: str) -> Problem | None:
    if not _STYLE_SHEET.fullmatch(file):
        return None
    return Problem(Location(file), "this file is not read; move it to _static/custom.css", "note")


def unread_notebooks(root: Path, is_accounted_for: Callable[[str], bool]) -> Iterator[Problem]:
    """Note each notebook among posts and projects that is neither a page nor a download."""
    folders = (f"{above}{name}" for above in ("", "people/*/") for name in ("posts", "projects"))
    for path in sorted(path for folder in folders for path in root.glob(f"{folder}/**/*.ipynb")):
        if not is_accounted_for(file := path.relative_to(root).as_posix()):
            message = (
                "this notebook makes no page; install scholarfolio[notebooks], "
                'and add "myst_nb" to extensions in conf.py'
            )
            yield Problem(Location(file), message, "note")


def unread_bib_files(
    visibility: Visibility, read: Collection[str], is_accounted_for: Callable[[str], bool]
) -> Iterator[Problem]:
    """Report each .bib file that is not read, unless it is excluded or is a download.

    Names come from listing folders, so that "Refs.bib" is found where case is ignored too.
    """
    root = visibility.root
    folders = (each for pattern in ("*", "people/*") for each in root.glob(pattern))
    folders = (f for f in folders if not visibility.is_private(f.relative_to(root).as_posix()))
    paths = (path for folder in (root, *folders) for path in folder.glob("*"))
    files = {path.relative_to(root).as_posix() for path in paths if _BIB.fullmatch(path.name)}
    for file in sorted(files):
        folder, name = split(file)
        is_home = folder == member_folder(folder)
        wanted = f"{folder}/refs.bib" if folder and is_home else "refs.bib"
        if file in read or file.startswith("."):
            continue
        if file == wanted and not (path := root / file).is_file():
            cause = f'a link to "{path.readlink()}", which is missing' if path.is_symlink() else ""
            message = f"this is {cause or 'not a file'}; put the .bib file itself here"
            yield Problem(Location(file), message, "bib")
        elif is_accounted_for(file):
            continue
        elif is_home and name.lower() == "refs.bib" and wanted not in files:
            message = 'hosts read only the name "refs.bib", in small letters; rename this file'
            yield Problem(Location(file), message, "bib")
        elif is_home or "refs.bib" not in files:  # elsewhere, it is usually some page's own
            message = (
                f"this file is not read; put publications in {wanted}, "
                "or name a file of works that you only cite in bibtex_bibfiles"
            )
            yield Problem(Location(file), message, "note")
