"""Which files each language has its own of. All others are published once, at the root."""

from pathlib import Path
from posixpath import splitext

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.downloads import downloads
from scholarfolio.content.reading.site_files.files import is_publishable
from scholarfolio.i18n.languages import Languages, split_code
from scholarfolio.outputs.search.index import FOLDER
from scholarfolio.storage.names import file_on_disk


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
