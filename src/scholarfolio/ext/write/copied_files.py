"""Which files a build copies: those that the site links to, and those that Sphinx copies itself."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.matching import Matcher

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.files import is_publishable
from scholarfolio.content.reading.visibility import Visibility
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.metadata import pdf_beside_page

#: Where a file goes, where it comes from (both from the site's root), and what asks for it.
Copy = tuple[str, str, Location]


def linked_files(catalog: Catalog) -> Iterator[Copy | Problem]:
    links = [(k, each.location) for each in (*catalog.papers, *catalog.cited) for k in each.links]
    links += [(k, page.location) for page in catalog.pages.values() for k in page.links]
    links += [(k, person.location) for person in catalog.people.values() for k in person.links]
    links += [placed for entry in catalog.entries for placed in entry.links]
    for link, where in links:
        if link.is_file and not link.target.endswith((".md", ".rst")):
            yield link.target, link.target, where
        elif link.is_file and not catalog.page_at(link):
            message = f'"{link.target}" is a draft or makes no page; remove the link'
            yield Problem(where, message, "link")
    yield from (
        (file, file, where) for each in catalog.facts.values() for file, where in each.files
    )
    for paper in catalog.papers:
        if pdf := pdf_beside_page(paper):
            yield pdf[1], pdf[0], paper.location


def listed_files(
    visibility: Visibility, names: list[str], outdir: Path
) -> Iterator[Copy | Problem]:
    root, reported = visibility.root, set(visibility.problems)
    for name in names:
        where, path = place_in_conf(root, name), os.path.normpath(name.strip("/"))
        source = root / path
        if not source.exists() or not is_publishable(root, path) or outdir.is_relative_to(source):
            message = f'"{name}" is not a file or folder inside the site; correct or remove it'
            yield Problem(where, message, "link")
            continue
        for file in _files_in(source):
            relative = file.relative_to(root).as_posix()
            # What is named is wanted, but not the drafts and litter that a named folder holds.
            if is_publishable(root, relative) and (
                file == source or not visibility.hides(relative)
            ):
                yield relative, relative, where
        if source.is_dir() and visibility.hides(source.relative_to(root).as_posix()):
            yield Problem(where, f'"{name}" is a draft or hidden, so it is not published', "note")
    yield from visibility.problems - reported


def extra_files(builder: StandaloneHTMLBuilder) -> set[str]:
    paths, excluded = builder.config.html_extra_path, builder.config.exclude_patterns
    return {name for path in paths for name in _names(builder.confdir / path, excluded)}


def sphinx_assets(builder: StandaloneHTMLBuilder) -> Iterator[str]:
    """The files that Sphinx copies. It never deletes stale ones, so we track them."""
    config = builder.config
    themes = [Path(folder, "static") for folder in builder.theme.get_theme_dirs()]
    folders = [builder.confdir / path for path in config.html_static_path]
    folders += [builder.confdir / path for path in (config.html_logo, config.html_favicon) if path]
    for folder in (*themes, *folders):
        names = _names(folder, ["**/.*", *(() if folder in themes else config.exclude_patterns)])
        yield from (f"_static/{re.sub(r'(_t|.jinja)$', '', name)}" for name in names)
    facts = domain_of(builder.env).facts
    yield from sphinx_names.files_written(builder, (n for n in facts if not facts[n].has_hidden))


def _files_in(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(f for f in path.rglob("*") if f.is_file())


def _names(path: Path, excluded: list[str]) -> Iterator[str]:
    if path.is_file():
        yield path.name
        return
    is_excluded = Matcher(excluded)
    for name in (file.relative_to(path) for file in _files_in(Path(path))):
        if not any(is_excluded(each.as_posix()) for each in (name, *name.parents[:-1])):
            yield name.as_posix()
