"""Linking what was read into a Catalog, and finding the problems that only the whole shows."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from posixpath import dirname

from scholarfolio.bibliography.citations_file import read_citations
from scholarfolio.bibliography.library import Library
from scholarfolio.content.author_marks import MENTEES
from scholarfolio.content.authorship import Matches, authorship_hints, match_papers
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.citations import attach, retractions
from scholarfolio.content.event_times import in_order_of_time, zone_problems
from scholarfolio.content.from_profiles import with_profiles
from scholarfolio.content.google_scholar import scholar_notes
from scholarfolio.content.list_totals import total_of
from scholarfolio.content.paper_stamp import PaperStamps
from scholarfolio.content.reading.site_files.files import Unusable, find_image, resolve_link
from scholarfolio.content.reading.tree import Tree, is_publication_file
from scholarfolio.model.entry import Entry, Image
from scholarfolio.model.facts import Facts, Query
from scholarfolio.model.links import Link, Ref, is_allowed_url
from scholarfolio.model.page import Page
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.problems import Problem, did_you_mean
from scholarfolio.model.slugs import fold, tag_slug
from scholarfolio.storage.cache import Cache

#: Where al-folio keeps the files that a .bib names.
_FILE_FOLDERS = ["", "assets/pdf", "assets/html"]
_PREVIEW_FOLDERS = ["", "assets/img/publication_preview"]


def link_papers(
    tree: Tree, library: Library, today: datetime.date, cache: Cache
) -> tuple[Catalog, list[Problem]]:
    """Start a catalog with the papers and whose they are, which all languages share."""
    own = {f for paper in library.papers for f in paper.files if is_publication_file(f)}
    everything, file_problems = with_files_found(tree.root, library.papers)
    papers = [paper for paper in everything if not own.isdisjoint(paper.files)]
    cited = tuple(paper for paper in everything if own.isdisjoint(paper.files))
    saved, citation_problems = read_citations(tree.root)
    papers = attach(papers, saved) if saved else papers
    newest_first = tuple(sorted(papers, key=lambda paper: paper.recency, reverse=True))
    people = list(tree.people.values())

    def authorship() -> tuple[Matches, list[Problem]]:
        matches = match_papers(papers, people)
        return matches, [*matches.problems, *authorship_hints(newest_first, people, matches)]

    matches, problems = cache.remember(authorship, library.stamp, repr(people), *sorted(own))
    catalog = Catalog(today, newest_first, cited, matches, stamps=PaperStamps(library))
    notes = (*retractions(papers), *scholar_notes(tree, papers))
    return catalog, [*file_problems, *citation_problems, *notes, *problems]


def link_pages(
    tree: Tree,
    facts: Mapping[str, Facts],
    printed_facts: Mapping[str, Facts],
    catalog: Catalog,
    zone: datetime.tzinfo | None,
) -> tuple[Catalog, list[Problem]]:
    """Give a catalog the people and pages of one language. A missing file's link is left out."""
    people = {id: person.as_of(catalog.today) for id, person in tree.people.items()}
    problems, known = [], replace(catalog, people=people)

    def completed(entry: Entry) -> Entry:
        links = []
        for link, where in entry.links:
            try:
                links.append((resolve_link(tree.root, link, [dirname(entry.docname)]), where))
            except Unusable as cause:
                problems.append(Problem(where, str(cause), "link"))
        image = None
        if entry.image:
            try:
                image = _with_image_found(tree.root, entry.image, entry.docname)
            except Unusable as cause:
                problems.append(Problem(entry.image.location, str(cause), "link"))
        problems.extend(zone_problems(entry, zone))
        entry = in_order_of_time(replace(entry, links=tuple(links), image=image), zone)
        return with_profiles(entry, known)

    web, printed = (
        {name: each[name].map_entries(completed) for name in tree.pages if name in each}
        for each in (facts, printed_facts)
    )
    linked = replace(known, pages=tree.pages, facts=web, printed_facts=printed)
    for each in (linked, linked.for_print) if printed else (linked,):
        problems += [*_unknown_names(each), *_entries_of_nobody(each), *_doubtful_totals(each)]
    return linked, problems


def _with_image_found(root: Path, image: Image, docname: str) -> Image:
    """Look for a picture beside the page, beside a file that it includes, and at the root."""
    folders = [dirname(docname), dirname(image.location.file), ""]
    return image._replace(path=find_image(root, image.path, folders))


def _entries_of_nobody(catalog: Catalog) -> Iterator[Problem]:
    for entry in catalog.entries:
        if catalog.people_of(entry) and not catalog.holders_of(entry):
            message = (
                f"this {{{entry.kind}}} is in nobody's CV, since its people are only linked; "
                "move it to a page in the mentor's folder"
            )
            yield Problem(entry.location, message, "note")


def _doubtful_totals(catalog: Catalog) -> set[Problem]:
    queries = (query for facts in catalog.facts.values() for query in facts.queries)
    return {each for query in queries if query.total for each in total_of(catalog, query).problems}


def with_files_found(root: Path, papers: Iterable[Paper]) -> tuple[list[Paper], list[Problem]]:
    """Find the files that papers name. One that cannot be used is left out, and reported once."""
    problems: dict[str, Problem] = {}

    @contextmanager
    def reporting(paper: Paper, field: str) -> Iterator[None]:
        try:
            yield
        except Unusable as cause:
            line = dict(paper.link_lines).get(field, paper.location.line)
            problem = Problem(replace(paper.location, line=line), str(cause), "link")
            problems.setdefault(problem.message, problem)

    def with_files(paper: Paper) -> Paper:
        if not paper.preview and not any(link.is_file for link in paper.links):
            return paper
        beside = [dirname(file) for file in paper.files]
        links, preview = [], ""
        for link in paper.links:
            with reporting(paper, link.kind):
                links.append(resolve_link(root, link, beside + _FILE_FOLDERS))
        if is_allowed_url(paper.preview):  # a page loads nothing from another host
            links.append(Link("preview", paper.preview))
        elif paper.preview:
            with reporting(paper, "preview"):
                preview = find_image(root, paper.preview, beside + _PREVIEW_FOLDERS, or_video=True)
        return replace(paper, links=tuple(links), preview=preview)

    return list(map(with_files, papers)), list(problems.values())


def _unknown_names(catalog: Catalog) -> Iterator[Problem]:
    for docname, page in catalog.pages.items():
        facts = catalog.facts[docname]
        refs = [*page.people, *page.papers, *facts.mentions, *facts.shown_papers]
        for entry in facts.entries:
            refs += entry.people + entry.papers + entry.projects
        for query in facts.queries:
            refs += query.people
            yield from _unknown_values(catalog, query)
        for ref in refs:
            if message := _unknown_message(catalog, ref):
                yield Problem(ref.location, message, "id")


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
            is_known = fold(value) in map(fold, known)
            if not is_known and (fix := did_you_mean(value, known, advice, 0.8)):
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
    if query.entry_types:
        known = {each for entry in catalog.entries for each in entry.types}
        slugs = {*map(tag_slug, known)}
        yield from check(
            "type", (t for t in query.entry_types if tag_slug(t) not in slugs), known, ""
        )
    if query.marks:
        groups = {MENTEES, "alumni", *(p.group for p in catalog.people.values() if p.group)}
        yield from check("group", query.marks, groups, f"write one of {', '.join(sorted(groups))}")
    if query.groups:
        groups = {"alumni", *(person.group for person in catalog.people.values())}
        yield from check("group", query.groups, groups, "")
