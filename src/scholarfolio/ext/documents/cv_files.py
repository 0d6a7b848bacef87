"""Each researcher's cv.pdf and resume.json."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sphinx.builders import Builder
from sphinx.util.display import status_iterator

from scholarfolio.content.reading.files import Unusable, find_file, is_publishable
from scholarfolio.documents.cv import has_cv
from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.job import Job
from scholarfolio.documents.pdf.queue import PdfQueue
from scholarfolio.documents.pdf.stage import OURS
from scholarfolio.documents.resume import resume
from scholarfolio.ext.documents.cv import CvGatherer
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.ext.site import Site
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.accent import accent_pair
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.pictures import PHOTO


def write_cvs(builder: Builder, folder: OutputFolder) -> Site:
    """Returns the site with the CVs that it now has."""
    domain, root = domain_of(builder.env), Path(builder.srcdir)
    site = domain.site
    people = {person.path("cv.pdf"): person for person in site.catalog.researchers if person.cv}
    if domain.only is not None:  # the preview's quick pass keeps the last build's
        return replace(site, documents=frozenset(p for p in people if (folder.root / p).is_file()))
    problems: list[Problem] = []

    def jobs() -> Iterator[tuple[str, Job]]:
        verbosity = builder.config.verbosity
        for path in status_iterator(people, "writing CVs... ", "darkgreen", len(people), verbosity):
            person = people[path]
            photo = site.pictures.get((person.photo, PHOTO))
            text = resume(person, site.urls, site.labels, photo.path if photo else "")
            folder.write(person.path("resume.json"), text)
            if (root / path).is_file() and is_publishable(root, path):
                folder.copy(root / path, path)
            elif has_cv(person, site.catalog):
                yield path, _job(builder, site, person, problems)

    lacking: dict[str, tuple[str, ...]] = {}
    queue = PdfQueue(root, _template(builder, site, problems), site.catalog.today, domain.cache)
    for path, result in queue.run(jobs() if people else ()):
        problems += result.problems
        if result.pdf:
            folder.write(path, result.pdf)
        elif result.missing:
            lacking[people[path].name] = result.missing
    if lacking:  # a note, since a sound site must pass -W and check on any machine
        problems.append(Problem(Location(""), fonts.notice(lacking), "note"))
    report(problems)
    return replace(site, documents=frozenset(path for path in people if path in folder))


def _template(builder: Builder, site: Site, problems: list[Problem]) -> str:
    """The site's own. If it cannot be found, ours serves."""
    if not (typed := site.settings.cv_template):
        return ""
    try:
        path = find_file(Path(builder.srcdir), typed, [""])
        if posixpath.splitext(path)[1].lower() != ".typ":
            raise Unusable(f'"{typed}" is not a Typst file; name one that ends in .typ')
    except Unusable as cause:
        where = place_in_conf(Path(builder.confdir), "scholarfolio_cv_template")
        problems.append(Problem(where, str(cause), "cv"))
        return ""
    return path


def _job(builder: Builder, site: Site, person: Person, problems: list[Problem]) -> Job:
    gatherer, settings, path = CvGatherer(builder, person), site.settings, None
    document = gatherer.document()
    problems += gatherer.problems
    if settings.cv_template and (photo := site.pictures.get((person.photo, PHOTO))):
        path = f"/{OURS}/{posixpath.basename(photo.path)}"
        document.files[path] = photo.data
    accent = accent_pair(settings.accent)[0]
    return Job.of(document, paper=settings.cv_paper, accent=accent, photo=path)
