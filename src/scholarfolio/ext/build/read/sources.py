"""Reading what must be known before any page is parsed: the .bib files and the front matter."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.bibliography.library import Library, read_library
from scholarfolio.bibliography.limits import MAX_FILE_BYTES
from scholarfolio.content.paper_stamp import paper_stamp
from scholarfolio.content.reading.frontmatter import FrontMatter, Notebook
from scholarfolio.content.reading.pages import PAGE_KEYS, PROJECT_KEYS
from scholarfolio.content.reading.profiles import PROFILE_KEYS
from scholarfolio.content.reading.site_files.files import split_address
from scholarfolio.content.reading.tree import is_publication_file, read_tree
from scholarfolio.ext.build.neighbours import TOOLS
from scholarfolio.ext.build.translations import name_translations
from scholarfolio.ext.compat import bibtex, editions, html_builder, sphinx_names
from scholarfolio.ext.core.private_reader import private_files_of
from scholarfolio.ext.core.settings import bib_files
from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown import notebooks
from scholarfolio.ext.markdown.formulas.completion import site_macros
from scholarfolio.model.links import has_scheme
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.storage.cache import Cache, digest

_OURS = {*PAGE_KEYS, *PROJECT_KEYS, *PROFILE_KEYS}
#: Ours too, but extensions for blogs and feeds read them.
_SHARED = {"date", "tags"}
_ABLOG_KEYS = ("blogpost", "category", "location", "language", "excerpt", "redirect", "exclude")
#: What GitHub takes an image's fragment to mean, as furo's classes.
_THEME_CLASSES = {"gh-dark-mode-only": "only-dark", "gh-light-mode-only": "only-light"}


def load_library(app: Sphinx, cache: Cache) -> Library:
    files, macros = bib_files(app), site_macros(app.config)
    stamp = digest(repr(macros), *files, *map(_head, files.values()))

    def read() -> Library:
        library = read_library(Path(app.srcdir), list(files), macros)
        stamps = {paper.key: paper_stamp(paper) for paper in library.papers}
        return replace(library, stamp=stamp, paper_stamps=stamps)

    return cache.remember(read, stamp)


def share_library_with_bibtex(app: Sphinx, edition: Edition) -> None:
    bibtex.hand_over_entries(app, bib_files(app), edition.shared.library.papers, edition.labels)


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return b"+" + file.read(MAX_FILE_BYTES + 1)
    except OSError:
        return b""


def read_front_matter(
    app: Sphinx, edition: Edition, added: set[str], changed: set[str], removed: set[str]
) -> None:
    env, root, request = app.env, edition.root, edition.shared.request
    # Sphinx finds none of these, each of which has its page's name unless its path gives that.
    unhidden: dict[str, str | None] = dict.fromkeys(private_files_of(app).files)
    if request.exported_file:
        unhidden[request.exported_file] = request.exported_name
    for file, given_name in unhidden.items():
        if name := sphinx_names.add_source(env, file, given_name):
            added.add(name)
            removed.discard(name)
    files = {name: env.project.doc2path(name, False).as_posix() for name in env.found_docs}
    papers = (p for p in edition.shared.library.papers if any(map(is_publication_file, p.files)))
    foreign = _ABLOG_KEYS if "ablog" in app.extensions else ()
    macros = site_macros(app.config)
    # A book has no error page, which may be "404.de" too.
    is_website = makes_website(app.builder)
    reads_all = is_website or app.builder.name in TOOLS
    read = {n: f for n, f in files.items() if reads_all or n.partition(".")[0] != ERROR_PAGE}
    tree = edition.tree = read_tree(
        root, read, app.config.language, unhidden, papers, edition.languages, foreign, macros
    )
    name_translations(env, tree)
    if is_website:
        typed = (name for name, page in tree.pages.items() if page.kind == "paper")
        html_builder.fix_addresses(app.builder, set(typed), ERROR_PAGE)
    if (home := app.config.root_doc) not in tree.pages:
        # Sphinx would stop too, but with a traceback.
        file = files.get(home, f"{home}.md")
        causes = [str(problem) for problem in tree.problems if problem.location.file == file]
        raise SystemExit("\n".join(causes) or f"{file}:1: the site has no home page; add this file")
    unpublished = files.keys() - tree.pages.keys()
    for docnames in (env.found_docs, added, changed):
        docnames -= unpublished
    removed |= unpublished & env.all_docs.keys()


def rewrite_front_matter(edition: Edition, docname: str, source: list[str]) -> None:
    """Take our keys out of the front matter before MyST reads it, keeping line numbers."""
    matter = edition.tree.sources[docname]
    if isinstance(matter, Notebook):
        source[0] = notebooks.rewritten(source[0], matter, _foreign_keys(matter))
    if not matter.file.endswith((".md", ".markdown")):
        return
    lines = source[0].split("\n", matter.length)
    body = lines[matter.length] if len(lines) > matter.length else ""
    data = _foreign_keys(matter)
    if matter.length >= 3 and data:
        head = f"---\n{json.dumps(data, ensure_ascii=False, default=str)}\n---"
        source[0] = head + "\n" * (matter.length - 2) + body
    else:
        if data:  # inherited by a translation that has no lines to hold them
            editions.set_myst_options(edition.env, data)
        source[0] = "\n" * matter.length + body


def _foreign_keys(matter: FrontMatter) -> dict[str, Any]:
    data = {}
    for key, value in matter.values.items():
        if key.lower() not in _OURS or (key in _SHARED and value.data):
            try:
                data[key] = yaml.SafeLoader("").construct_object(value.node, deep=True)
                json.dumps(data[key], default=str)
            except (yaml.YAMLError, ValueError, TypeError):  # an impossible date, an unknown tag
                data[key] = value.data if isinstance(value.data, str) else ""
    return data


def mend_images(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Turn an address such as "my%20photo.jpg?raw=true" into the name of its file."""
    for image in doctree.findall(nodes.image):
        image.line = max(image.line or 1, image.parent.line or 1)  # may be 1 in a paragraph
        typed = image["uri"]
        if not has_scheme(typed) and not os.path.isfile(env.relfn2path(typed)[1]):  # noqa: PTH113
            name, ending = split_address(typed)
            image["uri"] = unquote(name or ending)
        if theme := _THEME_CLASSES.get(typed.partition("#")[2]):
            image["classes"].append(theme)
