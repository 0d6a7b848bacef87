"""The form for papers: ids, BibTeX or pasted references."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scholarfolio.bibedit.add import offer_papers
from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.shelf import OfferResult
from scholarfolio.bibliography.bibtex_out import OFFERED_FIELDS, format_entry
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.links import LINK_FIELDS, is_address
from scholarfolio.bibliography.identifiers import Identifier, find_doi
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.syntax.entries import RawEntry, split_entries
from scholarfolio.content.authorship import match_papers
from scholarfolio.content.reading.tree import read_people
from scholarfolio.forms.request import Change, Request, already_there
from scholarfolio.model.problems import quoted
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.exported_file import read_export, read_records
from scholarfolio.sources.lookup import Lookup, recognise
from scholarfolio.sources.typed_reference import ListContext, read_reference
from scholarfolio.sources.years import MODERN_YEAR

MAX_PAPERS = 50
_MAX_LINES = 4 * MAX_PAPERS  #: a paragraph of more lines is too many papers, however it is parted
#: What a form may say of a paper. Other fields name files, or decide how the site shows it.
_FIELDS = {*OFFERED_FIELDS, "author", "editor", "translator", "bookauthor", "abstract", "doi"}
_FIELDS |= {"arxiv", "url", "abbr", "award", "keyword", "issue_date", "earlyaccessdate"}
_MARKER = re.compile(r"(?m)^[ \t]*(?:[-*•]|\[?\d{1,2}[.)\]])[ \t]+")
_YEAR = re.compile(rf"\b{MODERN_YEAR}")

Wanted = Identifier | Draft


def add_papers(request: Request) -> Change:
    wanted = read_papers(request, "paper", request.answers.required("paper"))
    added = offer(request, "paper", wanted, change := Change())
    titles = [each.item.paper.title.plain for each in added]
    change.title = f"Add {len(titles)} papers" if len(titles) != 1 else f"Add a paper: {titles[0]}"
    return change


def read_papers(request: Request, field: str, text: str) -> list[Wanted]:
    """Read an answer's papers, and note a mistake for each part that is none."""
    mistakes, wanted, typed = request.answers.mistakes, list[Wanted](), list[Draft]()
    if records := read_records(text, field):
        (drafts, problems), text = records, ""
    elif entries := split_entries(text, field)[0]:
        bibtex, text = _parted(text, entries)
        drafts, problems = read_export(bibtex, field)
    else:
        drafts, problems = [], []
    for problem in (each for each in problems if each.kind != "note"):
        mistakes.add(field, f"in line {problem.location.line}, {problem.message}")
    exported = [_bibliographic(draft) for draft in drafts if not draft.is_venue]
    pieces = list(islice(_pieces(text), MAX_PAPERS + 1))
    if len(pieces) + len(exported) > MAX_PAPERS:
        raise mistakes.add(field, f"this has more than {MAX_PAPERS} papers; send them in parts")
    for flaw in (flaw for draft in exported for flaw in _flaws(draft)):
        mistakes.add(field, flaw)
    for piece in pieces:
        if isinstance(piece, Identifier):
            wanted.append(piece)
        elif draft := _typed_reference(piece):
            typed.append(_bibliographic(draft))
        elif id := recognise(find_doi(piece)):
            wanted.append(id)
        else:
            mistakes.add(field, f"{quoted(piece)} cannot be read as a paper; {_advice(piece)}")
    matches = Lookup(request.http, request.notify).match_references(typed, lambda *_: None)
    return [
        *exported,
        *wanted,
        *(found or own for found, own in zip(matches.drafts, typed, strict=True)),
    ]


def offer(
    request: Request, field: str, wanted: Sequence[Wanted], change: Change
) -> list[OfferResult]:
    """Plan the papers' entries as a part of ``change``, or raise the form's mistakes."""
    root, mistakes = request.root, request.answers.mistakes
    if not wanted:
        mistakes.raise_if_any()
        return []
    plan = Plan(root, read_people(root)[0], update=True, dry_run=True)
    offer_papers(plan, wanted, root, Lookup(request.http, request.notify))
    for failure in plan.failures:
        mistakes.add(field, failure)
    mistakes.raise_if_any()
    change.include(plan.files)
    change.sentences += _report(plan)
    return plan.outcomes


def _report(plan: Plan) -> Iterator[str]:
    owners = match_papers(plan.after.papers, plan.people).people
    names = {person.id: person.name for person in plan.people}
    for outcome in plan.outcomes:
        paper = outcome.item.paper
        if outcome.kind not in ("added", "updated"):
            if not outcome.item.draft:  # or the form names the paper twice
                yield already_there(paper.title.plain, outcome.item.file)
            continue
        authors = ", ".join(each.display for each in paper.creators[:12]) or "no authors"
        authors += " and others" * (len(paper.creators) > 12)
        facts = "; ".join(filter(None, (authors, paper.venue.plain, str(paper.year or "no year"))))
        done = "New paper" if outcome.kind == "added" else "This replaces its preprint"
        whose = ", ".join(names[id] for id in owners.get(outcome.item.key, ()))
        yield f'{done}: "{paper.title.plain}" ({facts}). ' + (
            f"It is listed for {whose}." if whose else "No author is named like anyone on the site."
        )


def _parted(text: str, entries: Sequence[RawEntry]) -> tuple[str, str]:
    """Part BibTeX, whose lines keep their numbers, from the ids and references beside it."""
    bibtex, others, start = "", "", 0
    for line in text.splitlines(keepends=True):
        end = start + len(line)
        is_inside = any(entry.start < end and start < entry.end for entry in entries)
        is_bibtex = is_inside or re.match(r"\s*[@%]", line)
        bibtex += line if is_bibtex else "\n"
        others += "\n" if is_bibtex else line
        start = end
    return bibtex, others


def _pieces(text: str) -> Iterator[Identifier | str]:
    """Part a text into ids and references. A reference may run over several lines."""
    for paragraph in re.split(r"\n\s*\n", _MARKER.sub("\n", text)):
        lines = [" ".join(line.split()) for line in paragraph.split("\n") if line.strip()]
        if len(lines) > _MAX_LINES:
            yield from lines
            continue
        pieces = lines[:1]
        for number, line in enumerate(lines[1:], 1):
            if _starts_piece(pieces[-1], line, " ".join(lines[number:])):
                pieces.append(line)
            else:
                pieces[-1] += f" {line}"
        for piece in pieces:
            yield from (ids := _ids_in(piece))
            if not ids:
                yield piece


def _starts_piece(above: str, line: str, rest: str) -> bool:
    """Tell whether a line starts another paper. A reference's own id is merged later."""
    if _ids_in(above) or is_address(above):
        return True
    if _ids_in(line):
        return bool(_typed_reference(above))
    has_ended = above.endswith((".", ")", *"0123456789")) and _YEAR.search(above)
    own = line if _YEAR.search(line) else rest[:1000]
    return bool(
        has_ended and _YEAR.search(own) and _typed_reference(own) and _typed_reference(above)
    )


def _ids_in(line: str) -> list[Identifier]:
    """Read a line that holds nothing but ids, or return none."""
    ids = [recognise(word) for word in re.split(r"[,;]?(?<!:) |, ?", line) if word]
    whole = recognise(line)
    return list(filter(None, ids)) if all(ids) else [whole] if whole else []


def _typed_reference(text: str) -> Draft | None:
    reference = read_reference(StyledText.of(text), ListContext())
    return reference.draft if reference.is_certain else None


def _flaws(draft: Draft) -> list[str]:
    """List what ``check`` would say of a pasted entry."""
    problems = parse_library({"": format_entry(draft.type, "KEY", draft.fields)}).problems
    title = quoted(draft.paper.title.plain, 40)
    return [each.message.replace('"KEY"', title) for each in problems if each.kind != "note"]


def _advice(typed: str) -> str:
    if typed.isdecimal():
        return f"for a PubMed id, write pmid:{typed}"
    if is_address(typed):
        return "open that page, and copy the paper's DOI from it"
    return "paste its DOI, its BibTeX, or a reference with authors, title, venue and year"


def _bibliographic(draft: Draft) -> Draft:
    """Keep only what describes a paper, and only those links that are web addresses."""
    fields = {
        name: value
        for name, value in draft.fields.items()
        if name in _FIELDS or (name in LINK_FIELDS and is_address(value))
    }
    return replace(draft, fields=fields)
