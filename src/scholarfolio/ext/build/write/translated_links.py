"""Links that were typed with one language's pages in mind, and are followed in another's."""

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import split_address
from scholarfolio.ext.compat import editions, myst_names
from scholarfolio.ext.core.domain import domain_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.i18n.languages import split_code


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
    named = [name for name, each in editions.headings(first, docname).items() if each[1] == words]
    match = translated_anchor(edition, docname, named[0]) if len(named) == 1 else None
    return editions.headings(edition.env, docname).get(match or "", ("", ""))


def translated_anchor(edition: Edition, docname: str, anchor: str) -> str | None:
    """Find the translation's anchor for a heading of the original, or None for the page's top."""
    env, first = edition.env, edition.original and edition.original.env
    if not first or docname not in first.all_docs:
        return anchor
    ours, theirs = (list(editions.headings(each, docname)) for each in (env, first))
    original = myst_names.heading_anchor(first, docname, anchor)
    if anchor not in ours and original in theirs:
        entries = domain_of(first).facts[docname].entries, domain_of(env).facts[docname].entries
        theirs, ours = (
            [each for each in anchors if each not in {entry.anchor for entry in its}]
            for anchors, its in zip((theirs, ours), entries, strict=True)
        )
        is_alike = len(ours) == len(theirs) and original in theirs
        return ours[theirs.index(original)] if is_alike else None
    labels = [each.domains.standard_domain.anonlabels for each in (env, first)]
    return None if anchor.lower() in labels[1].keys() - labels[0].keys() else anchor
