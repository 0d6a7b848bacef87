"""Writing the search index of one language."""

from sphinx.util.display import progress_message

from scholarfolio.content.reading.profiles import NO_SEARCH_KEYS
from scholarfolio.ext.build.write.automatic import automatic_directory
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.state import Edition
from scholarfolio.outputs.search.index import search_files
from scholarfolio.outputs.search.records import other_records, paper_records


def write_search(edition: Edition) -> None:
    site, catalog, folder = edition.site, edition.site.catalog, edition.shared.folder
    hidden = {name for name, meta in edition.env.metadata.items() if NO_SEARCH_KEYS & {*meta}}
    with progress_message("indexing for search"):
        parts = [
            list(paper_records(catalog, site.urls, site.labels, site.style, hidden)),
            list(other_records(catalog, site.urls, site.labels, hidden, automatic_directory(site))),
        ]
        stemmer = sphinx_names.stemmer_script(site.labels.language)
        files = search_files(parts, stemmer, edition.shared.cache)
    files = {edition.languages.folder() + path: data for path, data in files.items()}
    folder.claim(files)
    for path, data in files.items():
        folder.write(path, data)
