"""Finding a site's problems: those of a build, and those that its private facts add."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private, private_folders
from scholarfolio.ext.build.editions import translation
from scholarfolio.ext.build.patches import patched
from scholarfolio.ext.commands.runner import BuildResult, build_site, read_site, run_on_site
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.state import BuildRequest, Edition
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.gathering.gatherer import Overrides
from scholarfolio.storage.scratch import scratch_folder


def run_check(
    root: Path, after_build: Callable[[Edition], None] | None = None
) -> tuple[BuildResult, Catalog | None]:
    """Build the site as it is published, and then read it again with its private facts, if any.

    Return the build with the problems of both, and the catalog that has the private facts.
    ``after_build`` is given the public site while its built files exist.
    """

    def build(first: Edition) -> None:
        build_site(first, BuildRequest(is_trial=True))
        if after_build and hasattr(first, "site"):
            after_build(first)

    with scratch_folder() as scratch:
        public = run_on_site(root, scratch / "html", scratch / "doctrees", build)
        if not (public.catalog and private_folders(root)):
            return public, None
        folders = (scratch / "unwritten", scratch / "private")
        both = run_on_site(root, *folders, _read_in_every_language, private=True)
    notes = {*public.notes, *(note for note in both.notes if is_private(note.location.file))}
    problems = sorted({*public.problems, *both.problems})
    return replace(public, problems=problems, notes=(*sorted(notes),)), both.catalog


def _read_in_every_language(first: Edition) -> None:
    first.shared.request = BuildRequest(only=frozenset())
    with patched(first):
        _gather_private_pages(first)
    for code in first.languages.later:
        with translation(first, code) as edition, patched(edition):
            _gather_private_pages(edition)


def _gather_private_pages(edition: Edition) -> None:
    """Make a document of each private page, since some mistakes show only then."""
    catalog = read_site(edition).catalog
    with closing((maker := DocumentMaker(edition)).queue):
        for page in (each for each in catalog.pages.values() if is_private(each.docname)):
            maker.gather(page, catalog.owner_of(page.docname), Overrides())
    report(maker.problems)
