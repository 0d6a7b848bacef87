"""{cite}, {footcite} and {bibliography} in the site's citation style.

sphinxcontrib-bibtex reads the roles, and chooses what each list holds. If a site asks for one of
pybtex's styles, or cites an unknown key, it also writes the citation.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.errors import NoUri
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode
from sphinxcontrib.bibtex.citation_target import parse_citation_targets
from sphinxcontrib.bibtex.nodes import bibliography as BibliographyNode
from sphinxcontrib.bibtex.roles import CiteRole

from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.compat.bibtex import Bibliography
from scholarfolio.ext.core.canvas import from_spans
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.nodes import add_problem, locate
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem
from scholarfolio.model.text import Text
from scholarfolio.references.citing import Lettering, by_author, citation_text
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import Cite, Manner, Style, citation, linked_citation


class FootnoteReference(nodes.inline):
    """The reference in a ``{footcite}``'s note, which is styled as the page is written."""


class Work(NamedTuple):
    """A work that can be cited."""

    cite: Cite
    style: Style
    docname: str  #: the page that lists it, its own page, or ""
    anchor: str = ""


class CitedWorks:
    """The works that one page or document can cite."""

    def __init__(
        self,
        edition: Edition,
        docname: str,
        style_named: Callable[[str], Style],
        lettering: Lettering,
        document: str | None = None,
    ) -> None:
        """For a PDF or the like, ``document`` names the page that it is made of."""
        self._lettering, self._document = lettering, document
        self._edition, self._docname, self._style_named = edition, docname, style_named
        self._is_left_to_us = bibtex.uses_our_citations(edition.app.config)
        self._lists: dict[tuple[str, str], dict[str, Work]] = {}

    @cached_property
    def _bibliographies(self) -> list[Bibliography]:
        """The site's bibliographies, this page's own first."""
        found = bibtex.bibliographies(self._edition.env)
        return sorted(found, key=lambda each: each.docname != self._docname)

    def _on_page(self, docname: str) -> list[Bibliography]:
        return [each for each in self._bibliographies if each.docname == docname]

    def bibliography(self, node: nodes.Element) -> Bibliography:
        place = node["docname"], node["ids"][0]
        return next(each for each in self._bibliographies if each[:2] == place)

    def is_ours(self, bibliography: Bibliography) -> bool:
        return bibliography.style is not None and self._is_left_to_us

    def works_in(self, bibliography: Bibliography) -> dict[str, Work]:
        """Return a list's works in its style's order. Numbers run on through a page's lists."""
        if bibliography[:2] not in self._lists:
            self._arrange(self._on_page(bibliography.docname))
        return self._lists[bibliography[:2]]

    def _arrange(self, bibliographies: Iterable[Bibliography]) -> None:
        counts = Counter[str]()
        for each in bibliographies:
            style, options = self._style_named(each.style or ""), each.options
            works = list(each.works.items())
            if style.manner.lists_by_author:
                works.sort(key=lambda work: by_author(work[1][0]))
            if options.list_ == "enumerated" and options.start > 0:
                counts[options.labelprefix] = options.start - 1
            is_here = each.docname in (self._docname, self._document)
            lettering = self._lettering if is_here else self._edition.site.lettering(each.docname)
            made = self._lists[each[:2]] = {}
            for key, (paper, anchor) in works:
                counts[options.labelprefix] += 1
                number = f"{options.labelprefix}{counts[options.labelprefix]}"
                cite = lettering.cite(paper, style.manner)._replace(number=number)
                made[key] = Work(cite, style, each.docname, anchor)

    def reference(self, paper: Paper, style: Style | None = None) -> Text:
        return linked_citation(style or self._style_named(""), paper, self._edition.site.labels)

    def citation(self, node: pending_xref) -> nodes.Element | None:
        """Write a citation, or return None if that is left to sphinxcontrib-bibtex."""
        if node["refdomain"] != "cite" or not self._is_left_to_us:
            return None
        site, cites, works = self._edition.site, [], {}
        for key, before, after in dict.fromkeys(parse_citation_targets(node["reftarget"])):
            if not (work := self._work(key)):
                return None
            if not work.docname and self._document is None:
                message = f'"{key}" is cited, but in no list of references; add a {{bibliography}}'
                where = locate(self._edition.env, *get_source_line(node))
                report([Problem(where, message, "page")])
            works[work.cite.paper.key] = work
            cites.append(work.cite._replace(before=before, after=after))
        style, *others = dict.fromkeys(work.style for work in works.values())
        style = site.style if others else style
        text = citation_text(node["reftype"], cites, style, site.labels)
        made = nodes.inline("", "", *from_spans(text.spans), classes=["bibtex-citation"])
        for link in list(made.findall(nodes.reference)):
            link.replace_self(self._link(works[link["refuri"]], link))
        return made

    def _work(self, key: str) -> Work | None:
        """Find the work that a key cites: in this page's lists, another's, or on its own page."""
        site, here = self._edition.site, self._docname if self._document is None else self._document
        found = next((each for each in self._bibliographies if key in each.works), None)
        if found and not self.is_ours(found):
            return None
        listed = self.works_in(found)[key] if found else None
        if listed and listed.docname == here:
            return listed
        if not (paper := site.catalog.paper(listed.cite.paper.key if listed else key)):
            return None
        # Another page's numbers and letters would mean other papers in this page's lists.
        has_lists = self._lettering.has_lists or self._on_page(here)
        if listed and self._document is None and not has_lists:
            work = listed
        else:
            style = listed.style if listed else self._style_named("")
            style = site.style if style.manner.is_numeric else style
            place = (listed.docname, listed.anchor) if listed else ("", "")
            work = Work(self._lettering.cite(paper, style.manner), style, *place)
        if site.catalog.is_publication(paper) and not work.style.manner.is_numeric:
            return work._replace(docname=paper_page(paper), anchor="")
        return work

    def _link(self, work: Work, words: nodes.Element) -> nodes.Element:
        app, site = self._edition.app, self._edition.site
        content = nodes.inline("", "", *words.children)
        if not (work.anchor or (work.docname and site.is_website)):  # A paper's page is the web's.
            return content
        tip = citation(site.style, work.cite.paper).plain if app.config.bibtex_tooltips else None
        try:
            return make_refnode(app.builder, self._docname, work.docname, work.anchor, content, tip)
        except NoUri:
            return content


def read_citation(
    own: Callable[..., Any], role: CiteRole, document: nodes.document, *others: Any, **named: Any
) -> Any:
    """Have sphinxcontrib-bibtex read a citation under its papers' present keys."""
    try:
        targets = list(parse_citation_targets(role.target))
    except ValueError:  # on which it would stop
        message = f'cannot read the citation "{role.target}"; separate its keys with commas alone'
        add_problem(document, Problem(locate(role.env, *role.get_source_info()), message, "page"))
        return [nodes.Text(role.target)], []
    cites, typed = [], []
    edition_of(role.env).reading.cited_keys.update(target.key for target in targets)
    for key, *notes in targets:
        paper = bibtex.paper_with_key(role.env, key)
        before, after = map(plain_text, notes)
        cites += [Cite(paper, before=before, after=after)] if paper else []
        typed.append(_braced(before) + (paper.key if paper else key) + _braced(after))
    role.target = ",".join(typed)
    (node,), messages = own(role, document, *others, **named)
    node["reftarget"] = role.target
    if cites:  # for titles, summaries and search
        labels = edition_of(role.env).labels
        style = HouseStyle(labels, Manner("(", ")"))
        node["words"] = citation_text(node["reftype"], cites, style, labels).plain
    return [node], messages


def _braced(note: str) -> str:
    return "{" + note.replace("{", "(").replace("}", ")") + "}" if note else ""


def mark_footnotes(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Mark the reference in each of the page's ``{footcite}`` notes."""
    for note, paper in bibtex.cited_footnotes(env, doctree):
        if env.config.bibtex_default_style == bibtex.STYLE:
            paragraph = next(note.findall(nodes.paragraph))
            paragraph[:] = [FootnoteReference("", "", *paragraph.children, paper=paper.key)]


class StyleCitations(SphinxPostTransform):
    default_priority = 4  # after our placeholders are filled, and before sphinxcontrib-bibtex (5)

    def run(self, **kwargs: Any) -> None:
        edition = edition_of(self.env)
        kinds = BibliographyNode | FootnoteReference
        found = [
            n
            for n in self.document.findall(nodes.Element)
            if isinstance(n, kinds) or n.get("refdomain") == "cite"
        ]
        if not found:
            return
        works = CitedWorks(
            edition,
            self.env.docname,
            edition.site.style_named,
            edition.site.lettering(self.env.docname),
        )
        for node in found:
            if isinstance(node, FootnoteReference):
                paper = edition.site.catalog.papers_by_key[node["paper"]]
                node.parent.replace(node, from_spans(works.reference(paper).spans))
            elif isinstance(node, pending_xref):
                if (made := works.citation(node)) is not None:
                    node.replace_self(made)
            elif works.is_ours(bibliography := works.bibliography(node)):
                node.replace_self(_draw(bibliography, works))


def _draw(bibliography: Bibliography, cited: CitedWorks) -> nodes.Element:
    works, options = list(cited.works_in(bibliography).values()), bibliography.options
    if not works:
        return nodes.target()
    works[0].style.prepare(work.cite.paper for work in works)
    whole: nodes.Element = nodes.container()
    if options.list_ == "enumerated":
        first = works[0].cite.number.removeprefix(options.labelprefix)
        whole = nodes.enumerated_list(enumtype=options.enumtype, start=int(first))
    elif options.list_ == "bullet":
        whole = nodes.bullet_list()
    for work in works:
        words = from_spans(cited.reference(work.cite.paper, work.style).spans)
        line, place = nodes.paragraph("", "", *words), {"ids": [work.anchor]}
        if options.list_ != "citation":
            whole += nodes.list_item("", line, **place)
        elif work.style.numbered:
            label = nodes.label("", work.cite.number)
            whole += nodes.citation("", label, line, docname=work.docname, **place)
        else:
            whole += nodes.container("", line, classes=["sf-cited-work"], **place)
    return whole
