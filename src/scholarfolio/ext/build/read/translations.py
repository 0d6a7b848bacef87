"""Reading a page from its translation, or in its own language if it has none."""

from collections.abc import Iterator

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.tree import Tree
from scholarfolio.ext.compat import editions
from scholarfolio.ext.core.state import Edition
from scholarfolio.i18n.languages import Languages, sphinx_language
from scholarfolio.model.problems import Location, Problem

_MOST_NAMED = 10


def name_translations(env: BuildEnvironment, tree: Tree) -> None:
    """Tell Sphinx that each translation is another file of its original's page."""
    for name, page in tree.pages.items():
        for file in page.files[1:]:
            editions.name_file(env, name, file, is_source=file == tree.sources[name].file)


def keep_page_language(edition: Edition, doctree: nodes.document) -> None:
    """Give an untranslated page the quotation marks of its own language."""
    if edition.original and (page := edition.tree.pages.get(edition.env.docname)):
        doctree.settings.language_code = sphinx_language(page.language)


def inherit_metadata(edition: Edition, env: BuildEnvironment) -> None:
    """Give a translation the original's keys for Sphinx and extensions, such as ``nosearch``."""
    if original := edition.original:
        editions.set_myst_options(env, None)
        own = env.metadata[env.docname]
        for key, value in original.env.metadata.get(env.docname, {}).items():
            if not key.startswith("myst"):
                own.setdefault(key, value)


def untranslated_pages(tree: Tree, languages: Languages) -> Iterator[Problem]:
    for code in languages.later:
        files = sorted(p.files[0] for p in tree.pages.values() if code not in p.languages)
        if files:
            rest = f" and {len(files) - _MOST_NAMED} more" if len(files) > _MOST_NAMED else ""
            message = (
                f'not translated into "{code}", and so shown in "{languages.first}": '
                f"{', '.join(files[:_MOST_NAMED])}{rest}"
            )
            yield Problem(Location(""), message, "note")
