"""Reading a page from its translation, or in its own language if it has none."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform

from scholarfolio.ext.compat import editions
from scholarfolio.ext.domain import domain_of
from scholarfolio.i18n.languages import sphinx_language


def name_translations(env: BuildEnvironment) -> None:
    """A translation is no page of its own: it is another file of its original's."""
    tree = domain_of(env).tree
    for name, page in tree.pages.items():
        for file in page.files[1:]:
            editions.name_file(env, name, file, is_source=file == tree.sources[name].file)


def language_of_file(env: BuildEnvironment, file: str) -> str:
    return domain_of(env).languages.of_file(file) or str(env.config.language)


def line_of(env: BuildEnvironment, file: str, number: int) -> str:
    """A line of the page that is being read, or of its original. Of any other file, ""."""
    sources = (domain_of(e).tree.sources[env.docname] for e in (env, domain_of(env).first) if e)
    return next((source.line(number) for source in sources if source.file == file), "")


class InItsOwnLanguage(SphinxTransform):
    """So that a page with no translation keeps its own language's quotation marks."""

    default_priority = 700

    def apply(self, **kwargs: Any) -> None:
        domain = domain_of(self.env)
        if domain.first and (page := domain.tree.pages.get(self.env.docname)):
            self.document.settings.language_code = sphinx_language(page.language)


def inherit_metadata(app: Sphinx, doctree: nodes.document) -> None:
    """The keys that Sphinx and other extensions read, such as ``nosearch``."""
    if first := domain_of(app.env).first:
        editions.set_myst_options(app.env, None)
        own = app.env.metadata[app.env.docname]
        for key, value in first.metadata.get(app.env.docname, {}).items():
            if not key.startswith("myst"):
                own.setdefault(key, value)
