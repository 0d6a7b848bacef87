"""Recording, from a page's finished doctree, the facts that the Catalog is made of."""

from collections.abc import Iterable, Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.addresses import links_in
from scholarfolio.ext.build.lookups import lookups_of
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import (
    CardNode,
    EntryNode,
    ListNode,
    ancestors,
    blocks_in,
    is_invisible,
    linked_page,
    locate,
    ref_of,
)
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.directives import DIRECTIVES
from scholarfolio.ext.features.empty_sections import list_sections, whole_page
from scholarfolio.ext.features.entries.directive import complete_entry
from scholarfolio.ext.features.frame.fonts import formula_characters, text_characters
from scholarfolio.ext.features.landing.pieces import only_links
from scholarfolio.ext.features.papers.paper_card import summary_of
from scholarfolio.ext.files.links import NamedFiles, find_html_files, find_linked_files
from scholarfolio.ext.markdown.fences import unclosed_fences
from scholarfolio.ext.markdown.github import undrawn_diagrams
from scholarfolio.model.facts import Facts, LinkedFile
from scholarfolio.model.links import Phrase
from scholarfolio.model.page import ERROR_PAGE, Page
from scholarfolio.model.problems import Problem

_OURS = (EntryNode, CardNode, ListNode)


def record_facts(edition: Edition, env: BuildEnvironment, doctree: nodes.document) -> None:
    # Navigation comes from the tree, so no page needs a toctree to hold it.
    env.metadata[env.docname].setdefault("orphan", "")
    elements = list(doctree.findall(nodes.Element))
    ours = [node for node in elements if isinstance(node, _OURS)]
    problems = [problem for node in elements for problem in node.attributes.pop("problems", ())]
    typed = [(node, complete_entry(node, doctree)) for node in ours if isinstance(node, EntryNode)]
    # No list, CV or feed takes anything from the error page.
    stays_here = (lambda _: True) if env.docname == ERROR_PAGE else is_invisible
    entries = [entry for node, entry in typed if not stays_here(node)]
    cards = [(node, summary_of(node, doctree)) for node in ours if isinstance(node, CardNode)]
    named = NamedFiles(edition)
    find_html_files(named, doctree)
    find_linked_files(named, doctree)
    problems += named.problems
    problems += [*undrawn_diagrams(env, doctree), *_bad_nesting(ours), *_bad_fences(env, doctree)]
    problems += _extra_heroes(env, edition.current_page, doctree)
    said = {(problem.location, problem.message) for problem in problems}  # a block reports itself
    unclosed = unclosed_fences(edition.current_source, env.config, DIRECTIVES)
    problems += [each for each in unclosed if (each.location, each.message) not in said]
    for band in blocks_in(doctree, "band"):
        if isinstance(section := band[0], nodes.section):
            myst_names.allow_anchor(env, section["ids"][0], band.line or 0, section[0].astext())
    for entry in entries:
        words = "".join(part for part in entry.title if isinstance(part, str))
        myst_names.allow_anchor(env, entry.anchor, entry.location.line, words)
    images = list(doctree.findall(nodes.image))
    title = next(iter(doctree.findall(nodes.section)))[0]
    edition.domain.facts[env.docname] = Facts(
        title=phrase([title]),
        text=phrase(doctree.children, skip=title),
        lead=_block_lead(blocks_in(doctree, "hero"))
        or _lead(title.parent, in_sections=edition.current_page.is_project_or_post)
        or _block_lead(band[0] for band in blocks_in(doctree, "band")),
        images=tuple(image["uri"] for image in images if not is_invisible(image)),
        entries=tuple(entries),
        invisible_entries=tuple(entry for node, entry in typed if stays_here(node)),
        summaries=tuple(summary for node, summary in cards if not stays_here(node)),
        queries=tuple(node["query"] for node in ours if isinstance(node, ListNode)),
        list_sections=tuple(section for _, section in list_sections(doctree, env.docname)),
        only_lists=whole_page(doctree, env.docname),
        linked_pages=tuple(_linked_pages(doctree, env.docname)),
        linked_labels=tuple(filter(None, map(_linked_label, elements))),
        addresses=tuple(address for node in elements for address in _addresses(node)),
        mentions=tuple(ref for node in elements if (ref := ref_of(node))),
        looks_up=lookups_of(elements, names_files=bool(named.files or named.missing)),
        files=tuple(named.files),
        pictures=tuple(LinkedFile(i["uri"], locate(env, i.source, i.line)) for i in images),
        missing=tuple(named.missing),
        problems=tuple(problems),
        characters=text_characters(doctree, (entry for _, entry in typed)),
        formula_characters=formula_characters(doctree, elements),
    )


def _lead(section: nodes.Element, *, in_sections: bool) -> Phrase:
    """Find a section's first paragraph that has words, and not just a picture."""
    for node in section.children:
        if isinstance(node, nodes.paragraph) and (words := phrase([node])):
            return words
        if (
            in_sections
            and isinstance(node, nodes.section)
            and (words := _lead(node, in_sections=True))
        ):
            return words
    return ()


def _block_lead(blocks: Iterable[nodes.Node]) -> Phrase:
    """Find the first paragraph of these landing blocks that has words and is no row of buttons."""
    paragraphs = (p for block in blocks for p in block.children if isinstance(p, nodes.paragraph))
    return next(filter(None, (phrase([p]) for p in paragraphs if not only_links(p))), ())


def _linked_pages(doctree: nodes.document, docname: str) -> Iterator[str]:
    links = doctree.findall(addnodes.pending_xref)
    yield from filter(None, (linked_page(link, docname) for link in links))
    for toctree in doctree.findall(addnodes.toctree):
        yield from toctree["includefiles"]


def _linked_label(node: nodes.Element) -> str:
    is_by_name = isinstance(node, addnodes.pending_xref) and node.get("refdomain") != "doc"
    may_be_label = is_by_name and node["reftype"] in ("myst", "ref", "numref", "any")
    return str(node["reftarget"]).removeprefix("#").lower() if may_be_label else ""


def _addresses(node: nodes.Element) -> list[str]:
    if isinstance(node, nodes.raw):
        return links_in(node.astext())
    return [node["refuri"]] if node.get("refuri") else []


def _bad_nesting(ours: Iterable[nodes.Element]) -> Iterator[Problem]:
    for node in ours:
        depth = sum(isinstance(each, EntryNode | CardNode) for each in ancestors(node))
        if isinstance(node, EntryNode) and depth > 1:
            message = "entries nest only one level; close the entry above, or move this one out"
            yield Problem(node["entry"].location, message, "page")
        if isinstance(node, ListNode) and depth and node["query"].name == "entries":
            message = "{entries} cannot stand inside an entry or a card; move it out"
            yield Problem(node["query"].location, message, "page")
            node.parent.remove(node)  # it could list the very entry that holds it


def _extra_heroes(env: BuildEnvironment, page: Page, doctree: nodes.document) -> Iterator[Problem]:
    heroes, message = blocks_in(doctree, "hero"), "a page has only one {hero}"
    if page.kind == "paper":
        message = "a paper's page opens with its title and authors, and has no {hero}"
    else:
        heroes = heroes[1:]
    message += "; make this one a {band}"
    for hero in heroes:
        yield Problem(locate(env, hero.source, hero.line), message, "page")


def _bad_fences(env: BuildEnvironment, doctree: nodes.document) -> Iterator[Problem]:
    """Report ":::talk Title" and ":::{talk}Title", which MyST shows as boxes with no title."""
    for node in doctree.findall(nodes.container):
        word = node["classes"][-1] if myst_names.is_plain_box(node) and node["classes"] else ""
        name = word.lstrip("{").partition("}")[0]
        if name in DIRECTIVES.keys() - {"paper"} or word.startswith("{"):
            message = f'this is not read as a directive; write ":::{{{name}}}", then a space'
            yield Problem(locate(env, node.source, node.line), message, "page")
