"""Making a rebuild equal a cold build.

This module closes the gaps in Sphinx's own judgement of what must be read again.
"""

import contextlib
import os
from collections.abc import Iterator, Set
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import (
    IMAGE_SUFFIXES,
    VIDEO_SUFFIXES,
    split_address,
)
from scholarfolio.content.reading.tree import MAX_PAGE_BYTES
from scholarfolio.ext.compat import bibtex, editions, myst_names, sphinx_names
from scholarfolio.ext.core.domain import Mentioned
from scholarfolio.ext.core.state import Edition
from scholarfolio.storage.cache import code_stamp, digest

_CHECKSUM_FILE = "scholarfolio.checksum"
_NOT_IN_DOCTREE = (*IMAGE_SUFFIXES, *VIDEO_SUFFIXES, ".pdf", ".bib")


def _checksum(folder: Path) -> bytes:
    files = [folder / sphinx_names.ENVIRONMENT_FILE, *sorted(folder.rglob("*.doctree"))]
    files = [path for path in files if not path.is_relative_to(folder / editions.CACHES)]
    digests = (digest(path.read_bytes()) for path in files if path.is_file())
    return digest(code_stamp(), *digests).encode()


def discard_damaged_cache(app: Sphinx) -> None:
    """Start afresh after an upgrade, a build killed while reading, or damage to the cache."""
    folder = Path(app.doctreedir)
    with contextlib.suppress(OSError):
        if (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder):
            return
    (folder / sphinx_names.ENVIRONMENT_FILE).unlink(missing_ok=True)


def record_checksum(app: Sphinx) -> None:
    """Record a checksum of Sphinx's cache, once it is complete."""
    (Path(app.doctreedir) / _CHECKSUM_FILE).write_bytes(_checksum(Path(app.doctreedir)))


def _stamp(edition: Edition, docname: str) -> str:
    env = edition.env
    files = sorted(Path(env.srcdir, path) for path in env.dependencies.get(docname, ()))
    library = edition.shared.library.stamp if any(file.suffix == ".bib" for file in files) else ""
    tags = " ".join(sphinx_names.tags_of(env))  # which decide what {only} holds back
    text, page = edition.tree.sources[docname].text, edition.tree.pages[docname]
    languages = _translation_inputs(edition, docname)
    versions = (_version(edition, file) for file in files)
    others = (*versions, *_mentioned_inputs(edition, docname))
    return digest(text, page.kind, page.label, library, tags, *languages, *others)


def _mentioned_inputs(edition: Edition, docname: str) -> Iterator[str]:
    """Yield a digest of each paper that a page cites, and the state of each page it links to."""
    env, mentioned = edition.env, edition.domain.mentioned.get(docname, Mentioned())
    for key in mentioned.cited_keys:
        paper = bibtex.paper_with_key(env, key)
        yield edition.shared.library.paper_stamps[paper.key] if paper else ""
    for name in mentioned.linked_pages:
        if source := edition.tree.sources.get(name):
            yield source.file
        else:
            yield _version(edition, Path(env.doc2path(name)))


def _translation_inputs(edition: Edition, docname: str) -> Iterator[str]:
    """Yield what a page takes from its original, and what decides where its links lead."""
    if edition.languages:
        yield repr(edition.languages)
        yield edition.tree.translations_stamp
    if edition.original:
        yield edition.original.domain.stamps[docname]
        yield repr(edition.settings.labels)


def _version(edition: Edition, file: Path) -> str:
    """Digest a file whose text a page may hold, since an edit can keep its size and time."""
    if edition.shared.gate.is_draft(file):
        return "draft"  # whose text no page holds; a private file counts, and is never opened
    with contextlib.suppress(OSError, ValueError):
        status = file.stat()
        if file.suffix.lower() in _NOT_IN_DOCTREE or status.st_size > MAX_PAGE_BYTES:
            return f"{status.st_size} {status.st_mtime_ns}"
        return digest(file.read_bytes()) if file.is_file() else "not a file"
    return ""


def reread_dated_pages(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Have a page that shows the day of the build read on every build."""
    names = (each["refname"] for each in doctree.findall(nodes.substitution_reference))
    definitions = doctree.substitution_defs.values()
    if "today" in names or any("date::" in each.rawsource for each in definitions):
        env.note_reread()


def pages_with_changed_text(edition: Edition, added: Set[str]) -> list[str]:
    """List the pages whose text changed. Sphinx compares times, and so misses an older copy."""
    stamps, known = edition.domain.stamps, edition.env.found_docs - added
    return [name for name in known if stamps.get(name) != _stamp(edition, name)]


def note_sources(edition: Edition, env: BuildEnvironment, doctree: nodes.document) -> None:
    # MyST decides what a link is by whether its file exists at the time of reading.
    for link in doctree.findall(addnodes.pending_xref):
        target = split_address(link["reftarget"])[0]
        if link["reftype"] == "myst" and link["refdomain"] == "doc":
            edition.reading.linked_pages.add(target)
        elif myst_names.is_markdown_link(link):
            path = Path(env.relfn2path(unquote(target).replace("\0", ""))[1])
            if path.suffix or os.path.isdir(path):  # noqa: PTH112 (never raises)
                env.note_dependency(path if path.suffix else path / "index.html")
    keys, pages = edition.reading.cited_keys, edition.reading.linked_pages
    edition.domain.mentioned[env.docname] = Mentioned(sorted(keys), sorted(pages))
    edition.domain.stamps[env.docname] = _stamp(edition, env.docname)


def number_images(edition: Edition, env: BuildEnvironment) -> None:
    """Number the images that share a name, across all languages, which share their folder."""
    taken = edition.shared.images if edition.original else ()
    edition.shared.images = sphinx_names.number_images_by_path(env, taken)
