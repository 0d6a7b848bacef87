"""What a translated page takes from its original: its name, its metadata, and where links lead."""

from collections.abc import Iterator

from docutils import nodes
from docutils.utils import normalize_language_tag
from docutils.utils.smartquotes import smartchars
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import split_address
from scholarfolio.content.reading.tree import Tree
from scholarfolio.ext.compat import editions, myst_names
from scholarfolio.ext.core.state import Edition
from scholarfolio.i18n.labels import Labels, load_labels
from scholarfolio.i18n.languages import Languages, sphinx_language, split_code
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
        doctree.settings.language_code = code = sphinx_language(page.language)
        if smartchars.quotes.keys().isdisjoint(normalize_language_tag(code)):
            doctree.settings.smart_quotes = False  # or docutils would warn that it knows none


def inherit_metadata(edition: Edition, env: BuildEnvironment) -> None:
    """Give a translation the original's keys for Sphinx and extensions, such as ``nosearch``."""
    if original := edition.original:
        editions.set_myst_options(env, None)
        own = env.metadata[env.docname]
        for key, value in original.env.metadata.get(env.docname, {}).items():
            if not key.startswith("myst"):
                own.setdefault(key, value)


def first_labels(edition: Edition) -> Labels | None:
    """Load the first language's labels for a translation, some of whose words stay in that one."""
    if not (first := edition.original):
        return None
    return load_labels(sphinx_language(first.languages.current), first.settings.labels)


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


def address_in_other_language(edition: Edition, link: nodes.Element) -> str:
    """Resolve a link to another language's file, or to a label that only the original has."""
    env, site, languages, original = edition.env, edition.site, edition.languages, edition.original
    if not (languages.later and site.is_website):
        return ""
    urls, target = site.urls.on(env.docname), str(link["reftarget"])
    name, ending = split_address(myst_names.typed_address(link))
    code = languages.listed(split_code(name)[1])
    if code in languages.later and code != languages.current and target in site.catalog.pages:
        return urls.page_in(code, target) + ending
    if original and link["reftype"] in ("myst", "ref", "any") and link["refdomain"] != "doc":
        ours, theirs = (each.domains.standard_domain.anonlabels for each in (env, original.env))
        if (label := target.lower()) in theirs and label not in ours:
            page = site.catalog.pages.get(theirs[label][0])
            if not page:
                return ""
            anchor, words = _labelled_heading(edition, original.env, label)
            if not link.get("refexplicit"):
                link[:] = [nodes.Text(words or site.catalog.title(page))]
            return f"{urls.to(page)}#{anchor}" if anchor else urls.to(page)
    return ""


def _labelled_heading(edition: Edition, first: BuildEnvironment, label: str) -> tuple[str, str]:
    """Return the id and words of the heading that translates a labelled heading, if known."""
    docname, _, words = first.domains.standard_domain.labels.get(label, ("", "", ""))
    theirs = editions.headings(first, docname)
    named = [name for name, each in theirs.items() if each[1] == words]
    match = (
        translated_anchor(edition, docname, named[0])
        if len({theirs[n][0] for n in named}) == 1
        else None
    )
    return editions.headings(edition.env, docname).get(match or "", ("", ""))


def translated_anchor(edition: Edition, docname: str, anchor: str) -> str | None:
    """Find the translation's anchor for a heading of the original, or None for the page's top."""
    env, first = edition.env, edition.original and edition.original.env
    if not first or docname not in first.all_docs:
        return anchor
    ours, theirs = (editions.headings(each, docname) for each in (env, first))
    original = myst_names.heading_anchor(first, docname, anchor)
    if anchor in ours or original in ours:
        return anchor if anchor in ours else original
    if original in theirs:
        # Paired sections share an anchor. The others, such as bands, go by their order.
        shared = ours.keys() & theirs.keys()
        own, others = (
            [name for name in each if each[name][0] not in {each[n][0] for n in shared}]
            for each in (ours, theirs)
        )
        is_alike = len(own) == len(others) and original in others
        return own[others.index(original)] if is_alike else None
    labels = [each.domains.standard_domain.anonlabels for each in (env, first)]
    return None if anchor.lower() in labels[1].keys() - labels[0].keys() else anchor
