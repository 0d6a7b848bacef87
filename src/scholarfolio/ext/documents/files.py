"""The files of a site's documents: CVs, resume.json, and each page's downloads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sphinx.builders import Builder
from sphinx.util.display import status_iterator

from scholarfolio.content.downloads import Download
from scholarfolio.documents.formats import write_document
from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.job import Job
from scholarfolio.documents.resume import resume
from scholarfolio.ext.documents.gatherer import Overrides
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.languages.files import authors_file
from scholarfolio.ext.report import report
from scholarfolio.ext.site import Site
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.pictures import PHOTO


def write_documents(builder: Builder, folder: OutputFolder) -> Site:
    """Returns the site with the documents that it now has."""
    site = domain_of(builder.env).site
    placed = site.urls.placed
    paths = [each.path(form) for each in site.downloads.values() for form in each.forms]
    if domain_of(builder.env).only is not None:  # the preview's quick pass keeps the last build's
        paths += (person.path("cv.pdf") for person in site.catalog.researchers if person.cv)
        return replace(
            site, documents=frozenset(p for p in paths if (folder.root / placed(p)).is_file())
        )
    maker, lacking = DocumentMaker(builder), {}
    for person in filter(lambda person: person.cv, site.catalog.researchers):
        photo = site.pictures.get((person.photo, PHOTO))
        text = resume(person, site.urls, site.labels, photo.path if photo else "")
        folder.write(placed(person.path("resume.json")), text)
        paths += [path] if _copy_own(maker, path := person.path("cv.pdf"), folder) else []
    for download, result in maker.pdfs(_write_all_but_pdfs(maker, folder)):
        if result.pdf:
            folder.write(placed(download.path("pdf")), result.pdf)
            maker.check_length(download.page, result)
            if download.cv_of:
                maker.check_length(site.catalog.pages[download.cv_of.path("index")], result)
        elif result.missing:
            name = download.cv_of.name if download.cv_of else download.path("pdf")
            lacking[name] = result.missing
    if lacking:  # a note, since a sound site must pass -W and check on any machine
        maker.problems.append(Problem(Location(""), fonts.notice(lacking), "note"))
    report(maker.problems)
    return replace(site, documents=frozenset(path for path in paths if placed(path) in folder))


def _write_all_but_pdfs(
    maker: DocumentMaker, folder: OutputFolder
) -> Iterator[tuple[Download, Job]]:
    """Yields the job for each PDF."""
    site, verbosity = maker.site, maker.builder.config.verbosity
    names = status_iterator(
        site.downloads, "writing documents... ", "darkgreen", len(site.downloads), verbosity
    )
    for download in map(site.downloads.__getitem__, names if site.downloads else ()):
        forms = [f for f in download.forms if not _copy_own(maker, download.path(f), folder)]
        if "embed" in forms and download.page:
            folder.claim([site.urls.placed(download.path("embed"))])  # it is written with the page
        elif "embed" in forms and download.cv_of:
            message = "a CV can be embedded only as a page; add cv.md beside this file"
            maker.problems.append(Problem(download.cv_of.location, message, "note"))
        if {"pdf", "docx"}.isdisjoint(forms):
            continue
        person = download.cv_of or site.catalog.owner_of(download.docname)
        document, _ = maker.gather(None if download.cv_of else download.page, person, Overrides())
        if "docx" in forms:
            data = maker.domain.cache.fetch(
                partial(write_document, document, ".docx"), "docx", repr(document)
            )
            folder.write(site.urls.placed(download.path("docx")), data)
        if "pdf" in forms:
            yield download, maker.job(document)


def _copy_own(maker: DocumentMaker, path: str, folder: OutputFolder) -> bool:
    """Publish the author's own file of this name, if there is one, in place of ours."""
    if source := authors_file(maker.root, path, maker.domain.languages):
        folder.copy(maker.root / source, maker.site.urls.placed(path))
    return bool(source)
