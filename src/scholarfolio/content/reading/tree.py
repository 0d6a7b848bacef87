"""Reading a site's folder into its people and pages, before any body is parsed."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from posixpath import basename, dirname, splitext

from scholarfolio.content.reading.fields import Fields
from scholarfolio.content.reading.frontmatter import (
    MAX_NOTEBOOK_BYTES,
    FrontMatter,
    NotANotebook,
    read_front_matter,
    read_notebook,
)
from scholarfolio.content.reading.keys import report_unused_keys
from scholarfolio.content.reading.pages import as_paper_page, page_kind, read_page, report_misplaced
from scholarfolio.content.reading.private_facts import add_private_profiles, is_private_profile
from scholarfolio.content.reading.profiles import read_person
from scholarfolio.content.reading.site_files.private import is_beside_profile, is_private
from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.content.reading.translations import inherit, is_beside_original, sort_sources
from scholarfolio.i18n.languages import ONE_LANGUAGE, Languages
from scholarfolio.maths.macros import NO_MACROS, Macro
from scholarfolio.model.html_syntax import COMMENT
from scholarfolio.model.page import ERROR_PAGE, Page, PageKind
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person, member_folder
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.slugs import slugify
from scholarfolio.storage.cache import digest

MAX_PAGE_BYTES = 2_000_000

_RESERVED = ("search", "search/index", f"{ERROR_PAGE}/index")
_PROFILE = re.compile(r"index|people/(?!index$)(?P<id>[^/]+)(?P<folder>/index)?")


@dataclass
class Tree:
    root: Path
    visibility: Visibility
    people: dict[str, Person] = field(default_factory=dict)
    #: Only pages that are published: no drafts, and no people without a page.
    pages: dict[str, Page] = field(default_factory=dict)
    sources: dict[str, FrontMatter] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    translations_stamp: str = ""  #: changes when a translation is added or removed
    #: The people whose translation has ``now``.
    translated_now: set[str] = field(default_factory=set)
    #: By a person's id, the facts that their private profile adds.
    private_words: dict[str, set[str]] = field(default_factory=dict)


def publication_files(root: Path) -> list[str]:
    paths = [root / "refs.bib", *sorted(root.glob("people/*/refs.bib"))]
    files = [path.relative_to(root).as_posix() for path in paths if path.is_file()]
    return [file for file in files if not is_private(file)]


def is_publication_file(file: str) -> bool:
    """Tell whether a .bib file holds the site's own papers, and not works that it only cites."""
    return is_beside_profile(file, "refs.bib")


def read_people(root: Path) -> tuple[list[Person], list[Problem]]:
    """Read only a site's people, for commands that do not build."""
    paths = [*root.glob("index.md"), *root.glob("people/*.md"), *root.glob("people/*/index.md")]
    files = [path.relative_to(root).as_posix() for path in paths]
    files = [file for file in files if not is_beside_original(root, file)]
    tree = read_tree(root, {file.removesuffix(".md"): file for file in files})
    return list(tree.people.values()), tree.problems


def researcher_holding(here: Path, root: Path, people: Collection[Person]) -> Person | None:
    """Find the researcher in whose folder a command is run."""
    researchers = (person for person in people if person.is_researcher)
    holding = [p for p in researchers if here.is_relative_to(root / (p.folder or ""))]
    return max(holding, key=lambda person: person.folder or "", default=None)


def read_tree(
    root: Path,
    files: Mapping[str, str],
    language: str = "en",
    unhide: Collection[str] = (),
    papers: Iterable[Paper] = (),
    languages: Languages = ONE_LANGUAGE,
    foreign_keys: Collection[str] = (),
    macros: Mapping[str, Macro] = NO_MACROS,
) -> Tree:
    """Read the front matter of ``files``, which maps each page's name to its file.

    The files in ``unhide`` are read even if they are hidden. ``foreign_keys`` are the keys of front
    matter that another extension reads.
    """
    tree = Tree(root, visibility := Visibility(root, bool(languages)))
    files, translations = sort_sources(files, languages, visibility, unhide)
    tree.translations_stamp = digest(repr(translations))
    fields = {}
    for name, file in sorted(files.items()):
        if (file in unhide or visibility.is_page(file)) and (matter := _read_file(tree, file)):
            fields[name] = Fields(matter, root, language, languages, macros)
    published = dict(fields)
    # The root first: it is the researcher who keeps an id that two files claim.
    for docname in sorted(published, key=lambda name: (name != "index", -name.count("/"), name)):
        if not _add_person(tree, docname, published[docname]):
            del published[docname]
    folders = {person.folder: person.id for person in tree.people.values()}
    for docname, page_fields in published.items():
        _add_page(tree, docname, page_fields, folders, page_kind(docname, published))
    originals = dict(fields)
    if languages:
        for name, original in fields.items():
            fields[name] = _translate(tree, name, original, translations.get(files[name], {}))
    tree.private_words = add_private_profiles(tree.people, fields)
    by_slug = {paper.slug: paper for paper in papers}
    tree.pages = {n: as_paper_page(page, fields[n], by_slug) for n, page in tree.pages.items()}
    every = dict.fromkeys([*originals.values(), *fields.values()])
    for name, original in originals.items():
        if name in tree.pages or name not in published:
            kind = tree.pages[name].kind if name in tree.pages else "person"
            kind = "profile" if is_private_profile(name) else kind
            report_unused_keys(original, kind, foreign_keys)
            if fields[name] is not original:
                report_unused_keys(fields[name], kind, (*foreign_keys, *original.values))
    tree.problems += (problem for each in every for problem in each.matter.problems)
    tree.problems += sorted(visibility.problems)
    return tree


def _translate(tree: Tree, docname: str, original: Fields, files: Mapping[str, str]) -> Fields:
    """Put a page and its person into the current language. Ids, kinds and owners stay."""
    languages, fields, page = original.languages, original, tree.pages.get(docname)
    if languages.current in files and (own := _read_file(tree, files[languages.current])):
        matter = inherit(own, original.matter, languages)
        fields = Fields(matter, tree.root, original.language, languages, original.macros)
        people = [p for p in tree.people.values() if p.location.file == original.matter.file]
        for person in people:
            read = replace(read_person(fields, person.id, person.folder), original_name=person.name)
            tree.people[person.id] = replace(read, name=read.name or person.name)
            if "now" in own.values:
                tree.translated_now.add(person.id)
        if page:
            page = read_page(fields, docname, page.kind, page.owner, tree.people.values())
            page, tree.sources[docname] = replace(page, location=Location(own.file)), fields.matter
        else:
            _report_unshown_text(Fields(own, tree.root, original.language), docname)
    if page:
        tree.pages[docname] = replace(
            page,
            language=languages.of_file(fields.matter.file),
            languages=(languages.first, *files),
            files=(original.matter.file, *files.values()),
        )
    return fields


def _read_file(tree: Tree, file: str) -> FrontMatter | None:
    path, line = tree.root / file, 1
    limit = MAX_NOTEBOOK_BYTES if path.suffix == ".ipynb" else MAX_PAGE_BYTES
    try:
        if path.stat().st_size <= limit:
            text = path.read_text("utf-8-sig")
            if path.suffix == ".ipynb":
                return read_notebook(text, file)
            is_markdown = splitext(file)[1] in (".md", ".markdown")
            return read_front_matter(text, file) if is_markdown else FrontMatter(file, text)
        message = f"the page is over the limit of {limit:,} bytes; split it"
    except NotANotebook as cause:
        message = str(cause)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = 'the file is not UTF-8; open it in your editor and "Save as" with encoding UTF-8'
    except OSError as error:
        message = f"the file cannot be read ({error.strerror}); restore or delete it"
    tree.problems.append(Problem(Location(file, line), message, "page"))
    return None


def _add_person(tree: Tree, docname: str, fields: Fields) -> bool:
    """Record the person that a file describes, if any. Return whether the file is also a page."""
    if is_private_profile(docname):
        return True
    if not (place := _PROFILE.fullmatch(docname)):
        if docname.startswith("people/") and "name" in fields.values:
            message = "no profile is read here; move it to people/<id>/index.md or people/<id>.md"
            fields.reject("name", message, "people")
        return True
    if not (name := fields.text("name")):
        described = fields.values.keys() & {"name", "role", "affiliation", "photo", "aliases"}
        if (place["folder"] or described) and not fields.matter.problems:
            fields.complain(1, 'this profile has no name; add "name: ..." to its front matter')
        return True
    person_id = place["id"] or fields.text("id") or slugify(name) or "me"
    folder = "" if docname == "index" else f"people/{person_id}" if place["folder"] else None
    if place["id"] and fields.text("id") not in ("", person_id):
        message = f'the id here is "{person_id}", from the path; remove "id", or rename the path'
        fields.reject("id", message)
    if other := tree.people.get(person_id):
        message = f'the id "{person_id}" is taken by {other.location.file}; rename or merge one'
        fields.reject("name", message, "people")
    else:
        tree.people[person_id] = read_person(fields, person_id, folder)
    if folder is None:
        _report_unshown_text(fields, docname)
    return folder is not None


def _report_unshown_text(fields: Fields, docname: str) -> None:
    if re.sub(COMMENT, "", fields.matter.body, flags=re.DOTALL).strip():
        name = "index" + fields.matter.file.removeprefix(docname)
        fields.complain(
            fields.matter.length + 1,
            "this text is not shown, since the file makes no page; "
            f"move the file to {docname}/{name}, or remove the text",
        )


def _add_page(
    tree: Tree, docname: str, fields: Fields, folders: Mapping[str | None, str], kind: PageKind
) -> None:
    if docname in _RESERVED:
        fields.complain(1, f'the site makes its own "{docname}" page; rename this file')
        return
    # Outside members' folders and docs/, each page but the error page is the root researcher's.
    folder = member_folder(dirname(docname))
    owner = None if docname.startswith("docs/") or docname == ERROR_PAGE else folders.get(folder)
    is_profile = owner is not None and tree.people[owner].docname == docname
    if owner is None and (stray := tree.people.get(basename(folder))):
        message = f"this page is nobody's; move {stray.location.file} to {folder}/index.md"
        fields.complain(1, message, "people")
    kind = "profile" if is_profile else kind
    tree.pages[docname] = read_page(fields, docname, kind, owner, tree.people.values())
    report_misplaced(fields, tree.pages[docname])
    tree.sources[docname] = fields.matter
