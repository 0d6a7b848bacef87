"""Keeping what is private out of the files that Sphinx itself writes and copies."""

import contextlib
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder

from scholarfolio.content.printed import Printed
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.positions import erase_position

#: Most of the output, and never pictures.
_TEXT = re.compile(r"\.(html|css|js|json|bib|pf_\w+)$")


def withhold_source(
    app: Sphinx,
    docname: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Under ``html_copy_source``, a page that hides something does not offer its source."""
    domain = domain_of(app.env)
    if context.get("sourcename") and (facts := domain.facts.get(docname)) and facts.has_hidden:
        context["sourcename"] = ""
        message = "the source of this page is not published, since it has comments or hidden text"
        report([Problem(domain.tree.pages[docname].location, message, "note")])


def clean_output(app: Sphinx, error: Exception | None) -> None:
    """Also after a failed build, whose files may still be uploaded."""
    if domain_of(app.env).first:  # which cleans up after all editions
        return
    _delete_unshown_downloads(app)
    report(_erase_positions(app))
    report(_delete_sources(app))
    if error is None:
        _drop_from_inventory(app)


def _builders(app: Sphinx) -> list[Builder]:
    """One for each language."""
    publisher = domain_of(app.env).publisher
    return [app.builder, *(each.builder for each in (publisher.later if publisher else ()))]


def _copies(app: Sphinx) -> dict[str, str]:
    return {k: v for each in _builders(app) for k, v in sphinx_names.copied_from(each).items()}


def _delete_unshown_downloads(app: Sphinx) -> None:
    """Sphinx also copies a file that is linked only for a document which is not made."""
    named, shown = set(), set()
    for builder in _builders(app) if domain_of(app.env).publisher else ():
        domain = domain_of(builder.env)
        printed = Printed(domain.site.catalog)
        for docname, facts in domain.facts.items():
            named |= {file.path for file in facts.downloads}
            shown |= {file.path for file in facts.downloads if printed.shows_link(docname, file)}
    unshown = named - shown
    for path, source in _copies(app).items():
        if source in unshown and path.startswith("_downloads/"):
            (copy := Path(app.outdir) / path).unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                copy.parent.rmdir()


def _erase_positions(app: Sphinx) -> Iterator[Problem]:
    out, publisher = Path(app.outdir), domain_of(app.env).publisher
    sources = _copies(app)
    static = (file.relative_to(out).as_posix() for file in out.glob("_static/**/*"))
    for path in {*sources, *(publisher.folder if publisher else static)}:
        if _TEXT.search(path) or (file := out / path).is_symlink() or not file.is_file():
            continue
        try:
            if erase_position(file):
                continue
            file.unlink()
            message = (
                "this picture is not published, since it may say where it was taken and that "
                "cannot be erased; save it as JPEG or PNG"
            )
        except PermissionError:
            message = _locked(file, "may say where it was taken")
        yield Problem(Location(sources.get(path, path)), message, "link")


def _locked(file: Path, danger: str) -> str:
    return (
        f"its copy {file} {danger}, and cannot be changed or deleted; "
        "close any program that has it open, and build again before you publish"
    )


def _delete_sources(app: Sphinx) -> Iterator[Problem]:
    """The copies that links or settings have made of a page that hides something."""
    domain, copies = domain_of(app.env), _copies(app)
    editions = (domain_of(builder.env) for builder in _builders(app))
    hiding = {
        file
        for each in editions
        for name, facts in each.facts.items()
        if facts.has_hidden
        for file in (each.tree.pages[name].location.file, each.tree.sources[name].file)
    }
    copies |= {
        file: file for file in hiding if domain.publisher and file in domain.publisher.folder
    }
    for path, source in sorted(copies.items()):
        if source in hiding:
            message = (
                "this file is not offered for download, since it has comments or hidden text; "
                "offer a copy without them"
            )
            try:
                (file := Path(app.outdir) / path).unlink(missing_ok=True)
            except PermissionError:
                message = _locked(file, "has comments or hidden text")
            yield Problem(Location(source), message, "link")


def _drop_from_inventory(app: Sphinx) -> None:
    """objects.inv lists every label with its heading, wherever it stands."""
    facts, file = domain_of(app.env).facts, Path(app.outdir) / "objects.inv"
    if not (any(each.hidden_anchors for each in facts.values()) and file.is_file()):
        return
    starts = tuple(
        f"{name} {domain.name}:{kind} ".encode()
        for domain in app.env.domains.sorted()
        for name, _, kind, docname, anchor, _ in domain.get_objects()
        if docname in facts and anchor in facts[docname].hidden_anchors
    )
    *header, packed = file.read_bytes().split(b"\n", 4)
    lines = zlib.decompress(packed).splitlines(keepends=True)
    kept = b"".join(line for line in lines if not line.startswith(starts))
    file.write_bytes(b"\n".join([*header, zlib.compress(kept, 9)]))
