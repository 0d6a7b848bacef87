"""Which files a build copies: linked and listed files, Sphinx's own, and an author's documents."""

import os
import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path, PurePosixPath
from posixpath import splitext
from urllib.parse import quote, unquote, urljoin

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.matching import Matcher

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.downloads import downloads
from scholarfolio.content.reading.site_files.addresses import addresses_in
from scholarfolio.content.reading.site_files.files import Unusable, find_address, is_publishable
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.pointing import made_address
from scholarfolio.i18n.languages import Languages, split_code
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.slugs import fold
from scholarfolio.outputs.gate import Copy, Gate
from scholarfolio.outputs.metadata import pdf_beside_page
from scholarfolio.outputs.search.index import FOLDER
from scholarfolio.storage.names import file_on_disk, on_disk


def linked_files(site: Site, downloads: Container[Path]) -> Iterator[Copy]:
    """List the files that pages link to.

    ``downloads`` have a second address, which serves when the build needs their own.
    """
    catalog = site.catalog
    links = [(k, each.location) for each in (*catalog.papers, *catalog.cited) for k in each.links]
    links += [(k, page.location) for page in catalog.pages.values() for k in page.links]
    links += [(k, person.location) for person in catalog.people.values() for k in person.links]
    links += [(k, Location("conf.py")) for k in site.footer_files.values() if k.target]
    for facts in catalog.facts.values():
        links += [k for entry in (*facts.entries, *facts.invisible_entries) for k in entry.links]
        for file in facts.files:
            if not (Path(file.path) in downloads and site.makes(file.path)):
                yield Copy(file.path, file.path, file.location)
    for link, where in links:
        if link.is_file and not catalog.page_at(link):
            yield Copy(link.target, link.target, where)
    for paper in catalog.papers:
        if pdf := pdf_beside_page(paper):
            yield Copy(pdf[1], pdf[0], paper.location)


def with_loaded_files(
    root: Path, site: Site, gate: Gate, copies: Iterable[Copy]
) -> Iterator[Copy | Problem]:
    """Yield the copies, then all that the HTML files among them load or link to, and so on."""
    waiting, seen = list[Copy | Problem](copies), set()
    for item in waiting:
        yield item
        if not isinstance(item, Problem) and item.source not in seen:
            seen.add(item.source)
            waiting += () if gate.refusal(item.source) else _loaded_by(root, site, item.source)


def _loaded_by(root: Path, site: Site, file: str) -> Iterator[Copy | Problem]:
    if not file.lower().endswith((".html", ".htm", ".css")):
        return
    text, folder = (root / file).read_text("utf-8", "replace"), posixpath.dirname(file)
    for address in addresses_in(text, is_css=file.lower().endswith(".css")):
        where = Location(file, address.line + 1)
        try:
            path = find_address(root, address.typed, folder, site.catalog.pages).target
        except Unusable as cause:
            # A style sheet names many files that no page needs, such as fonts for old browsers.
            is_needed = address.is_loaded and not file.lower().endswith(".css")
            is_made = "_static/" in address.typed or made_address(site, "", folder, address.typed)
            if is_needed and not is_made:
                yield Problem(where, str(cause), "note")
            continue
        # A page's source may hold what is hidden, and a link out of the folder is not part of it.
        is_part = address.is_loaded or PurePosixPath(path).is_relative_to(folder)
        if is_part and not site.makes(path) and not path.endswith((".md", ".rst")):
            yield Copy(path, path, where)


def dead_addresses(site: Site, written: Container[str]) -> Iterator[Problem]:
    """Report each bare address that names neither a file of the site nor one that is written."""
    for docname, facts in site.catalog.facts.items():
        for file in facts.missing:
            path = unquote(urljoin(f"/{site.urls.uri(docname)}", quote(file.name, "/%")))[1:]
            is_written = path in written or posixpath.join(path, "index.html") in written
            if not (is_written or made_address(site, "", posixpath.dirname(docname), file.name)):
                yield file.problem


def listed_files(
    visibility: Visibility, names: list[str], outdir: Path
) -> Iterator[Copy | Problem]:
    root, reported = visibility.root, set(visibility.problems)
    for name in names:
        where = place_in_conf(root, name)
        if is_private(typed := posixpath.normpath(name.replace("\\", "/").strip("/"))):
            yield Problem(where, f'"{name}" is private, so it is not published; remove it', "link")
            continue
        path = on_disk(root, typed) or ""
        source = root / path
        is_there = path and source.exists()
        if not is_there or not is_publishable(root, path) or outdir.is_relative_to(source):
            message = f'"{name}" is not a file or folder inside the site; correct or remove it'
            yield Problem(where, message, "link")
            continue
        for file in _files_in(source):
            relative = file.relative_to(root).as_posix()
            # What is named is wanted, but not the drafts and litter that a named folder holds.
            if is_publishable(root, relative) and (
                file == source or not visibility.hides(relative)
            ):
                yield Copy(relative, relative, where)
        if source.is_dir() and visibility.hides(source.relative_to(root).as_posix()):
            yield Problem(where, f'"{name}" is a draft or hidden, so it is not published', "note")
    yield from visibility.problems - reported


def setting_that_copies(edition: Edition, file: Path) -> str:
    """Name the setting that would publish a file at this place, or return ""."""
    config, root = edition.app.config, Path(edition.app.confdir)
    listed = [name.replace("\\", "/").strip("/") for name in edition.settings.files]
    settings = {
        "html_extra_path": config.html_extra_path,
        "html_static_path": config.html_static_path,
        "scholarfolio_files": listed,
    }
    place = PurePosixPath(fold(file.resolve().as_posix()))
    for setting, names in settings.items():
        if any(place.is_relative_to(fold((root / name).resolve().as_posix())) for name in names):
            return setting
    return ""


def extra_files(builder: StandaloneHTMLBuilder) -> set[str]:
    """Return the files that replace ours: the files of html_extra_path, and sphinx-sitemap's."""
    config = builder.config
    paths, excluded = config.html_extra_path, config.exclude_patterns
    names = {name for path in paths for name in _names(builder.confdir / path, excluded)}
    return names | {config.sitemap_filename} if "sitemap_filename" in config else names


def sphinx_assets(builder: StandaloneHTMLBuilder, gate: Gate) -> Iterator[str]:
    """Yield the files that Sphinx copies, so that we can delete stale copies, as Sphinx won't."""
    config = builder.config
    themes = [Path(folder, "static") for folder in builder.theme.get_theme_dirs()]
    folders = [builder.confdir / path for path in config.html_static_path]
    folders += [builder.confdir / path for path in (config.html_logo, config.html_favicon) if path]
    for folder in (*themes, *folders):
        names = _names(folder, ["**/.*", *(() if folder in themes else config.exclude_patterns)])
        yield from (f"_static/{re.sub(r'(_t|.jinja)$', '', name)}" for name in names)
    env = builder.env
    offered = (name for name in env.found_docs if not gate.refusal(env.doc2path(name)))
    yield from html_builder.files_written(builder, offered)


def _files_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    files = []
    for folder, folders, names in () if is_private(path.name) else os.walk(path):
        folders[:] = [name for name in folders if not is_private(name)]
        files += [Path(folder, name) for name in names]
    return sorted(filter(Path.is_file, files))


def _names(path: Path, excluded: list[str]) -> Iterator[str]:
    if path.is_file():
        yield path.name
        return
    is_excluded = Matcher(excluded)
    for name in (file.relative_to(path) for file in _files_in(Path(path))):
        if not any(is_excluded(each.as_posix()) for each in (name, *name.parents[:-1])):
            yield name.as_posix()


def own_files(catalog: Catalog, root: Path, languages: Languages) -> frozenset[str]:
    people = [person for person in catalog.researchers if person.cv]
    documents = {each.path(form) for each in downloads(catalog) for form in each.forms}
    documents |= {
        person.path("cv.pdf")
        for person in people
        if authors_file(root, person.path("cv.pdf"), languages)
    }
    # An author's file that is not translated serves every language.
    own = {p for p in documents if not (f := authors_file(root, p, languages)) or split_code(f)[1]}
    resumes = (person.path("resume.json") for person in people)
    return frozenset((*own, *resumes, "feed.xml", f"{FOLDER}/index.json"))


def authors_file(root: Path, path: str, languages: Languages) -> str:
    """Find the author's file that replaces a document of ours: ``cv.de.pdf``, else ``cv.pdf``."""
    stem, ending = splitext(path)
    names = [f"{stem}.{languages.current}{ending}", path] if languages.is_later else [path]
    found = filter(None, (file_on_disk(root, name) for name in names))
    return next((file for file in found if is_publishable(root, file)), "")
