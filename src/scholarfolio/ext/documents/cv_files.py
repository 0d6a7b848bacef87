"""Each researcher's cv.pdf and resume.json."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging
from sphinx.util.display import status_iterator

from scholarfolio.content.reading.files import Unusable, find_file, is_publishable
from scholarfolio.documents.content import to_json
from scholarfolio.documents.cv import has_cv
from scholarfolio.documents.letterhead import profile
from scholarfolio.documents.links import Links
from scholarfolio.documents.papers import References
from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.job import Job
from scholarfolio.documents.pdf.queue import Press
from scholarfolio.documents.pdf.stage import OURS
from scholarfolio.documents.resume import resume
from scholarfolio.ext.documents.cv import Document
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.ext.write.head import accent_pair
from scholarfolio.model.links import Link
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Problem, one_line
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.pictures import PHOTO

logger = logging.getLogger("scholarfolio")


def write_cvs(builder: StandaloneHTMLBuilder, folder: OutputFolder) -> None:
    domain = domain_of(builder.env)
    people = [person for person in domain.site.catalog.researchers if person.cv]
    if domain.only is None:
        _Writer(builder, folder).write(people)
        return
    for person in people:
        if (folder.root / person.path("cv.pdf")).is_file():
            domain.site.cvs[person.id] = Link("cv", person.path("cv.pdf"))


class _Writer:
    def __init__(self, builder: StandaloneHTMLBuilder, folder: OutputFolder) -> None:
        self.builder, self.folder, self.root = builder, folder, Path(builder.srcdir)
        self.domain = domain_of(builder.env)
        self.site = self.domain.site
        self.links = Links(self.site.catalog, self.site.addresses)
        self.references = References(
            self.links, self.site.labels, self.domain.cache, self.domain.library_stamp
        )
        self.problems: list[Problem] = []

    def write(self, people: list[Person]) -> None:
        self.folder.claim(person.path("resume.json") for person in people)
        press = Press(self.root, self._template(), self.site.catalog.today, self.domain.cache)
        lacking: dict[str, tuple[str, ...]] = {}
        for person, result in press.run(self._jobs(people)):
            self.problems += result.problems
            if result.pdf:
                self.folder.write(self._publish(person), result.pdf)
            elif result.missing:
                lacking[person.name] = result.missing
        report(self.problems)
        if lacking:
            # Not a warning: the site is sound, and must pass -W and check on any machine.
            self.site.notes.append(one_line(fonts.notice(lacking)).removeprefix("note: "))
            logger.info("note: %s", self.site.notes[-1])

    def _template(self) -> str:
        """The site's own. If it cannot be found, ours serves."""
        if not (typed := self.site.settings.cv_template):
            return ""
        try:
            path = find_file(self.root, typed, [""])
            if posixpath.splitext(path)[1].lower() != ".typ":
                raise Unusable(f'"{typed}" is not a Typst file; name one that ends in .typ')
        except Unusable as cause:
            where = place_in_conf(Path(self.builder.confdir), "scholarfolio_cv_template")
            self.problems.append(Problem(where, str(cause), "cv"))
            return ""
        return path

    def _jobs(self, people: list[Person]) -> Iterator[tuple[Person, Job]]:
        site, verbosity = self.site, self.builder.config.verbosity
        by_id = {person.id: person for person in people}
        shown = status_iterator(by_id, "writing CVs... ", "darkgreen", len(by_id), verbosity)
        for person in map(by_id.__getitem__, shown if people else ()):
            photo = site.pictures.get((person.photo, PHOTO))
            text = resume(person, self.links, site.labels, photo.path if photo else "")
            self.folder.write(person.path("resume.json"), text)
            own = person.path("cv.pdf")
            if (self.root / own).is_file() and is_publishable(self.root, own):
                self.folder.copy(self.root / own, self._publish(person))
            elif has_cv(person, site.catalog):
                yield person, self._job(person)

    def _job(self, person: Person) -> Job:
        site = self.site
        document = Document(self.builder, person, self.links)
        data = profile(person, self.links, site.labels) | {
            "paper": "us-letter" if site.settings.cv_paper.lower() == "letter" else "a4",
            "accent": accent_pair(site.settings.accent)[0],
            "photo": None,
            "body": document.body(),
        }
        if site.settings.cv_template and (photo := site.pictures.get((person.photo, PHOTO))):
            path = f"{OURS}/{posixpath.basename(photo.path)}"
            data["photo"], document.files[path] = f"/{path}", photo.data
        self.problems += document.problems
        papers = self.references.as_json(document.numbers, person)
        text = f'{to_json(data).removesuffix("}")},"papers":{papers}}}'
        return Job(person.name, document.location, site.labels.language, text, document.files)

    def _publish(self, person: Person) -> str:
        self.site.cvs[person.id] = Link("cv", person.path("cv.pdf"))
        return person.path("cv.pdf")
