"""Linking what was read into a Catalog, and finding the problems that only the whole shows."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from posixpath import dirname

from scholarfolio.bibliography.library import Library
from scholarfolio.content.authorship.hints import authorship_hints
from scholarfolio.content.authorship.matching import Matches, match_papers
from scholarfolio.content.catalog import Catalog, fold
from scholarfolio.content.citations import with_citations
from scholarfolio.content.lists.marks import MENTEES
from scholarfolio.content.reading.site_files.files import Unusable, find_image, resolve_link
from scholarfolio.content.reading.tree import Tree
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Facts
from scholarfolio.model.links import Link, is_allowed_url
from scholarfolio.model.page import Page
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.problems import Problem, did_you_mean
from scholarfolio.model.query import Query
from scholarfolio.model.refs import Ref
from scholarfolio.model.slugs import tag_slug
from scholarfolio.storage.cache import Cache

#: Where al-folio keeps the files that a .bib names.
_FILE_FOLDERS = ("", "assets/pdf", "assets/html")
_PREVIEW_FOLDERS = ("", "assets/img/publication_preview")


def link_site(
    tree: Tree,
    facts: Mapping[str, Facts],
    printed_facts: Mapping[str, Facts],
    library: Library,
    publication_files: Collection[str],
    today: datetime.date,
    cache: Cache,
) -> tuple[Catalog, list[Problem]]:
    files = _Files(tree.root)
    own = set(publication_files)
    everything = [files.of_paper(paper) for paper in library.papers]
    papers = [paper for paper in everything if not own.isdisjoint(paper.files)]
    papers, citation_problems = with_citations(papers, tree.root)
    newest_first = tuple(sorted(papers, key=lambda paper: paper.recency, reverse=True))
    people = list(tree.people.values())

    def authorship() -> tuple[Matches, list[Problem]]:
        matches = match_papers(papers, people)
        return matches, list(authorship_hints(newest_first, people, matches))

    matches, hints = cache.remember(authorship, library.stamp, repr(people), *sorted(own))
    catalog = Catalog(
        today=today,
        people=tree.people,
        pages=tree.pages,
        facts=files.of_pages(tree, facts),
        printed_facts=files.of_pages(tree, printed_facts),
        papers=newest_first,
        cited=tuple(paper for paper in everything if own.isdisjoint(paper.files)),
        matches=matches,
    )
    return catalog, [
        *files.problems,
        *citation_problems,
        *catalog.matches.problems,
        *hints,
        *_problems_of_pages(catalog),
    ]


def unusable_files(root: Path, papers: Iterable[Paper]) -> list[Problem]:
    """Report each file or link that these papers name and that cannot be published."""
    files = _Files(root)
    for paper in papers:
        files.of_paper(paper)
    return files.problems


def link_translation(
    tree: Tree, facts: Mapping[str, Facts], printed_facts: Mapping[str, Facts], first: Catalog
) -> tuple[Catalog, list[Problem]]:
    """Link the site in a later language, which takes its papers and their people from the first."""
    files = _Files(tree.root)
    catalog = replace(
        first,
        people=tree.people,
        pages=tree.pages,
        facts=files.of_pages(tree, facts),
        printed_facts=files.of_pages(tree, printed_facts),
    )
    return catalog, [*files.problems, *_problems_of_pages(catalog)]


def _problems_of_pages(catalog: Catalog) -> Iterator[Problem]:
    for each in (catalog, catalog.for_print) if catalog.printed_facts else (catalog,):
        yield from _unknown_names(each)
        yield from _entries_of_nobody(each)


def _entries_of_nobody(catalog: Catalog) -> Iterator[Problem]:
    for entry in catalog.entries:
        if catalog.people_of(entry) and not catalog.holders_of(entry):
            message = (
                f"this {{{entry.kind}}} is in nobody's CV, since its people are only linked; "
                "move it to a page in the mentor's folder"
            )
            yield Problem(entry.location, message, "note")


class _Files:
    """A finder of the files that papers and entries name. A missing file is left out."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.problems: list[Problem] = []
        self._reported: set[str] = set()

    def of_paper(self, paper: Paper) -> Paper:
        if not paper.preview and not any(link.is_file for link in paper.links):
            return paper
        beside = [dirname(file) for file in paper.files]
        links = []
        for link in paper.links:
            try:
                links.append(resolve_link(self.root, link, [*beside, *_FILE_FOLDERS]))
            except Unusable as cause:
                self._report_once(paper, link.kind, str(cause))
        preview = ""
        if is_allowed_url(paper.preview):  # a page loads nothing from another host
            links.append(Link("preview", paper.preview))
        elif paper.preview:
            try:
                folders = [*beside, *_PREVIEW_FOLDERS]
                preview = find_image(self.root, paper.preview, folders, or_video=True)
            except Unusable as cause:
                self._report_once(paper, "preview", str(cause))
        return replace(paper, links=tuple(links), preview=preview)

    def _report_once(self, paper: Paper, field: str, message: str) -> None:
        """Report an unusable file, only at the first of the papers that name it."""
        if message not in self._reported:
            self._reported.add(message)
            line = dict(paper.link_lines).get(field, paper.location.line)
            self.problems.append(Problem(replace(paper.location, line=line), message, "link"))

    def of_pages(self, tree: Tree, facts: Mapping[str, Facts]) -> dict[str, Facts]:
        return {
            name: replace(
                facts[name],
                entries=tuple(map(self.of_entry, facts[name].entries)),
                invisible_entries=tuple(map(self.of_entry, facts[name].invisible_entries)),
            )
            for name in tree.pages
            if name in facts
        }

    def of_entry(self, entry: Entry) -> Entry:
        links = []
        for link, where in entry.links:
            try:
                links.append((resolve_link(self.root, link, [dirname(entry.docname)]), where))
            except Unusable as cause:
                self.problems.append(Problem(where, str(cause), "link"))
        return replace(entry, links=tuple(links))


def _unknown_names(catalog: Catalog) -> Iterator[Problem]:
    for docname, page in catalog.pages.items():
        facts = catalog.facts[docname]
        refs = [*page.people, *page.papers, *facts.mentions, *(s.paper for s in facts.summaries)]
        for entry in facts.entries:
            refs += entry.people + entry.papers + entry.projects
        for query in facts.queries:
            refs += query.people + query.papers
            yield from _unknown_values(catalog, query)
        yield from (
            Problem(r.location, why, "id") for r in refs if (why := _unknown_message(catalog, r))
        )


def _unknown_message(catalog: Catalog, ref: Ref) -> str:
    """Return the message for a mention that names nothing in the site, or "" if it does."""
    name = ref.target
    if ref.kind == "person" and not catalog.person(ref):
        advice = did_you_mean(name, catalog.people, f"add people/{name}.md, or correct the id")
        return f'unknown person "{name}"; {advice}'
    if ref.kind == "paper" and not catalog.paper(name):
        advice = did_you_mean(name, catalog.papers_by_key, "add it to refs.bib, or correct the key")
        return f'unknown paper "{name}"; {advice}'
    if ref.kind == "project" and not catalog.project(ref):
        if rivals := catalog.projects_named(ref):
            choices = " or ".join(f'"{page.owner}/{page.name}"' for page in rivals)
            return f'several projects are called "{name}"; write {choices}'
        known = [
            f"{page.owner}/{page.name}" if "/" in name and page.owner else page.name
            for page in catalog.projects_and_posts
            if page.kind == "project"
        ]
        advice = did_you_mean(name, known, f"add projects/{name}.md, or correct the id")
        return f'unknown project "{name}"; {advice}'
    return ""


def _unknown_values(catalog: Catalog, query: Query) -> Iterator[Problem]:
    """Report unknown types, and unknown tags and groups if they look like a known one."""

    def check(what: str, typed: Iterable[str], known: set[str], advice: str) -> Iterator[Problem]:
        for value in typed:
            if fold(value) not in map(fold, known) and (
                fix := did_you_mean(value, known, advice, 0.8)
            ):
                yield Problem(query.location, f'unknown {what} "{value}"; {fix}', "id")

    if query.types and query.name == "publications":
        known = {*PAPER_TYPES, *(paper.category for paper in catalog.papers if paper.category)}
        yield from check("type", query.types, known, f"write one of {', '.join(sorted(known))}")
    if query.sort == "citations" and not any(paper.citations for paper in catalog.papers):
        message = 'there are no counts to sort by yet; run "scholarfolio sync --citations"'
        yield Problem(query.location, message, "note")
    if query.tags:
        items: Mapping[str, Sequence[Paper | Entry | Page]] = {
            "publications": catalog.papers,
            "entries": catalog.entries,
        }
        tagged = items.get(query.name, catalog.projects_and_posts)
        known = {tag for each in tagged for tag in each.tags}
        slugs = {*map(tag_slug, known)}
        yield from check("tag", (t for t in query.tags if tag_slug(t) not in slugs), known, "")
    if query.marks:
        groups = {MENTEES, "alumni", *(p.group for p in catalog.people.values() if p.group)}
        yield from check("group", query.marks, groups, f"write one of {', '.join(sorted(groups))}")
    if query.groups:
        groups = {"alumni", *(person.group for person in catalog.people.values())}
        yield from check("group", query.groups, groups, "")
